// What the one fitting procedure (fit.cpp) asks of each kind of model. A new kind adds a Learner.
#pragma once

#include <id3/fit.hpp>
#include <memory>

#include "api/scoring/evaluation.hpp"
#include "evaluate/folds.hpp"
#include "learn/refit/refit.hpp"
#include "render/report/results.hpp"

namespace id3 {

// The procedure calls these in their order here, and `report` at any time after `fit`.
class Learner {
public:
    explicit Learner(const Feedback& feedback) : feedback_(feedback) {}
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;
    virtual ~Learner() = default;

    // Learns from all the training rows, and gives the notes that a person should see.
    virtual RuleSet fit() = 0;

    // What to try next, if the model is too large to read.
    [[nodiscard]] virtual std::optional<Message> advice(const RuleSet& /*model*/,
                                                        bool /*target_is_named*/) const {
        return std::nullopt;
    }

    // Repeats the whole of `fit`, tuning included, on the training part of each fold.
    virtual Metrics cross_validate(const RuleSet& model, const Folds& folds) = 0;

    // Frees what only learning needs. The table may then go too, unless the model is an equation.
    virtual void end_training() {}

    virtual Metrics test(const RuleSet& model, const LabelledRows& rows, const MeasureOptions& options) {
        return measure(model, rows, feedback_, options);
    }

    // Adds to the report whatever may fail without spoiling the model.
    virtual void finish_report() {}

    [[nodiscard]] const LearningReport& report() const { return report_; }

protected:
    const Feedback& feedback_;
    LearningReport report_;
};

// Checks the options without reading any data.
void check_options(const RuleOptions& options);

// The data and the feedback must outlive each learner. The first is for a tree, a rule list or a scorecard.
std::unique_ptr<Learner> rule_learner(const Dataset& data, const RuleOptions& options, const Checks& checks,
                                      const Feedback& feedback);

// Keeps the given tests, and learns only the answers that they lack.
std::unique_ptr<Learner> refit_learner(const Dataset& data, GivenRules given, const RuleOptions& options,
                                       const Checks& checks, const Feedback& feedback);

// `source` names the table in notes.
std::unique_ptr<Learner> equation_learner(const Dataset& data, const RegressOptions& options,
                                          const Checks& checks, std::string source, const Feedback& feedback);

}  // namespace id3
