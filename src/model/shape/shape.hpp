// Where a model sends a row: down a tree, or along a list. Scoring and metrics need to know no more than
// this.
#pragma once

#include <variant>

#include "model/shape/rule_list.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

// A list counts as a root whose children are its rules.
class Shape {
public:
    Shape() = default;
    Shape(Tree tree) : shape_(std::move(tree)) {}
    Shape(RuleList list) : shape_(std::move(list)) {}

    [[nodiscard]] bool is_list() const { return std::holds_alternative<RuleList>(shape_); }
    [[nodiscard]] const Tree& tree() const { return std::get<Tree>(shape_); }
    [[nodiscard]] const RuleList& list() const { return std::get<RuleList>(shape_); }

    // Calls `use` with whichever of the two this is.
    template <typename Use>
    decltype(auto) visit(const Use& use) const {  // NOLINT(modernize-use-nodiscard): `use` may return nothing
        return std::visit(use, shape_);
    }

    // These are as a Tree's.
    [[nodiscard]] AnswerId size() const { return is_list() ? list().size() : tree().size(); }
    [[nodiscard]] std::size_t rule_count() const {
        return is_list() ? list().last_rule() : tree().rule_count();
    }
    [[nodiscard]] std::size_t depth() const { return is_list() ? 1 : tree().depth(); }
    [[nodiscard]] bool is_leaf(AnswerId answer) const {
        return is_list() ? answer != overall_answer : tree().is_leaf(answer);
    }
    [[nodiscard]] std::optional<std::size_t> rule_number(AnswerId answer) const;
    [[nodiscard]] std::vector<std::optional<AnswerId>> parents() const;
    [[nodiscard]] std::vector<AnswerId> leaves() const;
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;
    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const;

    bool operator==(const Shape&) const = default;

private:
    std::variant<Tree, RuleList> shape_;
};

}  // namespace id3
