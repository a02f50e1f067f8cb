#include "render/words/named_lists.hpp"

#include <algorithm>
#include <iterator>

#include "render/words/wording.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_values_to_name = 5;
constexpr std::size_t least_letters_to_name = 48;
constexpr std::size_t most_values_listed_again = 60;
constexpr std::size_t earlier_lists_compared = 8;

// A to Z, then AA.
std::string name_at(std::size_t place) {
    std::string letters;
    for (++place; place > 0; place = (place - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (place - 1) % 26));
    return "list " + letters;
}

std::vector<Code> without(std::span<const Code> values, std::span<const Code> others) {
    std::vector<Code> left;
    std::ranges::set_difference(values, others, std::back_inserter(left));
    return left;
}

}  // namespace

void NamedLists::count_use(const Condition& condition) {
    const std::vector<Code>& values = condition.values;
    if (values.size() < least_values_to_name || values.size() > limits::values_in_a_rule) return;
    std::size_t letters = 0;
    for (const Code value : values) letters += schema_.columns[condition.column].values[value].size();
    if (letters >= least_letters_to_name) ++uses_[{condition.column, values}];
}

std::optional<std::string> NamedLists::name_for(const Condition& condition) {
    if (condition.values.size() < least_values_to_name) return std::nullopt;
    List list{condition.column, condition.values};
    const auto uses = uses_.find(list);
    if (list.second.size() <= limits::values_in_a_rule && (uses == uses_.end() || uses->second == 1))
        return std::nullopt;
    const auto [entry, is_new] = places_.try_emplace(std::move(list), named_.size());
    if (is_new) named_.push_back(&entry->first);
    return name_at(entry->second);
}

std::vector<std::vector<std::string>> NamedLists::definitions() const {
    std::vector<std::vector<std::string>> all(named_.size());
    for (std::size_t place = 0; place < all.size(); ++place) all[place] = definition_of(place);
    return all;
}

// Splits of one column below one another make lists that differ in a few of their thousands of values.
std::vector<std::string> NamedLists::definition_of(std::size_t place) const {
    const auto& [column, values] = *named_[place];
    std::vector<std::string> parts{name_at(place) + " ="};
    std::vector<Code> added = values;
    std::vector<Code> removed;
    std::size_t compared = values.size() > most_values_listed_again ? 0 : earlier_lists_compared;
    for (std::size_t earlier = place; earlier-- > 0 && compared < earlier_lists_compared;) {
        const auto& [its_column, its_values] = *named_[earlier];
        if (its_column != column || 2 * its_values.size() < values.size()) continue;
        ++compared;
        std::vector<Code> more = without(values, its_values);
        std::vector<Code> fewer = without(its_values, values);
        if (more.size() + fewer.size() >= std::min(added.size() + removed.size(), values.size() / 2))
            continue;
        parts = {parts.front(), name_at(earlier)};
        added = std::move(more);
        removed = std::move(fewer);
    }
    const ColumnInfo& info = schema_.columns[column];
    if (parts.size() > 1 && !added.empty()) parts.emplace_back("with");
    std::ranges::move(set_parts(info, added), std::back_inserter(parts));
    if (!removed.empty()) parts.emplace_back("without");
    std::ranges::move(set_parts(info, removed), std::back_inserter(parts));
    return parts;
}

}  // namespace id3
