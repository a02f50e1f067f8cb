#include "read/known/value_matcher.hpp"

namespace id3 {
namespace {

std::optional<double> exact_number(std::string_view value) {
    return is_huge_integer(value) ? std::nullopt : parse_number(value);
}

}  // namespace

ValueMatcher::ValueMatcher(const ColumnInfo& column) : by_text_(column.values) {
    for (Code code = 0; code < column.values.size(); ++code) {
        if (const auto number = exact_number(column.values[code])) {
            const auto [place, is_new] = by_number_.emplace(*number, code);
            if (!is_new) place->second.reset();
        }
    }
}

std::optional<Code> ValueMatcher::nearly(std::string_view value) const {
    const auto number = exact_number(value);
    const auto found = number ? by_number_.find(*number) : by_number_.end();
    return found != by_number_.end() && found->second ? found->second : by_text_.in_any_case(value);
}

}  // namespace id3
