// How well a classifier did on rows whose classes are known.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

enum class Tried {
    model,      // the rows met the model's own rules
    procedure,  // they met those of the folds of a cross-validation
    training,   // they are the rows that the model learned from
};

// `occasion` ends the first line: "on test.csv".
doc::Document report_of(const Classifier& model, const ClassMetrics& metrics, std::string_view occasion,
                        Tried tried = Tried::model);

// Its parts. Of too many classes for a matrix, the second lists the commonest mistakes.
doc::Table summary_table(const Classifier& model, const ClassMetrics& metrics, Tried tried);
doc::Table confusion_table(const ClassMetrics& metrics);
doc::Table class_score_table(const ClassMetrics& metrics);

// If so, the rows that were measured may well be the training rows.
bool has_training_counts(const ClassAnswers& answers, const ClassMetrics& metrics);

constexpr std::string_view training_counts_caveat =
    "The file has the training table's class counts. If it is that table, these figures flatter the rules.";

void write_report_fields(JsonWriter& json, const Classifier& model, const ClassMetrics& metrics,
                         Tried tried = Tried::model);

}  // namespace id3
