#include "render/report/regression_report.hpp"

#include <algorithm>

#include "render/words/linear_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<doc::Cell> row_of(const std::string& name, const Errors& errors, const std::string& remark) {
    return {name, shown_amount(errors.rmse), shown_amount(errors.mae), shown_r2(errors.r2), remark};
}

void write_error_fields(JsonWriter& json, const Errors& errors) {
    json.field("rmse", errors.rmse);
    json.field("mae", errors.mae);
    json.field("r2", errors.r2);
}

// With an arrow at the least error, if the trials have such metrics at all.
void add_held_out_column(doc::Table& table, const std::string& heading, std::span<const DegreeTrial> trials,
                         std::optional<RegressionMetrics> DegreeTrial::*metrics) {
    std::vector<double> errors;
    for (const DegreeTrial& trial : trials) {
        if (const auto& held_out = trial.*metrics) errors.push_back(held_out->model().rmse);
    }
    if (errors.empty()) return;
    table.headings.insert(table.headings.end(), {heading, ""});
    const auto least = static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin());
    for (std::size_t i = 0; i < errors.size(); ++i) {
        std::vector<doc::Cell>& cells = table.rows[i].cells;
        cells.insert(cells.end(), {shown_amount(errors[i]), i == least ? "← least" : ""});
    }
}

}  // namespace

doc::Document report_of(const Schema& schema, const RegressionMetrics& metrics, std::string_view occasion) {
    doc::Table table{.headings = {"", "RMSE", "MAE", "R²"}, .alignments = "lrrrl"};
    table.add(row_of("Model", metrics.model(), ""));
    table.add(row_of("Baseline", metrics.baseline(), "always answering the training mean"));
    return {doc::Paragraph{fmt::format("{} {}: {}", shown(schema.target.name), occasion,
                                       count_of(metrics.rows(), "row"))},
            std::move(table)};
}

void write_report_fields(JsonWriter& json, const RegressionMetrics& metrics) {
    json.field("rows", metrics.rows());
    write_error_fields(json, metrics.model());
    json.key("baseline").object([&] { write_error_fields(json, metrics.baseline()); });
}

doc::Table degree_table(std::span<const DegreeTrial> trials) {
    doc::Table table{.caption = "RMSE by degree",
                     .headings = {"degree", "terms", "training"},
                     .alignments = "r",
                     .look = doc::Look::folded,
                     .indent = 2};
    for (const DegreeTrial& trial : trials)
        table.add(
            {std::to_string(trial.degree), with_commas(trial.terms), shown_amount(trial.training_rmse)});
    add_held_out_column(table, "cross-validated", trials, &DegreeTrial::cross_validation);
    add_held_out_column(table, "test", trials, &DegreeTrial::test);
    return table;
}

void write_degrees(JsonWriter& json, std::span<const DegreeTrial> trials) {
    json.array([&] {
        for (const DegreeTrial& trial : trials) {
            json.object([&] {
                json.field("degree", trial.degree);
                json.field("terms", trial.terms);
                json.field("training_rmse", trial.training_rmse);
                if (trial.cross_validation) json.field("cv_rmse", trial.cross_validation->model().rmse);
                if (trial.test) json.field("test_rmse", trial.test->model().rmse);
            });
        }
    });
}

}  // namespace id3
