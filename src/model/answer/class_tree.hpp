// A tree together with the class that each of its nodes answers, as the learner makes it.
#pragma once

#include "model/answer/class_answers.hpp"
#include "model/shape/tree.hpp"
#include "table/selection.hpp"

namespace id3 {

struct ClassTree {
    Tree shape{};
    ClassAnswers answers{};

    bool operator==(const ClassTree&) const = default;
};

// As TreeBuilder.
class ClassTreeBuilder {
public:
    explicit ClassTreeBuilder(Aim aim = {}) : answers_(std::move(aim)) {}

    void add(ClassCounts counts, std::optional<Split> split);

    [[nodiscard]] ClassTree finish() && { return {std::move(shape_).finish(), std::move(answers_)}; }

private:
    TreeBuilder shape_;
    ClassAnswers answers_;
};

// The classes of some of the selected rows.
std::vector<ClassCount> count_classes(const Selection& selection, Rows rows);

// What each node answers, going by the selected rows that reach it. Every leaf must get some.
ClassAnswers answers_from_rows(const Tree& shape, const Selection& selection, const Aim& aim);

}  // namespace id3
