#include "learn/grow/class_growth.hpp"

#include "learn/grow/grower.hpp"
#include "learn/split/split_search.hpp"
#include "learn/split/winner.hpp"
#include "learn/tally/class_masses.hpp"
#include "learn/tally/class_rows.hpp"

namespace id3 {
namespace {

std::size_t largest_of(std::span<const RowSlice> parts) {
    const auto size_of = [](const RowSlice& part) { return part.rows.size(); };
    return static_cast<std::size_t>(std::ranges::max_element(parts, {}, size_of) - parts.begin());
}

Standing standing_of(const Candidate& candidate, const AverageGain& average, bool by_ratio) {
    if (candidate.score.is_last_resort) return Standing::last_resort;
    if (!by_ratio) return Standing::eligible;
    if (!average.counts(candidate)) return Standing::spent_threshold;
    return average.is_reached_by(candidate.score) ? Standing::eligible : Standing::below_average;
}

template <Statistic S>
class ClassSplitter {
public:
    using Trials = id3::Trials;

    struct State {
        std::vector<ClassSum<S>> summary{};
        std::optional<Histogram<S>> histogram{};
        std::vector<RowCount> most_repeats{};  // as in NodeRows
    };

    ClassSplitter(const Features& features, const Selection& selection, const ClassView& view,
                  const S& statistic, const GrowOptions& options)
        : features_(features),
          selection_(selection),
          view_(view),
          statistic_(statistic),
          options_(options),
          search_(features, statistic, options) {}

    State root(Rows rows) {
        State state = state_of(rows, 0);
        root_error_ = error_of(state);
        if (options_.charges_thresholds())
            state.most_repeats.assign(features_.size(), static_cast<RowCount>(rows.size()));
        return state;
    }

    // Inlined, its locals would lie on the stack at each of a thousand levels of the recursion.
    [[gnu::noinline]] std::optional<Decision<Trials>> choose(State& state, Rows rows, std::size_t depth) {
        if (!may_split(state, depth)) return std::nullopt;
        const NodeRows<S> node{rows, state.summary, state.histogram ? &*state.histogram : nullptr,
                               state.most_repeats};
        const std::vector<Candidate> candidates = search_.candidates(node);
        const Candidate* winner =
            winner_of(candidates, options_, statistic_.tolerance(total_of(node.classes)));
        if (winner == nullptr) return std::nullopt;
        return {{winner->split(), options_.records_steps ? record(candidates, node) : Trials{}}};
    }

    // Counts the smaller children. What is then left of the parent's sums and histogram is the largest's.
    std::vector<State> children(State& parent, std::span<const RowSlice> parts, std::size_t depth) {
        const std::size_t largest = largest_of(parts);
        std::vector<State> states(parts.size());
        State rest{parent.summary};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest) continue;
            states[i] = state_of(parts[i].rows, depth);
            for (const auto [label, sum] : states[i].summary)
                std::ranges::lower_bound(rest.summary, label, {}, &ClassSum<S>::label)->sum -= sum;
        }
        std::erase_if(rest.summary, [](const ClassSum<S>& left) { return S::rows_in(left.sum) == 0; });

        if (wants_histogram(rest, parts[largest].rows, depth)) rest.histogram.swap(parent.histogram);
        parent.histogram.reset();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest || !rest.histogram) continue;
            const std::optional<Histogram<S>>& own = states[i].histogram;
            own ? rest.histogram->subtract(*own) : rest.histogram->subtract(parts[i].rows);
        }
        states[largest] = std::move(rest);
        for (State& state : states) {
            if (may_split(state, depth)) state.most_repeats = parent.most_repeats;
        }
        return states;
    }

private:
    State state_of(Rows rows, std::size_t depth) {
        if (depth >= options_.max_depth || !Histogram<S>::pays_for(features_, rows.size()))
            return {search_.sum_classes(rows)};
        Histogram<S> histogram(features_, statistic_, rows);
        return {histogram.sum_classes(), std::move(histogram)};
    }

    [[nodiscard]] static RowCount error_of(const State& state) {
        RowCount most = 0;
        for (const ClassSum<S>& each : state.summary) most = std::max(most, S::rows_in(each.sum));
        return S::rows_in(total_of<S>(state.summary)) - most;
    }

    [[nodiscard]] bool may_split(const State& state, std::size_t depth) const {
        const auto matters = [&](const ClassSum<S>& each) { return view_.matters(each.label); };
        return std::ranges::count_if(state.summary, matters) > 1 &&
               options_.has_room_to_split(depth, S::rows_in(total_of<S>(state.summary))) &&
               options_.is_worth_splitting(error_of(state), root_error_);
    }

    [[nodiscard]] bool wants_histogram(const State& state, Rows rows, std::size_t depth) const {
        return Histogram<S>::pays_for(features_, rows.size()) && may_split(state, depth);
    }

    [[nodiscard]] std::vector<std::vector<ClassCount>> branch_counts(const Split& split, Rows rows) const {
        std::vector<std::vector<ClassCount>> counts;
        for_each_branch(split, features_, rows,
                        [&](Rows branch) { counts.push_back(count_classes(selection_, branch)); });
        return counts;
    }

    [[nodiscard]] Trials record(std::span<const Candidate> candidates, const NodeRows<S>& node) const {
        const auto sum = total_of(node.classes);
        const auto per_row = [&](ScaledImpurity scaled) { return statistic_.per_row(scaled, sum); };
        const AverageGain average(candidates, statistic_.tolerance(sum));
        const bool by_ratio = options_.criterion == Criterion::gain_ratio && average.is_positive();
        Trials trials;
        for (const Candidate& candidate : candidates) {
            const Score& score = candidate.score;
            Trial trial{candidate.split(),
                        {},
                        per_row(score.gain_before_charges()),
                        per_row(score.missing_charge),
                        per_row(score.choice_charge),
                        per_row(score.split_info),
                        by_ratio ? std::optional(per_row(average.value())) : std::nullopt,
                        standing_of(candidate, average, by_ratio)};
            trial.branches = branch_counts(trial.split, node.rows);
            trial.thresholds.count = candidate.cuts.count;
            for (const TriedCut& cut : candidate.cuts.listed) {
                const Split split = candidate.split_at(cut);
                trial.thresholds.listed.push_back({split.threshold, branch_counts(split, node.rows),
                                                   per_row(cut.score.gain_before_charges()),
                                                   per_row(cut.score.missing_charge)});
            }
            trials.push_back(std::move(trial));
        }
        return trials;
    }

    const Features& features_;
    const Selection& selection_;
    const ClassView& view_;
    const S& statistic_;
    const GrowOptions& options_;
    SplitSearch<S> search_;
    RowCount root_error_ = 0;
};

// A tree that ranks is grown for its shares, and leaves the costs to its answers.
ClassView view_for(const Features& features, const GrowOptions& options, const Aim& aim) {
    ClassView view{.singled_out = features.singled_out()};
    if (!aim.has_unequal_costs() || aim.positive || !options.weighs_by_costs) return view;
    for (ClassId label = 0; label < features.classes(); ++label)
        view.stakes.push_back(aim.costs.value().stake(label));
    return view;
}

}  // namespace

GrownTree grow_classes(const Features& features, const Selection& rows, const GrowOptions& options,
                       const Aim& aim, const Feedback& feedback) {
    ClassSteps steps{view_for(features, options, aim)};
    ClassTreeBuilder builder(aim);
    std::vector<ClassCount> counts;
    const auto grow_by = [&]<Statistic S>(const S& statistic) {
        const auto take = [&](ClassSums<S> classes, std::optional<Split> split, Trials trials) {
            counts.clear();
            for (const auto& [label, sum] : classes) counts.push_back({label, S::rows_in(sum)});
            builder.add(counts, std::move(split));
            if (options.records_steps) steps.by_node.push_back(std::move(trials));
        };
        ClassSplitter splitter(features, rows, steps.view, statistic, options);
        Grower(splitter, features, feedback).grow_all(rows, take);
    };
    if (rows.is_plain() && steps.view.stakes.empty()) {
        grow_by(ClassRows(features.logs(), options.criterion));
    } else {
        grow_by(ClassMasses(RowMasses(rows, steps.view.stakes), options.criterion));
    }
    ClassTree tree = std::move(builder).finish();
    // The search knows neither the weights as they were written nor the classes that it took for one.
    if (!rows.cells().weights.empty() || features.singled_out())
        tree.answers = answers_from_rows(tree.shape, rows, aim);
    return {std::move(tree), std::move(steps)};
}

}  // namespace id3
