#include "model/file/linear_file.hpp"

#include "model/equation.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

// Far above the rounding of the coefficients, and below any edit that would show in the equation.
constexpr double estimate_tolerance = 1e-13;

void write_encoding(JsonWriter& json, const ColumnInfo& column, const Encoding& encoding) {
    if (!column.is_numeric() && column.values.empty()) return;
    if (!column.is_numeric()) return json.field("reference", encoding.reference);
    json.field("mean", encoding.scaling.mean);
    json.field("scale", encoding.scaling.scale);
    json.field("least", encoding.extent.least);
    json.field("most", encoding.extent.most);
}

void write_term(JsonWriter& json, const Term& term) {
    if (term.kind == Term::Kind::intercept) return;
    json.field("column", term.column);
    term.kind == Term::Kind::power ? json.field("power", term.power) : json.field("value", term.value);
}

double number_of(const Json& object, const char* key) {
    return finite_number(field_of(object, key), key);
}

std::uint32_t index_of(const Json& object, const char* key, std::size_t limit) {
    return whole_number_below(field_of(object, key), limit, key);
}

Encoding read_encoding(const Json& json, const ColumnInfo& column) {
    if (!column.is_numeric() && column.values.empty()) return {};
    if (!column.is_numeric()) return {.reference = index_of(json, "reference", column.values.size())};
    const double scale = number_of(json, "scale");
    require(std::isnormal(scale) && scale == std::ldexp(1.0, std::ilogb(scale)),
            "a \"scale\" is not a power of two");
    const Extent extent{number_of(json, "least"), number_of(json, "most")};
    require(extent.least <= extent.most, R"(a "least" is above its "most")");
    return {.scaling = {number_of(json, "mean"), scale}, .extent = extent};
}

// The term that comes after those in `design`.
Term read_term(const Json& json, const Schema& schema, const Design& design) {
    if (design.terms.empty()) {
        require(!json.contains("column"), "the first term is not the intercept");
        return {};
    }
    const Term& previous = design.terms.back();
    const ColumnId column = index_of(json, "column", design.encodings.size());
    require(column >= previous.column, "the terms are out of order");
    const bool continues = previous.kind != Term::Kind::intercept && column == previous.column;
    if (schema.columns[column].is_numeric()) {
        const std::size_t power = index_of(json, "power", limits::degree + 1);
        require(power == (continues ? previous.power + 1 : 1), "a column's powers do not run 1, 2, 3…");
        return {.kind = Term::Kind::power, .column = column, .power = power};
    }
    const Code value = index_of(json, "value", schema.columns[column].values.size());
    require(!continues || value > previous.value, "the terms are out of order");
    require(value != design.encodings[column].reference, "a reference value has a term");
    return {.kind = Term::Kind::indicator, .column = column, .value = value};
}

Coefficient read_coefficient(const Json& json) {
    Coefficient coefficient{number_of(json, "estimate")};
    if (!field_of(json, "std_error").is_null()) coefficient.std_error = number_of(json, "std_error");
    require(coefficient.std_error.value_or(0) >= 0, "a \"std_error\" is negative");
    return coefficient;
}

// Otherwise the equation on show would not be the one that predicts.
void check_estimates_against_scaled(const Equation& equation) {
    const std::vector<DoubleDouble> expected =
        in_original_units(equation.design, equation.scaled_coefficients);
    const std::vector<double> sizes = uncancelled_sizes(equation.design, equation.scaled_coefficients);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const double difference = std::abs(equation.coefficients[i].estimate - expected[i].high);
        require(std::isfinite(sizes[i]) && difference <= estimate_tolerance * sizes[i],
                "its estimates do not follow from its weights");
    }
}

}  // namespace

void write_linear_part(JsonWriter& json, const Schema& schema, const Equation& equation) {
    json.field("rows", equation.rows);
    json.field("target_mean", equation.target_mean);
    json.field("r2", equation.r2);
    json.field("rmse", equation.rmse);
    const std::size_t encoded = schema.file_columns().size();
    json.key("encodings").array([&] {
        for (std::size_t i = 0; i < encoded; ++i)
            json.object([&] { write_encoding(json, schema.columns[i], equation.design.encodings[i]); });
    });
    json.key("terms").array([&] {
        for (std::size_t i = 0; i < equation.scaled_coefficients.size(); ++i) {
            json.object([&] {
                write_term(json, equation.design.terms[i]);
                json.field("weight", equation.scaled_coefficients[i]);
                json.field("estimate", equation.coefficients[i].estimate);
                json.field("std_error", equation.coefficients[i].std_error);
            });
        }
    });
}

Equation read_linear_part(const Json& part, const Schema& schema) {
    require(schema.target.is_numeric(), "a linear model's target must be numeric");
    Equation equation{.rows = index_of(part, "rows", limits::rows + 1),
                      .target_mean = number_of(part, "target_mean"),
                      .r2 = number_of(part, "r2"),
                      .rmse = number_of(part, "rmse")};
    require(equation.r2 >= 0 && equation.r2 <= 1 && equation.rmse >= 0, R"("r2" or "rmse" is out of range)");

    const auto& encodings = array_of(part, "encodings");
    require(encodings.size() == schema.file_columns().size(),
            "\"encodings\" must have an item for each column");
    for (std::size_t i = 0; i < encodings.size(); ++i)
        equation.design.encodings.push_back(read_encoding(encodings[i], schema.columns[i]));

    const auto& terms = array_of(part, "terms");
    require(!terms.empty(), "it has no terms");
    require(terms.size() <= std::min(limits::terms, equation.rows), "it has too many terms");
    for (const Json& term : terms) {
        equation.design.terms.push_back(read_term(term, schema, equation.design));
        equation.scaled_coefficients.push_back(number_of(term, "weight"));
        equation.coefficients.push_back(read_coefficient(term));
    }
    check_estimates_against_scaled(equation);
    return equation;
}

}  // namespace id3
