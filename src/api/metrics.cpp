#include "api/metrics.hpp"

namespace id3 {
namespace {

void take_classes(const ClassMetrics& own, Metrics& metrics) {
    const auto [low, high] = own.interval();
    metrics.rows = own.all.rows;
    metrics.weight = own.all.weight;
    metrics.correct = own.correct.rows;
    metrics.accuracy = own.accuracy();
    metrics.baseline = own.baseline();
    metrics.interval = {low, high};
    metrics.fallback_rows = own.fallbacks;
    for (std::size_t label = 0; const ClassScore& each : own.classes)
        metrics.per_class.push_back(
            {own.labels[label++], each.actual.rows, each.precision(), each.recall(), each.f1()});
    for (const auto& [actual, predicted, amount] : own.outcomes.confusion.cells())
        metrics.confusion.push_back({own.labels[actual], own.labels[predicted], amount.rows, amount.weight});
    if (!own.cost) return;
    metrics.cost = own.cost->model;
    metrics.baseline_cost = own.cost->baseline;
}

void take_ranking(const ClassMetrics& own, const Ranking& ranking, bool by_rule, Metrics& metrics) {
    metrics.positive = own.labels[own.positive.value()];
    metrics.auc = own.auc();
    metrics.brier = ranking.brier();
    for (const auto& [group, rows, positives] : by_rule ? ranking.gains() : ranking.gains_by_tenths())
        metrics.gains.push_back(
            {group.rule, group.probability, group.rate(), own.lift(group), rows, positives});
}

void take_rules(const ClassMetrics& own, Metrics& metrics) {
    for (const auto& [answer, group, correct] : own.outcomes.by_rule) {
        if (!group.rule) continue;
        metrics.by_rule.push_back({*group.rule, group.all.rows, group.all.weight, correct.rows,
                                   correct.weight,
                                   own.positive ? std::optional(group.positives.rows) : std::nullopt});
    }
}

void take_numbers(const Shape& shape, const RuleErrors& own, Metrics& metrics) {
    const Errors errors = own.all.model();
    const Errors baseline = own.all.baseline();
    metrics.rows = own.all.rows();
    metrics.weight = own.all.weight();
    std::tie(metrics.rmse, metrics.mae, metrics.r2) = std::tie(errors.rmse, errors.mae, errors.r2);
    std::tie(metrics.baseline_rmse, metrics.baseline_mae, metrics.baseline_r2) =
        std::tie(baseline.rmse, baseline.mae, baseline.r2);
    if (own.by_answer.empty()) return;
    for (const AnswerId leaf : shape.leaves()) {
        const RegressionMetrics& met = own.by_answer[leaf];
        metrics.by_rule.push_back({shape.rule_number(leaf).value(), met.rows(), met.weight()});
        if (met.rows() == 0) continue;
        metrics.by_rule.back().mean = met.mean();
        metrics.by_rule.back().rmse = met.model().rmse;
    }
}

}  // namespace

std::size_t Metrics::count(std::string_view actual, std::string_view predicted) const {
    const auto cell = std::ranges::find_if(confusion, [&](const ConfusionCell& each) {
        return each.actual == actual && each.predicted == predicted;
    });
    return cell == confusion.end() ? 0 : cell->rows;
}

Metrics metrics_of(const TrainedModel& model, const Measurement& measurement) {
    Metrics metrics;
    if (model.schema.target.is_numeric()) {
        take_numbers(model.shape, measurement.errors(), metrics);
        return metrics;
    }
    const ClassMetrics& own = measurement.classes();
    const bool met_its_rules = measurement.rows != Measurement::Rows::folds;
    take_classes(own, metrics);
    if (own.ranking) take_ranking(own, *own.ranking, met_its_rules, metrics);
    if (met_its_rules) take_rules(own, metrics);
    return metrics;
}

}  // namespace id3
