// A tree with answers of either kind, which is all that pruning and tuning need to know.
#pragma once

#include <variant>

#include "model/answer/class_tree.hpp"
#include "model/answer/number_answers.hpp"

namespace id3 {

struct NumberTree {
    Tree shape{};
    NumberAnswers answers{};

    bool operator==(const NumberTree&) const = default;
};

class FittedTree {
public:
    FittedTree() = default;
    FittedTree(ClassTree tree) : tree_(std::move(tree)) {}
    FittedTree(NumberTree tree) : tree_(std::move(tree)) {}

    [[nodiscard]] bool has_classes() const { return std::holds_alternative<ClassTree>(tree_); }
    [[nodiscard]] const ClassTree& classes() const { return std::get<ClassTree>(tree_); }
    [[nodiscard]] const NumberTree& numbers() const { return std::get<NumberTree>(tree_); }

    [[nodiscard]] const Tree& shape() const { return has_classes() ? classes().shape : numbers().shape; }
    [[nodiscard]] std::size_t rows() const;
    [[nodiscard]] AnswersAlike alike() const;

    // As cut_back of a shape.
    [[nodiscard]] FittedTree cut_back(const std::vector<bool>& make_leaf) const;

    // Gives the tree up to `use`, as whichever kind it is.
    template <typename Use>
    auto hand_to(const Use& use) && {
        return std::visit(use, std::move(tree_));
    }

    bool operator==(const FittedTree&) const = default;

private:
    std::variant<ClassTree, NumberTree> tree_;
};

}  // namespace id3
