#include "learn/importance.hpp"

#include <algorithm>
#include <map>

#include "learn/id3.hpp"
#include "model/answers.hpp"

namespace id3 {
namespace {

using Gains = std::map<ColumnId, double>;

std::vector<Importance> shares_of(const Gains& gained) {
    double total = 0;
    for (const auto& [column, gain] : gained) total += gain;
    std::vector<Importance> shares;
    if (total == 0 || !std::isfinite(total)) return shares;
    shares.reserve(gained.size());
    for (const auto& [column, gain] : gained) shares.push_back({column, gain / total});
    std::ranges::stable_sort(shares, std::greater{}, &Importance::share);
    return shares;
}

// `impurity_of` a node counts all its rows. A gain below `noise` is the rounding of none.
template <typename ImpurityOf>
Gains gains_of(const Tree& tree, double noise, const ImpurityOf& impurity_of) {
    Gains gained;
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (tree.is_leaf(node)) continue;
        double gain = impurity_of(node);
        for (const NodeId child : tree.children(node)) gain -= impurity_of(child);
        if (gain < noise) gain = 0;
        gained[tree.split(node).column] += gain;
    }
    return gained;
}

// A rule splits the rows that reach it, and its columns share that gain equally. The first function gives the
// impurity of a rule's own rows, and the second that of the rows which get as far as the rule.
template <typename OfRule, typename OfReaching>
Gains gains_of(const RuleList& list, const OfRule& of_rule, const OfReaching& of_reaching) {
    Gains gained;
    for (AnswerId rule = 1; rule < list.last_rule(); ++rule) {
        const double gain = std::max(0.0, of_reaching(rule) - of_rule(rule) - of_reaching(rule + 1));
        for (const Condition& condition : list.premise(rule))
            gained[condition.column] += gain / static_cast<double>(list.premise(rule).size());
    }
    return gained;
}

Gains information_gains(const Shape& shape, const Answers& answers) {
    const double all = answers.weight(overall_answer);
    if (shape.is_list()) {
        const auto impurity_of = [&](ClassCounts counts) {
            return total_weight(counts) / all * entropy(counts);
        };
        const std::vector<std::vector<ClassCount>> reaching = counts_reaching(answers);
        return gains_of(
            shape.list(), [&](AnswerId rule) { return impurity_of(answers.counts(rule)); },
            [&](AnswerId rule) { return impurity_of(reaching[rule]); });
    }
    const double mean_weight = all / answers.rows(overall_answer);
    return gains_of(shape.tree(), 1e-9, [&](NodeId node) {
        return answers.weight(node) / mean_weight * entropy(answers.counts(node));
    });
}

Gains falls_in_squared_error(const RuleSet& model) {
    const Shape& shape = model.shape;
    const Answers& answers = model.answers;
    double unit = 0;  // of the errors, so that their squares stay in range
    for (AnswerId answer = 0; answer < answers.size(); ++answer)
        unit = std::max({unit, answers.number(answer).sd, answers.number(answer).rmse});
    if (unit == 0) return {};
    const auto squared_error = [&](Amount amount, double error) {
        return std::min(share_of(amount, answers.amount(overall_answer)), 1.0) * (error / unit) *
               (error / unit);
    };
    const auto about_mean = [&](const NumberAnswer& answer) {
        return squared_error(answer.amount, answer.sd);
    };
    const auto about_formula = [&](AnswerId answer) {
        return squared_error(answers.amount(answer), answers.number(answer).rmse);
    };
    const auto about_own_mean = [&](AnswerId answer) { return about_mean(answers.number(answer)); };
    // The rows that reach a rule of a list have no formula, so there the errors are those of the means.
    const std::vector<NumberAnswer> reaching =
        shape.is_list() ? numbers_reaching(answers) : std::vector<NumberAnswer>();
    Gains gained = shape.is_list() ? gains_of(shape.list(), about_own_mean,
                                              [&](AnswerId rule) { return about_mean(reaching[rule]); })
                                   : gains_of(shape.tree(), 0, about_formula);
    if (model.term_shares.empty()) return gained;

    // A split may also take over the work of a term, and then gains more over the means than over the
    // formulas.
    for (const auto& [column, gain] : shape.is_list() ? Gains() : gains_of(shape.tree(), 0, about_own_mean))
        gained[column] = std::max(gained[column], gain);
    // The terms share what the rules' formulas gain over their means.
    double by_terms = 0;
    for (const AnswerId rule : shape.leaves())
        by_terms += std::max(about_own_mean(rule) - about_formula(rule), 0.0);
    for (ColumnId column = 0; column < model.term_shares.size(); ++column) {
        if (model.term_shares[column] > 0) gained[column] += by_terms * model.term_shares[column];
    }
    return gained;
}

Gains variances_of_points(const RuleSet& model) {
    Gains variances;
    for (ColumnId column = 0; column < model.term_shares.size(); ++column) {
        if (model.term_shares[column] > 0) variances[column] = model.term_shares[column];
    }
    return variances;
}

}  // namespace

std::vector<Importance> importances(const RuleSet& model) {
    if (model.shape.is_card()) return shares_of(variances_of_points(model));
    return shares_of(model.has_classes() ? information_gains(model.shape, model.answers)
                                         : falls_in_squared_error(model));
}

}  // namespace id3
