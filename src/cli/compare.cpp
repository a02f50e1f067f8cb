#include <id3/compare.hpp>

#include "cli/shared_flags.hpp"

namespace id3::cli {
namespace {

class Compare : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"compare", "Measure two models on the same rows, and see where they disagree",
                "  id3 compare penguins.json edited.json data/penguins_test.csv --report both.html"};
    }

    void declare(const Flags& flags) override {
        flags.argument("FIRST", "A saved model", options_.first_name);
        flags.argument("SECOND", "Another, of the same target", options_.second_name);
        flags.argument("FILE", "A table with the target column, or - for standard input", file_);
        declare_measuring_flags(flags, options_, report_);
        declare_csv_flags(flags, csv_);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        const Paths inputs{options_.first_name, options_.second_name, file_};
        check_inputs(inputs);
        report_.check(inputs);
        report_.refuse_needless_verbose();
        const Model first = read_model(options_.first_name, context);
        const Model second = read_model(options_.second_name, context);
        SavedFiles files(context);
        report_.save_and_print(compare(first, second, {file_, csv_}, options_, context), files, invocation);
    }

private:
    std::string file_;
    CsvOptions csv_;
    CompareOptions options_;
    ReportFile report_;
};

}  // namespace

std::unique_ptr<Command> compare_command() {
    return std::make_unique<Compare>();
}

}  // namespace id3::cli
