#include "learn/grow/grow.hpp"

#include "learn/grow/splitter.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

GrownTree grow_tree(const Features& features, const Selection& rows, const GrowOptions& options,
                    const Objective& objective, const Feedback& feedback) {
    const Growth growth{features, rows, options, feedback};
    switch (options.leaves) {
        case Leaves::mean: return grow_means(growth);
        case Leaves::linear: return grow_formulas(growth);
        case Leaves::label: break;
    }
    return grow_classes(growth, objective);
}

namespace {

std::vector<Buffer<RowId>> rows_by_node(const Tree& shape, const Features& features,
                                        const Selection& selection) {
    std::vector<Buffer<RowId>> rows(shape.size());
    rows[Tree::root].assign(selection.rows().begin(), selection.rows().end());
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (shape.is_leaf(node)) continue;
        auto child = shape.children(node).begin();
        for_each_branch(shape.split(node), features, rows[node],
                        [&](Rows branch) { rows[*child++].assign(branch.begin(), branch.end()); });
    }
    return rows;
}

// Puts the given split in its column's place among the trials, unless that column's best split is the same.
template <typename AnyTrial>
void put_among(std::vector<AnyTrial>& trials, AnyTrial given) {
    const auto column_of = [](const AnyTrial& trial) { return trial.split.column; };
    auto place = std::ranges::lower_bound(trials, given.split.column, {}, column_of);
    if (place != trials.end() && place->split == given.split) return;
    if (place != trials.end() && column_of(*place) == given.split.column) {
        given.thresholds = std::move(place->thresholds);
        place = trials.erase(place);
    }
    trials.insert(place, std::move(given));
}

class GivenTree {
public:
    GivenTree(Tree shape, const Features& features, const Selection& rows, const GrowOptions& options,
              const Objective& objective)
        : shape_(std::move(shape)),
          features_(features),
          selection_(rows),
          options_(options),
          objective_(objective),
          rows_(rows_by_node(shape_, features, rows)) {}

    GrownTree with_classes() && {
        Answers answers = answers_from_rows(shape_, selection_, objective_);
        ClassSteps steps;
        for (NodeId node = 0; options_.records_steps && node < shape_.size(); ++node) {
            ClassSteps own = std::get<ClassSteps>(stump_at(node).steps);
            steps.view = own.view;
            steps.by_node.push_back(std::move(own.by_node.front()));
            if (!shape_.is_leaf(node)) put_among(steps.by_node.back(), trial_at(node, answers, own.view));
        }
        return {FittedTree{std::move(shape_), std::move(answers)}, std::move(steps)};
    }

    GrownTree with_means() && {
        std::vector<Spread> spreads;
        Answers answers(Leaves::mean);
        for (const Rows rows : rows_)
            answers.add(mean_answer(spreads.emplace_back(spread_of_target(selection_, rows))));
        NumberSteps steps;
        for (NodeId node = 0; options_.records_steps && node < shape_.size(); ++node) {
            steps.push_back(std::get<NumberSteps>(stump_at(node).steps).front());
            if (!shape_.is_leaf(node)) put_among(steps.back().trials, trial_at(node, spreads));
        }
        return {FittedTree{std::move(shape_), std::move(answers)}, std::move(steps)};
    }

private:
    // Grows one level from the node's rows, to record what greedy growth would have tried there.
    [[nodiscard]] GrownTree stump_at(NodeId node) const {
        Buffer<RowCount> copies(selection_.cells().rows, 0);
        for (const RowId row : rows_[node]) copies[row] = selection_.copies_of(row);
        GrowOptions options = options_;
        options.max_depth = shape_.is_leaf(node) ? 0 : 1;
        options.is_subtree = node != Tree::root;
        return grow_tree(features_, Selection::of_copies(selection_.cells(), std::move(copies)), options,
                         objective_);
    }

    [[nodiscard]] Trial trial_at(NodeId node, const Answers& answers, const ClassView& view) const {
        Trial trial{.split = shape_.split(node), .gain = entropy(view.of(answers.counts(node)))};
        for (const NodeId child : shape_.children(node)) {
            const ClassCounts counts = answers.counts(child);
            trial.branches.emplace_back(counts.begin(), counts.end());
            trial.gain -= answers.weight(child) / answers.weight(node) * entropy(view.of(counts));
        }
        trial.gain = std::max(trial.gain, 0.0);
        return trial;
    }

    [[nodiscard]] NumberTrial trial_at(NodeId node, std::span<const Spread> spreads) const {
        NumberTrial trial{.split = shape_.split(node), .fall = spreads[node].squared_error()};
        for (const NodeId child : shape_.children(node))
            trial.fall -= trial.branches.emplace_back(spreads[child]).squared_error();
        trial.fall = std::max(trial.fall, WideFloat{0});
        return trial;
    }

    Tree shape_;
    const Features& features_;
    const Selection& selection_;
    const GrowOptions& options_;
    const Objective& objective_;
    std::vector<Buffer<RowId>> rows_;  // by node
};

}  // namespace

GrownTree fit_given_tree(Tree shape, const Features& features, const Selection& rows,
                         const GrowOptions& options, const Objective& objective) {
    GivenTree given(std::move(shape), features, rows, options, objective);
    return options.leaves == Leaves::mean ? std::move(given).with_means() : std::move(given).with_classes();
}

}  // namespace id3
