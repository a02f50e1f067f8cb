#include "cli/long_models.hpp"
#include "cli/shared_flags.hpp"
#include "text/message.hpp"
#include "text/option.hpp"

namespace id3::cli {
namespace {

class Train : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"train", "Learn a decision tree from a table, and print its rules",
                "  id3 train data/play_tennis.csv -o tennis.json\n"
                "  id3 train data/penguins_train.csv --auto --max-rules 10 --cv 10 --report penguins.html\n"
                "  id3 train data/penguins_train.csv --rule-list --max-rules 5\n"
                "  id3 train data/titanic_counts.csv --frequency Freq --points --positive Yes\n"
                "  id3 train data/titanic_counts.csv --frequency Freq --auto --positive Yes --holdout 25%\n"
                "  id3 train data/penguins_train.csv -t body_mass_g --leaves linear --max-rules 4"};
    }

    void declare(const Flags& flags) override {
        fit_.declare(flags);
        fit_.declare_steps(flags);
        flags.toggle("--auto", "Find a small, accurate tree by search and cross-validation",
                     options_.train.automatic);
        flags.number({"--max-rules", "N", "The best model with at most N rules"}, {.least = 1},
                     options_.train.max_rules);
        flags.toggle("--rule-list", "Learn an ordered list, IF … ELSE IF … OTHERWISE, in place of a tree",
                     options_.train.rule_list);
        flags.toggle("--points", "Learn a scorecard, in which every rule that fits adds its points",
                     options_.train.points);
        rule_flags_.declare(flags, fit_);
        const Flags rules = flags.in_group("What must the rules do?");
        rules.text({"--first", "COLUMN", "Test this column first"}, options_.first);
        rules.list({"--rising", "A,B", "The rate or the mean never falls as these columns rise"},
                   options_.rising);
        rules.list({"--falling", "A,B", "The rate or the mean never rises as these columns rise"},
                   options_.falling);
        const Flags tree = flags.in_group("How is the tree grown?");
        tree.choice("--criterion", "How a split is scored (default: gain)", criterion_names,
                    options_.train.criterion);
        tree.choice("--splits", "A branch for each value (default), or two groups", splits_names,
                    options_.train.splits);
        tree.choice("--prune", "How the grown tree is cut back (default: none)", pruning_names,
                    options_.train.pruning);
        tree.text({"--validation", "FILE", "The rows for reduced-error pruning (default: a third of DATA)"},
                  validation_);
        tree.number({"--max-depth", "N", "At most N tests on the way to a rule"}, {},
                    options_.train.max_depth);
        tree.number({"--min-rows", "N", "Split only where two branches get N rows each"}, {.least = 1},
                    options_.train.min_rows);
        declare_csv_flags(flags, fit_.csv);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        rule_flags_.settle(fit_);
        options_.validation = fit_.read_alike(validation_);
        fit_.checks.test = fit_.read_alike(fit_.test);
        check_arguments(context);

        SavedFiles files(context);
        Checks checks = fit_.checks;
        checks.on_fitted = [&](const Fit& fit) { files.save_model(fit_.model, fit); };
        files.mention_if_fails([&] {
            const TableOptions table = table_options_for(options_, fit_.table);
            const Fit fit =
                fit_rules(read_table(fit_.input_at(fit_.data), table, context), options_, checks, context);
            const std::optional<std::size_t> first_rules = rules_to_show(fit.model(), invocation);
            fit_.report.save_and_print(fit, files, invocation, first_rules);
            if (const auto& advice = fit.advice()) context.on_note({*advice});
            if (first_rules)
                offer_smaller_model(invocation, options_.train.automatic || options_.train.rule_list);
        });
    }

private:
    void check_arguments(const Context& context) const {
        const Paths inputs{fit_.data, fit_.test, validation_, rule_flags_.costs_file};
        check_inputs(inputs);
        check_output({"-o", model_file_kind}, fit_.model, inputs);
        fit_.report.check(inputs, {fit_.model});
        validate_rules(options_, fit_.checks, context);
        if (fit_.seed && !splits_rows(options_, fit_.checks))
            throw usage_error("--seed has no effect here, since these options draw no rows at random");
    }

    FitArguments fit_;
    RuleArguments rule_flags_;
    RuleOptions& options_ = rule_flags_.options;
    std::optional<std::string> validation_;
};

}  // namespace

std::unique_ptr<Command> train_command() {
    return std::make_unique<Train>();
}

}  // namespace id3::cli
