#include "api/training.hpp"

#include <numeric>

#include "api/evaluation.hpp"
#include "learn/tree/pruning_paths.hpp"
#include "read/csv/batches.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Cells read_validation(const Schema& schema, const CsvInput& input, const Feedback& feedback) {
    std::vector<ColumnId> columns(schema.columns.size());
    std::iota(columns.begin(), columns.end(), ColumnId{0});
    return BatchReader(input.path, input.options, {schema, columns, WithTarget::yes}, feedback).read_all();
}

void note_findings(const Dataset& data, const Training& training, const Feedback& feedback) {
    if (training.reached_depth_limit) {
        feedback.warn(
            "growth stopped at the limit of depth {}, so some rules may be impure; "
            "set --max-depth, or try --auto",
            with_commas(limits::tree_depth));
    }
    if (const std::size_t used = training.tree.answers.rows(overall_answer); used < data.cells.rows) {
        feedback.note("grew the tree on {}, and held out {} to prune it; --validation FILE frees them",
                      count_of(used, "row"), with_commas(data.cells.rows - used));
    }
    if (data.row_counters.empty()) return;
    for (const ColumnId column : training.tree.shape.tested_columns()) {
        if (!std::ranges::binary_search(data.row_counters, column)) continue;
        feedback.note(
            "the rules test {}, which seems only to number the rows; if so, leave it out with --ignore",
            in_quotes(data.schema.columns[column].name));
    }
}

}  // namespace

TrainingResult run_training(const Dataset& data, const TrainingRequest& request, const Feedback& feedback) {
    check_options(request.options);
    std::optional<Cells> validation;
    if (request.validation) validation = read_validation(data.schema, *request.validation, feedback);
    const Features features(data, feature_tuning_for(request.options));
    const TrainingContext context{features, validation ? &*validation : nullptr, request.options.seed};

    TrainingResult result{
        train_tree(context, request.options, all_rows(data.cells.rows), request.steps, feedback), {}};
    note_findings(data, result.training, feedback);
    if (request.folds) {
        if (request.before_folds) request.before_folds(result.training.tree);
        result.cross_validation = cross_validate(context, request.options, *request.folds, feedback);
        warn_if_no_better_than_baseline(*result.cross_validation, feedback);
    }
    return result;
}

}  // namespace id3
