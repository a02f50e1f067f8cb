#include "api/number_evaluation.hpp"
#include "api/training.hpp"
#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/saved_files.hpp"
#include "cli/shared_flags.hpp"
#include "evaluate/folds.hpp"
#include "io/input_file.hpp"
#include "learn/tree/pruning_paths.hpp"
#include "model/file/model_file.hpp"
#include "read/csv/load.hpp"
#include "render/words/option_names.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3::cli {
namespace {

constexpr std::size_t many_rules = 30;

OrderedColumn ordered_column(const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos)
        throw usage_error("--ordered needs a column and its values, as in size=S,M,L, not {}",
                          in_quotes(typed));
    OrderedColumn column{typed.substr(0, equals), {""}};
    for (const char letter : typed.substr(equals + 1)) {
        if (letter == ',') {
            column.values.emplace_back();
        } else {
            column.values.back() += letter;
        }
    }
    return column;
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
        flags.toggle("--auto", "Find a small, accurate tree by search and cross-validation",
                     options_.automatic);
        flags.number({"--max-rules", "N", "The best tree or list with at most N rules"}, {.least = 1},
                     options_.max_rules);
        flags.toggle("--rule-list", "Learn an ordered list, IF … ELSE IF … OTHERWISE, in place of a tree",
                     options_.rule_list);
        flags.in_group("Which columns count?")
            .repeated(
                {"--ordered", "COLUMN=LOW,…,HIGH", "Split this column only by a cut in this order"},
                [this](const std::string& typed) { fit_.table.ordered.push_back(ordered_column(typed)); });

        const Flags risk = flags.in_group("Who is at risk?");
        risk.text({"--positive", "CLASS", "Grow the tree for this class's rate, and rank the rules by it"},
                  aim_.positive);
        risk.repeated(
            {"--cost", "CLASS=N", "Getting this class wrong costs N, and others 1; or the word balanced"},
            [this](const std::string& typed) { aim_.costs.push_back(typed); });
        risk.text({"--costs", "FILE", "A CSV of costs, with the header actual,predicted,cost"}, costs_file_);
        flags.in_group("How much will it be?")
            .choice("--leaves", "What each rule answers: a class, a mean, or a short formula", leaves_names,
                    options_.leaves);
        const Flags tree = flags.in_group("How is the tree grown?");
        tree.choice("--criterion", "How a split is scored (default: gain)", criterion_names,
                    options_.criterion);
        tree.choice("--splits", "A branch for each value (default), or two groups", splits_names,
                    options_.splits);
        tree.choice("--prune", "How the grown tree is cut back (default: none)", pruning_names,
                    options_.pruning);
        tree.text({"--validation", "FILE", "The rows for reduced-error pruning (default: a third of DATA)"},
                  validation_);
        tree.number({"--max-depth", "N", "At most N tests on the way to a rule"}, {}, options_.max_depth);
        tree.number({"--min-rows", "N", "Split only where two branches get N rows each"}, {.least = 1},
                    options_.min_rows);
        declare_csv_flags(flags, fit_.table.csv);
    }

    void run(const Context& context) override {
        if (costs_file_) aim_.costs_file = {*costs_file_, {.encoding = fit_.table.csv.encoding}};
        fit_.table.find_dates = options_.automatic;
        check_arguments();
        options_.seed = fit_.seed.value_or(options_.seed);
        TrainingRequest request{.options = options_,
                                .aim = aim_,
                                .folds = fit_.folds,
                                .steps = fit_.steps ? Steps::record : Steps::skip};
        if (validation_) request.validation = {*validation_, fit_.table.csv};

        SavedFiles files(context.feedback);
        files.mention_if_fails([&] { train(context, std::move(request), files); });
    }

private:
    void train(const Context& context, TrainingRequest request, SavedFiles& files) const {
        const auto save = [&](const TrainedModel& model) {
            files.save("model", fit_.model, [&](Output& out) { write_model(out, model); });
        };
        Dataset data = load(context.feedback);
        if (data.schema.target.is_numeric() && !asks_for_numbers(options_))
            request.options.leaves = Leaves::mean;
        const std::optional<Cells> held_out = fit_.hold_out_of(data);
        if (fit_.folds) require_folds(*fit_.folds, data.cells.amount().rows, {});  // before the time is spent
        request.before_folds = save;
        const TrainingResult trained = run_training(data, request, context.feedback);
        const TrainedModel& model = trained.model;
        const bool has_unseen_rows = fit_.test || held_out || fit_.folds;
        std::optional<RuleErrors> training_errors;
        if (fit_.report.is_wanted() && !has_unseen_rows && data.schema.target.is_numeric())
            training_errors = evaluate_cells(model.regression_tree(), data.cells, {});
        data.cells = {};
        if (!fit_.folds) save(model);

        TrainingReport report{model, trained.training, options_.automatic, trained.cross_validation,
                              fit_.folds.value_or(0)};
        report.test_file = fit_.test;
        const auto test = [&](const auto& tree) {
            if (fit_.test)
                report.test = evaluate_file(tree, {*fit_.test, fit_.table.csv}, context.feedback,
                                            {.with_scatter = fit_.report.is_wanted()});
            if (held_out) report.test = evaluate_cells(tree, *held_out, context.feedback);
        };
        model.schema.target.is_numeric() ? test(model.regression_tree()) : test(model.classifier());
        context.feedback.begin_stage("writing", 0);
        const std::optional<std::string> advice = advice_on_size(model);
        if (fit_.report.is_wanted()) {
            Findings findings = findings_of(report);
            if (training_errors) findings.trials = {{Measurement::Rows::training, *training_errors}};
            findings.origin = fit_.origin_for(context, data);
            if (advice) findings.origin.notes.push_back({*advice, false});
            fit_.report.save(files, model, std::move(findings));
        }
        if (context.json) {
            context.write_json([&](JsonWriter& json) { write_report_fields(json, report); });
        } else {
            write_report(context.out, report);
        }
        context.out.flush();
        if (advice) context.feedback.note("{}", *advice);
    }

    [[nodiscard]] bool has_aim() const { return aim_.positive || aim_.costs_file || !aim_.costs.empty(); }

    [[nodiscard]] Dataset load(const Feedback& feedback) const {
        TableOptions table = fit_.table;
        if (asks_for_numbers(options_)) table.task = Task::regression;
        IfMeasured if_measured = has_aim() || options_.criterion || options_.rule_list
                                     ? IfMeasured::refuse
                                     : IfMeasured::take_numbers;
        if (options_.leaves == Leaves::label) if_measured = IfMeasured::take_classes;
        return load_dataset(fit_.data, table, feedback, {}, if_measured);
    }

    void check_arguments() const {
        fit_.check();
        check_request(aim_);
        check_options(options_);
        if (asks_for_numbers(options_) && has_aim())
            throw usage_error(
                "--positive, --cost and --costs apply to classes, and these leaves give numbers");
        if (validation_ && options_.pruning != Pruning::reduced_error) {
            throw usage_error(
                "--validation applies only to --prune reduced-error; "
                "to measure accuracy on a file, use --test");
        }
        const bool draws_rows =
            fit_.folds || fit_.holdout || options_.automatic || options_.rule_list ||
            options_.pruning == Pruning::cost_complexity ||
            (options_.pruning == Pruning::reduced_error && !validation_) ||
            ((options_.max_rules || aim_.positive || options_.leaves == Leaves::linear) && !options_.pruning);
        if (fit_.seed && !draws_rows)
            throw usage_error("--seed has no effect here, since these options draw no rows at random");
        check_inputs({fit_.data, fit_.test, validation_, costs_file_});
        check_output("-o", fit_.model, {fit_.data, fit_.test, validation_, costs_file_});
        fit_.report.check({fit_.data, fit_.test, validation_, costs_file_}, {fit_.model});
        if (fit_.test) check_readable(*fit_.test);
    }

    [[nodiscard]] std::optional<std::string> advice_on_size(const TrainedModel& model) const {
        const Shape& tree = model.shape;
        const bool is_plain = !options_.automatic && !options_.rule_list && !options_.pruning &&
                              !options_.max_rules && !options_.max_depth && !options_.min_rows &&
                              !aim_.positive && options_.leaves != Leaves::linear;
        if (tree.rule_count() <= many_rules) return std::nullopt;
        if (options_.automatic && !options_.max_rules)
            return fmt::format("{} are many to read; --max-rules 10 gives the best ten",
                               count_of(tree.rule_count(), "rule"));
        if (!is_plain) return std::nullopt;
        return fmt::format("{} may well fit noise; --auto looks for a smaller tree that predicts better{}",
                           count_of(tree.rule_count(), "rule"),
                           fit_.table.target ? ""
                                             : fmt::format(", and -t names a target other than {}",
                                                           in_quotes(model.schema.target.name)));
    }

    FitArguments fit_;
    TrainOptions options_;
    AimRequest aim_;
    std::optional<std::string> costs_file_;
    std::optional<std::string> validation_;
};

}  // namespace

std::unique_ptr<Command> train_command() {
    return std::make_unique<Train>();
}

}  // namespace id3::cli
