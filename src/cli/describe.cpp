#include <id3/describe.hpp>

#include "cli/shared_flags.hpp"

namespace id3::cli {
namespace {

class Describe : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"describe", "Take a first look at a table, and get the command for a first model",
                "  id3 describe data/subscriptions.csv\n"
                "  id3 describe data/penguins_train.csv -t species --report penguins.html"};
    }

    void declare(const Flags& flags) override {
        flags.argument("DATA", "A table, or - for standard input", data_);
        declare_target_flags(flags, "The column to predict (default: name the likely ones)", options_.table);
        flags.text({"--positive", "CLASS", "Give this class's rates (default, of two: yes, or the rarer)"},
                   options_.positive);
        report_.declare(flags);
        declare_column_flags(flags, options_.table);
        declare_ordered(flags, options_.table);
        declare_split_flags(flags, options_.table);
        declare_weight_flags(flags, options_.table.frequency, options_.table.weight);
        declare_csv_flags(flags, csv_);
    }

    void run(const Invocation& invocation) override {
        check_inputs({data_});
        report_.check({data_});
        SavedFiles files(invocation.context);
        report_.save_and_print(describe_table({data_, csv_}, options_, invocation.context), files,
                               invocation);
    }

private:
    std::string data_;
    CsvOptions csv_;
    DescribeOptions options_;
    ReportFile report_;
};

}  // namespace

std::unique_ptr<Command> describe_command() {
    return std::make_unique<Describe>();
}

}  // namespace id3::cli
