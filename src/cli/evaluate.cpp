#include "api/number_evaluation.hpp"
#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/shared_flags.hpp"
#include "model/file/model_file.hpp"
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
                "  id3 evaluate penguins.json data/penguins_test.csv"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.argument("FILE", "A CSV file with the target column, or - for standard input", input_.path);
        flags.text(
            {"--positive", "CLASS", "Measure how well the rules rank this class (default: the model's)"},
            options_.positive);
        declare_weight_flags(flags, frequency_, weight_);
        declare_csv_flags(flags, input_.options);
    }

    void run(const Context& context) override {
        check_inputs({model_, input_.path});
        options_.weighting = weighting_by(frequency_, weight_);
        read_model(model_).visit([&](const auto& model) { report(context, model); });
    }

private:
    void report(const Context& context, const Classifier& model) const {
        const ClassMetrics metrics = evaluate_file(model, input_, context.feedback, options_);
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, model, metrics); });
        write_report(context.out, model, metrics, on_file(input_.path));
        write_training_caveat(context.out, model.answers, metrics);
    }

    void report(const Context& context, const RegressionTree& model) const {
        const RuleErrors errors = evaluate_file(model, input_, context.feedback, options_);
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, model, errors); });
        write_report(context.out, model, errors, on_file(input_.path));
    }

    void report(const Context& context, const LinearModel& model) const {
        const RegressionMetrics metrics = evaluate_file(model, input_, context.feedback, options_);
        if (context.json)
            return context.write_json([&](JsonWriter& json) { write_report_fields(json, metrics); });
        write_report(context.out, model.schema, metrics, on_file(input_.path));
    }

    std::string model_;
    CsvInput input_;
    std::optional<std::string> frequency_;
    std::optional<std::string> weight_;
    EvaluationOptions options_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() {
    return std::make_unique<Evaluate>();
}

}  // namespace id3::cli
