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

// How many independent rows the test and the training are worth, if each group is worth only one.
struct Evidence {
    double test = 0;
    double training = 0;
};

// A shift must be beyond chance, and large enough to matter: a quarter in the odds of the positive class.
void warn_of_shifted_rate(const RuleSet& model, const Metrics& metrics, Evidence rows,
                          const Feedback& feedback) {
    const double rate = metrics.rate.value();
    const auto is_far_from = [&](double other) {
        const auto [lower, higher] = std::minmax(rate, other);
        return higher * (1 - lower) >= 1.25 * lower * (1 - higher) &&
               differ_beyond_chance({rate, rows.test}, {other, rows.training});
    };
    const double in_training = model.answers.rate(overall_answer);
    if (!is_far_from(metrics.expected_rate.value()) && !is_far_from(in_training)) return;
    feedback.warn({Note::Code::target_shift, model.schema.target.name},
                  "the rate of {} has shifted: it is {} in the rows that were tested, where the rules expect "
                  "{} and training had {}",
                  shown_positive(model), short_percent(rate), short_percent(metrics.expected_rate.value()),
                  short_percent(in_training));
}

// For any other class, ten points matter. It names the one that moved most.
void warn_of_shifted_classes(const RuleSet& model, const Metrics& metrics, Evidence rows,
                             const Feedback& feedback) {
    const auto now = [&](ClassId label) { return metrics.per_class[label].weight / metrics.weight; };
    const auto then = [&](ClassId label) { return model.answers.share(overall_answer, label); };
    const auto move = [&](ClassId label) { return std::abs(now(label) - then(label)); };
    const ClassId label = std::ranges::max(all_rows(metrics.per_class.size()), {}, move);
    if (move(label) < 0.1 ||
        !differ_beyond_chance({std::min(now(label), 1.0), rows.test}, {then(label), rows.training}))
        return;
    feedback.warn({Note::Code::target_shift, model.schema.target.name},
                  "the share of {} has shifted: it is {} in the rows that were tested, and training had {}",
                  shown_class(model.schema, metrics.per_class[label].name), short_percent(now(label)),
                  short_percent(then(label)));
}

// For a mean, a quarter of a standard deviation matters.
void warn_of_shifted_mean(const RuleSet& model, const Metrics& metrics, Evidence rows,
                          const Feedback& feedback) {
    const double mean = metrics.mean.value();
    const double shift = mean - model.training_mean();
    const double sd = std::sqrt(std::max(std::pow(metrics.baseline_rmse.value(), 2) - shift * shift, 0.0));
    if (sd == 0 ||
        std::abs(shift) <= sd * std::max(0.25, z_99 * std::sqrt(1 / rows.test + 1 / rows.training)))
        return;
    feedback.warn({Note::Code::target_shift, model.schema.target.name},
                  "the mean of {} has shifted: it is {} in the rows that were tested, where the model "
                  "expects {} and training had {}",
                  shown(model.schema.target.name), shown_amount(mean),
                  shown_amount(metrics.expected_mean.value()), shown_amount(model.training_mean()));
}

}  // namespace

void warn_about(const RuleSet& model, const Metrics& metrics, const Feedback& feedback) {
    warn_if_no_better_than_baseline(model, metrics, feedback);
    constexpr std::size_t least_rows_to_judge = 30;
    const bool is_drawn_at_random = metrics.split && metrics.split->by != Metrics::Split::By::time;
    if (is_drawn_at_random || metrics.rows < least_rows_to_judge) return;
    const auto units = static_cast<double>(metrics.groups.value_or(metrics.rows));
    const Evidence rows{
        units, static_cast<double>(model.training_rows()) * units / static_cast<double>(metrics.rows)};
    if (!model.has_classes()) return warn_of_shifted_mean(model, metrics, rows, feedback);
    (metrics.positive ? warn_of_shifted_rate : warn_of_shifted_classes)(model, metrics, rows, feedback);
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
