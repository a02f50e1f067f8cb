// How the rules of a model combine: as a tree, or as a list in which the first that fits answers.
#pragma once

#include <variant>

#include "model/condition.hpp"
#include "model/tree.hpp"

namespace id3 {

// A rule's number is also that of its answer. The overall answer comes before them, and no row gets it.
class RuleList {
public:
    using Premise = std::vector<Condition>;  // one at least, and one at most for each column

    // A last rule is added to these, which has no conditions.
    explicit RuleList(std::vector<Premise> premises = {});

    [[nodiscard]] AnswerId size() const { return last_rule() + 1; }
    [[nodiscard]] AnswerId last_rule() const { return static_cast<AnswerId>(premises_.size()); }
    [[nodiscard]] std::span<const Condition> premise(AnswerId rule) const { return premises_[rule - 1]; }

    // Whether the row meets the rule's conditions, even if an earlier rule takes it.
    [[nodiscard]] bool fits(AnswerId rule, const Cells& cells, std::size_t row) const;
    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const;

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;

    // A range is two, and a set one for each value that it lists.
    [[nodiscard]] std::size_t condition_count() const;

    bool operator==(const RuleList&) const = default;

private:
    std::vector<Premise> premises_;
};

// A list counts as a root whose children are its rules. Both shapes lead a row to one answer, and code that
// finds no list takes the shape for a tree. So a third shape starts with a look at each use of is_list.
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

    // These mean what they do for a Tree.
    [[nodiscard]] AnswerId size() const { return is_list() ? list().size() : tree().size(); }
    [[nodiscard]] std::size_t rule_count() const {
        return is_list() ? list().last_rule() : tree().rule_count();
    }
    [[nodiscard]] std::size_t depth() const { return is_list() ? 1 : tree().depth(); }
    [[nodiscard]] bool is_leaf(AnswerId answer) const {
        return is_list() ? answer != overall_answer : tree().is_leaf(answer);
    }
    // Whether a row can end there: at a leaf, or at a split that has no branch for some cells.
    [[nodiscard]] bool can_answer(AnswerId answer) const;
    [[nodiscard]] std::vector<Condition> conditions_of(AnswerId answer) const;  // one for each column
    [[nodiscard]] std::optional<std::size_t> rule_number(AnswerId answer) const;
    [[nodiscard]] RuleRange rules_under(AnswerId answer) const;
    [[nodiscard]] std::vector<std::optional<AnswerId>> parents() const;
    [[nodiscard]] std::vector<AnswerId> leaves() const;
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;
    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const;

    // A copy in which `edit` has renumbered the column and the values of each test, keeping the values'
    // order.
    [[nodiscard]] Shape with_tests(const std::function<void(ColumnId&, std::span<Code>)>& edit) const;

    bool operator==(const Shape&) const = default;

private:
    std::variant<Tree, RuleList> shape_;
};

// A shape as nested CASE expressions, which is how a program decides.
struct Case {
    struct Arm {
        std::vector<Condition> when;  // all of them; none for the last rule of a list
        NodeId then = Tree::root;     // a leaf, or another case
    };

    struct Fallback {
        Condition when;  // what the arms leave over
        AnswerId answer = overall_answer;
    };

    std::vector<Arm> arms{};              // a row takes the first that fits, and in a tree fits no other
    std::optional<Fallback> otherwise{};  // none if every row fits one
};

// A list is one case.
Case case_of(const Shape& shape, NodeId inner);

// None at a leaf.
inline std::vector<Case::Arm> arms_at(const Shape& shape, NodeId node) {
    return shape.is_leaf(node) ? std::vector<Case::Arm>() : case_of(shape, node).arms;
}

// The rows that no branch takes. Empty if there can be none.
std::optional<Condition> fallback_condition(const Split& split);

}  // namespace id3
