#include "run/evaluation.hpp"

#include "run/number_evaluation.hpp"

namespace id3 {
namespace {

// `measure` takes a view of rules, or several equations.
template <typename Measure>
ModelMetrics measure_by_kind(const TrainedModel& model, const Measure& measure) {
    if (std::holds_alternative<ClassAnswers>(model.answers)) return measure(model.classifier());
    if (std::holds_alternative<NumberAnswers>(model.answers)) return measure(model.regression_tree());
    const LinearModel equation = model.linear();
    return RuleErrors{measure(std::span(&equation, 1)).front()};
}

}  // namespace

ModelMetrics evaluate_input(const TrainedModel& model, const Input& input, const Feedback& feedback,
                            const EvaluationOptions& options) {
    return measure_by_kind(model,
                           [&](const auto& kind) { return evaluate_input(kind, input, feedback, options); });
}

ModelMetrics evaluate_cells(const TrainedModel& model, const Cells& cells, const Feedback& feedback) {
    return measure_by_kind(model, [&](const auto& kind) { return evaluate_cells(kind, cells, feedback); });
}

}  // namespace id3
