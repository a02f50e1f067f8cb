// What the worked solutions of all kinds of tree say alike.
#pragma once

#include <string>

#include "learn/tree/recipe.hpp"
#include "model/shape/walk.hpp"
#include "text/json_writer.hpp"

namespace id3 {

constexpr std::string_view last_resort_remark =
    "; it is a last resort, as placing the missing values does not pay";

constexpr std::string_view search_remark =
    "This tree was searched for: each split was chosen for the tree that it leads to, and need not gain "
    "most.\n\n";

// After the figures of the split that is made.
inline std::string_view mark_of_choice(const Recipe& recipe) {
    return recipe.search ? "  ← chosen" : "  ← best";
}

// "Step 2: Outlook = Rain"
std::string step_heading(const Schema& schema, const Visit& visit);

// "Split on Wind."
std::string describe_choice(const Schema& schema, ColumnId winner, std::span<const ColumnId> tied);

// `column` and `branches`. `write_branch` adds the fields that follow a branch's conditions.
void write_split_fields(JsonWriter& json, const Schema& schema, const Split& split,
                        const std::function<void(BranchId)>& write_branch);

// Of a node whose rows still differ.
std::string reason_for_leaf(const Recipe& recipe, std::size_t depth);

}  // namespace id3
