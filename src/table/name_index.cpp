#include "table/name_index.hpp"

#include "text/unicode.hpp"

namespace id3 {

NameIndex::NameIndex(std::span<const std::string> names) {
    for (const std::string& name : names) {
        const Code position = written_.add(name);
        const std::string folded = case_folded(name);
        if (const auto twin = folded_.find(folded)) {
            position_of_folded_[*twin].reset();
        } else {
            folded_.add(folded);
            position_of_folded_.emplace_back(position);
        }
    }
}

std::optional<Code> NameIndex::in_any_case(std::string_view name) const {
    const auto folded = folded_.find(case_folded(name));
    return folded ? position_of_folded_[*folded] : std::nullopt;
}

std::optional<std::size_t> NameIndex::find(std::string_view wanted) const {
    const std::string name = composed(trimmed(wanted));
    const auto position = exactly(name);
    return position ? position : in_any_case(name);
}

}  // namespace id3
