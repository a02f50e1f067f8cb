#include "evaluate/importance.hpp"

#include <algorithm>
#include <map>

#include "model/answer/class_list.hpp"
#include "model/answer/entropy.hpp"

namespace id3 {
namespace {

using Gains = std::map<ColumnId, double>;

std::vector<Importance> shares_of(const Gains& gained, double total) {
    std::vector<Importance> shares;
    if (total == 0) return shares;
    shares.reserve(gained.size());
    for (const auto& [column, gain] : gained) shares.push_back({column, gain / total});
    std::ranges::stable_sort(shares, std::greater{}, &Importance::share);
    return shares;
}

// `impurity_of` a node counts all its rows. A gain below `noise` is the rounding of none.
template <typename ImpurityOf>
std::vector<Importance> shares_of_gain(const Tree& tree, double noise, const ImpurityOf& impurity_of) {
    Gains gained;
    double total = 0;
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (tree.is_leaf(node)) continue;
        double gain = impurity_of(node);
        for (const NodeId child : tree.children(node)) gain -= impurity_of(child);
        if (gain < noise) gain = 0;
        gained[tree.split(node).column] += gain;
        total += gain;
    }
    return shares_of(gained, total);
}

// A rule splits the rows that reach it, and its columns share that gain equally.
std::vector<Importance> shares_of_gain(const RuleList& list, const ClassAnswers& answers) {
    const auto impurity_of = [&](ClassCounts counts) {
        return total_weight(counts) / answers.weight(overall_answer) * entropy(counts);
    };
    Gains gained;
    double total = 0;
    for (AnswerId rule = 1; rule < list.last_rule(); ++rule) {
        const double gain =
            std::max(0.0, impurity_of(counts_reaching(answers, rule)) - impurity_of(answers.counts(rule)) -
                              impurity_of(counts_reaching(answers, rule + 1)));
        for (const Condition& condition : list.premise(rule))
            gained[condition.column] += gain / static_cast<double>(list.premise(rule).size());
        total += gain;
    }
    return shares_of(gained, total);
}

}  // namespace

std::vector<Importance> importances(const Shape& shape, const ClassAnswers& answers) {
    if (shape.is_list()) return shares_of_gain(shape.list(), answers);
    const double mean_weight = answers.weight(overall_answer) / answers.rows(overall_answer);
    return shares_of_gain(shape.tree(), 1e-9, [&](NodeId node) {
        const double rows = answers.weight(node) / mean_weight;
        return rows * entropy(answers.counts(node));
    });
}

std::vector<Importance> importances(const Tree& tree, const NumberAnswers& answers) {
    double most_error = 0;
    for (NodeId node = 0; node < tree.size(); ++node) most_error = std::max(most_error, answers[node].rmse);
    if (most_error == 0) return {};
    return shares_of_gain(tree, 0, [&](NodeId node) {
        const double error = answers[node].rmse / most_error;
        return std::min(share_of(answers[node].amount, answers[overall_answer].amount), 1.0) * error * error;
    });
}

}  // namespace id3
