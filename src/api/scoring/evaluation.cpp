#include "api/scoring/evaluation.hpp"

#include <cmath>
#include <id3/assess.hpp>
#include <map>
#include <set>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "api/scoring/imputation_notes.hpp"
#include "evaluate/class_metrics.hpp"
#include "io/input_file.hpp"
#include "model/router.hpp"
#include "read/conform.hpp"
#include "render/words/answer_wording.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Throughout this file, batches are added up in the order of their source, so that the rounding does not
// depend on the threads.
Metrics measure_classes(const RuleSet& model, const Input& input, const Feedback& feedback,
                        const MeasureOptions& options) {
    BatchReader reader(input, {model.schema, model.used_columns(), WithTarget::yes, options.weighting},
                       feedback);
    std::vector<std::string> labels = model.schema.target.values;
    const std::size_t known = labels.size();
    std::map<std::string, ClassId> unseen;
    std::vector<Buffer<AnswerId>> by_slot(reader.slots());
    ClassEvaluator evaluator(model.shape, model.answers);
    const Router router(model.shape, model.schema);

    const auto route = [&](const Batch& batch, const ConformedBatch& conformed) {
        by_slot[batch.slot] = router.route(conformed.cells);
    };
    const auto record = [&](const Batch& batch, const ConformedBatch& conformed) {
        for (const std::string& label : conformed.unseen_labels) {
            if (unseen.emplace(label, static_cast<ClassId>(labels.size())).second) labels.push_back(label);
        }
        if (unseen.size() > limits::classes) {
            throw data_error("{}: {} has over {} that training never saw; check that it is the right column",
                             reader.source().name, in_quotes(model.schema.target.name),
                             count_of(limits::classes, "class"));
        }
        for (std::size_t row = 0; row < conformed.cells.rows; ++row) {
            const ClassId label = conformed.cells.target.codes[row];
            evaluator.record(by_slot[batch.slot][row],
                             label < known ? label : unseen.at(conformed.unseen_labels[label - known]),
                             conformed.cells.amount_of(row));
        }
    };
    reader.read({route, record});
    return evaluator.metrics({std::move(labels), reader.is_weighted()});
}

Metrics measure_classes(const RuleSet& model, const Cells& cells) {
    ClassEvaluator evaluator(model.shape, model.answers);
    const Buffer<AnswerId> answers = Router(model.shape, model.schema).route(cells);
    for (std::size_t row = 0; row < cells.rows; ++row)
        evaluator.record(answers[row], cells.target.codes[row], cells.amount_of(row));
    return evaluator.metrics({model.schema.target.values, model.schema.is_weighted()});
}

// Calls `record` with each batch of the input, and returns the input's name and its rows without a number.
std::pair<std::string, std::size_t> read_numbers(std::span<const RuleSet* const> models, const Input& input,
                                                 const Feedback& feedback, const MeasureOptions& options,
                                                 const std::function<void(const Cells&)>& record) {
    std::set<ColumnId> columns;
    for (const RuleSet* model : models) {
        for (const ColumnId column : model->used_columns()) columns.insert(column);
    }
    BatchReader reader(
        input, {models.back()->schema, {columns.begin(), columns.end()}, WithTarget::yes, options.weighting},
        feedback);
    std::size_t skipped = 0;
    reader.read({.commit = [&](const Batch& /*batch*/, const ConformedBatch& conformed) {
        const Cells& cells = conformed.cells;
        for (std::size_t row = 0; row < cells.rows; ++row)
            skipped += std::isnan(cells.target.numbers[row]) ? cells.copies_of(row) : 0;
        if (cells.rows > 0) record(cells);
    }});
    return {reader.source().name, skipped};
}

void check_numbers(const Metrics& metrics, const std::string& source, const std::string& target,
                   std::size_t skipped, const Feedback& feedback) {
    if (metrics.rows == 0)
        throw data_error("{}: {} holds no numbers to compare with; check that it is the right column", source,
                         in_quotes(target));
    if (!std::isfinite(metrics.rmse.value()))
        throw data_error("{}: an estimate is too large to hold; check for values far outside training",
                         source);
    if (skipped == 0) return;
    feedback.note({Note::Code::rows_skipped, target}, "{}: skipped {} in which {} is no number", source,
                  count_of(skipped, "row"), in_quotes(target));
}

// The same model, or a copy that is ranked by another class.
Model ranked_by(const Model& model, const std::optional<std::string>& positive) {
    if (!positive) return model;
    RuleSet ranked = Internals::of(model);
    if (!ranked.has_classes())
        throw usage_error("{} names a class, and this model predicts numbers", option::assessed_positive);
    ranked.answers.set_positive(positive_class(ranked.schema.target, ranked.answers.counts(overall_answer),
                                               *positive, option::assessed_positive));
    return Internals::wrap(std::move(ranked));
}

}  // namespace

Metrics measure(const RuleSet& model, const LabelledRows& rows, const Feedback& feedback,
                const MeasureOptions& options) {
    if (!model.has_classes())
        return std::move(measure_numbers(std::array{&model}, rows, feedback, options).front());
    const auto* const input = std::get_if<const Input*>(&rows);
    Metrics metrics = input != nullptr ? measure_classes(model, **input, feedback, options)
                                       : measure_classes(model, *std::get<const Cells*>(rows));
    warn_if_no_better_than_baseline(model, metrics, feedback);
    return metrics;
}

std::vector<Metrics> measure_numbers(std::span<const RuleSet* const> models, const LabelledRows& rows,
                                     const Feedback& feedback, const MeasureOptions& options) {
    const RuleSet& last = *models.back();
    std::vector<Router> routers;
    std::vector<RegressionEvaluator> evaluators;
    for (const RuleSet* model : models) {
        routers.emplace_back(model->shape, model->schema);
        evaluators.emplace_back(*model, options.with_scatter);
    }
    ImputationNotes imputations(last);
    const auto record = [&](const Cells& cells) {
        for (std::size_t i = 0; i < models.size(); ++i) {
            const Buffer<AnswerId> answers = routers[i].route(cells);
            evaluators[i].record(cells, answers);
            if (models[i] == &last) imputations.count(cells, answers);
        }
    };

    const auto* const input = std::get_if<const Input*>(&rows);
    if (input == nullptr) record(*std::get<const Cells*>(rows));
    const auto [source, skipped] = input != nullptr
                                       ? read_numbers(models, **input, feedback, options, record)
                                       : std::pair<std::string, std::size_t>("the held-out rows", 0);
    std::vector<Metrics> metrics;
    for (const RegressionEvaluator& evaluator : evaluators) metrics.push_back(evaluator.metrics());
    if (input != nullptr) check_numbers(metrics.back(), source, last.schema.target.name, skipped, feedback);
    imputations.note(source, feedback);
    warn_if_no_better_than_baseline(last, metrics.back(), feedback);
    return metrics;
}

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

Assessment::Assessment(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Metrics Assessment::metrics() const {
    return state_->results.test.value().metrics;
}

Assessment assess(const Model& model, const Input& input, const AssessOptions& options,
                  const Context& context) {
    Call call(context, Notes::keep);
    return call.run([&] {
        const auto weighting = weighting_by(options.frequency, options.weight, assessed_weighting);
        const Model ranked = ranked_by(model, options.positive);
        Measurement test{Measurement::Rows::file,
                         measure(Internals::of(ranked), &input, call.feedback(),
                                 {weighting, options.plots_estimates ? WithScatter::yes : WithScatter::no}),
                         label_of(input)};
        return Internals::wrap<Assessment>(
            {ranked, {.test = std::move(test), .origin = {.notes = call.notes()}}});
    });
}

}  // namespace id3
