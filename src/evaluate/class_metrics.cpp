#include "evaluate/class_metrics.hpp"

#include <algorithm>
#include <cmath>

#include "evaluate/by_rule.hpp"

namespace id3 {
namespace {

std::optional<double> share_if_any(Amount part, Amount whole) {
    return whole.rows == 0 ? std::nullopt : std::optional(share_of(part, whole));
}

// Wilson's 95% interval for a share.
Metrics::Range wilson_interval(double share, double trials) {
    constexpr double z = 1.959963984540054;
    const double hits = share * trials;
    const double centre = (hits + z * z / 2) / (trials + z * z);
    const double radius = z * std::sqrt(hits * (1 - share) + z * z / 4) / (trials + z * z);
    return {share == 0 ? 0 : std::max(centre - radius, std::nextafter(0.0, 1.0)),
            share == 1 ? 1 : std::min(centre + radius, std::nextafter(1.0, 0.0))};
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

void add_costs(Metrics& metrics, std::span<const ConfusionMatrix::Cell> cells, const Costs& costs,
               ClassId single_answer) {
    const double mean_weight = metrics.weight / static_cast<double>(metrics.rows);
    metrics.cost = metrics.baseline_cost = 0;
    for (const auto& [actual, predicted, amount] : cells) {
        *metrics.cost += amount.weight / mean_weight * costs.of(actual, predicted);
        *metrics.baseline_cost += amount.weight / mean_weight * costs.of(actual, single_answer);
    }
}

// The lift needs the rate of all the rows, which `metrics` must already tell.
std::vector<Metrics::Step> steps_of(std::span<const CumulativeGain> gains, const Metrics& metrics,
                                    ClassId positive) {
    const Metrics::Class& positives = metrics.per_class[positive];
    const double overall = share_of({positives.rows, positives.weight}, {metrics.rows, metrics.weight});
    std::vector<Metrics::Step> steps;
    for (const auto& [group, rows_so_far, positives_so_far] : gains) {
        const std::optional<double> rate = group.rate();
        const auto lift = rate && positives.rows > 0 ? std::optional(*rate / overall) : std::nullopt;
        steps.push_back(
            {group.rule, group.probability, rate, lift, rows_so_far, positives_so_far, group.all.rows});
    }
    return steps;
}

}  // namespace

std::size_t Metrics::count(std::string_view actual, std::string_view predicted) const {
    const auto cell = std::ranges::find_if(confusion, [&](const ConfusionCell& each) {
        return each.actual == actual && each.predicted == predicted;
    });
    return cell == confusion.end() ? 0 : cell->rows;
}

std::vector<ConfusionMatrix::Cell> ConfusionMatrix::cells() const {
    std::vector<Cell> cells;
    cells.reserve(amounts_.size());
    for (const auto& [pair, amount] : amounts_)
        cells.push_back({static_cast<ClassId>(pair >> 32), static_cast<ClassId>(pair), amount});
    std::ranges::sort(cells, {}, [](const Cell& cell) { return key(cell.actual, cell.predicted); });
    return cells;
}

void ClassTotals::add(const ClassTotals& more) {
    for (const ConfusionMatrix::Cell& cell : more.confusion.cells()) confusion.add(cell);
    groups.insert(groups.end(), more.groups.begin(), more.groups.end());
    baseline_correct += more.baseline_correct;
    pairs = {pairs.all + more.pairs.all, pairs.in_order + more.pairs.in_order};
    squared_weights += more.squared_weights;
}

Metrics metrics_of(const ClassTotals& totals, const TestRows& rows, const Objective& objective,
                   ClassId single_answer) {
    Metrics metrics{.weighted = rows.are_weighted, .fallback_rows = 0};
    const std::vector<ConfusionMatrix::Cell> cells = totals.confusion.cells();
    std::vector<ClassSums> classes(rows.labels.size());
    Amount all;
    Amount correct;
    for (const auto& [actual, predicted, amount] : cells) {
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
    for (const RiskGroup& group : totals.groups) *metrics.fallback_rows += group.rule ? 0 : group.all.rows;

    metrics.rows = all.rows;
    metrics.weight = all.weight;
    metrics.correct = correct.rows;
    metrics.accuracy = share_of(correct, all);
    metrics.baseline = share_of(totals.baseline_correct, all);
    // Unequal weights widen the interval, as Kish's effective number of rows says.
    const long double weight = all.weight;
    metrics.interval =
        wilson_interval(*metrics.accuracy, static_cast<double>(weight * weight / totals.squared_weights));

    if (objective.costs) add_costs(metrics, cells, *objective.costs, single_answer);
    if (const auto positive = objective.positive) {
        const Ranking ranking(totals.groups);
        metrics.positive = rows.labels[*positive];
        metrics.auc = totals.pairs.auc();
        metrics.brier = ranking.brier();
        metrics.gains = metrics.deciles = steps_of(ranking.deciles(), metrics, *positive);
        metrics.curve = steps_of(ranking.curve(), metrics, *positive);
    }
    return metrics;
}

void ClassEvaluator::Outcome::add(const Outcome& more) {
    all += more.all;
    correct += more.correct;
    positives += more.positives;
}

void ClassEvaluator::record(AnswerId given, ClassId actual, Amount amount) {
    const ClassId predicted = answers_.label(given);
    confusion_.add({actual, predicted, amount});
    by_answer_[given].add(
        {amount, actual == predicted ? amount : Amount{}, actual == answers_.positive() ? amount : Amount{}});
    // A row has copies or a weight, and never both.
    const long double weight = amount.weight;
    squared_weights_ += amount.rows > 1 ? weight : weight * weight;
}

ClassTotals ClassEvaluator::totals() const {
    ClassTotals totals{.confusion = confusion_, .squared_weights = squared_weights_};
    const ClassId commonest = majority(answers_.counts(overall_answer));
    for (const ConfusionMatrix::Cell& cell : confusion_.cells()) {
        if (cell.actual == commonest) totals.baseline_correct += cell.amount;
    }
    for (AnswerId answer = 0; answer < shape_.size(); ++answer) {
        const Outcome& outcome = by_answer_[answer];
        if (!shape_.is_leaf(answer) && outcome.all.rows == 0) continue;
        const double probability = answers_.positive() ? answers_.rate(answer) : 0;
        totals.groups.push_back({shape_.rule_number(answer), probability, outcome.all, outcome.positives});
    }
    if (answers_.positive()) totals.pairs = Ranking(totals.groups).pairs();
    return totals;
}

Metrics ClassEvaluator::metrics(const TestRows& rows) const {
    const ClassTotals sums = totals();
    Metrics metrics = metrics_of(sums, rows, answers_.objective(), answers_.label(overall_answer));
    const std::optional<ClassId> positive = answers_.positive();
    if (positive) metrics.gains = steps_of(Ranking(sums.groups).gains(), metrics, *positive);
    add_by_rule(metrics, shape_, by_answer_, [&](const Outcome& outcome) {
        Metrics::ByRule figures{.rows = outcome.all.rows,
                                .weight = outcome.all.weight,
                                .correct = outcome.correct.rows,
                                .correct_weight = outcome.correct.weight};
        if (positive) {
            figures.positives = outcome.positives.rows;
            figures.positive_weight = outcome.positives.weight;
        }
        return figures;
    });
    return metrics;
}

Metrics training_metrics(const RuleSet& model) {
    ClassEvaluator evaluator(model.shape, model.answers);
    for (const AnswerId rule : model.shape.leaves()) {
        for (const auto& [label, rows, weight] : model.answers.counts(rule))
            evaluator.record(rule, label, {rows, weight});
    }
    return evaluator.metrics({model.schema.target.values, model.schema.is_weighted()});
}

}  // namespace id3
