#include "render/words/brief_wording.hpp"

#include "render/words/wording.hpp"

namespace id3 {
namespace {

// The mark could not be told from the end of such a value.
bool has_starred_value(const ColumnInfo& column) {
    return std::ranges::any_of(column.values, [](const std::string& value) { return value.ends_with('*'); });
}

// Whether its brief form lists the known values that pass.
bool needs_mark(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    const std::size_t others = column.values.size() - condition.values.size();
    return condition.test == Test::none_of && others > 0 && others <= condition.values.size() &&
           !has_starred_value(column);
}

}  // namespace

std::string BriefWording::operator()(const Condition& condition) {
    const ColumnInfo& column = schema_.columns[condition.column];
    const bool is_marked = needs_mark(schema_, condition);
    has_mark_ = has_mark_ || is_marked;
    if (!is_marked && (condition.test != Test::one_of || has_starred_value(column)))
        return describe(schema_, condition);

    Condition brief{.column = condition.column, .values = is_marked ? std::vector<Code>() : condition.values};
    for (Code code = 0; is_marked && code < column.values.size(); ++code) {
        if (!std::ranges::binary_search(condition.values, code)) brief.values.push_back(code);
    }
    brief.test = brief.values.size() == 1 ? Test::equals : Test::one_of;
    const std::string text = describe(schema_, brief) + (is_marked ? "*" : "");
    return condition.or_missing ? or_missing(text, column) : text;
}

}  // namespace id3
