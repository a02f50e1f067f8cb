#include "render/rules/equation.hpp"

#include <algorithm>

#include "render/document/text_formats.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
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

}  // namespace

doc::Table coefficient_table(const Schema& schema, const Equation& equation) {
    const int digits = digits_needed(equation);
    doc::Table table{.headings = {"term", "estimate", "std. error"}, .alignments = "lrrl"};
    for (std::size_t i = 0; i < equation.coefficients.size(); ++i) {
        const Term& term = equation.design.terms[i];
        const auto& [estimate, std_error] = equation.coefficients[i];
        table.add({describe(schema, term),
                   {significant(estimate, digits), estimate},
                   {std_error ? significant(*std_error, 6) : "-", std_error}});
        if (term.kind != Term::Kind::indicator) continue;
        const Code reference = equation.design.encodings[term.column].reference;
        table.rows.back().cells.emplace_back("against the reference " +
                                             shown(schema.columns[term.column].values[reference]));
    }
    return table;
}

doc::Document equation_document(const Schema& schema, const Equation& equation) {
    const int digits = digits_needed(equation);
    std::string sum = captured([&](Output& out) { write_sum(out, schema, equation, digits); });
    sum += remark_on_days(schema, equation.design.used_columns());
    sum.pop_back();
    doc::Document document{doc::Paragraph{std::move(sum), doc::Tone::code}};
    if (digits > most_digits) {
        document.emplace_back(doc::Paragraph{
            "These terms cancel too far to add up as written; predict and the exports avoid that.",
            doc::Tone::caution});
    }
    document.emplace_back(coefficient_table(schema, equation));
    document.emplace_back(doc::Paragraph{fmt::format("R² {} and RMSE {} on the training rows",
                                                     shown_r2(equation.r2), shown_amount(equation.rmse)),
                                         doc::Tone::aside});
    return document;
}

}  // namespace id3
