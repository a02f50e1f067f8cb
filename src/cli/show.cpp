#include <id3/read.hpp>
#include <id3/report.hpp>

#include "cli/long_models.hpp"
#include "text/message.hpp"
#include "text/option.hpp"

namespace id3::cli {
namespace {

class Show : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"show", "Print a saved model as rules, text to edit, a page, a picture or code",
                "  id3 show tennis.json --as svg > tennis.svg\n"
                "  id3 show tennis.json --as html > tennis.html\n"
                "  id3 show tennis.json --as sql --table weather"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.choice("--as", "The format (default: rules)", format_names, format_);
        flags.number({"--max-depth", "N", "For tree, dot and svg: fold what lies deeper"}, {},
                     options_.max_depth);
        flags.toggle("--verbose", "For html: also show the rules of under five rows", options_.verbose);
        flags.choice("--dialect", "For sql (default: standard)", dialect_names, options_.dialect);
        flags.text({"--table", "NAME", "For sql: the table to read (default: data)"}, options_.table);
        flags.text({"--prefix", "TEXT", "For sql: put this before the name of each added column"},
                   options_.prefix);
        flags.toggle("--shares", "For sql: also select the rule's number and any class's share",
                     options_.shares);
        flags.toggle("--typed", "For sql: assume properly typed columns, with NULL for missing",
                     options_.typed);
    }

    void run(const Invocation& invocation) override {
        options_.format = format_.value_or(Format::rules);
        if (invocation.json && options_.format != Format::rules && options_.format != Format::json) {
            throw usage_error("--json does not apply to --as {}; use one or the other",
                              name_in(format_names, options_.format));
        }
        if (invocation.json) options_.format = Format::json;
        const Model model = read_model(model_, invocation.context);
        if (options_.format == Format::rules || (options_.format == Format::tree && !options_.max_depth))
            options_.first_rules = rules_to_show(model, invocation);
        show(invocation.out, model, options_, invocation.context);
        if (options_.first_rules) offer_all_rules(invocation);
    }

private:
    std::string model_;
    std::optional<Format> format_;
    RenderOptions options_;
};

}  // namespace

std::unique_ptr<Command> show_command() {
    return std::make_unique<Show>();
}

}  // namespace id3::cli
