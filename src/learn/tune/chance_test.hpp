// Tests whether rules predict held-out rows better than one rule does, by more than chance.
#pragma once

#include "model/answers.hpp"
#include "table/selection.hpp"

namespace id3 {

// A likelihood-ratio test. Fitted rules overstate their differences, so their answers are first shrunk
// towards the overall answer, as far as suits the held-out rows best. Unlike accuracy or AUC, a likelihood
// also sees a small group that differs greatly.
class ChanceTest {
public:
    // The i-th of the `held_out` rows got the answer given[i], from a model that was not fitted to them.
    void add_fold(const Selection& held_out, std::span<const AnswerId> given, const Answers& answers);

    [[nodiscard]] bool is_significant() const;

private:
    struct Row {
        double weight = 0;  // of all its copies, where an average row weighs 1
        RowCount copies = 1;
        double score = 0;     // the slope of its log-likelihood as the answer moves away from the overall one
        double distance = 0;  // for a number: between those two answers, in sds of the error
    };

    [[nodiscard]] double log_likelihood_ratio(double kept) const;
    [[nodiscard]] double design_effect() const;

    bool has_classes_ = true;
    std::vector<Row> rows_;
    std::vector<Row> clusters_;  // the mean score of each group, and each row that is in none
};

}  // namespace id3
