#include "cli/shared_flags.hpp"
#include "text/amount.hpp"
#include "text/message.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

// A class may itself hold "=".
Cost cost_of_class(const std::string& typed) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos)
        throw usage_error("--cost needs CLASS=N or the word balanced, not {}", in_quotes(typed));
    const std::string_view written = trimmed(std::string_view(typed).substr(equals + 1));
    const auto cost = parse_amount(written, DecimalMark::point);
    if (!cost)
        throw usage_error("--cost {}: a cost must be a number, not {}", printable(typed), in_quotes(written));
    return {typed.substr(0, equals), std::nullopt, *cost};
}

OrderedColumn ordered_column(const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos)
        throw usage_error("--ordered needs a column and its values, as in size=S,M,L, not {}",
                          in_quotes(typed));
    return {typed.substr(0, equals), items_in(std::string_view(typed).substr(equals + 1))};
}

class Train : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"train", "Learn a decision tree from a CSV file, and print its rules",
                "  id3 train data/play_tennis.csv -o tennis.json\n"
                "  id3 train data/penguins_train.csv --auto --max-rules 10 --cv 10 --report penguins.html\n"
                "  id3 train data/penguins_train.csv --rule-list --max-rules 5\n"
                "  id3 train data/titanic_counts.csv --frequency Freq --auto --positive Yes --holdout 25%\n"
                "  id3 train data/penguins_train.csv -t body_mass_g --leaves linear --max-rules 4"};
    }

    void declare(const Flags& flags) override {
        fit_.declare(flags);
        fit_.report.declare_verbose(flags.in_group("Can it be trusted?"));
        flags.toggle("--auto", "Find a small, accurate tree by search and cross-validation",
                     options_.train.automatic);
        flags.number({"--max-rules", "N", "The best tree or list with at most N rules"}, {.least = 1},
                     options_.train.max_rules);
        flags.toggle("--rule-list", "Learn an ordered list, IF … ELSE IF … OTHERWISE, in place of a tree",
                     options_.train.rule_list);
        flags.in_group("Which columns count?")
            .repeated(
                {"--ordered", "COLUMN=LOW,…,HIGH", "Split this column only by a cut in this order"},
                [this](const std::string& typed) { fit_.table.ordered.push_back(ordered_column(typed)); });

        const Flags risk = flags.in_group("Who is at risk?");
        risk.text({"--positive", "CLASS", "Grow the tree for this class's rate, and rank the rules by it"},
                  options_.positive);
        risk.repeated(
            {"--cost", "CLASS=N", "Getting this class wrong costs N, and others 1; or the word balanced"},
            [this](const std::string& typed) { add_cost(typed); });
        risk.text({"--costs", "FILE", "A CSV of costs, with the header actual,predicted,cost"}, costs_file_);
        flags.in_group("How much will it be?")
            .choice("--leaves", "What each rule answers: a class, a mean, or a short formula", leaves_names,
                    options_.train.leaves);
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
        options_.train.seed = fit_.seed.value_or(options_.train.seed);
        if (costs_file_) options_.costs_file = Input(*costs_file_, {.encoding = fit_.csv.encoding});
        options_.validation = fit_.read_alike(validation_);
        fit_.checks.test = fit_.read_alike(fit_.test);
        check_arguments(context);

        SavedFiles files(context);
        Checks checks = fit_.checks;
        checks.on_fitted = [&](const Fit& fit) { files.save_model(fit_.model, fit); };
        files.mention_if_fails([&] {
            const TableOptions table = table_options_for(options_, fit_.table);
            const Fit fit =
                fit_rules(read_table({fit_.data, fit_.csv}, table, context), options_, checks, context);
            fit_.report.save_and_print(fit, files, invocation);
            if (const auto& advice = fit.advice()) context.on_note({*advice});
        });
    }

private:
    void add_cost(const std::string& typed) {
        if (typed == "balanced") {
            options_.balanced_costs = true;
        } else {
            options_.costs.push_back(cost_of_class(typed));
        }
    }

    void check_arguments(const Context& context) const {
        const Paths inputs{fit_.data, fit_.test, validation_, costs_file_};
        check_inputs(inputs);
        check_output({"-o", model_file_kind}, fit_.model, inputs);
        fit_.report.check(inputs, {fit_.model});
        validate_rules(options_, fit_.checks, context);
        if (fit_.seed && !splits_rows(options_, fit_.checks))
            throw usage_error("--seed has no effect here, since these options draw no rows at random");
    }

    FitArguments fit_;
    RuleOptions options_;
    std::optional<std::string> costs_file_;
    std::optional<std::string> validation_;
};

}  // namespace

std::unique_ptr<Command> train_command() {
    return std::make_unique<Train>();
}

}  // namespace id3::cli
