#include "render/model/equation.hpp"

#include <algorithm>

#include "render/words/linear_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t line_width = 100;
constexpr int usual_digits = 8;
constexpr int digits_of_an_answer = 5;
constexpr int most_digits = std::numeric_limits<double>::max_digits10;

// Terms that are far larger than their sum need more digits, for a hand calculation to match `predict`.
int digits_needed(const LinearModel& model) {
    double terms = std::abs(model.coefficients.front().estimate);
    double variation = model.rmse;
    for (std::size_t i = 1; i < model.scaled_coefficients.size(); ++i) {
        const Term& term = model.design.terms[i];
        const auto [mean, scale] = model.design.scaling_of(term);
        terms += std::abs(model.coefficients[i].estimate) * std::pow(std::abs(mean) + scale, term.power);
        variation = std::max(variation, std::abs(model.scaled_coefficients[i]));
    }
    const double digits = std::ceil(std::log10(terms / variation)) + digits_of_an_answer;
    return digits > usual_digits ? static_cast<int>(std::min<double>(digits, 2 * most_digits)) : usual_digits;
}

void write_sum(Output& out, const LinearModel& model, int digits) {
    const std::string target = shown_variable(model.schema.target.name);
    std::string line =
        fmt::format("{} = {}", target, significant(model.coefficients.front().estimate, digits));
    for (std::size_t i = 1; i < model.coefficients.size(); ++i) {
        const double estimate = model.coefficients[i].estimate;
        const std::string part =
            fmt::format(" {} {} * {}", estimate < 0 ? '-' : '+', significant(std::abs(estimate), digits),
                        describe(model.schema, model.design.terms[i]));
        if (display_width(line) + display_width(part) > line_width) {
            out.print("{}\n", line);
            line.assign(display_width(target), ' ');
        }
        line += part;
    }
    out.print("{}\n", line);
}

void write_coefficients(Output& out, const LinearModel& model, int digits) {
    std::vector<GridRow> grid{{"term", "estimate", "std. error"}};
    for (std::size_t i = 0; i < model.coefficients.size(); ++i) {
        const Term& term = model.design.terms[i];
        const auto& [estimate, std_error] = model.coefficients[i];
        grid.push_back({describe(model.schema, term), significant(estimate, digits),
                        std_error ? significant(*std_error, 6) : "-"});
        if (term.kind != Term::Kind::indicator) continue;
        const Code reference = model.design.encodings[term.column].reference;
        grid.back().push_back("against the reference " +
                              shown(model.schema.columns[term.column].values[reference]));
    }
    write_grid(out, grid, "lrrl");
}

void write_coefficient_fields(JsonWriter& json, const LinearModel& model, std::size_t index) {
    const Term& term = model.design.terms[index];
    json.field("term", name_of(model.schema, term));
    json.field("estimate", model.coefficients[index].estimate);
    json.field("std_error", model.coefficients[index].std_error);
    if (term.kind == Term::Kind::intercept) return;
    const ColumnInfo& column = model.schema.columns[term.column];
    json.field("column", column.name);
    if (term.kind == Term::Kind::power) return json.field("power", term.power);
    json.field("value", column.values[term.value]);
    json.field("reference", column.values[model.design.encodings[term.column].reference]);
}

}  // namespace

void write_equation(Output& out, const LinearModel& model) {
    const int digits = digits_needed(model);
    write_sum(out, model, digits);
    if (digits > most_digits)
        out.write("\nThese terms cancel too far to add up as written; predict and the exports avoid that.\n");
    out.write("\n");
    write_coefficients(out, model, digits);
    out.print("\nR² {} and RMSE {} on the training rows\n", shown_r2(model.r2), shown_amount(model.rmse));
}

void write_model_fields(JsonWriter& json, const LinearModel& model) {
    json.field("target", model.schema.target.name);
    json.field("columns", model.schema.column_names());
    json.field("rows", model.rows);
    json.key("coefficients").array([&] {
        for (std::size_t i = 0; i < model.coefficients.size(); ++i)
            json.object([&] { write_coefficient_fields(json, model, i); });
    });
    json.field("r2", model.r2);
    json.field("rmse", model.rmse);
}

}  // namespace id3
