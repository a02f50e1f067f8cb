#include "read/columns/value_matcher.hpp"

namespace id3 {
namespace {

std::optional<double> exact_number(std::string_view value) {
    return is_huge_integer(value) ? std::nullopt : parse_number(value);
}

}  // namespace

ValueMatcher::ValueMatcher(const ColumnInfo& column) {
    for (Code code = 0; code < column.values.size(); ++code) {
        by_text_.add(column.values[code]);
        if (const auto number = exact_number(column.values[code])) {
            const auto [place, is_new] = by_number_.emplace(*number, code);
            if (!is_new) place->second.reset();
        }
    }
}

std::optional<Code> ValueMatcher::exactly(std::string_view value) const {
    return by_text_.find(value);
}

std::optional<Code> ValueMatcher::as_number(std::string_view value) const {
    const auto number = exact_number(value);
    const auto found = number ? by_number_.find(*number) : by_number_.end();
    return found == by_number_.end() ? std::nullopt : found->second;
}

}  // namespace id3
