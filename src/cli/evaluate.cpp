#include "cli/shared_flags.hpp"

namespace id3::cli {
namespace {

class Evaluate : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"evaluate", "Measure a model on a file whose answers are known",
                "  id3 evaluate penguins.json data/penguins_test.csv --report penguins.html\n"
                "  id3 evaluate penguins.json data/penguins_test.csv --by island"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.argument("FILE", "A table with the target column, or - for standard input", file_);
        flags.text({"--by", "COLUMN", "Also measure each value of this column, such as each region"},
                   options_.by);
        declare_measuring_flags(flags, options_, report_);
        declare_csv_flags(flags, csv_);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        check_inputs({model_, file_});
        report_.check({model_, file_});
        report_.refuse_needless_verbose();
        options_.plots_estimates = report_.is_wanted();
        SavedFiles files(context);
        report_.save_and_print(assess(read_model(model_, context), {file_, csv_}, options_, context), files,
                               invocation);
    }

private:
    std::string model_;
    std::string file_;
    CsvOptions csv_;
    AssessOptions options_;
    ReportFile report_;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() {
    return std::make_unique<Evaluate>();
}

}  // namespace id3::cli
