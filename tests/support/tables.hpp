// Tables for the learner's tests, made as CSV text and read by the real loader.
#pragma once

#include <functional>
#include <string>

#include "learn/grow_options.hpp"
#include "model/rule_set.hpp"

namespace id3::test {

struct TableShape {
    std::size_t rows = 80;
    unsigned categorical_columns = 3;
    unsigned values = 4;
    unsigned numeric_columns = 3;
    unsigned numbers = 30;  // distinct ones that a numeric column draws from
    unsigned classes = 3;
    unsigned missing_percent = 10;
};

// The class follows the first two columns, and sometimes a missing cell, with noise.
std::string random_csv(unsigned seed, const TableShape& shape);

// Few rows and few values, so that ties are common.
TableShape small_shape(unsigned seed);

std::string with_column(const std::string& csv, const std::string& name,
                        const std::function<std::string()>& next_cell);

// One table written in two ways. Some rows have no copies.
struct Pivot {
    std::string counted{};  // with the frequencies in a last column, n
    std::string repeated{};
};

Pivot pivot_of(const std::string& csv, unsigned seed, unsigned most_copies = 4);

// With a last column, w, of 1 to 6 units, so that equal sums are common.
std::string with_weights(const std::string& csv, unsigned seed, double unit);

// A random_csv whose class kN has become the number origin + N × step.
std::string with_numeric_target(const std::string& csv, double origin = 0, double step = 1);

Dataset dataset_of(const std::string& csv, const TableOptions& options = {});

template <typename Fitted>
RuleSet model_of(Schema schema, Fitted fitted) {
    return {std::move(schema), std::move(fitted.shape), std::move(fitted.answers)};
}

// What `id3 show` prints.
std::string shown_model(const RuleSet& model, const RenderOptions& options);

FittedTree grown(const Dataset& data, const GrowOptions& options = {});

// Each rule answers for the selected rows that fit it and no rule before it. Every rule must get some.
FittedList answered(RuleList list, const Selection& selection, const Objective& objective);

}  // namespace id3::test
