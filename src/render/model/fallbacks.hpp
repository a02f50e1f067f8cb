// Where a row can fit no rule, said by the rules that were still open and not by their conditions.
#pragma once

#include <string>
#include <vector>

#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

constexpr std::string_view fallback_heading = "For values that no rule covers";

// An inner node at which some row could find no branch.
struct Stop {
    NodeId node = Tree::root;
    std::string cause;  // "age is missing", "Wind is missing or new"
    std::string rules;  // "3–9"

    [[nodiscard]] std::string place() const { return cause + " in rules " + rules; }
};

std::vector<Stop> stops_of(const Schema& schema, const Tree& tree);

// A paragraph for each class other than that of all the rows, and a line for that one.
void write_stops_by_class(Output& out, const Classifier& model, std::span<const Stop> stops,
                          std::size_t margin);

}  // namespace id3
