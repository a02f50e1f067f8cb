#include "render/report/results.hpp"

#include <algorithm>

#include "render/report/metrics_json.hpp"
#include "render/rules/rules_json.hpp"
#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// With an arrow at the least error, if the degrees have such errors at all.
void add_error_column(doc::Table& table, const std::string& heading, std::span<const Tuning::Degree> degrees,
                      std::optional<double> Tuning::Degree::*error) {
    if (!(degrees.front().*error)) return;
    table.headings.insert(table.headings.end(), {heading, ""});
    const Tuning::Degree& least = *std::ranges::min_element(degrees, {}, error);
    for (std::size_t i = 0; i < degrees.size(); ++i) {
        std::vector<doc::Cell>& cells = table.rows[i].cells;
        cells.insert(cells.end(),
                     {shown_amount((degrees[i].*error).value()), &degrees[i] == &least ? "← least" : ""});
    }
}

void write_degrees(JsonWriter& json, std::span<const Tuning::Degree> degrees) {
    json.array([&] {
        for (const Tuning::Degree& each : degrees) {
            json.object([&] {
                json.field("degree", each.degree);
                json.field("terms", each.terms);
                json.field("training_rmse", each.training_rmse);
                if (each.cv_rmse) json.field("cv_rmse", each.cv_rmse);
                if (each.test_rmse) json.field("test_rmse", each.test_rmse);
            });
        }
    });
}

bool has_degrees_to_list(const LearningReport& learning) {
    return learning.lists_degrees && !learning.tuning.degrees.empty();
}

}  // namespace

std::vector<const Measurement*> Results::measurements() const {
    std::vector<const Measurement*> found;
    for (const std::optional<Measurement>* each : {&test, &cross_validation, &training}) {
        if (*each) found.push_back(&each->value());
    }
    return found;
}

doc::Document results_text(const RuleSet& model, const Results& results,
                           std::optional<std::size_t> first_rules) {
    const auto& [learning, cross_validation, test, training, origin] = results;
    if (!learning) {
        doc::Document text = report_of(model, test.value());
        if (has_training_counts(model, test->metrics))
            doc::add_paragraph(text, std::string(training_counts_caveat));
        return text;
    }
    doc::Document text{doc::Paragraph{title_of(model)}};
    if (const auto& write_steps = learning->write_steps)
        text.emplace_back(doc::Listing{.write = [&](Output& out) { write_steps(out, model); },
                                       .ends_with_blank_line = true});
    doc::append(text, rules_text(model, test ? &test->metrics : nullptr, first_rules));
    doc::append(text, learning->choices);
    if (cross_validation) doc::append(text, report_of(model, *cross_validation));
    if (test) doc::append(text, report_of(model, *test));
    if (has_degrees_to_list(*learning)) text.emplace_back(degree_table(learning->tuning.degrees));
    return text;
}

void write_results_fields(JsonWriter& json, const RuleSet& model, const Results& results) {
    if (!results.learning) return write_metrics_fields(json, model.schema, results.test.value().metrics);
    write_model_fields(json, model);
    if (results.learning->write_fields) results.learning->write_fields(json, model);
    if (results.cross_validation)
        json.key("cv").object(
            [&] { write_metrics_fields(json, model.schema, results.cross_validation->metrics); });
    if (results.test)
        json.key("test").object([&] { write_metrics_fields(json, model.schema, results.test->metrics); });
    if (has_degrees_to_list(*results.learning))
        write_degrees(json.key("degrees"), results.learning->tuning.degrees);
}

doc::Table degree_table(std::span<const Tuning::Degree> degrees) {
    doc::Table table{.caption = "RMSE by degree",
                     .headings = {"degree", "terms", "training"},
                     .alignments = "r",
                     .look = doc::Look::folded,
                     .indent = 2};
    for (const Tuning::Degree& each : degrees)
        table.add({std::to_string(each.degree), with_commas(each.terms), shown_amount(each.training_rmse)});
    add_error_column(table, "cross-validated", degrees, &Tuning::Degree::cv_rmse);
    add_error_column(table, "test", degrees, &Tuning::Degree::test_rmse);
    return table;
}

}  // namespace id3
