#include "model/answer/fitted_tree.hpp"

namespace id3 {

std::size_t FittedTree::rows() const {
    return std::visit([](const auto& tree) -> std::size_t { return tree.answers.rows(overall_answer); },
                      tree_);
}

AnswersAlike FittedTree::alike() const {
    return std::visit([](const auto& tree) { return tree.answers.alike(); }, tree_);
}

FittedTree FittedTree::cut_back(const std::vector<bool>& make_leaf) const {
    const auto cut = [&]<typename Kind>(const Kind& tree) -> FittedTree {
        Subtree kept = id3::cut_back(tree.shape, make_leaf);
        return Kind{std::move(kept.shape), tree.answers.only(kept.origins)};
    };
    return std::visit(cut, tree_);
}

}  // namespace id3
