#include <id3/fit.hpp>

#include "api/call.hpp"
#include "api/fitting.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "api/scoring/test_warnings.hpp"
#include "api/splits.hpp"
#include "io/input_file.hpp"
#include "learn/linear/linear_fit.hpp"
#include "learn/tune/grid.hpp"
#include "model/needed_values.hpp"
#include "table/groups.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

void validate(const Checks& checks) {
    if (checks.holdout && checks.test)
        throw usage_error("give {} or {}, but not both, since each supplies the test rows", option::holdout,
                          option::test);
    if (checks.holdout && !(*checks.holdout > 0 && *checks.holdout < 1))
        throw usage_error("{} needs a share above 0 and below 1, not {}", option::holdout, *checks.holdout);
    if (checks.folds && *checks.folds < 2) throw usage_error("{} needs at least 2 folds", option::folds);
    if (checks.test) check_readable(*checks.test);
}

// Learning scales the weights, but the steps show their sums and products in the file's own unit.
void require_showable_weights(const Cells& cells) {
    const Amount all = cells.amount();
    const double mean = all.weight / static_cast<double>(all.rows);
    if (mean <= limits::shown_weight && mean >= 1 / limits::shown_weight) return;
    throw data_error(
        "{} cannot show the sums of weights that average {:.3g}; multiply them all by one number, to bring "
        "them nearer to 1",
        option::steps, mean);
}

// The same source, with other rows or groups.
Table with_data(const Table& table, Dataset data) {
    const auto& whole = Internals::state_of(table);
    return Internals::wrap<Table>({std::move(data), whole.name, whole.target_is_named, whole.notes});
}

Internals::FitState state_of_fit(RuleSet model, const Table& table) {
    model.bins = bins_of_tested_columns(model.shape, model.answers, Internals::of(table));
    std::optional<RuleSet> reduced = without_needless_values(model);
    const Model trained = Internals::wrap(std::move(model));
    const auto& source = Internals::state_of(table);
    return {.trained = trained,
            .model = reduced ? Internals::wrap(*std::move(reduced)) : trained,
            .results = {
                .origin = {.data = source.name, .left_out = source.data.left_out, .notes = source.notes}}};
}

Fit fit_so_far(Internals::FitState state, const Learner& learner, const Call& call) {
    call.throw_if_stopped();
    Results& results = state.results;
    results.learning = learner.report();
    std::ranges::copy(call.notes(), std::back_inserter(results.origin.notes));
    if (results.cross_validation) state.cross_validation = results.cross_validation->metrics;
    if (results.test) state.test = results.test->metrics;
    return Internals::wrap<Fit>(std::move(state));
}

RuleOptions with_leaves_for(const Table& table, RuleOptions options) {
    std::optional<Leaves>& leaves = options.train.leaves;
    if (table.task() == Task::classification && asks_for_numbers(options.train))
        throw usage_error("Leaves::mean and linear need a table that was read for Task::regression");
    if (table.task() == Task::classification) return options;
    if (leaves == Leaves::label)
        throw usage_error("Leaves::label needs a table that was read for Task::classification");
    leaves = leaves.value_or(Leaves::mean);
    return options;
}

Measurement cross_validate(Learner& learner, const RuleSet& model, const Dataset& data, const Folds& folds,
                           const Feedback& feedback) {
    Measurement measurement{Measurement::Rows::folds, learner.cross_validate(model, folds),
                            fmt::format("{}-fold cross-validation", folds.size())};
    add_split(measurement.metrics, data, folds);
    warn_about(model, measurement, feedback);
    return measurement;
}

}  // namespace

Fit fit_with(const MakeLearner& make_learner, Table whole, Dealing dealing, const Checks& checks,
             const Context& context) {
    Call call(context, Notes::keep);
    return call.run([&] {
        std::optional<Table> table = std::move(whole);
        if (auto grouped = dealing.splits_rows ? with_copies_grouped(Internals::of(*table), call.feedback())
                                               : std::nullopt)
            table = with_data(*table, *std::move(grouped));
        std::optional<Holdout> holdout;
        if (checks.holdout) {
            holdout = hold_out(Internals::of(*table), *checks.holdout, dealing.seed);
            table = with_data(*table, std::move(holdout->kept));
        }
        const Dataset& data = Internals::of(*table);
        // The folds are dealt first, so that an error in them comes before the time is spent.
        std::optional<Selection> rows;
        std::optional<Folds> folds;
        if (checks.folds)
            folds = folds_of(data, rows.emplace(data.cells), *checks.folds, dealing.seed, call.feedback());
        if (checks.steps) require_showable_weights(data.cells);

        const std::unique_ptr<Learner> learner = make_learner(data, call.feedback());
        Internals::FitState state = state_of_fit(learner->fit(), *table);
        const RuleSet& model = Internals::of(state.trained);
        if (const auto advice = learner->advice(model, Internals::state_of(*table).target_is_named))
            state.advice = advice->worded(context.option_names).text;
        if (!model.has_classes()) state.table = table;
        if (checks.on_fitted) checks.on_fitted(fit_so_far(state, *learner, call));

        if (folds)
            state.results.cross_validation = cross_validate(*learner, model, data, *folds, call.feedback());
        const std::vector<GroupKey> groups =
            checks.test && data.schema.group ? groups_in(Selection(data.cells)) : std::vector<GroupKey>();

        const std::optional<RowCondition> where = data.where;

        // A test file may be as large as the table, so that is freed first unless a plot will need its rows.
        learner->end_training();
        if (!model.linear && (checks.folds || checks.holdout || checks.test)) state.table.reset();
        table.reset();
        if (checks.test)
            state.results.test = {
                Measurement::Rows::file,
                learner->test(model, &*checks.test, {.training_groups = groups, .where = where}),
                label_of(*checks.test)};
        if (holdout) {
            state.results.test = {Measurement::Rows::held_out, learner->test(model, &holdout->held_out, {})};
            state.results.test->metrics.split = holdout->split;
        }
        if (state.results.test) warn_about(model, *state.results.test, call.feedback());

        learner->finish_report();
        return fit_so_far(std::move(state), *learner, call);
    });
}

TableOptions table_options_for(const RuleOptions& options, TableOptions table) {
    const TrainOptions& train = options.train;
    table.find_dates = table.find_dates || train.automatic || train.points;
    if (asks_for_numbers(train)) table.task = Task::regression;
    if (train.leaves == Leaves::label) {
        table.if_measured = IfMeasured::take_classes;
    } else if (table.if_measured == IfMeasured::refuse && !has_objective(options) && !train.criterion &&
               !train.rule_list) {
        table.if_measured = IfMeasured::take_numbers;
    }
    return table;
}

bool splits_rows(const RuleOptions& options, const Checks& checks) {
    const TrainOptions& train = options.train;
    if (checks.folds || checks.holdout || train.automatic || train.rule_list || train.points) return true;
    if (!train.pruning) return train.max_rules || options.positive || train.leaves == Leaves::linear;
    return train.pruning == Pruning::cost_complexity ||
           (train.pruning == Pruning::reduced_error && !options.validation);
}

void validate_rules(const RuleOptions& options, const Checks& checks, const Context& context) {
    Call(context).run([&] {
        check_options(options);
        validate(checks);
    });
}

void validate_equation(const RegressOptions& options, const Checks& checks, const Context& context) {
    Call(context).run([&] {
        require_degree(options.degree);
        validate(checks);
    });
}

Fit fit_rules(Table table, const RuleOptions& options, const Checks& checks, const Context& context) {
    const RuleOptions settled = with_leaves_for(table, options);
    validate_rules(settled, checks, context);
    const auto make_learner = [&](const Dataset& data, const Feedback& feedback) {
        return rule_learner(data, settled, checks, feedback);
    };
    return fit_with(make_learner, std::move(table), {settled.train.seed, splits_rows(settled, checks)},
                    checks, context);
}

Fit fit_equation(Table table, const RegressOptions& options, const Checks& checks, const Context& context) {
    if (table.task() != Task::regression)
        throw usage_error("a linear model needs a table that was read for Task::regression");
    validate_equation(options, checks, context);
    const auto make_learner = [&, name = Internals::state_of(table).name](const Dataset& data,
                                                                          const Feedback& feedback) {
        return equation_learner(data, options, checks, name, feedback);
    };
    return fit_with(make_learner, std::move(table), {options.seed, checks.folds || checks.holdout}, checks,
                    context);
}

Fit::Fit(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model Fit::model() const {
    return state_->model;
}

const std::optional<Metrics>& Fit::cross_validation() const {
    return state_->cross_validation;
}

const std::optional<Metrics>& Fit::test() const {
    return state_->test;
}

Tuning Fit::tuning() const {
    return state_->results.learning.value().tuning;
}

const std::optional<std::string>& Fit::advice() const {
    return state_->advice;
}

}  // namespace id3
