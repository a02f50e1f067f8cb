#include "render/code/linear_exports.hpp"

#include <algorithm>

#include "render/code/c_syntax.hpp"
#include "render/code/python_syntax.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

using LiteralWriter = std::string (*)(double);

// SQL engines limit the depth of an expression, to which each + of a plain sum adds one.
constexpr std::size_t parts_in_a_group = 50;

std::string plus(double number, LiteralWriter literal) {
    return (number < 0 ? " - " : " + ") + literal(std::abs(number));
}

std::string scaled(std::string_view cell, const Scaling& scaling, LiteralWriter literal) {
    return fmt::format("({}{}) / {}", cell, plus(-scaling.mean, literal), literal(scaling.scale));
}

// ((a * z + b) * z + c) * z
std::string horner(const Curve& curve, std::string_view variable, LiteralWriter literal) {
    std::string text(curve.coefficients.size() - 1, '(');
    text += literal(curve.coefficients.front());
    for (const double coefficient : std::span(curve.coefficients).subspan(1))
        text += fmt::format(" * {}{})", variable, plus(coefficient, literal));
    return fmt::format("{} * {}", text, variable);
}

// Calls use(value, offset) for each value that moves the estimate.
template <typename Use>
void for_each_offset(const Schema& schema, const Offsets& offsets, const Use& use) {
    for (Code code = 0; code < offsets.by_value.size(); ++code) {
        if (offsets.at(code) != 0) use(schema.columns[offsets.column].values[code], offsets.at(code));
    }
}

std::vector<std::string> sql_parts(const Schema& schema, const Predictor& predictor,
                                   const SqlSyntax& syntax) {
    std::vector<std::string> parts{sql_number(predictor.base)};
    for (const Curve& curve : predictor.curves) {
        const std::string cell = scaled(syntax.number_cell(curve.column), curve.scaling, sql_number);
        parts.push_back(horner(curve, fmt::format("COALESCE({}, 0e0)", cell), sql_number));
    }
    for (const Offsets& offsets : predictor.offsets) {
        std::string arms;
        for_each_offset(schema, offsets, [&](const std::string& value, double offset) {
            arms += fmt::format("      WHEN {} THEN {}\n", syntax.literal(value), sql_number(offset));
        });
        if (arms.empty()) continue;
        parts.push_back(
            fmt::format("CASE {}\n{}      ELSE 0e0\n    END", syntax.text_cell(offsets.column), arms));
    }
    return parts;
}

}  // namespace

void write_sql(Output& out, const LinearModel& model, const SqlOptions& options) {
    const SqlSyntax syntax(model.schema, options);
    const std::vector<std::string> parts = sql_parts(model.schema, Predictor(model), syntax);
    out.print("SELECT *, (\n  {}\n", parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i)
        out.print("{} {}\n", i % parts_in_a_group == 0 ? ") + (\n " : "  +", parts[i]);
    out.print(") AS predicted\nFROM {};\n", syntax.source());
}

// Here and in Python the sum is called _total, since no column's variable begins with an underscore.
void write_c(Output& out, const LinearModel& model) {
    const CRow row(model.schema, model.design.used_columns());
    const Predictor predictor(model);
    out.print("// Predicts {} with a linear model of {}, written by id3.\n\n",
              c_string(model.schema.target.name), count_of(model.scaled_coefficients.size(), "term"));
    row.write_declarations(out, "double ");
    row.begin_predict(out, "double ");
    out.print("    double _total = {};\n", double_literal(predictor.base));
    for (const Curve& curve : predictor.curves) {
        const std::string& name = row.variables().at(curve.column);
        out.print("    {0} = isnan({0}) ? 0.0 : {1};\n    _total += {2};\n", name,
                  scaled(name, curve.scaling, double_literal), horner(curve, name, double_literal));
    }
    for (const Offsets& offsets : predictor.offsets) {
        const std::string& name = row.variables().at(offsets.column);
        if (std::ranges::count(offsets.by_value, 0.0) == std::ssize(offsets.by_value))
            out.print("    (void){};\n", name);
        for_each_offset(model.schema, offsets, [&](const std::string& value, double offset) {
            out.print("    if (is({}, {})) _total += {};\n", name, c_string(value), double_literal(offset));
        });
    }
    out.write("    return _total;\n}\n");
}

void write_python(Output& out, const LinearModel& model) {
    const PythonRow row(model.schema, model.design.used_columns());
    const Predictor predictor(model);
    out.print("\"\"\"Predicts {} with a linear model of {}, written by id3.\"\"\"\n\n",
              python_string(model.schema.target.name), count_of(model.scaled_coefficients.size(), "term"));
    row.write_declarations(out);
    row.begin_predict(out, "float");
    out.print("    _total = {}\n", double_literal(predictor.base));
    for (const Curve& curve : predictor.curves) {
        const std::string& name = row.variables().at(curve.column);
        out.print("    {0} = 0.0 if math.isnan({0}) else {1}\n    _total += {2}\n", name,
                  scaled(name, curve.scaling, double_literal), horner(curve, name, double_literal));
    }
    for (const Offsets& offsets : predictor.offsets) {
        for_each_offset(model.schema, offsets, [&](const std::string& value, double offset) {
            out.print("    if {} == {}:\n        _total += {}\n", row.variables().at(offsets.column),
                      python_string(value), double_literal(offset));
        });
    }
    out.write("    return _total\n");
}

}  // namespace id3
