// A tree together with the class that each of its nodes answers, as the learner makes it.
#pragma once

#include "model/answer/class_answers.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

struct ClassTree {
    Tree shape{};
    ClassAnswers answers{};

    bool operator==(const ClassTree&) const = default;
};

// As TreeBuilder. Each node answers with its majority.
class ClassTreeBuilder {
public:
    void add(ClassCounts counts, std::optional<Split> split);

    [[nodiscard]] bool is_complete() const { return shape_.is_complete(); }
    [[nodiscard]] ClassTree finish() && { return {std::move(shape_).finish(), std::move(answers_)}; }

private:
    TreeBuilder shape_;
    ClassAnswers answers_;
};

ClassTree cut_back(const ClassTree& tree, const std::vector<bool>& make_leaf);

}  // namespace id3
