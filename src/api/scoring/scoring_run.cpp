#include "api/scoring/scoring_run.hpp"

#include <algorithm>
#include <cmath>

#include "api/scoring/imputation_notes.hpp"
#include "model/router.hpp"
#include "text/phrase.hpp"

namespace id3 {

ScoringRun::ScoringRun(const RuleSet& model, const Input& input, const Feedback& feedback)
    : model_(model), feedback_(feedback), reader_(input, {model.schema, model.used_columns()}, feedback) {}

void ScoringRun::read(const std::function<void(const RoutedRows&)>& work,
                      const std::function<void(const Batch&)>& commit, bool copies_rows) {
    const Router router(model_.shape, model_.schema);
    std::vector<Buffer<AnswerId>> by_slot(reader_.slots());
    std::atomic<std::size_t> fallbacks = 0;
    ImputationNotes imputations(model_);

    const auto route = [&](const Batch& batch, const ConformedBatch& conformed) {
        const Buffer<AnswerId>& answers = by_slot[batch.slot] = router.route(conformed.cells);
        const auto is_fallback = [&](AnswerId answer) { return !model_.shape.is_leaf(answer); };
        fallbacks += static_cast<std::size_t>(std::ranges::count_if(answers, is_fallback));
        work({conformed.cells, batch, answers});
    };
    const auto count = [&](const Batch& batch, const ConformedBatch& conformed) {
        imputations.count(conformed.cells, by_slot[batch.slot]);
        commit(batch);
    };
    reader_.read({route, count, copies_rows});

    const std::string& name = reader_.source().name;
    if (fallbacks > 0)
        feedback_.note(Note::Code::fallback, "no numbered rule covers {}, so a fallback answered",
                       count_of(fallbacks, "row"));
    imputations.note(name, feedback_);
    if (overflows_ > 0) warn_of_overflow(name, overflows_, feedback_);
}

std::optional<double> ScoringRun::estimate(const RoutedRows& rows, std::size_t row) {
    const double estimate = model_.estimate(rows.answers[row], rows.cells, row);
    if (std::isfinite(estimate)) return estimate;
    ++overflows_;
    return std::nullopt;
}

void warn_of_overflow(const std::string& source, std::size_t rows, const Feedback& feedback) {
    feedback.warn(Note::Code::extrapolation,
                  "{}: left {} without an estimate, which would be too large to hold", source,
                  count_of(rows, "row"));
}

void check_shares(const RuleSet& model, bool with_shares) {
    if (with_shares && !model.has_classes())
        throw usage_error("{} applies to the classes of a tree, and this model predicts numbers",
                          option::class_shares);
}

}  // namespace id3
