#include "render/model/contributions.hpp"

#include "render/model/rules_json.hpp"
#include "render/words/linear_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"

namespace id3 {
namespace {

std::map<ColumnId, double> contributions_of(const Predictor& predictor, const Cells& cells) {
    std::map<ColumnId, double> amounts;
    for (const Curve& curve : predictor.curves)
        amounts[curve.column] += curve.at(cells.columns[curve.column].numbers[0]);
    for (const Offsets& offsets : predictor.offsets)
        amounts[offsets.column] += offsets.at(cells.columns[offsets.column].codes[0]);
    return amounts;
}

}  // namespace

void write_reasons(Output& out, const LinearModel& model, const Cells& cells,
                   std::span<const std::string> values) {
    const Predictor& predictor = model.predictor;
    std::vector<GridRow> grid{{"Base", shown_amount(predictor.base), "for a row of means and references"}};
    for (const auto& [column, amount] : contributions_of(predictor, cells)) {
        const ColumnInfo& info = model.schema.columns[column];
        const Encoding& encoding = model.equation.design.encodings[column];
        grid.push_back(
            {shown(info.name) + (values[column].empty() ? " is missing" : " = " + shown(values[column])),
             (amount > 0 ? "+" : "") + shown_amount(amount),
             info.is_numeric() ? "against the mean " + shown_cell(info, encoding.scaling.mean, 7)
                               : "against the reference " + shown(info.values[encoding.reference])});
    }
    write_grid(out, grid, "lrl");
}

void write_reason_fields(JsonWriter& json, const LinearModel& model, const Cells& cells,
                         std::span<const std::string> values) {
    const Predictor& predictor = model.predictor;
    json.field("base", predictor.base);
    write_contributions(json.key("contributions"), model.schema, contributions_of(predictor, cells), values);
}

void write_contributions(JsonWriter& json, const Schema& schema, const std::map<ColumnId, double>& amounts,
                         std::span<const std::string> values) {
    json.array([&] {
        for (const auto& contribution : amounts) {
            const std::string& value = values[contribution.first];
            json.object([&] {
                write_column_fields(json, schema.columns[contribution.first]);
                json.field("value", value.empty() ? std::nullopt : std::optional(value));
                json.field("amount", contribution.second);
            });
        }
    });
}

}  // namespace id3
