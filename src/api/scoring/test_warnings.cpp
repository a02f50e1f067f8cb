#include "api/scoring/test_warnings.hpp"

#include "evaluate/intervals.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

void warn_if_no_better_than_baseline(const RuleSet& model, const Metrics& metrics, const Feedback& feedback) {
    const Topic topic(Note::Code::below_baseline);
    if (!model.has_classes()) {
        if (metrics.rmse < metrics.baseline_rmse) return;
        feedback.warn(
            topic,
            "{} no better (RMSE {:.7g}) than the baseline of always answering the training mean ({:.7g})",
            model.linear ? "the equation does" : "the rules do", metrics.rmse.value(),
            metrics.baseline_rmse.value());
    } else if (metrics.positive) {
        if (!metrics.auc || *metrics.auc > 0.5) return;
        feedback.warn(topic, "the rules rank the rows no better (AUC {}) than the baseline of guessing (0.5)",
                      shown_score(*metrics.auc));
    } else if (metrics.cost) {
        if (metrics.cost < metrics.baseline_cost) return;
        feedback.warn(topic, "the rules cost no less ({}) than the baseline of always giving one answer ({})",
                      shown_cost(*metrics.cost), shown_cost(metrics.baseline_cost.value()));
    } else if (metrics.accuracy <= metrics.baseline) {
        feedback.warn(
            topic,
            "the rules do no better ({}) than the baseline of always answering the training majority ({})",
            percent(metrics.accuracy.value()), percent(metrics.baseline.value()));
    }
}

// Whether the target is distributed otherwise than training leads one to expect: by more than chance, and by
// enough to matter. It refers to its arguments.
class ShiftCheck {
public:
    // Each group counts as one row, in the test and likewise in training.
    ShiftCheck(const RuleSet& model, const Measurement& measurement)
        : model_(model),
          metrics_(measurement.metrics),
          is_of_folds_(measurement.rows == Measurement::Rows::folds),
          tested_(static_cast<double>(metrics_.groups.value_or(metrics_.rows))),
          trained_(static_cast<double>(model.training_rows()) * tested_ /
                   static_cast<double>(metrics_.rows)) {}

    // What has shifted, and its figures in words.
    struct Shift {
        std::string subject;
        std::string now;
        std::string then;
        std::optional<std::string> expected{};
    };

    [[nodiscard]] std::optional<Shift> find() const {
        if (!model_.has_classes()) return shift_of_mean();
        return metrics_.positive ? shift_of_rate() : shift_of_classes();
    }

private:
    [[nodiscard]] bool differ_in_odds(double now, double then) const {
        const auto [lower, higher] = std::minmax(now, then);
        return higher * (1 - lower) >= 1.25 * lower * (1 - higher) &&
               differ_beyond_chance({now, tested_}, {then, trained_});
    }

    // Each fold had a training of its own, so only what its rules expect can be compared.
    [[nodiscard]] std::optional<Shift> shift_of_rate() const {
        const double rate = metrics_.rate.value();
        const double expected = metrics_.expected_rate.value();
        const double then = model_.answers.rate(overall_answer);
        if (!differ_in_odds(rate, expected) && (is_of_folds_ || !differ_in_odds(rate, then)))
            return std::nullopt;
        return Shift{"rate of " + shown_positive(model_), short_percent(rate), short_percent(then),
                     short_percent(expected)};
    }

    // Among many classes some would differ by chance, so one of those must move by ten points.
    [[nodiscard]] std::optional<Shift> shift_of_classes() const {
        const auto now = [&](ClassId label) {
            return std::min(metrics_.per_class[label].weight / metrics_.weight, 1.0);
        };
        const auto then = [&](ClassId label) { return model_.answers.share(overall_answer, label); };
        const bool are_many = metrics_.per_class.size() > 2;
        const auto move = [&](ClassId label) {
            return are_many ? std::abs(now(label) - then(label)) : now(label) - then(label);
        };
        const ClassId label = std::ranges::max(all_rows(metrics_.per_class.size()), {}, move);
        if ((are_many && move(label) < 0.1) || !differ_in_odds(now(label), then(label))) return std::nullopt;
        return Shift{"share of " + shown_class(model_.schema, metrics_.per_class[label].name),
                     short_percent(now(label)), short_percent(then(label))};
    }

    [[nodiscard]] std::optional<Shift> shift_of_mean() const {
        const double mean = metrics_.mean.value();
        const double expected = metrics_.expected_mean.value();
        const double sd =
            metrics_.baseline_r2 ? metrics_.baseline_rmse.value() / std::sqrt(1 - *metrics_.baseline_r2) : 0;
        const double least = std::max(sd * std::max(0.25, z_99 * std::sqrt(1 / tested_ + 1 / trained_)),
                                      1e-4 * std::abs(mean));
        if (!(std::abs(mean - expected) > least) &&
            (is_of_folds_ || !(std::abs(mean - model_.training_mean()) > least)))
            return std::nullopt;
        return Shift{"mean of " + shown(model_.schema.target.name), shown_amount(mean),
                     shown_amount(model_.training_mean()), shown_amount(expected)};
    }

    const RuleSet& model_;
    const Metrics& metrics_;
    bool is_of_folds_;
    double tested_;
    double trained_;
};

}  // namespace

void warn_about(const RuleSet& model, const Measurement& measurement, const Feedback& feedback) {
    const Metrics& metrics = measurement.metrics;
    warn_if_no_better_than_baseline(model, metrics, feedback);
    constexpr std::size_t least_rows_to_judge = 30;
    const bool is_drawn_at_random = metrics.split && metrics.split->by != Metrics::Split::By::time;
    if (is_drawn_at_random || metrics.rows < least_rows_to_judge) return;
    const auto shift = ShiftCheck(model, measurement).find();
    if (!shift) return;
    std::vector<std::string> others;
    if (shift->expected) others.push_back("the model expects " + *shift->expected);
    if (measurement.rows != Measurement::Rows::folds) {
        others.push_back("training had " + shift->then);
    } else if (others.empty()) {
        others.push_back("all the rows have " + shift->then);
    }
    feedback.warn({Note::Code::target_shift, model.schema.target.name},
                  "the {} has shifted: it is {} on {}, where {}", shift->subject, shift->now,
                  measurement.described(), list_of(others));
}

void GroupCount::add(const Cells& cells) {
    for (std::size_t row = 0; row < cells.groups.size(); ++row) {
        if (cells.groups[row] == no_group) {
            lone_rows_ += cells.copies_of(row);
        } else {
            keys_.insert(cells.groups[row]);
        }
    }
}

void GroupCount::warn_if_seen(std::span<const GroupKey> in_training, const BatchReader& reader,
                              const Feedback& feedback) const {
    const auto seen = static_cast<std::size_t>(std::ranges::count_if(
        keys_, [&](GroupKey key) { return std::ranges::binary_search(in_training, key); }));
    if (seen == 0) return;
    feedback.warn({Note::Code::seen_groups, reader.name_of_group()},
                  "{}: training also had {} of its {} of {}, so its figures are no guide to new ones; {} "
                  "tests on new ones",
                  reader.source().name, with_commas(seen), count_of(keys_.size(), "value"),
                  in_quotes(reader.name_of_group()), option::holdout);
}

}  // namespace id3
