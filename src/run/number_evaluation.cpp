#include "run/number_evaluation.hpp"

#include <set>

#include "model/shape/router.hpp"
#include "read/csv/batches.hpp"
#include "run/imputation_notes.hpp"
#include "run/stand_in_notes.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

RegressionMetrics blank_metrics(const EvaluationOptions& options) {
    return options.with_scatter ? RegressionMetrics() : RegressionMetrics::without_scatter();
}

// A meter takes batches of rows in the order of the file, so that the rounding does not depend on the
// threads.
class TreeMeter {
public:
    explicit TreeMeter(const RegressionTree& model, const RegressionMetrics& blank = {})
        : model_(model), router_(model.shape, model.schema), stand_ins_(model), errors_{blank} {
        errors_.by_answer.resize(model.shape.size(), RegressionMetrics::without_scatter());
    }

    void record(const Cells& cells) {
        const Buffer<AnswerId> answers = router_.route(cells);
        stand_ins_.count(cells, answers);
        errors_.is_weighted = !cells.weights.empty();
        for (std::size_t row = 0; row < cells.rows; ++row) {
            const double actual = cells.target.numbers[row];
            if (std::isnan(actual)) continue;
            const double estimate = model_.estimate(answers[row], cells, row);
            for (RegressionMetrics* metrics : {&errors_.all, &errors_.by_answer[answers[row]]})
                metrics->record(actual, estimate, model_.training_mean(), cells.amount_of(row));
        }
    }

    [[nodiscard]] const RegressionMetrics& metrics() const { return errors_.all; }

    RuleErrors finish(const std::string& source, const Feedback& feedback) && {
        stand_ins_.note(source, feedback);
        warn_if_no_better_than_baseline("the rules do", metrics(), feedback);
        return std::move(errors_);
    }

private:
    const RegressionTree& model_;
    Router router_;
    StandInNotes stand_ins_;
    RuleErrors errors_;
};

class LinearMeter {
public:
    explicit LinearMeter(std::span<const LinearModel> models, const RegressionMetrics& blank = {})
        : models_(models), imputations_(models.back()), by_model_(models.size(), blank) {}

    void record(const Cells& cells) {
        imputations_.count(cells);
        for (std::size_t i = 0; i < models_.size(); ++i) {
            for (std::size_t row = 0; row < cells.rows; ++row) {
                const double actual = cells.target.numbers[row];
                if (std::isnan(actual)) continue;
                by_model_[i].record(actual, models_[i].predictor.estimate(cells, row),
                                    models_[i].training_mean(), cells.amount_of(row));
            }
        }
    }

    [[nodiscard]] const RegressionMetrics& metrics() const { return by_model_.back(); }

    std::vector<RegressionMetrics> finish(const std::string& source, const Feedback& feedback) && {
        imputations_.note(source, feedback);
        warn_if_no_better_than_baseline("the equation does", metrics(), feedback);
        return std::move(by_model_);
    }

private:
    std::span<const LinearModel> models_;
    ImputationNotes imputations_;
    std::vector<RegressionMetrics> by_model_;
};

template <typename Meter>
auto measure_file(Meter meter, const Schema& schema, std::vector<ColumnId> columns, const Input& input,
                  const Feedback& feedback, const EvaluationOptions& options) {
    if (options.positive)
        throw usage_error("{} names a class, and this model predicts numbers", option::assessed_positive);
    BatchReader reader(input, {schema, std::move(columns), WithTarget::yes, options.weighting}, feedback);
    std::size_t skipped = 0;
    const auto emit = [&](std::size_t /*slot*/, const Batch& batch) {
        for (std::size_t row = 0; row < batch.cells.rows; ++row)
            skipped += std::isnan(batch.cells.target.numbers[row]) ? batch.cells.copies_of(row) : 0;
        if (batch.cells.rows > 0) meter.record(batch.cells);
    };
    reader.read({[](std::size_t, const Batch&, const Records&) {}, emit});

    const std::string& file_name = reader.layout().file_name;
    const std::string target = in_quotes(schema.target.name);
    if (meter.metrics().rows() == 0)
        throw data_error("{}: {} holds no numbers to compare with; check that it is the right column",
                         file_name, target);
    if (!std::isfinite(meter.metrics().model().rmse))
        throw data_error("{}: an estimate is too large to hold; check for values far outside training",
                         file_name);
    if (skipped > 0)
        feedback.note("{}: skipped {} in which {} is no number", file_name, count_of(skipped, "row"), target);
    return std::move(meter).finish(file_name, feedback);
}

template <typename Meter>
auto measure_cells(Meter meter, const Cells& cells, const Feedback& feedback) {
    meter.record(cells);
    return std::move(meter).finish("the held-out rows", feedback);
}

}  // namespace

RuleErrors evaluate_input(const RegressionTree& model, const Input& input, const Feedback& feedback,
                          const EvaluationOptions& options) {
    return measure_file(TreeMeter(model, blank_metrics(options)), model.schema, model.used_columns(), input,
                        feedback, options);
}

std::vector<RegressionMetrics> evaluate_input(std::span<const LinearModel> models, const Input& input,
                                              const Feedback& feedback, const EvaluationOptions& options) {
    std::set<ColumnId> columns;
    for (const LinearModel& model : models) {
        for (const ColumnId column : model.used_columns()) columns.insert(column);
    }
    return measure_file(LinearMeter(models, blank_metrics(options)), models.back().schema,
                        {columns.begin(), columns.end()}, input, feedback, options);
}

RuleErrors evaluate_cells(const RegressionTree& model, const Cells& cells, const Feedback& feedback) {
    return measure_cells(TreeMeter(model), cells, feedback);
}

std::vector<RegressionMetrics> evaluate_cells(std::span<const LinearModel> models, const Cells& cells,
                                              const Feedback& feedback) {
    return measure_cells(LinearMeter(models), cells, feedback);
}

void warn_if_no_better_than_baseline(std::string_view model_does, const RegressionMetrics& metrics,
                                     const Feedback& feedback) {
    if (metrics.model().rmse < metrics.baseline().rmse) return;
    feedback.warn(
        "{} no better (RMSE {:.7g}) than the baseline of always answering the training mean ({:.7g})",
        model_does, metrics.model().rmse, metrics.baseline().rmse);
}

}  // namespace id3
