#include "learn/importance.hpp"

#include <algorithm>
#include <map>

#include "learn/id3.hpp"
#include "model/answers.hpp"

namespace id3 {
namespace {

using Gains = std::map<ColumnId, double>;

std::vector<Importance> shares_of(const Gains& gained, double total) {
    std::vector<Importance> shares;
    if (total == 0 || !std::isfinite(total)) return shares;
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

// A rule splits the rows that reach it, and its columns share that gain equally. The first function gives the
// impurity of a rule's own rows, and the second that of the rows which get as far as the rule.
template <typename OfRule, typename OfReaching>
std::vector<Importance> shares_of_gain(const RuleList& list, const OfRule& of_rule,
                                       const OfReaching& of_reaching) {
    Gains gained;
    double total = 0;
    for (AnswerId rule = 1; rule < list.last_rule(); ++rule) {
        const double gain = std::max(0.0, of_reaching(rule) - of_rule(rule) - of_reaching(rule + 1));
        for (const Condition& condition : list.premise(rule))
            gained[condition.column] += gain / static_cast<double>(list.premise(rule).size());
        total += gain;
    }
    return shares_of(gained, total);
}

std::vector<Importance> shares_of_information_gain(const Shape& shape, const Answers& answers) {
    const double all = answers.weight(overall_answer);
    if (shape.is_list()) {
        const auto impurity_of = [&](ClassCounts counts) {
            return total_weight(counts) / all * entropy(counts);
        };
        return shares_of_gain(
            shape.list(), [&](AnswerId rule) { return impurity_of(answers.counts(rule)); },
            [&](AnswerId rule) { return impurity_of(counts_reaching(answers, rule)); });
    }
    const double mean_weight = all / answers.rows(overall_answer);
    return shares_of_gain(shape.tree(), 1e-9, [&](NodeId node) {
        return answers.weight(node) / mean_weight * entropy(answers.counts(node));
    });
}

std::vector<Importance> shares_of_squared_error(const Shape& shape, const Answers& answers) {
    // The rows that reach a rule of a list have no formula, so there the errors are those of the means.
    const auto error_of = [&](const NumberAnswer& answer) {
        return shape.is_list() ? answer.sd : answer.rmse;
    };
    double most_error = 0;  // the unit of the errors, so that their squares stay in range
    for (AnswerId answer = 0; answer < answers.size(); ++answer)
        most_error = std::max(most_error, error_of(answers.number(answer)));
    if (most_error == 0) return {};
    const auto impurity_of = [&](const NumberAnswer& answer) {
        const double error = error_of(answer) / most_error;
        return std::min(share_of(answer.amount, answers.amount(overall_answer)), 1.0) * error * error;
    };
    const auto of_answer = [&](AnswerId answer) { return impurity_of(answers.number(answer)); };
    if (!shape.is_list()) return shares_of_gain(shape.tree(), 0, of_answer);
    return shares_of_gain(shape.list(), of_answer,
                          [&](AnswerId rule) { return impurity_of(numbers_reaching(answers, rule)); });
}

}  // namespace

std::vector<Importance> importances(const RuleSet& model) {
    return model.has_classes() ? shares_of_information_gain(model.shape, model.answers)
                               : shares_of_squared_error(model.shape, model.answers);
}

}  // namespace id3
