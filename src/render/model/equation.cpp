#include "render/model/equation.hpp"

#include <algorithm>

#include "render/model/rules_json.hpp"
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
int digits_needed(const Equation& equation) {
    double terms = std::abs(equation.coefficients.front().estimate);
    double variation = equation.rmse;
    for (std::size_t i = 1; i < equation.scaled_coefficients.size(); ++i) {
        const Term& term = equation.design.terms[i];
        const auto [mean, scale] = equation.design.scaling_of(term);
        terms += std::abs(equation.coefficients[i].estimate) * std::pow(std::abs(mean) + scale, term.power);
        variation = std::max(variation, std::abs(equation.scaled_coefficients[i]));
    }
    const double digits = std::ceil(std::log10(terms / variation)) + digits_of_an_answer;
    return digits > usual_digits ? static_cast<int>(std::min<double>(digits, 2 * most_digits)) : usual_digits;
}

void write_sum(Output& out, const Schema& schema, const Equation& equation, int digits) {
    const std::string target = shown_variable(schema.target.name);
    std::string line =
        fmt::format("{} = {}", target, significant(equation.coefficients.front().estimate, digits));
    for (std::size_t i = 1; i < equation.coefficients.size(); ++i) {
        const double estimate = equation.coefficients[i].estimate;
        const std::string part =
            fmt::format(" {} {} * {}", estimate < 0 ? '-' : '+', significant(std::abs(estimate), digits),
                        describe(schema, equation.design.terms[i]));
        if (display_width(line) + display_width(part) > line_width) {
            out.print("{}\n", line);
            line.assign(display_width(target), ' ');
        }
        line += part;
    }
    out.print("{}\n", line);
}

void write_coefficients(Output& out, const Schema& schema, const Equation& equation, int digits) {
    std::vector<GridRow> grid{{"term", "estimate", "std. error"}};
    for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
        const Term& term = equation.design.terms[i];
        const auto& [estimate, std_error] = equation.coefficients[i];
        grid.push_back({describe(schema, term), significant(estimate, digits),
                        std_error ? significant(*std_error, 6) : "-"});
        if (term.kind != Term::Kind::indicator) continue;
        const Code reference = equation.design.encodings[term.column].reference;
        grid.back().push_back("against the reference " +
                              shown(schema.columns[term.column].values[reference]));
    }
    write_grid(out, grid, "lrrl");
}

void write_coefficient_fields(JsonWriter& json, const Schema& schema, const Equation& equation,
                              std::size_t index) {
    const Term& term = equation.design.terms[index];
    json.field("term", name_of(schema, term));
    json.field("estimate", equation.coefficients[index].estimate);
    json.field("std_error", equation.coefficients[index].std_error);
    if (term.kind != Term::Kind::intercept)
        write_term_fields(json, schema, term, equation.design.encodings[term.column].reference);
}

}  // namespace

void write_equation(Output& out, const Schema& schema, const Equation& equation) {
    const int digits = digits_needed(equation);
    write_sum(out, schema, equation, digits);
    out.write(remark_on_days(schema, equation.design.used_columns()));
    if (digits > most_digits)
        out.write("\nThese terms cancel too far to add up as written; predict and the exports avoid that.\n");
    out.write("\n");
    write_coefficients(out, schema, equation, digits);
    out.print("\nR² {} and RMSE {} on the training rows\n", shown_r2(equation.r2),
              shown_amount(equation.rmse));
}

void write_term_fields(JsonWriter& json, const Schema& schema, const Term& term,
                       std::optional<Code> reference) {
    const ColumnInfo& column = schema.columns[term.column];
    write_column_fields(json, column);
    if (term.kind == Term::Kind::power) return json.field("power", term.power);
    json.field("value", column.values[term.value]);
    json.field("reference", reference ? std::optional(column.values[*reference]) : std::nullopt);
}

void write_model_fields(JsonWriter& json, const LinearModel& model) {
    const Schema& schema = model.schema;
    const Equation& equation = model.equation;
    json.field("target", schema.target.name);
    json.field("columns", schema.column_names());
    json.field("rows", equation.rows);
    json.key("coefficients").array([&] {
        for (std::size_t i = 0; i < equation.coefficients.size(); ++i)
            json.object([&] { write_coefficient_fields(json, schema, equation, i); });
    });
    json.field("r2", equation.r2);
    json.field("rmse", equation.rmse);
}

}  // namespace id3
