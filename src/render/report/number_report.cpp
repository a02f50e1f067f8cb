#include "render/report/number_report.hpp"

#include "render/report/regression_report.hpp"
#include "render/report/rule_report.hpp"
#include "render/words/number_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

doc::Table rule_means_table(const RegressionTree& model, const RuleErrors& errors) {
    const auto rows_of = [&](NodeId leaf) { return errors.by_answer[leaf].rows(); };
    const auto [leaves, caption] = rules_to_list(model.shape.leaves(), rows_of);
    doc::Table table{caption, {"rule", "training rows", "mean", "RMSE", "these rows", "mean", "RMSE"}, "r"};
    for (const NodeId leaf : leaves) {
        const NumberAnswer& trained = model.answers[leaf];
        const RegressionMetrics& met = errors.by_answer[leaf];
        const bool has_rows = met.rows() > 0;
        table.add({std::to_string(model.shape.rule_number(leaf).value()), with_commas(trained.amount.rows),
                   format_number(trained.mean), shown_error(trained.rmse), with_commas(met.rows()),
                   has_rows ? format_number(rounded_mean(met.mean(), trained.sd + met.model().rmse)) : "-",
                   has_rows ? shown_error(met.model().rmse) : "-"});
    }
    return table;
}

}  // namespace

doc::Document report_of(const TrainedModel& model, const RuleErrors& errors, std::string_view occasion) {
    doc::Document report = report_of(model.schema, errors.all, occasion);
    if (!errors.by_answer.empty()) report.emplace_back(rule_means_table(model.regression_tree(), errors));
    return report;
}

void write_report_fields(JsonWriter& json, const Shape& shape, const RuleErrors& errors) {
    write_report_fields(json, errors.all);
    if (errors.by_answer.empty()) return;
    json.key("by_rule").array([&] {
        for (const NodeId node : shape.leaves()) {
            const RegressionMetrics& met = errors.by_answer[node];
            json.object([&] {
                json.field("rule", shape.rule_number(node));
                json.field("rows", met.rows());
                json.field("mean", met.rows() > 0 ? std::optional(met.mean()) : std::nullopt);
                json.field("rmse", met.rows() > 0 ? std::optional(met.model().rmse) : std::nullopt);
                if (errors.is_weighted) json.field("weight", met.weight());
            });
        }
    });
}

}  // namespace id3
