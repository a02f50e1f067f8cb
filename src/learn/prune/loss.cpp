#include "learn/prune/loss.hpp"

#include <cmath>

#include "evaluate/ranking.hpp"
#include "model/router.hpp"
#include "table/threads.hpp"

namespace id3 {
namespace {

// A geometric grid of penalties for each rule. It ends where a rule would have to save `1 / parts` of the
// loss of all the rows, and then with a penalty that leaves one rule.
std::vector<double> extended_grid(std::vector<double> penalties, std::size_t rows, double parts) {
    constexpr double ratio = 1.5;  // of neighbouring penalties
    while (penalties.back() < static_cast<double>(rows) / parts)
        penalties.push_back(ratio * penalties.back());
    penalties.push_back(2 * static_cast<double>(rows));
    return penalties;
}

Loss::SubtreeScorer scorer_of_errors(const Tree& tree, NodeErrors errors) {
    return [&tree, errors = std::move(errors)](const LeafMarks& leaves) {
        return score_subtree(tree, leaves, errors);
    };
}

}  // namespace

NodeErrors Loss::held_out(const FittedTree& tree, const Selection& rows) const {
    const Cells& cells = rows.cells();
    // Each block has its own sums for every node, so a large tree takes large blocks.
    const std::size_t rows_in_a_block = std::max<std::size_t>(8192, std::size_t{4} * tree.shape.size());
    return sum_by_blocks(rows.rows(), rows_in_a_block, [&](Rows block) {
        NodeErrors errors = no_errors(tree.shape.size());
        for_each_arrival(tree.shape, cells, block, [&](NodeId node, Rows reaching, Rows ending) {
            const auto errors_on = [&](Rows some) {
                double sum = 0;
                for (const RowId row : some)
                    sum += as_rows(rows.amount_of(row).weight) * of_row(tree, node, cells, row);
                return sum;
            };
            errors.as_leaf[node] = errors_on(reaching);
            errors.as_fallback[node] =
                ending.size() == reaching.size() ? errors.as_leaf[node] : errors_on(ending);
        });
        return errors;
    });
}

LeafMarks Loss::prune(const FittedTree& tree, const NodeErrors& errors, const PruneGoal& goal) const {
    return best_subtree(tree.shape, tree.answers.alike(), errors, goal);
}

Loss::SubtreeScorer Loss::scorer(const FittedTree& tree) const {
    return scorer_of_errors(tree.shape, training(tree));
}

Loss::SubtreeScorer Loss::scorer(const FittedTree& tree, const Selection& rows) const {
    return scorer_of_errors(tree.shape, held_out(tree, rows));
}

NodeErrors ClassLoss::training(const FittedTree& tree) const {
    const Answers& answers = tree.answers;
    NodeErrors errors = no_errors(answers.size());
    for (NodeId node = 0; node < answers.size(); ++node) {
        for (const ClassCount& count : answers.counts(node))
            errors.as_leaf[node] += as_rows(count.weight) * of_class(answers, node, count.label);
    }
    return errors;
}

NodeErrors ClassLoss::pessimistic(const FittedTree& tree) const {
    const Answers& answers = tree.answers;
    NodeErrors errors = training(tree);
    for (NodeId node = 0; node < answers.size(); ++node)
        errors.as_leaf[node] += as_rows(answers.weight(node) / answers.rows(node)) * margin(answers, node);
    return errors;
}

double ClassLoss::errors_on(const Selection& rows, std::span<const AnswerId> given,
                            const Answers& answers) const {
    double errors = 0;
    for (std::size_t i = 0; const RowId row : rows.rows())
        errors += as_rows(rows.amount_of(row).weight) *
                  of_class(answers, given[i++], rows.cells().target.codes[row]);
    return errors;
}

std::vector<double> ClassLoss::strengths(std::size_t rows) const {
    if (rows < min_rows_to_tune_size) return {0};
    // A negative penalty prunes less than the pessimistic estimate alone would.
    constexpr double parts_of_strongest = 20;
    return extended_grid({-0.5, -0.25, 0, 0.25, 0.5, 0.75, 1}, rows, parts_of_strongest);
}

double pessimistic_errors(RowCount errors, RowCount rows) {
    constexpr double confidence = 0.25;
    constexpr double z = 0.6744897501960817;  // a standard normal exceeds it with that chance
    const double n = rows;
    if (errors == 0) return n * (1 - std::pow(confidence, 1 / n));
    // Wilson's bound, with half an error added for continuity.
    const double wrong = errors + 0.5;
    return n * (wrong + z * z / 2 + z * std::sqrt(wrong * (1 - wrong / n) + z * z / 4)) / (n + z * z);
}

namespace {

double extra_errors(const Answers& answers, AnswerId given) {
    const RowCount errors = answers.rows(given) - answers.correct(given);
    return errors == answers.rows(given) ? 0 : pessimistic_errors(errors, answers.rows(given)) - errors;
}

// The Loss of a classifier: the number of its mistakes.
class Mistakes : public ClassLoss {
public:
    explicit Mistakes(const Selection& rows) : ClassLoss(rows) {}

    // A tree twice the size must save either a share of the rows that matters, or one standard deviation of
    // the errors, whichever is less.
    [[nodiscard]] double doubling_penalty(double least, std::size_t rows) const override {
        constexpr double share_that_matters = 0.0075;
        return std::min(share_that_matters * static_cast<double>(rows), std::sqrt(least));
    }

    [[nodiscard]] Figure figure() const override { return Figure::accuracy; }

private:
    [[nodiscard]] double of_class(const Answers& answers, AnswerId given, ClassId actual) const override {
        return answers.label(given) == actual ? 0 : 1;
    }

    [[nodiscard]] double margin(const Answers& answers, AnswerId given) const override {
        return extra_errors(answers, given);
    }
};

// The Loss of a classifier whose mistakes have unequal costs.
class CostOfMistakes : public ClassLoss {
public:
    CostOfMistakes(Costs costs, const Selection& rows)
        : ClassLoss(rows), costs_(std::move(costs)), mistakes_(costs_.by_class().size()) {
        const std::vector<ClassCount> counts = count_classes(rows, rows.rows());
        const double all = total_weight(counts);
        double mean_stake = 0;
        for (const auto& [label, class_rows, weight] : counts) {
            mean_stake += weight / all * costs_.stake(label);
            unavoidable_ += weight / all * (costs_.of(label, label) - costs_.regret(label, label));
        }
        if (mean_stake > 0) unit_ = mean_stake;
        for (ClassId answer = 0; answer < mistakes_.size(); ++answer) {
            double others = 0;
            for (const ClassCount& count : counts) {
                if (count.label == answer) continue;
                others += count.weight / all;
                mistakes_[answer] += count.weight / all * costs_.regret(count.label, answer);
            }
            if (others > 0) mistakes_[answer] /= others;
        }
    }

    [[nodiscard]] double min_stake() const override {
        double least = unit_;
        for (ClassId label = 0; label < mistakes_.size(); ++label) {
            if (costs_.stake(label) > 0) least = std::min(least, costs_.stake(label));
        }
        return least / unit_;
    }

    [[nodiscard]] Figure figure() const override { return Figure::cost; }
    [[nodiscard]] double as_figure(double errors, std::size_t rows) const override {
        return unavoidable_ + unit_ * errors / static_cast<double>(rows);
    }

private:
    [[nodiscard]] double of_class(const Answers& answers, AnswerId given, ClassId actual) const override {
        return costs_.regret(actual, answers.label(given)) / unit_;
    }

    [[nodiscard]] double margin(const Answers& answers, AnswerId given) const override {
        return extra_errors(answers, given) * mistakes_[answers.label(given)] / unit_;
    }

    Costs costs_;
    double unavoidable_ = 0;        // the cost of an average row that is answered best
    double unit_ = 1;               // the cost of a mistake on an average row
    std::vector<double> mistakes_;  // by answer: its average cost when it is wrong
};

// Under a low max_rules, rules hold so many rows that ties decide the AUC, and log loss cannot see those.
constexpr std::size_t max_rules_to_choose_by_auc = 32;
constexpr std::size_t max_spare_rules = 8;

// By node, as in NodeErrors.
struct Arrivals {
    std::vector<RiskGroup> as_leaf;
    std::vector<RiskGroup> as_fallback;
};

Arrivals empty_arrivals(const Answers& answers, ClassId positive) {
    std::vector<RiskGroup> groups(answers.size());
    for (AnswerId answer = 0; answer < answers.size(); ++answer)
        groups[answer].probability = answers.share(answer, positive);
    return {groups, groups};
}

void arrive(RiskGroup& group, const Selection& rows, RowId row, ClassId positive) {
    group.all += rows.amount_of(row);
    if (rows.cells().target.codes[row] == positive) group.positives += rows.amount_of(row);
}

// The rows, times the share of pairs that are out of order.
double errors_of_order(std::size_t rows, std::vector<RiskGroup> groups) {
    std::erase_if(groups, [](const RiskGroup& group) { return group.all.rows == 0; });
    return static_cast<double>(rows) * (1 - Ranking(std::move(groups)).pairs().auc().value_or(0.5));
}

Loss::SubtreeScorer scorer_of_auc(const Tree& tree, Arrivals arrivals) {
    return [&tree, arrivals = std::move(arrivals)](const LeafMarks& leaves) {
        std::size_t rules = 0;
        std::vector<RiskGroup> groups;
        for_each_kept(tree, leaves, [&](NodeId node, bool is_leaf) {
            rules += is_leaf ? 1 : 0;
            groups.push_back((is_leaf ? arrivals.as_leaf : arrivals.as_fallback)[node]);
        });
        return SubtreeScore{rules, errors_of_order(arrivals.as_leaf[Tree::root].all.rows, std::move(groups))};
    };
}

// The split whose removal adds the least loss for each rule that must go.
NodeId weakest_split(const Tree& tree, const LeafMarks& leaves, const Loss::SubtreeScorer& scorer,
                     const PruneGoal& goal) {
    const std::size_t max_rules = goal.max_rules.value();
    const SubtreeScore whole = scorer(leaves);
    NodeId weakest = Tree::root;
    std::optional<double> least;
    LeafMarks trial = leaves;
    for_each_kept(tree, leaves, [&](NodeId node, bool is_leaf) {
        if (is_leaf || (goal.keeps_root && node == Tree::root)) return;
        trial[node] = true;
        const SubtreeScore cut = scorer(trial);
        trial[node] = false;
        const double added =
            (cut.errors - whole.errors) / static_cast<double>(whole.rules - std::max(cut.rules, max_rules));
        if (least && !is_fewer(added, *least)) return;
        least = added;
        weakest = node;
    });
    return weakest;
}

// The rows of the positive class, or of all the others if those are fewer.
std::size_t rows_of_rarer(ClassId positive, const Selection& rows) {
    std::size_t positives = 0;
    for (const RowId row : rows.rows())
        positives += rows.cells().target.codes[row] == positive ? rows.copies_of(row) : 0;
    return std::min(positives, rows.size() - positives);
}

// The Loss of a model that ranks rows by their chance of one class. It is pruned by log loss, which keeps a
// split whose branches differ in rate, and is judged by AUC, which also asks how many rows a split tells
// apart.
class RankingLoss : public ClassLoss {
public:
    RankingLoss(ClassId positive, const Selection& rows)
        : ClassLoss(rows), positive_(positive), rows_of_rarer_(rows_of_rarer(positive, rows)) {}

    [[nodiscard]] LeafMarks prune(const FittedTree& tree, const NodeErrors& errors,
                                  const PruneGoal& goal) const override {
        if (!goal.max_rules || *goal.max_rules > max_rules_to_choose_by_auc)
            return Loss::prune(tree, errors, goal);
        const std::size_t max_rules = *goal.max_rules;
        LeafMarks leaves =
            Loss::prune(tree, errors,
                        {goal.errors_per_rule, max_rules + std::min(max_rules, max_spare_rules),
                         goal.max_depth, goal.keeps_root});
        const SubtreeScorer by_auc = scorer(tree);
        while (by_auc(leaves).rules > max_rules)
            leaves[weakest_split(tree.shape, leaves, by_auc, goal)] = true;
        return leaves;
    }

    [[nodiscard]] SubtreeScorer scorer(const FittedTree& tree) const override {
        const Answers& answers = tree.answers;
        Arrivals arrivals = empty_arrivals(answers, positive_);
        for (NodeId node = 0; node < answers.size(); ++node)
            arrivals.as_leaf[node] = training_group(answers, node, positive_);
        return scorer_of_auc(tree.shape, std::move(arrivals));
    }

    [[nodiscard]] SubtreeScorer scorer(const FittedTree& tree, const Selection& rows) const override {
        Arrivals arrivals = empty_arrivals(tree.answers, positive_);
        for_each_arrival(tree.shape, rows.cells(), rows.rows(), [&](NodeId node, Rows reaching, Rows ending) {
            for (const RowId row : reaching) arrive(arrivals.as_leaf[node], rows, row, positive_);
            for (const RowId row : ending) arrive(arrivals.as_fallback[node], rows, row, positive_);
        });
        return scorer_of_auc(tree.shape, std::move(arrivals));
    }

    [[nodiscard]] double errors_on(const Selection& rows, std::span<const AnswerId> given,
                                   const Answers& answers) const override {
        std::vector<RiskGroup> groups = empty_arrivals(answers, positive_).as_leaf;
        for (std::size_t i = 0; const RowId row : rows.rows())
            arrive(groups[given[i++]], rows, row, positive_);
        return errors_of_order(rows.size(), std::move(groups));
    }

    // An AUC is only as precise as the rows on the rarer side are many, so a doubling must also save about
    // half a standard error.
    [[nodiscard]] double doubling_penalty(double least, std::size_t rows) const override {
        return std::max(Loss::doubling_penalty(least, rows),
                        least / std::sqrt(std::max<std::size_t>(rows_of_rarer_, 1)) / 2);
    }

    [[nodiscard]] std::size_t max_folds() const override { return std::max<std::size_t>(rows_of_rarer_, 2); }
    [[nodiscard]] Figure figure() const override { return Figure::auc; }

private:
    // Log loss in units of two bits, so that tossing a coin loses ½, as it does in mistakes.
    [[nodiscard]] double of_class(const Answers& answers, AnswerId given, ClassId actual) const override {
        // An m-estimate keeps the loss finite: each node gets two more rows at the overall rate, and the
        // overall rate gets one more row at ½.
        const auto chance_at = [&](AnswerId answer, double added_rows, double added_chance) {
            const double share = answers.share(answer, positive_);
            const double rows = answers.rows(answer);
            return ((actual == positive_ ? share : 1 - share) * rows + added_rows * added_chance) /
                   (rows + added_rows);
        };
        return -std::log2(chance_at(given, 2, chance_at(overall_answer, 1, 0.5))) / 2;
    }

    [[nodiscard]] double margin(const Answers& /*answers*/, AnswerId /*given*/) const override { return 1; }

    ClassId positive_;
    std::size_t rows_of_rarer_;
};

// The Loss of a tree that is asked for a number. Its unit is the target's variance.
class SquaredError : public Loss {
public:
    explicit SquaredError(const Selection& rows) : Loss(rows), sd_(spread_of_target(rows, rows.rows()).sd) {
        if (sd_ == 0) sd_ = 1;
    }

    [[nodiscard]] NodeErrors training(const FittedTree& tree) const override {
        const Answers& answers = tree.answers;
        NodeErrors errors = no_errors(answers.size());
        for (NodeId node = 0; node < answers.size(); ++node)
            errors.as_leaf[node] =
                as_rows(answers.number(node).amount.weight) * squared(answers.number(node).rmse);
        return errors;
    }

    // Mallows's Cp: each fitted parameter adds twice the noise variance to the training error. A few rows say
    // little about that variance, so it is shrunk towards the parent's.
    [[nodiscard]] NodeErrors pessimistic(const FittedTree& tree) const override {
        const auto& [shape, answers] = tree;
        constexpr double rows_from_parent = 5;
        constexpr double numbers_in_a_leaf = 2;  // its intercept, and the split that made it
        NodeErrors errors = training(tree);
        std::vector<double> parent_noise(shape.size(), squared(answers.number(Tree::root).sd));
        for (NodeId node = 0; node < shape.size(); ++node) {
            const NumberAnswer& answer = answers.number(node);
            const auto rows = static_cast<double>(answer.amount.rows);
            const auto terms = static_cast<double>(answer.formula.summands.size());
            const double noise = (rows * squared(answer.rmse) + rows_from_parent * parent_noise[node]) /
                                 (std::max(rows - terms - 1, 0.0) + rows_from_parent);
            errors.as_leaf[node] +=
                as_rows(answer.amount.weight / rows) * 2 * (numbers_in_a_leaf + terms) * noise;
            for (const NodeId child : shape.children(node)) parent_noise[child] = noise;
        }
        return errors;
    }

    // The noise may be any share of the variance, so the penalties span many powers of ten.
    [[nodiscard]] std::vector<double> strengths(std::size_t rows) const override {
        constexpr double parts_of_strongest = 10;
        return extended_grid({0, 1e-3}, rows, parts_of_strongest);
    }

    [[nodiscard]] double doubling_penalty(double least, std::size_t /*rows*/) const override {
        return least / 50;  // two percent of the best squared error
    }
    [[nodiscard]] Figure figure() const override { return Figure::r2; }

private:
    [[nodiscard]] double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                RowId row) const override {
        const double estimate = tree.answers.formula(given).estimate(cells, row);
        return 4 * squared(cells.target.numbers[row] / 2 - estimate / 2);  // halves cannot overflow
    }

    [[nodiscard]] double squared(double error) const { return error / sd_ * (error / sd_); }

    double sd_;
};

// A rate from few rows is mostly noise, and more so for a rare class.
std::size_t rows_for_a_rate(ClassId positive, const Selection& rows) {
    const auto all = static_cast<double>(rows.size());
    const auto rarer = static_cast<double>(rows_of_rarer(positive, rows));
    if (rarer == 0) return 1;
    const double variance = rarer / all * (1 - rarer / all);
    return static_cast<std::size_t>(std::clamp(std::sqrt(all / variance) / 4, 1.0, rarer));
}

std::size_t rows_for_a_number(Leaves leaves, const Selection& rows) {
    constexpr double plenty = 500;  // enough for any leaf, however large the table
    const auto all = static_cast<double>(rows.size());
    const double root = std::sqrt(all);
    // A formula has several coefficients to estimate, but a small table must still have room for some rules.
    const double wanted = leaves == Leaves::mean ? 0.15 * root : std::clamp(all / 20, root / 2, root);
    return static_cast<std::size_t>(std::min(std::ceil(wanted), plenty));
}

}  // namespace

std::unique_ptr<const Loss> loss_for(const Objective& objective, const Selection& rows) {
    if (!rows.cells().target.numbers.empty()) return std::make_unique<SquaredError>(rows);
    if (objective.positive) return std::make_unique<RankingLoss>(*objective.positive, rows);
    if (objective.has_unequal_costs()) return std::make_unique<CostOfMistakes>(*objective.costs, rows);
    return std::make_unique<Mistakes>(rows);
}

std::size_t default_min_rows(Leaves leaves, const Objective& objective, const Selection& rows) {
    if (leaves != Leaves::label) return rows_for_a_number(leaves, rows);
    return objective.positive ? rows_for_a_rate(*objective.positive, rows) : 1;
}

}  // namespace id3
