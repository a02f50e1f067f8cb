// How a model did on rows whose answers are known, as blocks of a report.
#pragma once

#include <id3/metrics.hpp>

#include "model/rule_set.hpp"
#include "render/document/document.hpp"

namespace id3 {

// Metrics, and which rows they are of.
struct Measurement {
    enum class Rows { held_out, file, folds, training };

    Rows rows = Rows::training;
    Metrics metrics{};
    std::string name{};  // of the file, or of the folds: "10-fold cross-validation"

    // Whether the rows were new, and met the model's own rules. Those of the folds met other models'.
    [[nodiscard]] bool tests_the_rules() const { return rows == Rows::held_out || rows == Rows::file; }

    // "68 held-out rows", "the 68 rows of test.csv"
    [[nodiscard]] std::string described() const;

    // "Held out 595 groups by Driver_ID; none is in training." Empty if the rows were simply drawn at random.
    [[nodiscard]] std::string described_split() const;

    // "held-out", to go before a noun.
    [[nodiscard]] std::string_view adjective() const;
};

doc::Document report_of(const RuleSet& model, const Measurement& measurement);

// Calls `use` with each class in turn, and with how many of its rows were answered as each class.
void for_each_matrix_row(const Metrics& metrics,
                         const std::function<void(const Metrics::Class&, std::span<const Amount>)>& use);

// The parts of a classifier's report, which a page sets out in another order.
doc::Table summary_table(const RuleSet& model, const Measurement& measurement);
doc::Table confusion_table(const Metrics& metrics);  // or the commonest mistakes, if the classes are many
doc::Table class_score_table(const Metrics& metrics);
doc::Table gains_table(const Metrics& metrics, bool may_name_rules);  // it needs a positive class

// Each is empty where it does not apply. Values with fewer rows than `least_rows` are left out.
doc::Document by_value_table(const Metrics& metrics, std::size_t least_rows = 0);
doc::Document column_use_table(const Schema& schema, const Metrics& metrics);

// Whether the rows that were measured may well be the training rows, and the sentence that says so.
bool has_training_counts(const RuleSet& model, const Metrics& metrics);
constexpr std::string_view training_counts_caveat =
    "The file has the training table's class counts. If it is that table, these figures flatter the rules.";

}  // namespace id3
