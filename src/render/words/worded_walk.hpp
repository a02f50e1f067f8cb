// A walk that words each condition once, however many rules lie below it.
#pragma once

#include <utility>

#include "model/shape/walk.hpp"

namespace id3 {

enum class Entries { rules, fallbacks };

// Calls `use(node, words)` for each entry in printing order. `word` makes the words for each condition.
template <typename Word, typename Use>
void for_each_worded(const Tree& tree, Entries entries, const Word& word, const Use& use) {
    using Words = std::invoke_result_t<Word, const Condition&>;
    std::vector<Words> path;
    std::vector<std::optional<Words>> replaced;  // for each level of the walk
    const auto is_passed_over = [&](const Visit& visit) {
        return !visit.parent || (entries == Entries::fallbacks && tree.is_leaf(visit.node));
    };
    const auto enter = [&](const Visit& visit) {
        if (is_passed_over(visit)) return;
        Words words = word(visit.path[visit.path_index]);
        if (visit.path_index == path.size()) {
            path.push_back(std::move(words));
            replaced.emplace_back();
        } else {
            replaced.emplace_back(std::exchange(path[visit.path_index], std::move(words)));
        }
    };
    const auto leave = [&](const Visit& visit) {
        if (entries == Entries::rules ? tree.is_leaf(visit.node) : is_fallback(tree, visit))
            use(visit.node, std::as_const(path));
        if (is_passed_over(visit)) return;
        if (std::optional<Words>& earlier = replaced.back()) {
            path[visit.path_index] = std::move(*earlier);
        } else {
            path.pop_back();
        }
        replaced.pop_back();
    };
    walk(tree, enter, leave);
}

}  // namespace id3
