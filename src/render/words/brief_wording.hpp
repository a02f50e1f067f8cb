// A condition in its fewest words: `Contract = Month-to-month*` for `Contract NOT IN {One year, Two year}`.
#pragma once

#include <set>
#include <string>

#include "model/shape/shape.hpp"
#include "model/shape/walk.hpp"
#include "render/words/named_lists.hpp"

namespace id3 {

struct Brief {
    Condition condition;
    std::optional<double> only_number{};  // of those that training saw, if just one is in the range
    bool is_marked = false;               // more values pass than it says, but none that training saw
};

// Remembers what the notes below the rules must explain. It refers to the schema.
class BriefWording {
public:
    explicit BriefWording(const Schema& schema) : schema_(schema), lists_(schema) {}

    // For all of a shape's rules, which share a name for a list that several of them have.
    BriefWording(const Schema& schema, const Shape& shape);

    [[nodiscard]] Brief shortened(const Condition& condition) const;

    // The way into a node, which the tests above it may have narrowed to less than it says.
    [[nodiscard]] Brief shortened_edge(const Visit& visit) const;

    // "*" or nothing.
    std::string_view mark_for(const Brief& brief);

    std::string words_for(const Brief& brief);

    // The same where no list is printed under a name. A long one gives its size, and its first values.
    std::string without_names(const Brief& brief);

    std::string operator()(const Condition& condition) { return words_for(shortened(condition)); }
    std::string operator()(std::span<const Condition> all_of);

    // Empty if nothing was marked.
    [[nodiscard]] std::string footnote() const;
    [[nodiscard]] const NamedLists& lists() const { return lists_; }

private:
    std::string words_with(const Brief& brief, const std::optional<std::string>& list);

    const Schema& schema_;
    NamedLists lists_;
    bool has_mark_ = false;
    bool rounds_up_ = false;
    std::set<double> zero_one_cuts_;
};

}  // namespace id3
