#include "api/number_evaluation.hpp"
#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/shared_flags.hpp"
#include "model/file/model_file.hpp"
#include "render/document/plain_text.hpp"
#include "render/report/class_report.hpp"
#include "render/report/number_report.hpp"
#include "render/report/regression_report.hpp"
#include "render/report/report_scope.hpp"

namespace id3::cli {
namespace {

class Evaluate : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"evaluate", "Measure a model on a file whose answers are known",
                "  id3 evaluate penguins.json data/penguins_test.csv --report penguins.html"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.argument("FILE", "A CSV file with the target column, or - for standard input", input_.path);
        flags.text(
            {"--positive", "CLASS", "Measure how well the rules rank this class (default: the model's)"},
            options_.positive);
        report_.declare(flags);
        declare_weight_flags(flags, frequency_, weight_);
        declare_csv_flags(flags, input_.options);
    }

    void run(const Context& context) override {
        check_inputs({model_, input_.path});
        options_.weighting = weighting_by(frequency_, weight_);
        options_.with_scatter = report_.is_wanted();
        report_.check({model_, input_.path});
        const TrainedModel model = read_model(model_);
        SavedFiles files(context.feedback);
        model.visit([&](const auto& kind) {
            const auto metrics = evaluate_file(kind, input_, context.feedback, options_);
            if (report_.is_wanted()) {
                report_.save(
                    files, model,
                    {.trials = {{Measurement::Rows::file, as_tree_metrics(metrics), file_label(input_.path)}},
                     .origin = origin_of(context)});
            }
            print(context, kind, metrics);
        });
    }

private:
    static TreeMetrics as_tree_metrics(TreeMetrics metrics) { return metrics; }
    static TreeMetrics as_tree_metrics(const RegressionMetrics& metrics) { return RuleErrors{metrics}; }

    void print(const Context& context, const Classifier& model, const ClassMetrics& metrics) const {
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, model, metrics); });
        doc::Document report = report_of(model, metrics, on_file(input_.path));
        if (has_training_counts(model.answers, metrics))
            report.emplace_back(doc::Paragraph{std::string(training_counts_caveat)});
        doc::write_text(context.out, report);
    }

    void print(const Context& context, const RegressionTree& model, const RuleErrors& errors) const {
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, model, errors); });
        doc::write_text(context.out, report_of(model, errors, on_file(input_.path)));
    }

    void print(const Context& context, const LinearModel& model, const RegressionMetrics& metrics) const {
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, metrics); });
        doc::write_text(context.out, report_of(model.schema, metrics, on_file(input_.path)));
    }

    std::string model_;
    CsvInput input_;
    std::optional<std::string> frequency_;
    std::optional<std::string> weight_;
    EvaluationOptions options_;
    ReportFile report_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() {
    return std::make_unique<Evaluate>();
}

}  // namespace id3::cli
