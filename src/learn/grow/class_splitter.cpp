// The Splitter of a tree whose leaves are classes.
#include "learn/grow/splitter.hpp"
#include "learn/split/split_search.hpp"
#include "learn/split/statistics.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

Eligibility eligibility_of(const Candidate& candidate, const AverageGain& average, bool by_ratio) {
    if (candidate.score.is_last_resort) return Eligibility::last_resort;
    if (!by_ratio) return Eligibility::eligible;
    if (!average.counts(candidate)) return Eligibility::threshold_without_gain;
    return average.is_reached_by(candidate.score) ? Eligibility::eligible : Eligibility::below_average;
}

template <Statistic S>
class ClassSplitter : public SplitterBase<Trials> {
public:
    using Summary = std::vector<ClassSum<S>>;

    struct Node {
        Summary summary{};
        std::optional<Histogram<S>> histogram{};
        std::vector<RowCount> max_repeats{};  // see NodeRows
        RowSlice slice{};
    };

    ClassSplitter(const Growth& growth, const ClassView& view, const S& statistic)
        : SplitterBase(growth),
          view_(view),
          statistic_(statistic),
          search_(growth.features, statistic, growth.options) {}

    Node root() {
        Node node = make_root([&](Rows rows) { return count(rows, 0); });
        root_error_ = facts(node).error;
        if (options().penalises_thresholds())
            node.max_repeats.assign(features().size(), static_cast<RowCount>(node.slice.rows.size()));
        return node;
    }

    [[nodiscard]] NodeFacts facts(const Node& node) const {
        RowCount rows = 0;
        RowCount largest = 0;
        std::size_t classes = 0;
        for (const auto& [label, sum] : node.summary) {
            rows += S::rows_in(sum);
            largest = std::max(largest, S::rows_in(sum));
            classes += view_.matters(label) ? 1 : 0;
        }
        return {classes <= 1, rows, static_cast<WideFloat>(rows - largest), root_error_};
    }

    Candidates candidates(Node& node) {
        return search_.candidates({node.slice.rows, node.summary, node.histogram ? &*node.histogram : nullptr,
                                   node.max_repeats, only_column(node.slice.rows)});
    }

    [[nodiscard]] Decision decide(const Node& node, const Candidate& best,
                                  const Candidates& candidates) const {
        return {split_of(best, features()), options().records_steps ? record(candidates, node) : Trials{}};
    }

    // Histogram subtraction: only the smaller children are counted, and the largest is the parent less those.
    std::vector<Node> divide(Node& parent, const Split& split, std::size_t depth) {
        const std::vector<RowSlice> parts = partition(split, features(), parent.slice);
        const std::size_t largest = largest_of(parts);
        std::vector<Node> children(parts.size());
        Node rest{parent.summary};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest) continue;
            children[i] = count(parts[i].rows, depth);
            for (const auto [label, sum] : children[i].summary)
                std::ranges::lower_bound(rest.summary, label, {}, &ClassSum<S>::label)->sum -= sum;
        }
        std::erase_if(rest.summary, [](const ClassSum<S>& left) { return S::rows_in(left.sum) == 0; });

        if (Histogram<S>::is_cheaper(features(), parts[largest].rows.size()) && may_split(rest, depth))
            rest.histogram.swap(parent.histogram);
        parent.histogram.reset();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest || !rest.histogram) continue;
            const std::optional<Histogram<S>>& own = children[i].histogram;
            own ? rest.histogram->subtract(*own) : rest.histogram->subtract(parts[i].rows);
        }
        children[largest] = std::move(rest);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            children[i].slice = parts[i];
            if (!parent.max_repeats.empty() && may_split(children[i], depth))
                children[i].max_repeats = parent.max_repeats;
        }
        return children;
    }

private:
    Node count(Rows rows, std::size_t depth) {
        if (depth >= options().max_depth || !Histogram<S>::is_cheaper(features(), rows.size()))
            return {search_.sum_classes(rows)};
        Histogram<S> histogram(features(), statistic_, rows);
        return {histogram.sum_classes(), std::move(histogram)};
    }

    [[nodiscard]] bool may_split(const Node& node, std::size_t depth) const {
        return !should_stop(facts(node), depth, options());
    }

    [[nodiscard]] std::vector<std::vector<ClassCount>> branch_counts(const Split& split, Rows rows) const {
        std::vector<std::vector<ClassCount>> counts;
        for_each_branch(split, features(), rows,
                        [&](Rows branch) { counts.push_back(count_classes(selection(), branch)); });
        return counts;
    }

    [[nodiscard]] Trials record(const Candidates& candidates, const Node& node) const {
        const auto sum = total_of<S>(node.summary);
        const auto per_row = [&](ScaledImpurity scaled) { return statistic_.per_row(scaled, sum); };
        const AverageGain average(candidates);
        const bool by_ratio = options().criterion == Criterion::gain_ratio && average.is_positive();
        Trials trials;
        for (const Candidate& candidate : candidates.list) {
            const Score& score = candidate.score;
            Trial trial{split_of(candidate, features()),
                        {},
                        per_row(score.gain_before_penalties()),
                        per_row(score.missing_penalty),
                        per_row(score.choice_penalty),
                        per_row(score.split_info),
                        by_ratio ? std::optional(per_row(average.value())) : std::nullopt,
                        eligibility_of(candidate, average, by_ratio)};
            trial.branches = branch_counts(trial.split, node.slice.rows);
            trial.thresholds.count = candidate.cuts.count;
            for (const TriedCut& cut : candidate.cuts.listed) {
                const Split split = split_of(candidate.column, cut, features());
                trial.thresholds.listed.push_back({split.threshold, branch_counts(split, node.slice.rows),
                                                   per_row(cut.score.gain_before_penalties()),
                                                   per_row(cut.score.missing_penalty)});
            }
            trials.push_back(std::move(trial));
        }
        return trials;
    }

    const ClassView& view_;
    S statistic_;
    SplitSearch<S> search_;
    WideFloat root_error_ = 0;
};

// With a positive class the tree is grown to rank rows by their rate, so costs affect only its answers.
ClassView view_for(const Features& features, const GrowOptions& options, const Objective& objective) {
    ClassView view{.one_vs_rest = features.one_vs_rest()};
    if (!objective.has_unequal_costs() || objective.positive || !options.weighs_by_costs) return view;
    for (ClassId label = 0; label < features.classes(); ++label)
        view.class_weights.push_back(objective.costs.value().stake(label));
    return view;
}

}  // namespace

GrownTree grow_classes(const Growth& growth, const Objective& objective) {
    const Features& features = growth.features;
    const Selection& rows = growth.selection;
    const GrowOptions& options = growth.options;
    ClassSteps steps{view_for(features, options, objective)};
    ClassTreeBuilder builder(objective);
    std::vector<ClassCount> counts;
    const auto grow_by = [&]<Statistic S>(const S& statistic) {
        const auto take = [&](ClassSums<S> classes, std::optional<Split> split, Trials trials) {
            counts.clear();
            for (const auto& [label, sum] : classes) counts.push_back({label, S::rows_in(sum)});
            builder.add(counts, std::move(split));
            if (options.records_steps) steps.by_node.push_back(std::move(trials));
        };
        ClassSplitter splitter(growth, steps.view, statistic);
        splitter.finish(grow_subtree(splitter, splitter.root(), 0), take);
    };
    if (rows.is_plain() && steps.view.class_weights.empty()) {
        grow_by(ClassRows(features.logs(), options.criterion));
    } else {
        grow_by(ClassMasses(RowMasses(rows, steps.view.class_weights), options.criterion));
    }
    FittedTree tree = std::move(builder).finish();
    // The search saw scaled weights, or the classes merged into two, so the answers are counted again from
    // the rows.
    if (!rows.cells().weights.empty() || features.one_vs_rest())
        tree.answers = answers_from_rows(tree.shape, rows, objective);
    return {std::move(tree), std::move(steps)};
}

}  // namespace id3
