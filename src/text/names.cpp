#include "text/names.hpp"

#include <algorithm>

#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {

std::optional<std::size_t> find_name(std::span<const std::string> names, std::string_view wanted) {
    const std::string exact = composed(trimmed(wanted));
    if (const auto found = std::ranges::find(names, exact); found != names.end()) {
        return static_cast<std::size_t>(found - names.begin());
    }
    const std::string folded = case_folded(exact);
    std::optional<std::size_t> match;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (case_folded(names[i]) != folded) continue;
        if (match) return std::nullopt;
        match = i;
    }
    return match;
}

std::string name_hint(std::span<const std::string> names, std::string_view wanted) {
    const std::string hint = did_you_mean(wanted, names);
    return !hint.empty() || names.empty() ? hint : "; it has " + quoted_list(names, 12);
}

}  // namespace id3
