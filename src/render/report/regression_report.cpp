#include "render/report/regression_report.hpp"

#include <algorithm>

#include "render/words/linear_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

GridRow row_of(const std::string& name, const Errors& errors, const std::string& remark) {
    return {name, shown_amount(errors.rmse), shown_amount(errors.mae), shown_r2(errors.r2), remark};
}

void write_error_fields(JsonWriter& json, const Errors& errors) {
    json.field("rmse", errors.rmse);
    json.field("mae", errors.mae);
    json.field("r2", errors.r2);
}

// With an arrow at the least error, if the trials have such metrics at all.
void add_held_out_column(std::vector<GridRow>& grid, const std::string& heading,
                         std::span<const DegreeTrial> trials,
                         std::optional<RegressionMetrics> DegreeTrial::*metrics) {
    std::vector<double> errors;
    for (const DegreeTrial& trial : trials) {
        if (const auto& held_out = trial.*metrics) errors.push_back(held_out->model().rmse);
    }
    if (errors.empty()) return;
    grid.front().insert(grid.front().end(), {heading, ""});
    const auto least = static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin());
    for (std::size_t i = 0; i < errors.size(); ++i)
        grid[i + 1].insert(grid[i + 1].end(), {shown_amount(errors[i]), i == least ? "← least" : ""});
}

}  // namespace

void write_report(Output& out, const Schema& schema, const RegressionMetrics& metrics,
                  std::string_view occasion) {
    out.print("{} {}: {}\n\n", shown(schema.target.name), occasion, count_of(metrics.rows(), "row"));
    write_grid(out,
               {{"", "RMSE", "MAE", "R²"},
                row_of("Model", metrics.model(), ""),
                row_of("Baseline", metrics.baseline(), "always answering the training mean")},
               "lrrrl");
}

void write_report_fields(JsonWriter& json, const RegressionMetrics& metrics) {
    json.field("rows", metrics.rows());
    write_error_fields(json, metrics.model());
    json.key("baseline").object([&] { write_error_fields(json, metrics.baseline()); });
}

void write_degrees(Output& out, std::span<const DegreeTrial> trials) {
    std::vector<GridRow> grid{{"degree", "terms", "training"}};
    for (const DegreeTrial& trial : trials)
        grid.push_back(
            {std::to_string(trial.degree), with_commas(trial.terms), shown_amount(trial.training_rmse)});
    add_held_out_column(grid, "cross-validated", trials, &DegreeTrial::cross_validation);
    add_held_out_column(grid, "test", trials, &DegreeTrial::test);
    out.write("RMSE by degree:\n");
    write_grid(out, grid, "r", 2);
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
