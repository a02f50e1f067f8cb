#include "evaluate/class_metrics.hpp"

#include <algorithm>
#include <cmath>

#include "evaluate/by_rule.hpp"

namespace id3 {
namespace {

std::optional<double> share_if_any(Amount part, Amount whole) {
    return whole.rows == 0 ? std::nullopt : std::optional(share_of(part, whole));
}

struct ClassSums {
    Amount actual{};
    Amount predicted{};
    Amount correct{};
};

Metrics::Class scores_of(const std::string& name, const ClassSums& sums) {
    const auto& [actual, predicted, correct] = sums;
    const Amount mean_of_both{actual.rows + predicted.rows, actual.weight / 2 + predicted.weight / 2};
    return {.name = name,
            .rows = actual.rows,
            .precision = share_if_any(correct, predicted),
            .recall = share_if_any(correct, actual),
            .f1 = share_if_any({2 * correct.rows, correct.weight}, mean_of_both),
            .weight = actual.weight};
}

void add_costs(Metrics& metrics, const ClassTotals& totals, const Costs& costs, ClassId single_answer) {
    const double mean_weight = metrics.weight / static_cast<double>(metrics.rows);
    metrics.cost = metrics.baseline_cost = 0;
    for (const auto& [cell, amount] : totals.confusion) {
        const auto [actual, predicted] = cell;
        *metrics.cost += amount.weight / mean_weight * costs.of(actual, predicted);
        *metrics.baseline_cost += amount.weight / mean_weight * costs.of(actual, single_answer);
    }
}

// `overall` is the rate of all the rows.
std::vector<Metrics::Step> steps_of(std::span<const CumulativeGain> gains, double overall) {
    std::vector<Metrics::Step> steps;
    for (const auto& [group, rows_so_far, positives_so_far] : gains) {
        const std::optional<double> rate = group.rate();
        const auto lift = rate && overall > 0 ? std::optional(*rate / overall) : std::nullopt;
        steps.push_back(
            {group.rule, group.probability, rate, lift, rows_so_far, positives_so_far, group.all.rows});
    }
    return steps;
}

Metrics::Range auc_interval(const ClassTotals& totals, double auc) {
    const auto variance = static_cast<double>(totals.variance_of_pairs / totals.pairs.all / totals.pairs.all);
    return Proportion{auc, effective_trials(auc, {variance, totals.auc_clusters, totals.auc_clusters,
                                                  totals.auc_degrees_of_freedom})}
        .interval();
}

// Every rule, and each fallback that answered.
Ranking ranking_of_rules(const Shape& shape, const Answers& answers,
                         std::span<const AnswerTotals> by_answer) {
    std::vector<RiskGroup> groups;
    for (AnswerId answer = 0; answer < shape.size(); ++answer) {
        const ShareSums& sums = by_answer[answer].positives;
        if (shape.is_leaf(answer) || sums.all().rows > 0)
            groups.push_back({shape.rule_number(answer), answers.rate(answer), sums.all(), sums.hits()});
    }
    return Ranking(std::move(groups));
}

void add_rate(Metrics::ByRule& figures, Proportion rate, const Answers& answers, AnswerId rule) {
    figures.rate = rate.share;
    figures.interval = rate.interval();
    if (answers.rows(rule) == 0) return;
    // The model does not record its groups, so a training row is taken to be worth as much as one of these.
    const double training_trials = answers.rows(rule) * rate.trials / static_cast<double>(figures.rows);
    figures.held_up = !differ_beyond_chance(
        rate, {answers.observed_share(rule, answers.positive().value()), training_trials});
}

}  // namespace

std::size_t Metrics::count(std::string_view actual, std::string_view predicted) const {
    const auto cell = std::ranges::find_if(confusion, [&](const ConfusionCell& each) {
        return each.actual == actual && each.predicted == predicted;
    });
    return cell == confusion.end() ? 0 : cell->rows;
}

Metrics metrics_of(const ClassTotals& totals, const TestRows& rows, const Objective& objective,
                   ClassId single_answer) {
    Metrics metrics{.weighted = rows.are_weighted, .fallback_rows = totals.fallback_rows};
    std::vector<ClassSums> classes(rows.labels.size());
    Amount all;
    Amount correct;
    for (const auto& [cell, amount] : totals.confusion) {
        const auto [actual, predicted] = cell;
        metrics.confusion.push_back(
            {rows.labels[actual], rows.labels[predicted], amount.rows, amount.weight});
        all += amount;
        classes[actual].actual += amount;
        classes[predicted].predicted += amount;
        if (actual != predicted) continue;
        correct += amount;
        classes[actual].correct += amount;
    }
    for (ClassId label = 0; label < classes.size(); ++label)
        metrics.per_class.push_back(scores_of(rows.labels[label], classes[label]));

    metrics.rows = all.rows;
    metrics.weight = all.weight;
    metrics.correct = correct.rows;
    metrics.accuracy = share_of(correct, all);
    metrics.baseline = share_of(totals.baseline_correct, all);
    metrics.interval = totals.correct.proportion().interval();

    if (objective.costs) add_costs(metrics, totals, *objective.costs, single_answer);
    if (const auto positive = objective.positive) {
        const Ranking ranking(totals.groups);
        metrics.positive = rows.labels[*positive];
        metrics.auc = totals.pairs.auc();
        if (metrics.auc) metrics.auc_interval = auc_interval(totals, *metrics.auc);
        metrics.rate = share_of(classes[*positive].actual, all);
        metrics.expected_rate = ranking.mean_probability();
        metrics.brier = ranking.brier();
        metrics.gains = metrics.deciles = steps_of(ranking.deciles(), *metrics.rate);
        metrics.curve = steps_of(ranking.curve(), *metrics.rate);
    }
    return metrics;
}

Metrics metrics_of(const ClassEvaluator& evaluator, const TestRows& rows) {
    const Shape& shape = evaluator.shape();
    const Answers& answers = evaluator.answers();
    Metrics metrics =
        metrics_of(evaluator.totals(), rows, answers.objective(), answers.label(overall_answer));
    if (shape.is_card()) return metrics;
    std::vector<AnswerTotals> by_answer = evaluator.by_answer();
    if (metrics.rate)
        metrics.gains = steps_of(ranking_of_rules(shape, answers, by_answer).gains(), *metrics.rate);
    add_by_rule(metrics, shape, std::move(by_answer), [&](AnswerId answer, const AnswerTotals& totals) {
        const Amount all = totals.positives.all();
        Metrics::ByRule figures{.rows = all.rows,
                                .weight = all.weight,
                                .correct = totals.correct.rows,
                                .correct_weight = totals.correct.weight};
        if (!answers.positive()) return figures;
        figures.positives = totals.positives.hits().rows;
        figures.positive_weight = totals.positives.hits().weight;
        if (shape.is_leaf(answer) && all.rows > 0)
            add_rate(figures, totals.positives.proportion(), answers, answer);
        return figures;
    });
    return metrics;
}

Metrics training_metrics(const RuleSet& model) {
    ClassEvaluator evaluator(model.shape, model.answers);
    for (AnswerId answer = 0; answer < model.shape.size(); ++answer) {
        for (const auto& [label, rows, weight] : counts_ending_at(model.shape, model.answers, answer))
            evaluator.record(answer, label, {rows, weight});
    }
    return metrics_of(evaluator, {model.schema.target.values, model.schema.is_weighted()});
}

}  // namespace id3
