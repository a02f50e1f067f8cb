#include "run/scoring_run.hpp"

#include "model/shape/router.hpp"
#include "run/imputation_notes.hpp"
#include "run/stand_in_notes.hpp"
#include "text/phrase.hpp"

namespace id3 {

ScoringRun::ScoringRun(const TrainedModel& model, const Input& input, const Feedback& feedback)
    : model_(model), feedback_(feedback), reader_(input, {model.schema, model.used_columns()}, feedback) {}

void ScoringRun::read(const std::function<void(std::size_t slot, const RoutedRows&)>& work,
                      const std::function<void(std::size_t slot, std::size_t first_line)>& emit) {
    const Router router(model_.shape, model_.schema);
    std::vector<Buffer<AnswerId>> by_slot(reader_.slots());
    std::atomic<std::size_t> fallbacks = 0;
    std::optional<StandInNotes> stand_ins;
    std::optional<ImputationNotes> imputations;
    if (std::holds_alternative<NumberAnswers>(model_.answers)) stand_ins.emplace(model_.regression_tree());
    if (std::holds_alternative<LinearAnswer>(model_.answers)) imputations.emplace(model_.linear());

    const auto route = [&](std::size_t slot, const Batch& batch, const Records& records) {
        by_slot[slot] = router.route(batch.cells);
        const auto is_fallback = [&](AnswerId answer) { return !model_.shape.is_leaf(answer); };
        fallbacks += static_cast<std::size_t>(std::ranges::count_if(by_slot[slot], is_fallback));
        work(slot, {batch.cells, records, by_slot[slot]});
    };
    const auto count = [&](std::size_t slot, const Batch& batch) {
        if (stand_ins) stand_ins->count(batch.cells, by_slot[slot]);
        if (imputations) imputations->count(batch.cells);
        emit(slot, batch.first_line);
    };
    reader_.read({route, count});

    const std::string& name = reader_.layout().file_name;
    if (fallbacks > 0)
        feedback_.note("no numbered rule covers {}, so a fallback answered", count_of(fallbacks, "row"));
    if (stand_ins) stand_ins->note(name, feedback_);
    if (imputations) imputations->note(name, feedback_);
    if (overflows_ > 0) {
        feedback_.warn("{}: left {} without an estimate, which would be too large to hold", name,
                       count_of(overflows_, "row"));
    }
}

std::optional<double> ScoringRun::estimate(const RoutedRows& rows, std::size_t row) {
    if (std::holds_alternative<NumberAnswers>(model_.answers))
        return model_.regression_tree().estimate(rows.answers[row], rows.cells, row);
    const double sum = model_.linear().predictor.estimate(rows.cells, row);
    if (std::isfinite(sum)) return sum;
    ++overflows_;
    return std::nullopt;
}

}  // namespace id3
