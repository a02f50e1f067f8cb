#include "api/scoring/evaluation.hpp"

#include <cmath>
#include <id3/assess.hpp>
#include <map>
#include <set>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "api/scoring/breakdown.hpp"
#include "api/scoring/imputation_notes.hpp"
#include "api/scoring/test_warnings.hpp"
#include "evaluate/class_metrics.hpp"
#include "io/input_file.hpp"
#include "model/router.hpp"
#include "read/conform.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

BatchRequest request_for(const Schema& schema, std::vector<ColumnId> columns, const MeasureOptions& options) {
    return {schema,        std::move(columns), Purpose::measuring, options.weighting,
            options.group, options.by,         options.where,      options.source};
}

// Throughout this file, batches are added up in the order of their source, so that the rounding does not
// depend on the threads.
Metrics measure_classes(const RuleSet& model, const Input& input, const Feedback& feedback,
                        const MeasureOptions& options) {
    BatchReader reader(input, request_for(model.schema, model.used_columns(), options), feedback);
    std::vector<std::string> labels = model.schema.target.values;
    const std::size_t known = labels.size();
    std::map<std::string, ClassId> unseen;
    std::vector<Buffer<AnswerId>> by_slot(reader.slots());
    ClassEvaluator evaluator(model.shape, model.answers);
    GroupCount groups;
    ByColumn by(reader);
    std::vector<ClassEvaluator> by_spelling;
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
        const Cells& cells = conformed.cells;
        groups.add(cells);
        const std::vector<Code> spellings = options.by ? by.codes_of(*conformed.by) : std::vector<Code>();
        by_spelling.resize(by.size(), {model.shape, model.answers});
        for (std::size_t row = 0; row < cells.rows; ++row) {
            const ClassId code = cells.target.codes[row];
            const ClassId label = code < known ? code : unseen.at(conformed.unseen_labels[code - known]);
            const AnswerId given = by_slot[batch.slot][row];
            evaluator.record(given, label, cells.amount_of(row), cells.group_of(row));
            if (options.on_row)
                options.on_row({.given = given,
                                .label = label,
                                .amount = cells.amount_of(row),
                                .group = cells.group_of(row)});
            if (options.by)
                by_spelling[spellings[row]].record(given, label, cells.amount_of(row), cells.group_of(row));
        }
    };
    reader.read({route, record});
    groups.warn_if_seen(options.training_groups, reader, feedback);

    const TestRows rows{std::move(labels), reader.is_weighted()};
    Metrics metrics = metrics_of(evaluator, rows);
    metrics.groups = groups.total();
    if (!options.by) return metrics;
    add_by_value(metrics, by, std::move(by_spelling), [&](const ClassEvaluator& own) {
        return metrics_of(own.totals(), rows, model.answers.objective(), model.answers.label(overall_answer));
    });
    return metrics;
}

Metrics measure_classes(const RuleSet& model, const Cells& cells) {
    ClassEvaluator evaluator(model.shape, model.answers);
    const Buffer<AnswerId> answers = Router(model.shape, model.schema).route(cells);
    for (std::size_t row = 0; row < cells.rows; ++row)
        evaluator.record(answers[row], cells.target.codes[row], cells.amount_of(row), cells.group_of(row));
    Metrics metrics = metrics_of(evaluator, {model.schema.target.values, model.schema.is_weighted()});
    GroupCount groups;
    groups.add(cells);
    metrics.groups = groups.total();
    return metrics;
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

// Measures several models of numbers on one set of rows. The notes and any breakdown are of the last model.
// It refers to its arguments.
class NumberTest {
public:
    NumberTest(std::span<const RuleSet* const> models, const MeasureOptions& options,
               const Feedback& feedback)
        : models_(models),
          last_(*models.back()),
          options_(options),
          feedback_(feedback),
          imputations_(last_) {
        for (const RuleSet* model : models) {
            routers_.emplace_back(model->shape, model->schema);
            evaluators_.emplace_back(*model, options.with_scatter);
        }
    }

    std::vector<Metrics> on(const Cells& cells) {
        record(cells, {});
        imputations_.note("the held-out rows", feedback_);
        return metrics();
    }

    std::vector<Metrics> on(const Input& input) {
        std::set<ColumnId> columns;
        for (const RuleSet* model : models_) {
            for (const ColumnId column : model->used_columns()) columns.insert(column);
        }
        BatchReader reader(input, request_for(last_.schema, {columns.begin(), columns.end()}, options_),
                           feedback_);
        ByColumn by(reader);
        reader.read({.commit = [&](const Batch& /*batch*/, const ConformedBatch& conformed) {
            const std::vector<Code> spellings =
                options_.by ? by.codes_of(*conformed.by) : std::vector<Code>();
            by_spelling_.resize(by.size(), RegressionTotals(WithScatter::no));
            if (conformed.cells.rows > 0) record(conformed.cells, spellings);
        }});
        std::vector<Metrics> found = metrics();
        check_numbers(found.back(), reader.source().name, last_.schema.target.name, skipped_, feedback_);
        imputations_.note(reader.source().name, feedback_);
        groups_.warn_if_seen(options_.training_groups, reader, feedback_);
        if (options_.by)
            add_by_value(found.back(), by, std::move(by_spelling_), std::mem_fn(&RegressionTotals::metrics));
        return found;
    }

private:
    // `spellings` are by row, if there is a breakdown.
    void record(const Cells& cells, std::span<const Code> spellings) {
        Buffer<AnswerId> answers;
        for (std::size_t i = 0; i < models_.size(); ++i) {
            answers = routers_[i].route(cells);
            evaluators_[i].record(cells, answers);
        }
        imputations_.count(cells, answers);
        groups_.add(cells);
        for (std::size_t row = 0; row < cells.rows; ++row) {
            const double actual = cells.target.numbers[row];
            if (std::isnan(actual)) {
                skipped_ += cells.copies_of(row);
            } else if (!spellings.empty() || options_.on_row) {
                const double estimate = last_.estimate(answers[row], cells, row);
                const Amount amount = cells.amount_of(row);
                if (options_.on_row)
                    options_.on_row({answers[row], 0, actual, estimate, amount, cells.group_of(row)});
                if (!spellings.empty())
                    by_spelling_[spellings[row]].record(actual, estimate, last_.training_mean(), amount);
            }
        }
    }

    [[nodiscard]] std::vector<Metrics> metrics() const {
        std::vector<Metrics> found;
        found.reserve(evaluators_.size());
        for (const RegressionEvaluator& evaluator : evaluators_) found.push_back(evaluator.metrics());
        found.back().groups = groups_.total();
        return found;
    }

    std::span<const RuleSet* const> models_;
    const RuleSet& last_;
    const MeasureOptions& options_;
    const Feedback& feedback_;
    std::vector<Router> routers_;
    std::vector<RegressionEvaluator> evaluators_;
    std::vector<RegressionTotals> by_spelling_;
    ImputationNotes imputations_;
    GroupCount groups_;
    std::size_t skipped_ = 0;  // rows whose target is no number
};

}  // namespace

Model ranked_by(const Model& model, const std::optional<std::string>& positive) {
    if (!positive) return model;
    RuleSet ranked = Internals::of(model);
    if (!ranked.has_classes())
        throw usage_error("{} names a class, and this model predicts numbers", option::assessed_positive);
    ranked.answers.set_positive(positive_class(ranked.schema.target, ranked.answers.counts(overall_answer),
                                               *positive, option::assessed_positive));
    return Internals::wrap(std::move(ranked));
}

Metrics measure(const RuleSet& model, const LabelledRows& rows, const Feedback& feedback,
                const MeasureOptions& options) {
    if (!model.has_classes())
        return std::move(measure_numbers(std::array{&model}, rows, feedback, options).front());
    const auto* const input = std::get_if<const Input*>(&rows);
    return input != nullptr ? measure_classes(model, **input, feedback, options)
                            : measure_classes(model, *std::get<const Cells*>(rows));
}

std::vector<Metrics> measure_numbers(std::span<const RuleSet* const> models, const LabelledRows& rows,
                                     const Feedback& feedback, const MeasureOptions& options) {
    NumberTest test(models, options, feedback);
    const auto* const input = std::get_if<const Input*>(&rows);
    return input != nullptr ? test.on(**input) : test.on(*std::get<const Cells*>(rows));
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
                                 {weighting,
                                  options.plots_estimates ? WithScatter::yes : WithScatter::no,
                                  options.group,
                                  options.by,
                                  {},
                                  condition_in(options.where)}),
                         label_of(input)};
        warn_about(Internals::of(ranked), test, call.feedback());
        return Internals::wrap<Assessment>(
            {ranked, {.test = std::move(test), .origin = {.notes = call.notes()}}});
    });
}

}  // namespace id3
