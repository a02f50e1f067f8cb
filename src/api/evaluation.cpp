#include "api/evaluation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "api/imputation_notes.hpp"
#include "model/shape/router.hpp"
#include "read/csv/batches.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

void record_estimates(RegressionMetrics& metrics, const Regressor& model, const Buffer<AnswerId>& answers,
                      const Cells& cells) {
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const double actual = cells.target.numbers[row];
        if (std::isnan(actual)) continue;
        metrics.record(actual, model.answers.predictor(answers[row]).estimate(cells, row),
                       model.overall().target_mean);
    }
}

}  // namespace

ClassMetrics evaluate_file(const Classifier& model, const CsvInput& input, const Feedback& feedback) {
    BatchReader reader(input.path, input.options, {model.schema, model.used_columns(), WithTarget::yes},
                       feedback);
    std::vector<std::string> labels = model.schema.target.values;
    const std::size_t known = labels.size();
    std::map<std::string, ClassId> unseen;
    std::vector<Outcomes> by_slot(reader.slots());
    Outcomes all;
    const Router router(model.shape, model.schema);

    const auto work = [&](std::size_t slot, const Batch& batch, const Records& /*records*/) {
        const Buffer<NodeId> nodes = router.route(batch.cells);
        Outcomes outcomes;
        for (std::size_t row = 0; row < nodes.size(); ++row)
            outcomes.record(model.answers, nodes[row], !model.shape.is_leaf(nodes[row]),
                            batch.cells.target.codes[row]);
        by_slot[slot] = std::move(outcomes);
    };
    const auto emit = [&](std::size_t slot, const Batch& batch) {
        for (const std::string& label : batch.unseen_labels) {
            if (unseen.emplace(label, static_cast<ClassId>(labels.size())).second) labels.push_back(label);
        }
        if (unseen.size() > limits::classes) {
            throw data_error("{}: {} has over {} that training never saw; check that it is the right column",
                             reader.layout().file_name, in_quotes(model.schema.target.name),
                             count_of(limits::classes, "class"));
        }
        all.add(by_slot[slot], [&](ClassId label) {
            return label < known ? label : unseen.at(batch.unseen_labels[label - known]);
        });
    };
    reader.read({work, emit});

    ClassMetrics metrics(std::move(labels), std::move(all));
    warn_if_no_better_than_baseline(metrics, feedback);
    return metrics;
}

RegressionMetrics evaluate_file(const Regressor& model, const CsvInput& input, const Feedback& feedback) {
    return evaluate_file(std::span(&model, 1), input, feedback).front();
}

std::vector<RegressionMetrics> evaluate_file(std::span<const Regressor> models, const CsvInput& input,
                                             const Feedback& feedback) {
    const Regressor& last = models.back();
    std::set<ColumnId> columns;
    for (const Regressor& model : models) {
        for (const ColumnId column : model.used_columns()) columns.insert(column);
    }
    BatchReader reader(input.path, input.options,
                       {last.schema, {columns.begin(), columns.end()}, WithTarget::yes}, feedback);
    std::vector<Router> routers;
    routers.reserve(models.size());
    for (const Regressor& model : models) routers.emplace_back(model.shape, model.schema);
    std::vector<RegressionMetrics> by_model(models.size());
    ImputationNotes imputations(last);
    std::size_t skipped = 0;

    // Summed in the order of the file, so that the rounding does not depend on the threads.
    const auto emit = [&](std::size_t /*slot*/, const Batch& batch) {
        imputations.count(batch.cells);
        const Buffer<double>& actual = batch.cells.target.numbers;
        skipped += static_cast<std::size_t>(
            std::ranges::count_if(actual, [](double number) { return std::isnan(number); }));
        for (std::size_t i = 0; i < models.size(); ++i)
            record_estimates(by_model[i], models[i], routers[i].route(batch.cells), batch.cells);
    };
    reader.read({[](std::size_t, const Batch&, const Records&) {}, emit});

    const std::string& file_name = reader.layout().file_name;
    const std::string target = in_quotes(last.schema.target.name);
    if (by_model.back().rows() == 0)
        throw data_error("{}: {} holds no numbers to compare with; check that it is the right column",
                         file_name, target);
    if (!std::isfinite(by_model.back().model().rmse))
        throw data_error("{}: an estimate is too large to hold; check for values far outside training",
                         file_name);
    if (skipped > 0)
        feedback.note("{}: skipped {} in which {} is no number", file_name, count_of(skipped, "row"), target);
    imputations.note(file_name, feedback);
    warn_if_no_better_than_baseline(by_model.back(), feedback);
    return by_model;
}

void warn_if_no_better_than_baseline(const RegressionMetrics& metrics, const Feedback& feedback) {
    if (metrics.model().rmse < metrics.baseline().rmse) return;
    feedback.warn(
        "the equation does no better (RMSE {:.7g}) than "
        "the baseline of always answering the training mean ({:.7g})",
        metrics.model().rmse, metrics.baseline().rmse);
}

void warn_if_no_better_than_baseline(const ClassMetrics& metrics, const Feedback& feedback) {
    if (metrics.correct > metrics.outcomes.baseline_correct) return;
    feedback.warn(
        "the rules do no better ({}) than the baseline of always answering the training majority ({})",
        percent(metrics.accuracy()), percent(metrics.baseline()));
}

}  // namespace id3
