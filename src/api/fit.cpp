#include <id3/train.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/metrics.hpp"
#include "evaluate/folds.hpp"
#include "evaluate/holdout.hpp"
#include "io/input_file.hpp"
#include "learn/tree/settings.hpp"
#include "model/file/needed_values.hpp"
#include "run/evaluation.hpp"
#include "run/regression.hpp"
#include "run/training.hpp"
#include "run/training_notes.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

void validate(const Checks& checks) {
    if (checks.holdout && checks.test)
        throw usage_error("give {} or {}, but not both, since each supplies the test rows", option::holdout,
                          option::test);
    if (checks.holdout && !(*checks.holdout > 0 && *checks.holdout < 1))
        throw usage_error("{} needs a share above 0 and below 1, not {}", option::holdout, *checks.holdout);
    if (checks.folds) require_folds(*checks.folds, limits::rows, {});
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

// Leaves the other rows in `table`.
std::optional<Cells> hold_out_of(Table& table, const Checks& checks, std::uint64_t seed) {
    if (!checks.holdout) return std::nullopt;
    const auto& whole = Internals::state_of(table);
    auto [kept, held_out] = hold_out(whole.data, *checks.holdout, seed);
    table = Internals::wrap<Table>({std::move(kept), whole.name, whole.target_is_named, whole.notes});
    return std::move(held_out);
}

Occasions occasions_of(const Checks& checks) {
    return {checks.folds.value_or(0), checks.test ? std::optional(label_of(*checks.test)) : std::nullopt};
}

Provenance origin_of(const Table& table) {
    const auto& state = Internals::state_of(table);
    return {.data = state.name, .left_out = state.data.left_out, .notes = state.notes};
}

Internals::FitState state_of_fit(TrainedModel model, std::variant<TrainingReport, EquationReport> report,
                                 const Table& table) {
    std::optional<TrainedModel> reduced = without_needless_values(model);
    const Model trained = Internals::wrap(std::move(model));
    return {trained, reduced ? Internals::wrap(*std::move(reduced)) : trained, std::move(report),
            origin_of(table), table};
}

Fit fit_so_far(Internals::FitState state, const Call& call) {
    call.throw_if_stopped();
    std::ranges::copy(call.notes(), std::back_inserter(state.origin.notes));
    const auto measure = [](const auto& report) { return measurements_of(report); };
    for (const Measurement& each : std::visit(measure, state.report))
        (each.rows == Measurement::Rows::folds ? state.cross_validation : state.test) =
            metrics_of(Internals::of(state.model), each);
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

// All that needs the table, which is freed on return unless the result keeps it.
Internals::FitState learn_rules(const Table& table, const RuleOptions& options, const Checks& checks,
                                const Call& call) {
    const Dataset& data = Internals::of(table);
    if (checks.folds) require_folds(*checks.folds, data.cells.amount().rows, {});  // before the time is spent
    if (checks.steps) require_showable_weights(data.cells);
    const TrainingRun run(data, options, call.feedback());
    auto [model, training] = run.train(checks.steps ? Steps::record : Steps::skip);
    const auto advice = advice_on_size(model, options, Internals::state_of(table).target_is_named);
    Internals::FitState state =
        state_of_fit(std::move(model),
                     TrainingReport{std::make_shared<const AnyTraining>(std::move(training)),
                                    options.train.automatic, occasions_of(checks)},
                     table);
    if (advice) state.advice = call.worded(*advice);
    if (table.task() == Task::classification) state.table.reset();
    if (checks.on_fitted) checks.on_fitted(fit_so_far(state, call));
    if (checks.folds)
        std::get<TrainingReport>(state.report).cross_validation = run.cross_validate(*checks.folds);
    if (checks.folds || checks.holdout || checks.test) state.table.reset();
    return state;
}

// `name` is that of the table in notes, or empty.
Fit learn_equation(Table table, const std::string& name, const RegressOptions& options, const Checks& checks,
                   const Context& context) {
    if (table.task() != Task::regression)
        throw usage_error("a linear model needs a table that was read for Task::regression");
    validate_equation(options, checks, context);
    Call call(context, Notes::keep);
    return call.run([&] {
        const std::optional<Cells> held_out = hold_out_of(table, checks, options.seed);
        EquationReport report{occasions_of(checks), options.degree > 1 || options.lists_one_degree};
        const auto fit_of = [&](TrainedModel model) {
            return fit_so_far(state_of_fit(std::move(model), report, table), call);
        };
        RegressionRequest request{options, name, checks.test, held_out ? &*held_out : nullptr, checks.folds};
        if (checks.on_fitted)
            request.on_fitted = [&](const TrainedModel& model) { checks.on_fitted(fit_of(model)); };
        const Dataset& data = Internals::of(table);
        if (checks.steps) require_showable_weights(data.cells);
        RegressionResult result = run_regression(data, request, call.feedback());
        report.degrees = std::move(result.trials);
        if (checks.steps) report.steps = normal_equations_of(result.solution, data.cells);
        return fit_of(std::move(result.model));
    });
}

}  // namespace

TableOptions table_options_for(const RuleOptions& options, TableOptions table) {
    const TrainOptions& train = options.train;
    table.find_dates = table.find_dates || train.automatic;
    if (asks_for_numbers(train)) table.task = Task::regression;
    if (train.leaves == Leaves::label) {
        table.if_measured = IfMeasured::take_classes;
    } else if (table.if_measured == IfMeasured::refuse && !has_aim(options) && !train.criterion &&
               !train.rule_list) {
        table.if_measured = IfMeasured::take_numbers;
    }
    return table;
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
    Call call(context, Notes::keep);
    return call.run([&] {
        const std::optional<Cells> held_out = hold_out_of(table, checks, settled.train.seed);
        Internals::FitState state = learn_rules(Table(std::move(table)), settled, checks, call);
        const TrainedModel& model = Internals::of(state.trained);
        std::optional<ModelMetrics>& test = std::get<TrainingReport>(state.report).test;
        if (checks.test) test = evaluate_input(model, *checks.test, call.feedback(), {.with_scatter = true});
        if (held_out) test = evaluate_cells(model, *held_out, call.feedback());
        return fit_so_far(std::move(state), call);
    });
}

Fit fit_equation(Table table, const RegressOptions& options, const Checks& checks, const Context& context) {
    const std::string name = Internals::state_of(table).name;
    return learn_equation(std::move(table), name, options, checks, context);
}

Model train(const Table& table, const TrainOptions& options, const NoteHandler& on_note) {
    if (table.task() == Task::regression && !asks_for_numbers(options))
        throw usage_error(
            "a tree needs a table that was read for Task::classification, or Leaves::mean or linear");
    return fit_rules(table, {options}, {}, {.on_note = on_note}).model();
}

Model regress(const Table& table, const RegressOptions& options, const NoteHandler& on_note) {
    return learn_equation(table, "", options, {}, {.on_note = on_note}).model();
}

}  // namespace id3
