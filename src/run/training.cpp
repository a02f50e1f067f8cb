#include "run/training.hpp"

#include <numeric>
#include <utility>

#include "io/input_file.hpp"
#include "learn/split/threshold.hpp"
#include "learn/tree/cross_validation.hpp"
#include "learn/tree/settings.hpp"
#include "read/columns/unlabelled_rows.hpp"
#include "read/csv/batches.hpp"
#include "run/class_evaluation.hpp"
#include "run/number_evaluation.hpp"
#include "run/training_notes.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Cells read_validation(const Dataset& data, const Input& input, const Feedback& feedback) {
    std::vector<ColumnId> columns(data.schema.columns.size());
    std::iota(columns.begin(), columns.end(), ColumnId{0});
    Cells cells = BatchReader(input, {data.schema, columns, WithTarget::yes}, feedback).read_all();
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

Features features_of(const Dataset& data, const TrainOptions& options, const Aim& aim,
                     const Feedback& feedback) {
    feedback.begin_stage("preparing", 0);
    return Features(data, feature_tuning_for(options),
                    data.schema.target.values.size() > 2 ? aim.positive : std::nullopt,
                    rounding_for(options));
}

}  // namespace

void check_options(const RuleOptions& options) {
    check_aim(options);
    check_options(options.train);
    if (asks_for_numbers(options.train) && has_aim(options)) {
        throw usage_error("{}, {} and {} apply to classes, and these leaves give numbers", option::positive,
                          option::costs, option::costs_file);
    }
    if (options.validation && options.train.pruning != Pruning::reduced_error) {
        throw usage_error("{} applies only to {}; to measure accuracy on a file, use {}", option::validation,
                          option::reduced_error, option::test);
    }
}

TrainingRun::TrainingRun(const Dataset& data, const RuleOptions& options, const Feedback& feedback)
    : data_(data),
      options_(options.train),
      feedback_(feedback),
      validation_(options.validation ? std::optional(read_validation(data, *options.validation, feedback))
                                     : std::nullopt),
      aim_(aim_for(options, data, feedback)),
      features_(features_of(data, options_, aim_, feedback)),
      rows_(data.cells),
      loss_(loss_for(aim_, rows_)),
      context_{features_, aim_, *loss_, validation_ ? &*validation_ : nullptr, options_.seed} {}

TrainingResult TrainingRun::train(Steps steps) const {
    TrainingResult result = learn(steps);
    note_findings(data_, result.model, feedback_);
    return result;
}

TrainingResult TrainingRun::learn(Steps steps) const {
    const Schema& schema = data_.schema;
    if (options_.rule_list) {
        ListTraining training = train_list(context_, options_, rows_, steps, feedback_);
        TrainedModel model = list_model(schema, std::exchange(training.list, {}));
        return {std::move(model), std::move(training)};
    }
    Training training = train_tree(context_, options_, rows_, steps, feedback_);
    if (training.reached_depth_limit) {
        feedback_.warn(
            "growth stopped at the limit of depth {}, so some rules may be impure; set {}, or try {}",
            with_commas(limits::tree_depth), option::max_depth, option::automatic);
    }
    if (training.worked && leaves_out_thresholds(training.worked->steps))
        feedback_.note("where a column offers over {} thresholds, the steps show only the best few",
                       most_cuts_in_full);
    TrainedModel model = tree_model(schema, std::exchange(training.tree, {}));
    return {std::move(model), std::move(training)};
}

ModelMetrics TrainingRun::cross_validate(std::size_t folds) const {
    if (data_.schema.target.is_numeric()) {
        const RegressionMetrics metrics = cross_validate_numbers(context_, options_, folds, feedback_);
        warn_if_no_better_than_baseline("the rules do", metrics, feedback_);
        return RuleErrors{metrics};
    }
    ClassMetrics metrics = cross_validate_classes(context_, options_, folds, feedback_);
    warn_if_no_better_than_baseline(metrics, feedback_);
    return metrics;
}

}  // namespace id3
