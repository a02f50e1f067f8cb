#include "run/class_evaluation.hpp"

#include <algorithm>
#include <map>

#include "model/shape/router.hpp"
#include "read/csv/batches.hpp"
#include "render/words/aim_wording.hpp"
#include "run/aim_request.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

ClassMetrics evaluate_input(const Classifier& model, const Input& input, const Feedback& feedback,
                            const EvaluationOptions& options) {
    Aim aim = model.answers.aim();
    if (options.positive)
        aim.positive = positive_class(model.schema.target, model.answers.counts(overall_answer),
                                      *options.positive, option::assessed_positive);
    BatchReader reader(input, {model.schema, model.used_columns(), WithTarget::yes, options.weighting},
                       feedback);
    std::vector<std::string> labels = model.schema.target.values;
    const std::size_t known = labels.size();
    std::map<std::string, ClassId> unseen;
    std::vector<Buffer<NodeId>> by_slot(reader.slots());
    Scorecard scorecard(model.shape, model.answers, aim.positive);
    const Router router(model.shape, model.schema);

    const auto work = [&](std::size_t slot, const Batch& batch, const Records& /*records*/) {
        by_slot[slot] = router.route(batch.cells);
    };
    // Summed in the order of the file, so that the rounding does not depend on the threads.
    const auto emit = [&](std::size_t slot, const Batch& batch) {
        for (const std::string& label : batch.unseen_labels) {
            if (unseen.emplace(label, static_cast<ClassId>(labels.size())).second) labels.push_back(label);
        }
        if (unseen.size() > limits::classes) {
            throw data_error("{}: {} has over {} that training never saw; check that it is the right column",
                             reader.layout().file_name, in_quotes(model.schema.target.name),
                             count_of(limits::classes, "class"));
        }
        for (std::size_t row = 0; row < batch.cells.rows; ++row) {
            const ClassId label = batch.cells.target.codes[row];
            scorecard.record(by_slot[slot][row],
                             label < known ? label : unseen.at(batch.unseen_labels[label - known]),
                             batch.cells.amount_of(row));
        }
    };
    reader.read({work, emit});

    ClassMetrics metrics(
        {std::move(labels), std::move(aim), model.answers.label(overall_answer), reader.is_weighted()},
        std::move(scorecard).finish());
    warn_if_no_better_than_baseline(metrics, feedback);
    return metrics;
}

ClassMetrics evaluate_cells(const Classifier& model, const Cells& cells, const Feedback& feedback) {
    const Aim& aim = model.answers.aim();
    Scorecard scorecard(model.shape, model.answers, aim.positive);
    const Buffer<NodeId> nodes = Router(model.shape, model.schema).route(cells);
    for (std::size_t row = 0; row < cells.rows; ++row)
        scorecard.record(nodes[row], cells.target.codes[row], cells.amount_of(row));
    ClassMetrics metrics(
        {model.schema.target.values, aim, model.answers.label(overall_answer), model.schema.is_weighted()},
        std::move(scorecard).finish());
    warn_if_no_better_than_baseline(metrics, feedback);
    return metrics;
}

void warn_if_no_better_than_baseline(const ClassMetrics& metrics, const Feedback& feedback) {
    if (metrics.ranking) {
        if (const auto auc = metrics.auc(); auc && *auc <= 0.5)
            feedback.warn("the rules rank the rows no better (AUC {}) than the baseline of guessing (0.5)",
                          shown_score(*auc));
        return;
    }
    if (const auto& cost = metrics.cost) {
        if (cost->model >= cost->baseline) {
            feedback.warn("the rules cost no less ({}) than the baseline of always giving one answer ({})",
                          shown_cost(cost->model), shown_cost(cost->baseline));
        }
        return;
    }
    if (metrics.accuracy() > metrics.baseline()) return;
    feedback.warn(
        "the rules do no better ({}) than the baseline of always answering the training majority ({})",
        percent(metrics.accuracy()), percent(metrics.baseline()));
}

}  // namespace id3
