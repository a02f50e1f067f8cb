// A model's answers as data, and its printed answer for one row.
#include <cmath>
#include <id3/score.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/scoring/imputation_notes.hpp"
#include "api/scoring/scoring_run.hpp"
#include "render/rules/prediction.hpp"
#include "render/words/answer_wording.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

Answer class_answer(const RuleSet& model, AnswerId given, const ScoreOptions& options) {
    const Answers& answers = model.answers;
    Answer answer{.text = model.class_name(given),
                  .confidence = answers.confidence(given),
                  .rule = model.shape.rule_number(given)};
    if (answers.positive()) answer.probability = answers.rate(given);
    if (model.curve) answer.points = model.total_at(given);
    if (options.shares) answer.shares = answers.all_shares(given, model.schema.target.values.size());
    return answer;
}

Answer number_answer(const RuleSet& model, AnswerId given, std::optional<double> estimate) {
    return {.text = estimate ? format_number(*estimate) : "",
            .estimate = estimate,
            .rule = model.is_sum() ? std::nullopt : model.shape.rule_number(given),
            .points = model.shape.is_card() ? estimate : std::nullopt};
}

// `given` is unset for a record that is no data.
void append_answer(AnswerColumns& columns, const RuleSet& model, std::optional<AnswerId> given,
                   std::optional<double> estimate, const ScoreOptions& options) {
    const double number = estimate.value_or(missing_number);
    if (model.has_classes()) {
        columns.labels.push_back(given ? static_cast<std::int32_t>(model.answers.label(*given)) : -1);
    } else {
        columns.estimates.push_back(number);
    }
    if (!model.is_sum())
        columns.rules.push_back(given ? static_cast<std::int32_t>(model.shape.rule_number(*given).value_or(0))
                                      : 0);
    if (model.shape.is_card())
        columns.points.push_back(given && model.curve ? model.total_at(*given) : number);
    for (ClassId label = 0; options.shares && label < model.schema.target.values.size(); ++label)
        columns.shares.push_back(given ? model.answers.share(*given, label) : missing_number);
}

// `cells` hold one row. An estimate that is too large to hold is left unset.
Answer answer_for(const RuleSet& model, AnswerId given, const Cells& cells, const ScoreOptions& options,
                  const Feedback& feedback) {
    if (model.has_classes()) return class_answer(model, given, options);
    ImputationNotes imputations(model);
    imputations.count(cells, {&given, 1});
    imputations.note_for_one_row(feedback);
    const double estimate = model.estimate(given, cells, 0);
    return number_answer(model, given, std::isfinite(estimate) ? std::optional(estimate) : std::nullopt);
}

void write_json_answer(Output& out, const RuleSet& model, const AnsweredRow& row, const Answer& answer,
                       bool with_reasons) {
    JsonWriter json(out, 0);
    json.object([&] {
        if (model.has_classes()) {
            write_class_prediction_fields(json, model, row.answer);
        } else {
            json.field("predicted", answer.estimate);
            if (const auto basis = name_of_basis(model))
                json.field(*basis, basis_of(model, row.answer, answer.estimate));
        }
        if (with_reasons) write_reason_fields(json, model, row);
    });
}

}  // namespace

std::vector<Answer> score(const Model& model, const Input& input, const ScoreOptions& options,
                          const Context& context) {
    const RuleSet& own = Internals::of(model);
    Call call(context);
    return call.run([&] {
        check_shares(own, options.shares);
        ScoringRun run(own, input, call.feedback());
        std::vector<Answer> answers;
        std::vector<std::vector<Answer>> by_slot(run.reader().slots());
        const auto work = [&](const RoutedRows& rows) {
            std::vector<Answer> batch;
            batch.reserve(rows.cells.rows);
            const auto add_row = [&](std::size_t row) {
                const AnswerId given = rows.answers[row];
                batch.push_back(own.has_classes() ? class_answer(own, given, options)
                                                  : number_answer(own, given, run.estimate(rows, row)));
                batch.back().line = rows.batch.rows[row].line;
            };
            rows.for_each_record(
                add_row, [&](const UnansweredRecord& record) { batch.emplace_back().line = record.line; });
            by_slot[rows.batch.slot] = std::move(batch);
        };
        run.read(work, [&](const Batch& batch) {
            for (Answer& answer : by_slot[batch.slot])
                answers.emplace_back(std::move(answer)).line += batch.first_line;
        });
        return answers;
    });
}

AnswerColumns score_columns(const Model& model, const Input& input, const ScoreOptions& options,
                            const Context& context) {
    const RuleSet& own = Internals::of(model);
    Call call(context);
    return call.run([&] {
        check_shares(own, options.shares);
        ScoringRun run(own, input, call.feedback());
        AnswerColumns all;
        std::vector<AnswerColumns> by_slot(run.reader().slots());
        const auto work = [&](const RoutedRows& rows) {
            AnswerColumns& batch = by_slot[rows.batch.slot];
            const auto add_row = [&](std::size_t row) {
                append_answer(batch, own, rows.answers[row],
                              own.has_classes() ? std::nullopt : run.estimate(rows, row), options);
            };
            rows.for_each_record(add_row, [&](const UnansweredRecord&) {
                append_answer(batch, own, std::nullopt, std::nullopt, options);
            });
        };
        run.read(work, [&](const Batch& batch) {
            const auto take = [&](auto column) {
                auto& part = by_slot[batch.slot].*column;
                (all.*column).insert((all.*column).end(), part.begin(), part.end());
                part.clear();
            };
            for (const auto column : {&AnswerColumns::labels, &AnswerColumns::rules}) take(column);
            for (const auto column :
                 {&AnswerColumns::estimates, &AnswerColumns::points, &AnswerColumns::shares})
                take(column);
        });
        return all;
    });
}

Answer score_row(const Model& model, const Row& row, const ScoreOptions& options, const Context& context) {
    const RuleSet& own = Internals::of(model);
    const Call call(context);
    Answer answer;
    call.run_here([&] {
        check_shares(own, options.shares);
        const Cells cells = Internals::state_of(model).queries().conform(row, call.feedback());
        answer = answer_for(own, own.shape.route(cells, 0), cells, options, call.feedback());
        if (!own.has_classes() && !answer.estimate) warn_of_overflow("the row", 1, call.feedback());
    });
    return answer;
}

void write_answer(std::ostream& out, const Model& model, const Row& row, const AnswerOptions& options,
                  const Context& context) {
    const RuleSet& own = Internals::of(model);
    Call call(context);
    call.write(out, [&](Output& output) {
        check_shares(own, options.shares);
        const Query query =
            Internals::state_of(model).queries().read_strictly(row, options.date_formats, call.feedback());
        const AnsweredRow answered{own.shape.route(query.cells, 0), query.cells, query.given};
        if (!own.shape.is_leaf(answered.answer) && !options.why)
            call.feedback().note(Note::Code::fallback, "{}", describe_fallback(own, answered));
        const Answer answer = answer_for(own, answered.answer, query.cells, {}, call.feedback());
        if (!own.has_classes() && !answer.estimate)
            throw data_error(
                "the estimate is too large to hold; check the values, which lie far outside training");

        if (options.json) return write_json_answer(output, own, answered, answer, options.why);
        output.print("{}\n", printable(answer.text));
        if (options.shares) write_shares(output, own, answered.answer);
        if (options.why) write_reasons(output, own, answered);
    });
}

}  // namespace id3
