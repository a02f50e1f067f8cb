#include "model/answer/class_tree.hpp"

namespace id3 {

void ClassTreeBuilder::add(ClassCounts counts, std::optional<Split> split) {
    std::optional<ClassId> parent_label;
    if (const auto parent = shape_.next_parent()) parent_label = answers_.label(*parent);
    answers_.add(counts, majority(counts, parent_label).label);
    shape_.add(std::move(split));
}

ClassTree cut_back(const ClassTree& tree, const std::vector<bool>& make_leaf) {
    Subtree kept = cut_back(tree.shape, make_leaf);
    return {std::move(kept.shape), tree.answers.only(kept.origins)};
}

}  // namespace id3
