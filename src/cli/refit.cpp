#include <id3/refit.hpp>

#include "cli/long_models.hpp"
#include "cli/shared_flags.hpp"
#include "text/option.hpp"

namespace id3::cli {
namespace {

class Refit : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"refit", "Make a model of rules that you wrote or edited, or renew a model's answers",
                "  id3 show tennis.json --as text > tennis.txt\n"
                "  id3 refit tennis.txt data/play_tennis.csv -o edited.json\n"
                "  id3 refit penguins.json data/penguins_test.csv -o renewed.json"};
    }

    void declare(const Flags& flags) override {
        flags.argument("RULES", "A file of rules, as show --as text writes them, or a saved model", rules_);
        fit_.declare(flags, "The column to predict (default: that of the rules)");
        rule_flags_.declare(flags, fit_);
        declare_csv_flags(flags, fit_.csv);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        rule_flags_.settle(fit_);
        const RuleOptions& given = rule_flags_.options;
        const RefitOptions options{fit_.table,           given.train.leaves, given.positive,  given.costs,
                                   given.balanced_costs, given.costs_file,   given.train.seed};
        fit_.checks.test = fit_.read_alike(fit_.test);
        const Paths inputs{rules_, fit_.data, fit_.test, rule_flags_.costs_file};
        check_inputs(inputs);
        check_output({"-o", model_file_kind}, fit_.model, inputs);
        fit_.report.check(inputs, {fit_.model});
        fit_.refuse_needless_seed();

        SavedFiles files(context);
        Checks checks = fit_.checks;
        checks.on_fitted = [&](const Fit& fit) { files.save_model(fit_.model, fit); };
        files.mention_if_fails([&] {
            const Fit fit = refit(rules_, fit_.input_at(fit_.data), options, checks, context);
            const std::optional<std::size_t> first_rules = rules_to_show(fit.model(), invocation);
            fit_.report.save_and_print(fit, files, invocation, first_rules);
            if (first_rules) offer_all_rules(invocation);
        });
    }

private:
    std::string rules_;
    FitArguments fit_;
    RuleArguments rule_flags_;
};

}  // namespace

std::unique_ptr<Command> refit_command() {
    return std::make_unique<Refit>();
}

}  // namespace id3::cli
