#include "run/estimate.hpp"

#include "run/imputation_notes.hpp"
#include "run/stand_in_notes.hpp"
#include "text/fail.hpp"

namespace id3 {

double estimate_query(const RegressionTree& model, const Cells& cells, const Feedback& feedback) {
    const AnswerId answer = model.shape.route(cells, 0);
    StandInNotes stand_ins(model);
    stand_ins.count(cells, {&answer, 1});
    stand_ins.note_for_query(feedback);
    return model.estimate(answer, cells, 0);
}

double estimate_query(const LinearModel& model, const Cells& cells, const Feedback& feedback) {
    ImputationNotes imputations(model);
    imputations.count(cells);
    imputations.note_for_query(feedback);
    const double estimate = model.predictor.estimate(cells, 0);
    if (!std::isfinite(estimate))
        throw data_error(
            "the estimate is too large to hold; check the values, which lie far outside training");
    return estimate;
}

}  // namespace id3
