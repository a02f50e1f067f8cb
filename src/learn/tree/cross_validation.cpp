#include "learn/tree/cross_validation.hpp"

#include <tbb/parallel_for.h>

#include "evaluate/folds.hpp"
#include "learn/list/train_list.hpp"

namespace id3 {
namespace {

// The sum, in the order of the folds, of what `measure(fold)` gives for each.
template <typename Result, typename Measure>
Result over_folds(const TrainingContext& context, const TrainOptions& options, std::size_t folds,
                  const Feedback& feedback, const Measure& measure) {
    const Selection rows(context.features.data().cells);
    require_folds(folds, rows.size(), feedback);
    const Folds parts(rows, folds, options.seed);
    std::vector<Result> by_fold(parts.size());
    feedback.begin_stage("cross-validating", parts.size());
    tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t index) {
        by_fold[index] = measure(parts[index]);
        feedback.advance(1);
    });
    Result all;
    for (const Result& result : by_fold) all.add(result);
    return all;
}

}  // namespace

ClassMetrics cross_validate_classes(const TrainingContext& context, const TrainOptions& options,
                                    std::size_t folds, const Feedback& feedback) {
    const Dataset& data = context.features.data();
    const auto score = [&](const auto& trained, const Selection& test) {
        const Shape shape = trained.shape;
        const ClassAnswers& answers = trained.answers;
        Scorecard scorecard(shape, answers, context.aim.positive);
        for (const RowId row : test.rows())
            scorecard.record(shape.route(data.cells, row), data.cells.target.codes[row], test.amount_of(row));
        return std::move(scorecard).finish();
    };
    const auto measure = [&](const Fold& fold) {
        return options.rule_list ? score(train_list(context, options, fold.train).list, fold.test)
                                 : score(train_tree(context, options, fold.train).tree.classes(), fold.test);
    };
    const Selection rows(data.cells);
    const ClassId single_answer = context.aim.decide(count_classes(rows, rows.rows()), std::nullopt);
    return {{data.schema.target.values, context.aim, single_answer, data.schema.is_weighted()},
            over_folds<Outcomes>(context, options, folds, feedback, measure)};
}

RegressionMetrics cross_validate_numbers(const TrainingContext& context, const TrainOptions& options,
                                         std::size_t folds, const Feedback& feedback) {
    const Cells& cells = context.features.data().cells;
    const auto measure = [&](const Fold& fold) {
        const FittedTree fitted = train_tree(context, options, fold.train).tree;
        const auto& [shape, answers] = fitted.numbers();
        const Selection& test = fold.test;
        RegressionMetrics metrics;
        for (const RowId row : test.rows()) {
            metrics.record(cells.target.numbers[row],
                           answers[shape.route(cells, row)].formula.estimate(cells, row),
                           answers[overall_answer].mean, test.amount_of(row));
        }
        return metrics;
    };
    return over_folds<RegressionMetrics>(context, options, folds, feedback, measure);
}

}  // namespace id3
