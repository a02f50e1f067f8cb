// Tables for the learner's tests, made as CSV text and read by the real loader.
#pragma once

#include <string>

#include "learn/split/grow_options.hpp"
#include "model/answer/class_tree.hpp"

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

Dataset dataset_of(const std::string& csv);

ClassTree grown(const Dataset& data, const GrowOptions& options = {});

}  // namespace id3::test
