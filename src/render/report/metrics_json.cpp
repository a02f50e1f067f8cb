#include "render/report/metrics_json.hpp"

#include <algorithm>

#include "render/report/metrics_report.hpp"
#include "render/rules/rules_json.hpp"
#include "table/date_parts.hpp"

namespace id3 {
namespace {

// An array of objects, unless there are no items.
template <typename Item, typename WriteFields>
void write_list(JsonWriter& json, std::string_view key, const std::vector<Item>& items,
                const WriteFields& write_fields) {
    if (items.empty()) return;
    json.key(key).array([&] {
        for (const Item& item : items) json.object([&] { write_fields(json, item); });
    });
}

// For Metrics and for Metrics::ByValue.
template <typename Figures>
void write_rate_fields(JsonWriter& json, const Figures& figures) {
    json.field("auc", figures.auc);
    json.field("auc_interval", ends_of(figures.auc_interval));
    json.field("rate", figures.rate);
    json.field("expected_rate", figures.expected_rate);
}

template <typename Figures>
void write_error_fields(JsonWriter& json, const Figures& figures) {
    json.field("rmse", figures.rmse);
    json.field("mae", figures.mae);
    json.field("r2", figures.r2);
    json.field("mean", figures.mean);
    json.field("expected_mean", figures.expected_mean);
}

void write_class_metrics(JsonWriter& json, const Metrics& metrics) {
    json.field("correct", metrics.correct);
    if (metrics.weighted) json.field("weight", metrics.weight);
    json.field("accuracy", metrics.accuracy);
    json.field("interval", ends_of(metrics.interval));
    json.field("baseline", metrics.baseline);
    json.field("fallback_rows", metrics.fallback_rows);
    if (metrics.cost) {
        json.field("cost", metrics.cost);
        json.field("baseline_cost", metrics.baseline_cost);
    }
    if (metrics.positive) {
        json.field("positive", metrics.positive);
        write_rate_fields(json, metrics);
        json.field("brier", metrics.brier);
    }
    json.key("confusion").object([&] {
        std::vector<std::string> labels;
        for (const Metrics::Class& each : metrics.per_class) labels.push_back(each.name);
        json.field("labels", labels);
        json.key("counts").array([&] {
            for_each_matrix_row(metrics, [&](const Metrics::Class&, std::span<const Amount> row) {
                std::vector<std::size_t> counts(row.size());
                std::ranges::transform(row, counts.begin(), &Amount::rows);
                json.value(counts);
            });
        });
    });
    write_list(json, "per_class", metrics.per_class, [](JsonWriter& own, const Metrics::Class& each) {
        own.field("class", each.name);
        own.field("rows", each.rows);
        own.field("precision", each.precision);
        own.field("recall", each.recall);
        own.field("f1", each.f1);
    });
}

void write_number_metrics(JsonWriter& json, const Metrics& metrics) {
    write_error_fields(json, metrics);
    json.key("baseline").object([&] {
        json.field("rmse", metrics.baseline_rmse);
        json.field("mae", metrics.baseline_mae);
        json.field("r2", metrics.baseline_r2);
    });
}

void write_by_rule_fields(JsonWriter& json, const Metrics::ByRule& met, bool is_weighted) {
    json.field("rule", met.rule);
    json.field("rows", met.rows);
    if (met.correct) {
        json.field("correct", met.correct);
    } else {
        json.field("mean", met.mean);
        json.field("rmse", met.rmse);
    }
    if (met.positives) {
        json.field("positives", met.positives);
        json.field("rate", met.rate);
        json.field("interval", ends_of(met.interval));
        json.field("held_up", met.held_up);
    }
    if (is_weighted) json.field("weight", met.weight);
    if (is_weighted && met.correct) json.field("correct_weight", met.correct_weight);
}

void write_step_fields(JsonWriter& json, const Metrics::Step& step) {
    json.field("rule", step.rule);
    json.field("probability", step.probability);
    json.field("rate", step.rate);
    json.field("lift", step.lift);
    json.field("rows", step.rows_so_far);
    json.field("positives", step.positives_so_far);
}

void write_by_value_fields(JsonWriter& json, const Metrics::ByValue& figures) {
    json.field("value", figures.value);
    json.field("rows", figures.rows);
    if (!figures.accuracy) return write_error_fields(json, figures);
    json.field("accuracy", figures.accuracy);
    json.field("interval", ends_of(figures.interval));
    json.field("baseline", figures.baseline);
    if (figures.cost) json.field("cost", figures.cost);
    if (figures.rate) write_rate_fields(json, figures);
}

void write_split_fields(JsonWriter& json, const Metrics::Split& split) {
    constexpr std::array<std::string_view, 3> by_names{"rows", "group", "time"};
    json.field("by", name_in(by_names, split.by));
    json.field("column", split.column);
    if (split.from) json.field("from", split.from);
    if (split.from && split.group) json.field("group", split.group);
    if (split.keeps_copies) json.field("keeps_copies", true);
    if (split.unused_rows > 0) json.field("unused_rows", split.unused_rows);
}

}  // namespace

std::optional<std::vector<double>> ends_of(const std::optional<Metrics::Range>& range) {
    return range ? std::optional(std::vector{range->low, range->high}) : std::nullopt;
}

void write_metrics_fields(JsonWriter& json, const Schema& schema, const Metrics& metrics) {
    json.field("rows", metrics.rows);
    if (metrics.groups) json.field("groups", metrics.groups);
    if (metrics.folds) json.field("folds", metrics.folds);
    if (metrics.split) json.key("split").object([&] { write_split_fields(json, *metrics.split); });
    metrics.accuracy ? write_class_metrics(json, metrics) : write_number_metrics(json, metrics);
    write_list(json, "by_rule", metrics.by_rule, [&](JsonWriter& own, const Metrics::ByRule& met) {
        write_by_rule_fields(own, met, metrics.weighted);
    });
    write_list(json, "gains", metrics.gains, write_step_fields);
    if (metrics.folds && metrics.columns.empty()) json.key("columns").array([] {});
    write_list(json, "columns", metrics.columns, [&](JsonWriter& own, const Metrics::ColumnUse& use) {
        write_column_fields(own, column_of(schema, use.variable));
        own.field("folds", use.folds);
    });
    if (metrics.by) json.field("by", metrics.by);
    write_list(json, "by_value", metrics.by_value, write_by_value_fields);
}

}  // namespace id3
