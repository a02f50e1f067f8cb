#include "render/report/training_report.hpp"

#include "render/document/plain_text.hpp"
#include "render/model/number_rules.hpp"
#include "render/model/rules.hpp"
#include "render/model/rules_json.hpp"
#include "render/model/title.hpp"
#include "render/report/class_report.hpp"
#include "render/report/class_steps.hpp"
#include "render/report/list_steps.hpp"
#include "render/report/number_report.hpp"
#include "render/report/number_steps.hpp"
#include "render/report/pruning_report.hpp"
#include "render/report/tuning.hpp"

namespace id3 {
namespace {

// The parts that differ with the kind of tree.
struct ClassParts {
    Classifier model;

    void steps(Output& out, const GrownTree& grown, const Recipe& recipe) const {
        write_steps(out, model.schema, grown.tree.classes(), std::get<ClassSteps>(grown.steps), recipe);
    }
    void steps(JsonWriter& json, const GrownTree& grown, const GrowOptions& options) const {
        write_steps(json, model.schema, grown.tree.classes(), std::get<ClassSteps>(grown.steps),
                    options.criterion);
    }
    void rules(Output& out, const std::optional<ModelMetrics>& test) const {
        write_rules(out, model,
                    test ? std::get<ClassMetrics>(*test).outcomes.by_rule : std::span<const RuleOutcome>());
    }
    [[nodiscard]] doc::Document metrics(const ModelMetrics& met, std::string_view occasion,
                                        Tried tried) const {
        return report_of(model, std::get<ClassMetrics>(met), occasion, tried);
    }
    void metrics(JsonWriter& json, const ModelMetrics& met, Tried tried) const {
        write_report_fields(json, model, std::get<ClassMetrics>(met), tried);
    }
};

struct NumberParts {
    const TrainedModel& whole;
    RegressionTree model = whole.regression_tree();

    void steps(Output& out, const GrownTree& grown, const Recipe& recipe) const {
        write_steps(out, model.schema, grown.tree.numbers(), std::get<NumberSteps>(grown.steps), recipe);
    }
    void steps(JsonWriter& json, const GrownTree& grown, const GrowOptions& /*options*/) const {
        write_steps(json, model.schema, grown.tree.numbers(), std::get<NumberSteps>(grown.steps));
    }
    void rules(Output& out, const std::optional<ModelMetrics>& /*test*/) const { write_rules(out, model); }
    [[nodiscard]] doc::Document metrics(const ModelMetrics& met, std::string_view occasion,
                                        Tried /*tried*/) const {
        return report_of(whole, std::get<RuleErrors>(met), occasion);
    }
    void metrics(JsonWriter& json, const ModelMetrics& met, Tried /*tried*/) const {
        write_report_fields(json, whole.shape, std::get<RuleErrors>(met));
    }
};

template <typename Use>
void with_parts(const TrainedModel& model, const Use& use) {
    model.schema.target.is_numeric() ? use(NumberParts{model}) : use(ClassParts{model.classifier()});
}

}  // namespace

doc::Document tuning_of(const TrainedModel& model, const TrainingReport& report) {
    const auto* tree = std::get_if<Training>(report.training.get());
    return tree != nullptr ? tuning_of(*tree, report.is_automatic)
                           : tuning_of(std::get<ListTraining>(*report.training), model.training_rows());
}

void write_report(Output& out, const TrainedModel& model, const TrainingReport& report) {
    const auto* tree = std::get_if<Training>(report.training.get());
    const auto* list = std::get_if<ListTraining>(report.training.get());
    with_parts(model, [&](const auto& parts) {
        write_title(out, model.schema, parts.model.answers.rows(overall_answer));
        if (tree && tree->worked) parts.steps(out, *tree->worked, tree->recipe);
        if (tree) write_pruning_steps(out, model.schema, *tree);
        if (list && list->worked) write_steps(out, model.classifier(), *list->worked, list->price);
        parts.rules(out, report.test);
        doc::Document results = tuning_of(model, report);
        if (const auto& metrics = report.cross_validation) {
            doc::append(results, parts.metrics(*metrics, report.occasions.by_folds(rows_in(*metrics)),
                                               Tried::procedure));
        }
        if (report.test)
            doc::append(results, parts.metrics(*report.test, report.occasions.on_test_rows(), Tried::model));
        if (!results.empty()) out.write("\n");
        doc::write_text(out, results);
    });
}

void write_report_fields(JsonWriter& json, const TrainedModel& model, const TrainingReport& report) {
    const auto* tree = std::get_if<Training>(report.training.get());
    const auto* list = std::get_if<ListTraining>(report.training.get());
    with_parts(model, [&](const auto& parts) {
        write_model_fields(json, parts.model);
        tree ? write_tuning_fields(json, *tree) : write_tuning_fields(json, *list);
        if (tree && tree->worked) parts.steps(json.key("steps"), *tree->worked, tree->recipe.grow);
        if (tree) write_pruning_fields(json, *tree);
        if (list && list->worked)
            write_steps(json.key("steps"), model.classifier(), *list->worked, list->price);
        if (const auto& metrics = report.cross_validation)
            json.key("cv").object([&] { parts.metrics(json, *metrics, Tried::procedure); });
        if (const auto& metrics = report.test)
            json.key("test").object([&] { parts.metrics(json, *metrics, Tried::model); });
    });
}

}  // namespace id3
