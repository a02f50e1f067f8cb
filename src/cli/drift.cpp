#include "cli/shared_flags.hpp"
#include "text/message.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3::cli {
namespace {

double limit_in(const std::string& typed) {
    if (const std::optional<double> limit = parse_number(typed); limit && *limit >= 0) return *limit;
    throw usage_error("--fail-above needs a number from 0 up, such as 0.25, not {}", in_quotes(typed));
}

class DriftCommand : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"drift", "See whether a new file's rows are like those of training",
                "  id3 drift penguins.json data/penguins_test.csv --fail-above 0.25"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.argument("FILE", "A table, which needs no target, or - for standard input", file_);
        flags.text({"--fail-above", "X", "Exit with status 1 if the rules' stability index is above X"},
                   [this](const std::string& typed) { limit_ = limit_in(typed); });
        report_.declare(flags);
        declare_csv_flags(flags, csv_);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        check_inputs({model_, file_});
        report_.check({model_, file_});
        SavedFiles files(context);
        const Drift drift = measure_drift(read_model(model_, context), {file_, csv_}, context);
        report_.save_and_print(drift, files, invocation);
        if (const double psi = drift.figures().psi; limit_ && psi > *limit_)
            throw data_error(
                "the population stability index is {:.4g}, which is above the {} of --fail-above", psi,
                format_number(*limit_));
    }

private:
    std::string model_;
    std::string file_;
    CsvOptions csv_;
    std::optional<double> limit_;
    ReportFile report_;
};

}  // namespace

std::unique_ptr<Command> drift_command() {
    return std::make_unique<DriftCommand>();
}

}  // namespace id3::cli
