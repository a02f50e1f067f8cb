// What a run knows beyond the model itself, for its report.
#pragma once

#include <id3/error.hpp>

#include "render/report/equation_report.hpp"
#include "render/report/training_report.hpp"

namespace id3 {

// The model on some rows whose answers are known. A linear model's errors are those of no rule.
struct Measurement {
    enum class Rows { held_out, file, folds, training };

    Rows rows = Rows::training;
    ModelMetrics metrics;
    std::string name{};  // of the file, or of the folds: "10-fold cross-validation"

    [[nodiscard]] const ClassMetrics& classes() const { return std::get<ClassMetrics>(metrics); }
    [[nodiscard]] const RuleErrors& errors() const { return std::get<RuleErrors>(metrics); }

    // "68 held-out rows", "the 68 rows of test.csv"
    [[nodiscard]] std::string described() const;

    // "held-out", to go before a noun.
    [[nodiscard]] std::string_view adjective() const;
};

// How the report came about. All of it may be empty.
struct Provenance {
    std::string program{};  // "id3 2.0.0"
    std::string command{};
    std::string data{};                   // the file that was learned from
    std::vector<std::string> left_out{};  // its columns that were not
    std::vector<Note> notes{};
};

struct Findings {
    std::vector<Measurement> measurements{};  // the most telling first
    doc::Document tuning{};
    SizeTable sizes{};
    std::vector<DegreeTrial> degrees{};
    Provenance origin{};
};

// Of the test rows and the folds, if there were any.
std::vector<Measurement> measurements_of(const TrainingReport& report);
std::vector<Measurement> measurements_of(const EquationReport& report);

Findings findings_of(const TrainedModel& model, const TrainingReport& report);
Findings findings_of(const TrainedModel& model, const EquationReport& report);

// A classifier keeps counts enough for this.
Measurement training_measurement(const Classifier& model);

}  // namespace id3
