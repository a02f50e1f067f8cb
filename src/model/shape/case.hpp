// A shape as nested cases, which is how a program decides. Each is made when it is asked for.
#pragma once

#include "model/shape/shape.hpp"

namespace id3 {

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
std::optional<Condition> leftovers_of(const Split& split);

// Whether a row can end at the node: it is a leaf, or its split has leftovers.
inline bool can_answer(const Tree& tree, NodeId node) {
    return tree.is_leaf(node) || leftovers_of(tree.split(node));
}

}  // namespace id3
