// The Splitters of regression trees, with a mean or a linear formula in each leaf.
#include "learn/candidate.hpp"
#include "learn/grow/grow.hpp"
#include "learn/grow/line_split_scorer.hpp"
#include "learn/grow/splitter.hpp"
#include "learn/linear/line_fitter.hpp"
#include "learn/split/split_search.hpp"
#include "model/answers.hpp"
#include "table/threads.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

struct NumberSummary {
    Spread spread{};  // of the target
    NumberAnswer answer{};
    bool is_exact = spread.sd == 0;  // no error is left to split
};

// What the two Splitters share. Each node's answer is computed from its own rows.
class NumberSplitter : public SplitterBase<std::vector<NumberTrial>> {
public:
    using Summary = NumberSummary;

    struct Node {
        Summary summary{};
        Line line{};                       // empty if the splitter has no use for one
        std::optional<NumberSums> sums{};  // of the target, if histogram subtraction can use them
        WideFloat unit_of_gain =
            0;  // the squared error that a gain of 1 stands for, once there are candidates
        RowSlice slice{};
    };

    NumberSplitter(const NumberSplitter&) = delete;
    NumberSplitter& operator=(const NumberSplitter&) = delete;
    virtual ~NumberSplitter() = default;

    Node root() {
        Node node = make_root([&](Rows rows) { return fit(rows, nullptr); });
        root_error_ = facts(node).error;
        return node;
    }

    [[nodiscard]] NodeFacts facts(const Node& node) const {
        const auto& [spread, answer, is_exact] = node.summary;
        return {is_exact, spread.amount.rows,
                Spread{.amount = answer.amount, .sd = answer.rmse}.squared_error(), root_error_};
    }

    std::vector<Node> divide(Node& parent, const Split& split, std::size_t depth) {
        const std::vector<RowSlice> parts = partition(split, features(), parent.slice);
        std::vector<Node> children(parts.size());
        for_each_part(parts.size(), parent.slice.rows.size(), [&](std::size_t i) {
            children[i] = fit(parts[i].rows, &parent.line);
            children[i].slice = parts[i];
        });
        if (!parent.sums || depth >= options().max_depth) return children;
        auto sums = search_.child_sums(std::move(*parent.sums), parts);
        for (std::size_t i = 0; i < parts.size(); ++i) children[i].sums = std::move(sums[i]);
        return children;
    }

protected:
    explicit NumberSplitter(const Growth& growth)
        : SplitterBase(growth), search_(growth.features, growth.selection, growth.options) {}

    NumberSearch& search() { return search_; }

    // The target's spread in each branch.
    [[nodiscard]] std::vector<Spread> branch_spreads(const Split& split, const Node& node) const {
        std::vector<Spread> spreads;
        for_each_branch(split, features(), node.slice.rows,
                        [&](Rows branch) { spreads.push_back(spread_of_target(selection(), branch)); });
        return spreads;
    }

private:
    virtual Node fit(Rows rows, const Line* parent) = 0;

    NumberSearch search_;
    WideFloat root_error_ = 0;
};

// A regression tree, as in CART: the gain of a split is the fall in squared error.
class MeanSplitter final : public NumberSplitter {
public:
    explicit MeanSplitter(const Growth& growth) : NumberSplitter(growth) {
        if (!options().smooths) return;
        fitter_.emplace(features().data().schema, selection());
        smoothed_.resize(selection().cells().rows);
    }

    Candidates candidates(Node& node) {
        const Rows rows = node.slice.rows;
        const Spread& target = node.summary.spread;
        const Spread spread = fitter_ ? smooth(rows, target) : target;
        if (spread.sd == 0) return {};
        NumberSums sums = node.sums
                              ? std::move(*node.sums)
                              : search().standardise(
                                    rows, fitter_ ? smoothed_ : selection().cells().target.numbers, spread);
        Candidates found = search().splits().candidates(sums.of(rows, only_column(rows)));
        // The scaled error can round to 0 where one row has nearly all the weight.
        node.unit_of_gain =
            (fitter_ ? target.squared_error() * spread.sd * spread.sd : target.squared_error()) /
            std::max<ScaledImpurity>(sums.squared_error(), 1);
        if (!fitter_) node.sums = std::move(sums);
        return found;
    }

    [[nodiscard]] Decision decide(const Node& node, const Candidate& best,
                                  const Candidates& candidates) const {
        Decision decision{split_of(best, features())};
        if (!options().records_steps) return decision;
        const WideFloat unit = node.unit_of_gain;
        const auto fall_of = [&](const Score& score) {
            return score.gain_before_penalties() > candidates.tolerance ? unit * score.gain_before_penalties()
                                                                        : 0;
        };
        for (const Candidate& candidate : candidates.list) {
            const Score& score = candidate.score;
            const Split split = split_of(candidate, features());
            NumberTrial trial{split, branch_spreads(split, node), fall_of(score),
                              unit * (score.missing_penalty + score.choice_penalty), score.is_last_resort};
            trial.thresholds.count = candidate.cuts.count;
            for (const TriedCut& cut : candidate.cuts.listed) {
                const Split other = split_of(candidate.column, cut, features());
                trial.thresholds.listed.push_back({other.threshold, branch_spreads(other, node),
                                                   fall_of(cut.score), unit * cut.score.missing_penalty});
            }
            decision.trials.push_back(std::move(trial));
        }
        return decision;
    }

private:
    Node fit(Rows rows, const Line* parent) override {
        const Spread spread = spread_of_target(selection(), rows);
        const bool needs_line = fitter_ && !should_stop({.rows = spread.amount.rows}, 0, options());
        return {{spread, mean_answer(spread)}, needs_line ? fitter_->fit(rows, spread, parent) : Line{}};
    }

    // Moves each target halfway to the node's linear model. That halves the noise that a split could fit, and
    // still shows any step or bend.
    Spread smooth(Rows rows, const Spread& target) {
        for (const RowId row : rows) smoothed_[row] = fitter_.value().towards_line(row, target, 0.5);
        return spread_of(selection(), rows, [&](RowId row) { return smoothed_[row]; });
    }

    std::optional<LineFitter> fitter_;
    Buffer<double> smoothed_;  // by row of the table, in standard deviations of the row's node
};

constexpr std::size_t max_proposals = 24;

// A wide table has too many proposals to fit lines for. This keeps those that gain most, in the order of the
// columns.
std::vector<Candidate> best_proposals(std::vector<Candidate> proposals) {
    if (proposals.size() <= max_proposals) return proposals;
    std::ranges::stable_sort(proposals, std::greater{},
                             [](const Candidate& each) { return each.score.gain; });
    proposals.resize(max_proposals);
    std::ranges::sort(proposals, {}, &Candidate::column);
    return proposals;
}

// The share of the squared error that the means of a split's branches save, less the penalty of the Bayesian
// information criterion.
double fall_beyond_chance(const Candidate& candidate, const NumberSums& sums, const Line& line) {
    const auto rows = static_cast<double>(line.residuals.amount.rows);
    // The column, the cut and a mean, and each listed value that cross-fitting has not allowed for.
    const std::size_t parameters = 3 + (candidate.is_cross_fitted ? 0 : candidate.values.size());
    return sums.share_of(candidate.score.gain) - static_cast<double>(parameters) * std::log(rows) / rows;
}

// A model tree, as in M5, with a linear formula in each leaf. Each column proposes its best split of the
// residuals of the node's line, and the proposals are compared by fitting a line in each branch.
class LineSplitter final : public NumberSplitter {
public:
    explicit LineSplitter(const Growth& growth)
        : NumberSplitter(growth), fitter_(features().data().schema, selection()) {}

    // Takes the place of the choose_split in learn/id3.hpp, since no information gain ranks the proposals.
    friend std::optional<Decision> choose_split(LineSplitter& splitter, Node& node) {
        return splitter.choose(node);
    }

private:
    Node fit(Rows rows, const Line* parent) override {
        const Spread spread = spread_of_target(selection(), rows);
        Line line = fitter_.fit(rows, spread, parent);
        NumberAnswer answer = mean_answer(spread);
        answer.formula = line.formula;
        if (!line.formula.summands.empty())
            answer.rmse = rounded_error(rmse_of(line.formula, selection(), rows));
        return {{spread, std::move(answer), line.is_exact}, std::move(line)};
    }

    [[gnu::noinline]] std::optional<Decision> choose(const Node& node) {
        const Line& line = node.line;
        const std::span<const double> residuals = fitter_.residuals();
        if (line.residuals.sd == 0) return std::nullopt;
        const Rows rows = node.slice.rows;
        const NumberSums sums = search().standardise(rows, residuals, line.residuals);
        NodeRows<Moments> between_bins = sums.of(rows, only_column(rows));
        between_bins.cuts_between_bins = true;
        Candidates proposals = search().splits().candidates(between_bins);
        proposals.list = best_proposals(std::move(proposals.list));
        const LineSplitScorer scorer(features(), selection(), rows, line, residuals, options().min_rows);
        std::vector<TriedSplit> tried;
        for (const Candidate& proposal : proposals.list) {
            tried.push_back(scorer.coarse_search(split_of(proposal, features())));
            if (proposal.is_cross_fitted) tried.back().fall -= sums.share_of(proposal.score.choice_penalty);
        }

        TriedSplit* best = nullptr;
        for (TriedSplit& each : tried) {
            if (best == nullptr || each.fall > best->fall + TriedSplit::tie) best = &each;
        }
        if (best == nullptr) return std::nullopt;
        if (best->fall > TriedSplit::tie || proposals.must_split) {
            const Candidate& proposal = proposals.list[static_cast<std::size_t>(best - tried.data())];
            if (best->split == split_of(proposal, features()))
                best->split = exact_split(proposal, sums, rows);
            if (best->fall > TriedSplit::tie) best->split = scorer.fine_search(best->split);
        } else {
            // A sample can miss a gain that is plain on all the rows.
            const Candidate* on_all_rows = scorer.is_on_a_sample() ? best_column(proposals, {}) : nullptr;
            const double fall = on_all_rows != nullptr ? fall_beyond_chance(*on_all_rows, sums, line) : 0;
            if (fall <= 0) return std::nullopt;
            best = &tried[static_cast<std::size_t>(on_all_rows - proposals.list.data())];
            *best = {exact_split(*on_all_rows, sums, rows), fall};
        }

        Decision decision{best->split};
        if (!options().records_steps) return decision;
        const WideFloat squared_error = fitter_.squared_error(line);
        for (const auto& [split, fall] : tried)
            decision.trials.push_back({split, branch_spreads(split, node), squared_error * fall});
        return decision;
    }

    // Only the proposal that wins is worth the search inside its bins.
    Split exact_split(const Candidate& proposal, const NumberSums& sums, Rows rows) {
        if (features()[proposal.column].kind != Feature::Kind::bins) return split_of(proposal, features());
        const ColumnId source = features().data().schema.source_of(proposal.column);
        const Candidates own = search().splits().candidates(sums.of(rows, source));
        const auto exact = std::ranges::find(own.list, proposal.column, &Candidate::column);
        return split_of(exact != own.list.end() && exact->is_exact() ? *exact : proposal, features());
    }

    LineFitter fitter_;
};

template <Splitter S>
GrownTree grow_numbers(const Growth& growth) {
    TreeBuilder shape;
    Answers answers(growth.options.leaves);
    NumberSteps steps;
    const auto take = [&](NumberSummary summary, std::optional<Split> split,
                          std::vector<NumberTrial> trials) {
        shape.add(std::move(split));
        answers.add(std::move(summary.answer));
        if (growth.options.records_steps)
            steps.push_back({summary.spread, summary.is_exact, std::move(trials)});
    };
    S splitter(growth);
    splitter.finish(grow_subtree(splitter, splitter.root(), 0), take);
    return {FittedTree{std::move(shape).finish(), std::move(answers)}, std::move(steps)};
}

}  // namespace

GrownTree grow_means(const Growth& growth) {
    return grow_numbers<MeanSplitter>(growth);
}

GrownTree grow_formulas(const Growth& growth) {
    return grow_numbers<LineSplitter>(growth);
}

}  // namespace id3
