// How the rules of a model combine: as a tree, as a list in which the first that fits answers, or as a sum.
#pragma once

#include <variant>

#include "model/condition.hpp"
#include "model/scorecard.hpp"
#include "model/tree.hpp"

namespace id3 {

// A rule's number is also that of its answer. The overall answer comes before them, and no row gets it.
class RuleList {
public:
    // A last rule is added to these, which has no conditions.
    explicit RuleList(std::vector<Premise> premises = {});

    [[nodiscard]] AnswerId size() const { return last_rule() + 1; }
    [[nodiscard]] AnswerId last_rule() const { return static_cast<AnswerId>(premises_.size()); }
    [[nodiscard]] std::size_t rule_count() const { return premises_.size(); }
    [[nodiscard]] std::span<const Condition> premise(AnswerId rule) const { return premises_[rule - 1]; }

    // Whether the row meets the rule's conditions, even if an earlier rule takes it.
    [[nodiscard]] bool fits(AnswerId rule, const Cells& cells, std::size_t row) const {
        return meets(premises_[rule - 1], cells, row);
    }
    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const;

    // Of all its rules but the last.
    [[nodiscard]] std::span<const Premise> premises() const {
        return {premises_.data(), premises_.size() - 1};
    }
    [[nodiscard]] std::vector<ColumnId> tested_columns() const { return columns_tested_by(premises_); }
    [[nodiscard]] std::size_t condition_count() const { return count_conditions(premises_); }

    bool operator==(const RuleList&) const = default;

private:
    std::vector<Premise> premises_;
};

// Every shape leads a row to one answer. Any but a tree counts as a root whose children are those answers.
class Shape {
public:
    Shape() = default;
    Shape(Tree tree) : shape_(std::move(tree)) {}
    Shape(RuleList list) : shape_(std::move(list)) {}
    Shape(Scorecard card) : shape_(std::move(card)) {}

    [[nodiscard]] bool is_tree() const { return std::holds_alternative<Tree>(shape_); }
    [[nodiscard]] bool is_list() const { return std::holds_alternative<RuleList>(shape_); }
    [[nodiscard]] bool is_card() const { return std::holds_alternative<Scorecard>(shape_); }
    [[nodiscard]] const Tree& tree() const { return std::get<Tree>(shape_); }
    [[nodiscard]] const RuleList& list() const { return std::get<RuleList>(shape_); }
    [[nodiscard]] const Scorecard& card() const { return std::get<Scorecard>(shape_); }

    // Calls `use` with whichever of them this is.
    template <typename Use>
    decltype(auto) visit(const Use& use) const {  // NOLINT(modernize-use-nodiscard): `use` may return nothing
        return std::visit(use, shape_);
    }

    // Of each rule that has conditions, in any shape but a tree.
    [[nodiscard]] std::span<const Premise> premises() const {
        return is_list() ? list().premises() : card().premises();
    }

    // These mean what they do for a Tree. The leaves of a scorecard are the bands of its total, which have no
    // conditions or number.
    [[nodiscard]] AnswerId size() const {
        return visit([](const auto& shape) { return shape.size(); });
    }
    [[nodiscard]] std::size_t rule_count() const {
        return visit([](const auto& shape) { return shape.rule_count(); });
    }
    [[nodiscard]] std::size_t depth() const { return is_tree() ? tree().depth() : 1; }
    [[nodiscard]] bool is_leaf(AnswerId answer) const {
        return is_tree() ? tree().is_leaf(answer) : answer != overall_answer;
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
    std::variant<Tree, RuleList, Scorecard> shape_;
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

// None at a leaf, or in a scorecard.
inline std::vector<Case::Arm> arms_at(const Shape& shape, NodeId node) {
    return shape.is_leaf(node) || shape.is_card() ? std::vector<Case::Arm>() : case_of(shape, node).arms;
}

// Those of each branch of a tree, or of each rule of another shape.
void for_each_condition(const Shape& shape, const std::function<void(const Condition&)>& visit);

// The rows that no branch takes. Empty if there can be none.
std::optional<Condition> fallback_condition(const Split& split);

}  // namespace id3
