#include "cli/command.hpp"

#include <algorithm>
#include <id3/score.hpp>

#include "cli/files.hpp"
#include "cli/shared_flags.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3::cli {
namespace {

class Predict : public Command {
public:
    explicit Predict(ColumnFlags& columns) : columns_(columns) {}

    [[nodiscard]] CommandHelp help() const override {
        return {"predict", "Answer for one row, given as --COLUMN VALUE, or for every row of a file",
                "  id3 predict tennis.json --Outlook Overcast --Wind=Weak --why\n"
                "  id3 predict penguins.json data/penguins_test.csv > scored.csv"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.text({"FILE", "", "A table to score, or - for standard input"}, file_);
        flags.repeated({"--set", "NAME=VALUE", "Give a column whose name cannot be a flag"},
                       [this](const std::string& assignment) { assignments_.push_back(assignment); });
        flags.toggle("--why", "Also show the reasons for the answer", why_);
        flags.toggle("--verbatim", "In a scored file, leave cells that look like formulas as they are",
                     verbatim_);
        flags.toggle("--id3-shares", "Also give each class's share of the rule's training rows", shares_);
        declare_csv_flags(flags, csv_);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        check_inputs({model_, file_});
        const Model model = read_model(model_, context);
        const std::vector<std::string> names = model.columns();
        take_assignments(names);
        columns_.refuse_loose_words();
        check_arguments();
        if (file_)
            return write_scored(invocation.out, model, {*file_, csv_}, {invocation.json, shares_, verbatim_},
                                context);
        if (columns_.values.empty() && !names.empty()) {
            context.on_note({fmt::format(
                "no row was given, so every column is missing; add a FILE, or --COLUMN VALUE for {}",
                quoted_list(names, 12))});
        }
        write_answer(invocation.out, model, row(), {invocation.json, shares_, why_, csv_.date_formats},
                     context);
    }

private:
    void take_assignments(std::span<const std::string> names) {
        const auto malformed = std::ranges::find_if(
            assignments_, [](const std::string& text) { return text.find('=') == std::string::npos; });
        for (auto assignment = assignments_.begin(); assignment != malformed; ++assignment)
            add_value(names, *assignment);
        if (malformed == assignments_.end()) std::erase(columns_.options_used, "set");
        columns_.refuse_ambiguity(names);
        if (malformed != assignments_.end())
            throw usage_error("--set needs NAME=VALUE, not {}", in_quotes(*malformed));
    }

    // A name may itself hold "=", so the first split that names a column wins.
    void add_value(std::span<const std::string> names, const std::string& assignment) {
        std::size_t equals = assignment.find('=');
        while (equals != std::string::npos && !find_name(names, assignment.substr(0, equals)))
            equals = assignment.find('=', equals + 1);
        if (equals == std::string::npos) equals = assignment.find('=');
        columns_.values.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
    }

    void check_arguments() const {
        if (file_ && !columns_.values.empty()) {
            throw usage_error("give either a file ({}) or columns ({}), not both", in_quotes(*file_),
                              in_quotes(columns_.values.front().first));
        }
        if (file_ && why_)
            throw usage_error(
                "--why explains one row, given as flags; a scored file names each row's rule or total");
        if (verbatim_ && !file_) throw usage_error("--verbatim applies only to a scored CSV file");
        if (!file_ && csv_ != CsvOptions{.date_formats = csv_.date_formats})
            throw usage_error("the options for reading a table apply only when a FILE is given");
    }

    [[nodiscard]] Row row() const {
        Row row;
        for (const auto& [name, value] : columns_.values) {
            if (!row.emplace(name, value).second) throw usage_error("{} is given twice", in_quotes(name));
        }
        return row;
    }

    ColumnFlags& columns_;
    std::string model_;
    std::optional<std::string> file_;
    std::vector<std::string> assignments_;
    CsvOptions csv_;
    bool why_ = false;
    bool verbatim_ = false;
    bool shares_ = false;
};

}  // namespace

std::unique_ptr<Command> predict_command(ColumnFlags& columns) {
    return std::make_unique<Predict>(columns);
}

}  // namespace id3::cli
