#include "learn/prune/pruning_steps.hpp"

#include "model/shape/walk.hpp"

namespace id3 {

std::vector<PruningStep> pruning_steps(const Tree& tree, const AnswersAlike& alike, const NodeErrors& errors,
                                       const PruneGoal& goal, const LeafMarks& leaves) {
    std::vector<PruningStep> steps;
    std::vector<SubtreeScore> kept(tree.size());
    walk(tree, {}, [&](const Visit& visit) {
        const NodeId node = visit.node;
        kept[node] = {1, errors.as_leaf[node]};
        PruningStep& step =
            steps.emplace_back(PruningStep{node, errors.as_leaf[node], {0, errors.as_fallback[node]}});
        if (tree.is_leaf(node)) return;

        bool all_alike = true;
        for (const NodeId child : tree.children(node)) {
            step.as_subtree = {step.as_subtree.rules + kept[child].rules,
                               step.as_subtree.errors + kept[child].errors};
            all_alike = all_alike && kept[child].rules == 1 && alike(child, node);
        }
        if (!leaves[node]) {
            step.verdict = PruningVerdict::kept;
            kept[node] = step.as_subtree;
        } else if (!is_fewer(with_charges(step.as_subtree, goal), with_charges(kept[node], goal))) {
            step.verdict = PruningVerdict::no_better;
        } else {
            step.verdict = all_alike ? PruningVerdict::all_alike : PruningVerdict::over_ceiling;
        }
    });
    return steps;
}

}  // namespace id3
