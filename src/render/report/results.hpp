// All that `train`, `regress` and `evaluate` print: how a model was learned, the model, and how it did.
#pragma once

#include <id3/error.hpp>
#include <id3/tuning.hpp>

#include "render/report/metrics_report.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// What a learner tells of its work. Reports need to know no more of it, so a new learner changes none.
struct LearningReport {
    Tuning tuning{};
    std::size_t tuning_folds = 0;  // that gave the validated figures of Tuning::sizes
    bool lists_degrees = false;    // in text and JSON; a page has them if there are several
    doc::Document choices{};       // what tuning and pruning chose, in words

    // Both get the model as it was learned, with the codes of its training table. The first writes the worked
    // solution, if one was asked for. The second adds the choices and that solution to the model's JSON.
    std::function<void(Output&, const RuleSet&)> write_steps{};
    std::function<void(JsonWriter&, const RuleSet&)> write_fields{};
};

// Where a model and its report came from. All of it may be empty.
struct Provenance {
    std::string program{};  // "id3 2.0.0"
    std::string command{};
    std::string data{};                   // the file that was learned from
    std::vector<std::string> left_out{};  // its columns that were not
    std::vector<Note> notes{};
};

// What a run knows beyond the model itself.
struct Results {
    std::optional<LearningReport> learning{};  // none if the model was only read from a file
    std::optional<Measurement> cross_validation{};
    std::optional<Measurement> test{};
    std::optional<Measurement> training{};  // for a page that has neither of those
    Provenance origin{};

    // Those that there are, the most telling first.
    [[nodiscard]] std::vector<const Measurement*> measurements() const;
};

// The document refers to both arguments.
doc::Document results_text(const RuleSet& model, const Results& results,
                           std::optional<std::size_t> first_rules);

void write_results_fields(JsonWriter& json, const RuleSet& model, const Results& results);

// The RMSE of each degree of an equation.
doc::Table degree_table(std::span<const Tuning::Degree> degrees);

}  // namespace id3
