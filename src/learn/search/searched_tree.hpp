// A searched tree, from the real rows to the real answers.
#pragma once

#include "learn/grow/grow.hpp"
#include "learn/search/training_context.hpp"

namespace id3 {

struct SearchOptions {
    std::size_t max_rules = 0;
    std::size_t blends = 1;    // how many times over each row is searched, as in `blended`
    bool is_thorough = false;  // for the tree that is kept, which is worth more work than a fold's

    bool operator==(const SearchOptions&) const = default;
};

// `grow` has binary splits, and classes or means for leaves.
GrownTree searched_tree(const TrainingContext& context, const Selection& rows, const GrowOptions& grow,
                        SearchOptions search);

}  // namespace id3
