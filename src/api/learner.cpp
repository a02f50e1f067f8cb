#include "api/learner.hpp"

#include <tbb/parallel_for.h>

#include <deque>
#include <map>
#include <numeric>
#include <utility>

#include "api/objective.hpp"
#include "api/training_notes.hpp"
#include "evaluate/class_metrics.hpp"
#include "io/input_file.hpp"
#include "learn/points/train_points.hpp"
#include "learn/tune/grid.hpp"
#include "model/rule_statistics.hpp"
#include "read/conform.hpp"
#include "render/report/learning_report.hpp"
#include "render/report/worked_solution.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Cells read_validation(const Dataset& data, const Input& input, const Feedback& feedback) {
    std::vector<ColumnId> columns(data.schema.columns.size());
    std::iota(columns.begin(), columns.end(), ColumnId{0});
    Cells cells =
        BatchReader(
            input,
            {.schema = data.schema, .columns = columns, .purpose = Purpose::measuring, .where = data.where},
            feedback)
            .read_all();
    if (data.schema.target.is_numeric())
        drop_rows_without_number(cells, label_of(input), data.schema.target.name, feedback);
    if (!data.schema.is_weighted()) return cells;

    // Pruning reckons in the unit of the training weights, and the file may have another.
    const double own_mean = Selection(cells).mean_weight();
    const double training_mean = Selection(data.cells).mean_weight();
    cells.weights.resize(cells.rows, 1);
    for (double& weight : cells.weights) weight = weight / own_mean * training_mean;
    return cells;
}

std::vector<Metrics::ColumnUse> column_use(const RuleSet& model,
                                           std::span<const std::vector<ColumnId>> used_by_fold) {
    std::map<ColumnId, std::size_t> folds;
    for (const ColumnId column : model.used_columns()) folds[column] = 0;
    for (const std::vector<ColumnId>& used : used_by_fold) {
        for (const ColumnId column : used) ++folds[column];
    }
    std::vector<Metrics::ColumnUse> use;
    use.reserve(folds.size());
    for (const auto& [column, count] : folds)
        use.push_back({variable_of(model.schema.columns[column]), count});
    std::ranges::stable_sort(use, std::greater{}, &Metrics::ColumnUse::folds);
    return use;
}

// What the learners of all kinds of rules share: all but the learning.
class RuleLearner : public Learner {
public:
    RuleLearner(const Dataset& data, const RuleOptions& options, const Checks& checks,
                const Feedback& feedback)
        : Learner(feedback),
          data_(data),
          options_(options),
          steps_(checks.steps ? Steps::record : Steps::skip),
          objective_(objective_for(options, data, feedback)),
          constraints_(constraints_for(options, data, objective_)),
          rows_(std::in_place, data.cells) {}

    [[nodiscard]] std::optional<Message> advice(const RuleSet& model, bool target_is_named) const override {
        return advice_on_size(model, options_, target_is_named);
    }

    Metrics cross_validate(const RuleSet& model, const Folds& folds) final {
        used_by_fold_.assign(folds.size(), {});
        Metrics metrics = model.has_classes() ? cross_validate_classes(folds) : cross_validate_numbers(folds);
        metrics.columns = column_use(model, used_by_fold_);
        return metrics;
    }

    void end_training() override { rows_.reset(); }

protected:
    [[nodiscard]] const Dataset& data() const { return data_; }
    [[nodiscard]] const Selection& rows() const { return rows_.value(); }
    [[nodiscard]] const Objective& objective() const { return objective_; }
    [[nodiscard]] const Constraints& constraints() const { return constraints_; }
    [[nodiscard]] const TrainOptions& options() const { return options_.train; }
    [[nodiscard]] Steps steps() const { return steps_; }
    [[nodiscard]] Feedback silent() const { return Feedback(feedback_.stop_token()); }

    // Gives a fitted tree or list its schema.
    template <typename Fitted>
    [[nodiscard]] RuleSet model_of(Fitted fitted) const {
        return {data().schema, std::move(fitted.shape), std::move(fitted.answers)};
    }

private:
    // As `fit`, on some of the rows and in silence. It is called from several threads at once.
    [[nodiscard]] virtual RuleSet fit_fold(const Selection& training_rows) const = 0;

    // The sum, in the order of the folds, of `totals_of(model, test_rows)`.
    template <typename Totals, typename TotalsOf>
    Totals sum_over(const Folds& folds, const TotalsOf& totals_of) {
        std::vector<Totals> by_fold(folds.size());
        feedback_.begin_stage("cross-validating", folds.size());
        tbb::parallel_for(std::size_t{0}, folds.size(), [&](std::size_t index) {
            if (feedback_.stop_token().stop_requested()) return;
            const Fold fold = folds[index];
            const RuleSet model = fit_fold(fold.train);
            by_fold[index] = totals_of(model, fold.test);
            used_by_fold_[index] = model.used_columns();
            feedback_.advance(1);
        });
        feedback_.throw_if_stopped();
        Totals all;
        for (const Totals& totals : by_fold) all.add(totals);
        return all;
    }

    Metrics cross_validate_classes(const Folds& folds) {
        const Schema& schema = data().schema;
        const Cells& cells = data().cells;
        const auto totals_of = [&](const RuleSet& model, const Selection& test_rows) {
            ClassEvaluator evaluator(model.shape, model.answers);
            for (const RowId row : test_rows.rows())
                evaluator.record(model.shape.route(cells, row), cells.target.codes[row],
                                 test_rows.amount_of(row), cells.group_of(row));
            return evaluator.totals();
        };
        return metrics_of(sum_over<ClassTotals>(folds, totals_of),
                          {schema.target.values, schema.is_weighted()}, objective_,
                          objective_.decide(count_classes(rows(), rows().rows()), std::nullopt));
    }

    Metrics cross_validate_numbers(const Folds& folds) {
        const Cells& cells = data().cells;
        const auto totals_of = [&](const RuleSet& model, const Selection& test_rows) {
            RegressionTotals totals;
            for (const RowId row : test_rows.rows()) {
                totals.record(cells.target.numbers[row],
                              model.estimate(model.shape.route(cells, row), cells, row),
                              model.training_mean(), test_rows.amount_of(row));
            }
            return totals;
        };
        return sum_over<RegressionTotals>(folds, totals_of).metrics();
    }

    const Dataset& data_;
    RuleOptions options_;
    Steps steps_;
    Objective objective_;
    Constraints constraints_;
    std::optional<Selection> rows_;
    std::vector<std::vector<ColumnId>> used_by_fold_;
};

// Trees and lists search the same binned features, which the final model and the models of the folds share.
class SplitLearner : public RuleLearner {
public:
    SplitLearner(const Dataset& data, const RuleOptions& options, const Checks& checks,
                 const Feedback& feedback)
        : RuleLearner(data, options, checks, feedback), loss_(loss_for(objective(), rows())) {
        if (options.validation) validation_ = read_validation(data, *options.validation, feedback);
        feedback.begin_stage("preparing", 0);
        features_.emplace(data, binning_for(options.train),
                          data.schema.target.values.size() > 2 ? objective().positive : std::nullopt,
                          rounding_for(options.train), constraints());
    }

    void end_training() final {
        RuleLearner::end_training();
        validation_.reset();
        features_.reset();
    }

protected:
    [[nodiscard]] TrainingContext context() const {
        return {features_.value(), objective(),           *loss_, validation_ ? &*validation_ : nullptr,
                options().seed,    feedback_.stop_token()};
    }

private:
    std::unique_ptr<const Loss> loss_;
    std::optional<Cells> validation_;
    std::optional<Features> features_;
};

class TreeLearner final : public SplitLearner {
public:
    using SplitLearner::SplitLearner;

    RuleSet fit() override {
        Training training = train_tree(context(), options(), rows(), steps(), feedback_);
        if (const Answers& answers = training.tree.answers;
            answers.positive() && answers.rate(overall_answer) == 0)
            throw data_error(
                "{} set every row of {} aside to prune by; give it other rows with {}, or prune in another "
                "way",
                option::reduced_error, in_quotes(data().schema.target.values[*answers.positive()]),
                option::validation);
        if (training.reached_depth_limit) {
            feedback_.warn(
                Note::Code::model_size,
                "growth stopped at the limit of depth {}, so some rules may be impure; set {}, or try {}",
                with_commas(limits::tree_depth), option::max_depth, option::automatic);
        }
        if (training.worked && leaves_out_thresholds(training.worked->steps))
            feedback_.note(Note::Code::output,
                           "where a column offers over {} thresholds, the steps show only the best few",
                           max_cuts_in_full);
        RuleSet model = model_of(std::move(training.tree));
        model.constraints = constraints();
        if (model.constraints.first && model.shape.rule_count() == 1)
            throw data_error(
                "{}: no test of {} parts these rows as the other options require, or they need no test",
                option::first, in_quotes(data().schema.columns[*model.constraints.first].name));
        add_rule_statistics(model, training.grown_on ? *training.grown_on : rows());
        training.grown_on.reset();
        report_ = tree_report(std::move(training), options().automatic);
        note_on_rules(data(), model, feedback_);
        return model;
    }

private:
    [[nodiscard]] RuleSet fit_fold(const Selection& training_rows) const override {
        return model_of(train_tree(context(), options(), training_rows, Steps::skip, silent()).tree);
    }
};

class ListLearner final : public SplitLearner {
public:
    using SplitLearner::SplitLearner;

    RuleSet fit() override {
        ListTraining training = train_list(context(), options(), rows(), steps(), feedback_);
        RuleSet model = model_of(std::move(training.list));
        add_rule_statistics(model, rows());
        report_ = list_report(std::move(training), model.training_rows());
        note_on_rules(data(), model, feedback_);
        return model;
    }

private:
    [[nodiscard]] RuleSet fit_fold(const Selection& training_rows) const override {
        return model_of(train_list(context(), options(), training_rows).list);
    }
};

class PointsLearner final : public RuleLearner {
public:
    using RuleLearner::RuleLearner;

    RuleSet fit() override {
        PointsTraining training =
            train_points(data().schema, rows(), objective(), constraints(), options(), feedback_);
        RuleSet model = std::move(training.model);
        add_rule_statistics(model, rows());
        report_ = points_report(std::move(training), model.training_rows(), steps());
        note_on_rules(data(), model, feedback_);
        return model;
    }

private:
    [[nodiscard]] RuleSet fit_fold(const Selection& training_rows) const override {
        return train_points(data().schema, training_rows, objective(), constraints(), options(), silent())
            .model;
    }
};

class RefitLearner final : public RuleLearner {
public:
    RefitLearner(const Dataset& data, GivenRules given, const RuleOptions& options, const Checks& checks,
                 const Feedback& feedback)
        : RuleLearner(data, options, checks, feedback), given_(std::move(given)) {
        if (checks.folds || checks.holdout)
            report_.choices = {doc::Paragraph{
                "The rules were given, so only their figures and open answers are new to the held-out rows.\n"
                "If the rules were learned from this file, the scores on those rows are optimistic.",
                doc::Tone::caution}};
    }

    RuleSet fit() override {
        RuleSet model = fit_fold(rows());
        add_rule_statistics(model, rows());
        // Only a fitted formula chooses columns of its own.
        if (given_.needs_lines()) note_on_rules(data(), model, feedback_);
        return model;
    }

    [[nodiscard]] std::optional<Message> advice(const RuleSet& /*model*/,
                                                bool /*target_is_named*/) const override {
        return std::nullopt;
    }

private:
    [[nodiscard]] RuleSet fit_fold(const Selection& training_rows) const override {
        return refit_rules(given_, data().schema, training_rows, objective());
    }

    GivenRules given_;
};

// Each check measures the lower degrees too, so that overfitting can be seen.
class EquationLearner final : public Learner {
public:
    EquationLearner(const Dataset& data, const RegressOptions& options, const Checks& checks,
                    std::string source, const Feedback& feedback)
        : Learner(feedback),
          data_(data),
          degree_(options.degree),
          records_steps_(checks.steps),
          source_(std::move(source)) {
        report_.lists_degrees = options.degree > 1 || options.lists_one_degree;
    }

    RuleSet fit() override {
        require_regression(data_, degree_);
        feedback_.begin_stage("fitting", data_.cells.rows);
        problem_.emplace(data_, Selection(data_.cells), degree_, feedback_);
        LinearFit fitted = fit_linear(data_, *problem_, degree_);
        add_standard_errors(fitted, data_, *problem_);
        solution_ = std::move(fitted.solution);
        RuleSet model = linear_model(data_.schema, std::move(fitted.equation));
        note_on_equation(data_, model, solution_->dropped, source_, feedback_);
        return model;
    }

    Metrics cross_validate(const RuleSet& model, const Folds& folds) override {
        fit_lower_degrees(model);
        std::vector<Metrics> by_degree;
        for (const RegressionTotals& totals : cross_validate_degrees(data_, folds, degree_, feedback_))
            by_degree.push_back(totals.metrics());
        return record(&Tuning::Degree::cv_rmse, std::move(by_degree));
    }

    Metrics test(const RuleSet& model, const LabelledRows& rows, const MeasureOptions& options) override {
        fit_lower_degrees(model);
        return record(&Tuning::Degree::test_rmse, measure_numbers(by_degree_, rows, feedback_, options));
    }

    void finish_report() override {
        if (!records_steps_) return;
        const NormalEquations steps = normal_equations_of(solution_.value(), data_.cells);
        report_.write_steps = [steps](Output& out, const RuleSet& model) {
            write_steps(out, model.schema, model.linear.value().equation, steps);
        };
        report_.write_fields = [steps](JsonWriter& json, const RuleSet& model) {
            write_steps(json.key("steps"), model.linear.value().equation, steps);
        };
    }

private:
    void fit_lower_degrees(const RuleSet& model) {
        if (!by_degree_.empty()) return;
        for (std::size_t degree = 1; degree < degree_; ++degree)
            by_degree_.push_back(&lower_.emplace_back(
                linear_model(data_.schema, fit_linear(data_, *problem_, degree).equation)));
        by_degree_.push_back(&model);
        std::vector<Tuning::Degree>& degrees = report_.tuning.degrees;
        for (const RuleSet* each : by_degree_) {
            const Equation& equation = each->linear.value().equation;
            degrees.push_back({degrees.size() + 1, equation.design.terms.size(), equation.rmse});
        }
    }

    // Returns the metrics of the model's own degree.
    Metrics record(std::optional<double> Tuning::Degree::*rmse, std::vector<Metrics> by_degree) {
        for (std::size_t i = 0; i < degree_; ++i) report_.tuning.degrees[i].*rmse = by_degree[i].rmse;
        return std::move(by_degree.back());
    }

    const Dataset& data_;
    std::size_t degree_;
    bool records_steps_;
    std::string source_;
    std::optional<LinearProblem> problem_;
    std::optional<Solution> solution_;
    std::deque<RuleSet> lower_;  // a deque, so that the pointers in `by_degree_` stay valid
    std::vector<const RuleSet*> by_degree_;
};

}  // namespace

void check_options(const RuleOptions& options) {
    check_objective(options);
    check_options(options.train);
    check_constraints(options);
    if (asks_for_numbers(options.train) && has_objective(options)) {
        throw usage_error("{}, {} and {} apply to classes, and these leaves give numbers", option::positive,
                          option::costs, option::costs_file);
    }
    if (options.validation && options.train.pruning != Pruning::reduced_error) {
        throw usage_error("{} applies only to {}; to measure accuracy on a file, use {}", option::validation,
                          option::reduced_error, option::test);
    }
}

std::unique_ptr<Learner> rule_learner(const Dataset& data, const RuleOptions& options, const Checks& checks,
                                      const Feedback& feedback) {
    if (options.train.points) return std::make_unique<PointsLearner>(data, options, checks, feedback);
    if (options.train.rule_list) return std::make_unique<ListLearner>(data, options, checks, feedback);
    return std::make_unique<TreeLearner>(data, options, checks, feedback);
}

std::unique_ptr<Learner> refit_learner(const Dataset& data, GivenRules given, const RuleOptions& options,
                                       const Checks& checks, const Feedback& feedback) {
    return std::make_unique<RefitLearner>(data, std::move(given), options, checks, feedback);
}

std::unique_ptr<Learner> equation_learner(const Dataset& data, const RegressOptions& options,
                                          const Checks& checks, std::string source,
                                          const Feedback& feedback) {
    return std::make_unique<EquationLearner>(data, options, checks, std::move(source), feedback);
}

}  // namespace id3
