#include "learn/prune/ranking_loss.hpp"

#include <cmath>

#include "evaluate/ranking.hpp"
#include "model/shape/arrivals.hpp"

namespace id3 {
namespace {

// Under a low ceiling, rules hold so many rows that ties decide the AUC, and log loss cannot see those.
constexpr std::size_t most_rules_to_choose_by_auc = 32;
constexpr std::size_t most_spare_rules = 8;

// By node, as in NodeErrors.
struct Arrivals {
    std::vector<RiskGroup> as_leaf;
    std::vector<RiskGroup> as_fallback;
};

Arrivals no_arrivals(const ClassAnswers& answers, ClassId positive) {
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

Loss::Judge judge_by_auc(const Tree& tree, Arrivals arrivals) {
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

// The split that adds least for each rule that must go.
NodeId weakest_split(const Tree& tree, const LeafMarks& leaves, const Loss::Judge& judge,
                     std::size_t max_rules) {
    const SubtreeScore whole = judge(leaves);
    NodeId weakest = Tree::root;
    std::optional<double> least;
    LeafMarks trial = leaves;
    for_each_kept(tree, leaves, [&](NodeId node, bool is_leaf) {
        if (is_leaf) return;
        trial[node] = true;
        const SubtreeScore cut = judge(trial);
        trial[node] = false;
        const double added =
            (cut.errors - whole.errors) / static_cast<double>(whole.rules - std::max(cut.rules, max_rules));
        if (least && !is_fewer(added, *least)) return;
        least = added;
        weakest = node;
    });
    return weakest;
}

}  // namespace

std::size_t rows_of_rarer(ClassId positive, const Selection& rows) {
    std::size_t positives = 0;
    for (const RowId row : rows.rows())
        positives += rows.cells().target.codes[row] == positive ? rows.copies_of(row) : 0;
    return std::min(positives, rows.size() - positives);
}

RankingLoss::RankingLoss(ClassId positive, const Selection& rows)
    : ClassLoss(rows), positive_(positive), rows_of_rarer_(rows_of_rarer(positive, rows)) {}

// In units of two bits, so that a coin's toss loses a half, as it does in mistakes.
double RankingLoss::of_class(const ClassAnswers& answers, AnswerId given, ClassId actual) const {
    // Two rows at the overall rate join each node, and one even row joins that, so that no surprise is
    // endless.
    const auto chance_at = [&](AnswerId answer, double added_rows, double added_chance) {
        const double share = answers.share(answer, positive_);
        const double rows = answers.rows(answer);
        return ((actual == positive_ ? share : 1 - share) * rows + added_rows * added_chance) /
               (rows + added_rows);
    };
    return -std::log2(chance_at(given, 2, chance_at(overall_answer, 1, 0.5))) / 2;
}

LeafMarks RankingLoss::prune(const FittedTree& tree, const NodeErrors& errors, const PruneGoal& goal) const {
    if (!goal.max_rules || *goal.max_rules > most_rules_to_choose_by_auc)
        return Loss::prune(tree, errors, goal);
    const std::size_t max_rules = *goal.max_rules;
    LeafMarks leaves =
        Loss::prune(tree, errors, {goal.errors_per_rule, max_rules + std::min(max_rules, most_spare_rules)});
    const Judge by_auc = judge(tree);
    while (by_auc(leaves).rules > max_rules)
        leaves[weakest_split(tree.shape(), leaves, by_auc, max_rules)] = true;
    return leaves;
}

Loss::Judge RankingLoss::judge(const FittedTree& tree) const {
    const ClassAnswers& answers = tree.classes().answers;
    Arrivals arrivals = no_arrivals(answers, positive_);
    for (NodeId node = 0; node < answers.size(); ++node)
        arrivals.as_leaf[node] = training_group(answers, node, positive_);
    return judge_by_auc(tree.shape(), std::move(arrivals));
}

Loss::Judge RankingLoss::judge(const FittedTree& tree, const Selection& rows) const {
    Arrivals arrivals = no_arrivals(tree.classes().answers, positive_);
    for_each_arrival(tree.shape(), rows.cells(), rows.rows(), [&](NodeId node, Rows reaching, Rows ending) {
        for (const RowId row : reaching) arrive(arrivals.as_leaf[node], rows, row, positive_);
        for (const RowId row : ending) arrive(arrivals.as_fallback[node], rows, row, positive_);
    });
    return judge_by_auc(tree.shape(), std::move(arrivals));
}

double RankingLoss::errors_on(const Selection& rows, std::span<const AnswerId> given,
                              const ClassAnswers& answers) const {
    std::vector<RiskGroup> groups = no_arrivals(answers, positive_).as_leaf;
    for (std::size_t i = 0; const RowId row : rows.rows()) arrive(groups[given[i++]], rows, row, positive_);
    return errors_of_order(rows.size(), std::move(groups));
}

}  // namespace id3
