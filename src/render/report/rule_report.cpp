#include "render/report/rule_report.hpp"

#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_rules_shown = 30;

std::string rate_of(Amount part, Amount whole) {
    return whole.rows == 0 ? "-" : percent(share_of(part, whole));
}

std::vector<Gain> gains_of(const Ranking& ranking, const Classifier* model) {
    return model != nullptr ? ranking.gains() : ranking.gains_by_tenths();
}

void write_rule_outcome(JsonWriter& json, const RuleOutcome& outcome, const ClassMetrics& metrics) {
    json.field("rule", outcome.group.rule);
    json.field("rows", outcome.group.all.rows);
    json.field("correct", outcome.correct.rows);
    if (metrics.positive) json.field("positives", outcome.group.positives.rows);
    if (!metrics.is_weighted) return;
    json.field("weight", outcome.group.all.weight);
    json.field("correct_weight", outcome.correct.weight);
}

void write_gain(JsonWriter& json, const Gain& gain, const ClassMetrics& metrics) {
    const RiskGroup& group = gain.group;
    json.field("rule", group.rule);
    json.field("probability", group.probability);
    json.field("rate", group.rate());
    json.field("lift", metrics.lift(group));
    json.field("rows", gain.rows);
    json.field("positives", gain.positives);
}

}  // namespace

ListedRules rules_to_list(std::vector<NodeId> leaves, const std::function<std::size_t(NodeId)>& rows_of) {
    if (leaves.size() <= most_rules_shown) return {std::move(leaves)};
    std::string caption = fmt::format("The {} rules that took the most rows (--json has all {})",
                                      most_rules_shown, with_commas(leaves.size()));
    std::ranges::stable_sort(leaves, std::greater{}, rows_of);
    leaves.resize(most_rules_shown);
    std::ranges::sort(leaves);
    return {std::move(leaves), std::move(caption)};
}

doc::Table gains_table(const Classifier* model, const ClassMetrics& metrics) {
    const bool by_rule = model != nullptr && model->shape.rule_count() <= most_rules_shown;
    const std::string positive = shown(metrics.labels[metrics.positive.value()]);
    doc::Table table{
        fmt::format("The rate of {}, from the riskiest {} down", positive, by_rule ? "rule" : "rows"),
        {by_rule ? "rule" : "step", "in training", "these rows", "rate", "lift",
         metrics.is_weighted ? "weight so far" : "rows so far", positive + " so far"},
        "r"};
    for (const auto& [group, rows, positives] :
         gains_of(metrics.ranking.value(), by_rule ? model : nullptr)) {
        const std::string name = group.rule ? std::to_string(*group.rule) : "none";
        const auto lift = metrics.lift(group);
        table.add({by_rule ? name : std::to_string(table.rows.size() + 1), percent(group.probability),
                   with_commas(group.all.rows), rate_of(group.positives, group.all),
                   lift ? shown_lift(*lift) : "-", short_percent(rows),
                   positives ? short_percent(*positives) : "-"});
    }
    return table;
}

doc::Table accuracy_table(const Classifier& model, const ClassMetrics& metrics) {
    const auto rows_of = [&](NodeId leaf) {
        return outcome_at(metrics.outcomes.by_rule, leaf).group.all.rows;
    };
    const auto [leaves, caption] = rules_to_list(model.shape.leaves(), rows_of);
    doc::Table table{caption, {"rule", "answer", "training rows", "right", "these rows", "right"}, "rlr"};
    for (const NodeId leaf : leaves) {
        const auto& [answer, group, correct] = outcome_at(metrics.outcomes.by_rule, leaf);
        table.add({std::to_string(group.rule.value()), shown(model.class_name(answer)),
                   with_commas(model.answers.rows(answer)), percent(model.answers.confidence(answer)),
                   with_commas(group.all.rows), rate_of(correct, group.all)});
    }
    return table;
}

void write_rule_fields(JsonWriter& json, const Classifier* model, const ClassMetrics& metrics) {
    if (model != nullptr) {
        json.key("by_rule").array([&] {
            for (const RuleOutcome& outcome : metrics.outcomes.by_rule) {
                if (outcome.group.rule) json.object([&] { write_rule_outcome(json, outcome, metrics); });
            }
        });
    }
    if (!metrics.ranking) return;
    const std::vector<Gain> gains = gains_of(*metrics.ranking, model);
    json.key("gains").array([&] {
        for (const Gain& gain : gains) json.object([&] { write_gain(json, gain, metrics); });
    });
}

}  // namespace id3
