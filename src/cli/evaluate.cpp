#include "api/evaluation.hpp"
#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/shared_flags.hpp"
#include "model/file/model_file.hpp"
#include "render/report/class_report.hpp"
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
        declare_csv_flags(flags, input_.options);
    }

    void run(const Context& context) override {
        check_inputs({model_, input_.path});
        read_model(model_).visit([&](const auto& model) { report(context, model); });
    }

private:
    template <typename Kind>
    void report(const Context& context, const Kind& model) const {
        const auto metrics = evaluate_file(model, input_, context.feedback);
        if (context.json) {
            context.write_json([&](JsonWriter& json) { write_report_fields(json, metrics); });
        } else {
            write_report(context.out, model.schema, metrics, on_file(input_.path));
            if constexpr (std::is_same_v<Kind, Classifier>)
                write_training_caveat(context.out, model.answers, metrics);
        }
    }

    std::string model_;
    CsvInput input_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() {
    return std::make_unique<Evaluate>();
}

}  // namespace id3::cli
