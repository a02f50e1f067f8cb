#include "api/training.hpp"

#include <numeric>
#include <utility>

#include "api/number_evaluation.hpp"
#include "api/training_notes.hpp"
#include "io/input_file.hpp"
#include "learn/split/threshold.hpp"
#include "learn/tree/cross_validation.hpp"
#include "learn/tree/pruning_paths.hpp"
#include "read/columns/unlabelled_rows.hpp"
#include "read/csv/batches.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Cells read_validation(const Dataset& data, const CsvInput& input, const Feedback& feedback) {
    std::vector<ColumnId> columns(data.schema.columns.size());
    std::iota(columns.begin(), columns.end(), ColumnId{0});
    Cells cells =
        BatchReader(input.path, input.options, {data.schema, columns, WithTarget::yes}, feedback).read_all();
    if (data.schema.target.is_numeric())
        drop_rows_without_number(cells, file_label(input.path), data.schema.target.name, feedback);
    if (!data.schema.is_weighted()) return cells;

    // Pruning reckons in the unit of the training weights, and the file may have another.
    const double own_mean = Selection(cells).mean_weight();
    const double training_mean = Selection(data.cells).mean_weight();
    cells.weights.resize(cells.rows, 1);
    for (double& weight : cells.weights) weight = weight / own_mean * training_mean;
    return cells;
}

TrainingResult learn(const TrainingContext& context, const TrainingRequest& request, const Selection& rows,
                     const Feedback& feedback) {
    const Schema& schema = context.features.data().schema;
    if (request.options.rule_list) {
        ListTraining training = train_list(context, request.options, rows, request.steps, feedback);
        TrainedModel model = list_model(schema, std::exchange(training.list, {}));
        return {std::move(model), std::move(training), {}};
    }
    Training training = train_tree(context, request.options, rows, request.steps, feedback);
    if (training.reached_depth_limit) {
        feedback.warn(
            "growth stopped at the limit of depth {}, so some rules may be impure; "
            "set --max-depth, or try --auto",
            with_commas(limits::tree_depth));
    }
    if (training.worked && leaves_out_thresholds(training.worked->steps))
        feedback.note("where a column offers over {} thresholds, the steps show only the best few",
                      most_cuts_in_full);
    TrainedModel model = tree_model(schema, std::exchange(training.tree, {}));
    return {std::move(model), std::move(training), {}};
}

TreeMetrics cross_validate(const TrainingContext& context, const TrainOptions& options, std::size_t folds,
                           const Feedback& feedback) {
    if (context.features.data().schema.target.is_numeric()) {
        const RegressionMetrics metrics = cross_validate_numbers(context, options, folds, feedback);
        warn_if_no_better_than_baseline("the rules do", metrics, feedback);
        return RuleErrors{metrics};
    }
    ClassMetrics metrics = cross_validate_classes(context, options, folds, feedback);
    warn_if_no_better_than_baseline(metrics, feedback);
    return metrics;
}

}  // namespace

TrainingResult run_training(const Dataset& data, const TrainingRequest& request, const Feedback& feedback) {
    check_options(request.options);
    std::optional<Cells> validation;
    if (request.validation) validation = read_validation(data, *request.validation, feedback);
    const Aim aim = aim_for(request.aim, data, feedback);
    feedback.begin_stage("preparing", 0);
    const Features features(data, feature_tuning_for(request.options),
                            data.schema.target.values.size() > 2 ? aim.positive : std::nullopt,
                            rounding_for(request.options));
    const Selection rows(data.cells);
    const auto loss = loss_for(aim, rows);
    const TrainingContext context{features, aim, *loss, validation ? &*validation : nullptr,
                                  request.options.seed};

    TrainingResult result = learn(context, request, rows, feedback);
    note_findings(data, result.model, feedback);
    if (request.folds) {
        if (request.before_folds) request.before_folds(result.model);
        result.cross_validation = cross_validate(context, request.options, *request.folds, feedback);
    }
    return result;
}

}  // namespace id3
