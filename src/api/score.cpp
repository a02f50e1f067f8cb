#include <id3/score.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "run/estimate.hpp"
#include "run/printed_answer.hpp"
#include "run/scored_file.hpp"
#include "run/scoring_run.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

void require_classes_for_shares(const Model& model, bool with_shares) {
    if (with_shares && model.task() == Task::regression)
        throw usage_error("{} applies to the classes of a tree, and this model predicts numbers",
                          option::class_shares);
}

Answer class_answer(const Classifier& model, AnswerId given, const ScoreOptions& options) {
    Answer answer{{.text = model.class_name(given),
                   .confidence = model.answers.confidence(given),
                   .rule = model.shape.rule_number(given)}};
    if (const auto positive = model.answers.aim().positive)
        answer.probability = model.answers.share(given, *positive);
    if (options.shares) answer.shares = model.answers.shares(given, model.schema.target.values.size());
    return answer;
}

Answer number_answer(const TrainedModel& model, AnswerId given, std::optional<double> estimate) {
    const bool has_rules = std::holds_alternative<NumberAnswers>(model.answers);
    return {{.text = estimate ? format_number(*estimate) : "",
             .estimate = estimate,
             .rule = has_rules ? model.shape.rule_number(given) : std::nullopt}};
}

Query query_of(const Model& model, const Row& row, const Feedback& feedback) {
    return Internals::state_of(model).queries.read(row, feedback);
}

Answer score_one(const Model& model, const Row& row, const ScoreOptions& options, const Feedback& feedback) {
    const TrainedModel& own = Internals::of(model);
    const Query query = query_of(model, row, feedback);
    const AnswerId given = own.shape.route(query.cells, 0);
    if (model.task() == Task::classification) return class_answer(own.classifier(), given, options);
    return number_answer(own, given,
                         model.kind() == Model::Kind::equation
                             ? estimate_query(own.linear(), query.cells, feedback)
                             : estimate_query(own.regression_tree(), query.cells, feedback));
}

std::vector<Answer> score_all(const TrainedModel& model, const Input& input, const ScoreOptions& options,
                              const Feedback& feedback) {
    ScoringRun run(model, input, feedback);
    std::vector<Answer> answers;
    std::vector<std::vector<Answer>> by_slot(run.reader().slots());
    const auto work = [&](std::size_t slot, const RoutedRows& rows) {
        std::vector<Answer> batch;
        batch.reserve(rows.cells.rows);
        const auto add_row = [&](std::size_t row) {
            const AnswerId given = rows.answers[row];
            batch.push_back(model.schema.target.is_numeric()
                                ? number_answer(model, given, run.estimate(rows, row))
                                : class_answer(model.classifier(), given, options));
            batch.back().line = rows.records.rows[row].line;
        };
        rows.for_each_record(
            add_row, [&](const Records::Unanswered& record) { batch.emplace_back().line = record.line; });
        by_slot[slot] = std::move(batch);
    };
    run.read(work, [&](std::size_t slot, std::size_t first_line) {
        for (Answer& answer : by_slot[slot]) answers.emplace_back(std::move(answer)).line += first_line;
    });
    return answers;
}

}  // namespace

std::vector<Answer> score(const Model& model, const Input& input, const ScoreOptions& options,
                          const Context& context) {
    Call call(context);
    return call.run([&] {
        require_classes_for_shares(model, options.shares);
        return score_all(Internals::of(model), input, options, call.feedback());
    });
}

Answer score_row(const Model& model, const Row& row, const ScoreOptions& options, const Context& context) {
    const Call call(context);
    Answer answer;
    call.run_here([&] {
        require_classes_for_shares(model, options.shares);
        answer = score_one(model, row, options, call.feedback());
    });
    return answer;
}

void write_scored(std::ostream& out, const Model& model, const Input& input, const ScoredFileOptions& options,
                  const Context& context) {
    Call call(context);
    call.write(out, [&](Output& output) {
        if (options.verbatim && options.json)
            throw usage_error("{} applies only to a scored CSV file", option::verbatim);
        require_classes_for_shares(model, options.shares);
        if (options.verbatim && model.kind() == Model::Kind::equation)
            throw usage_error("{} applies to the labels of a tree, and this model predicts numbers",
                              option::verbatim);
        const ScoredAs style = options.json       ? ScoredAs::json_lines
                               : options.verbatim ? ScoredAs::verbatim_csv
                                                  : ScoredAs::csv;
        write_scored_file(output, Internals::of(model), input, {style, options.shares}, call.feedback());
    });
}

void write_answer(std::ostream& out, const Model& model, const Row& row, const AnswerOptions& options,
                  const Context& context) {
    Call call(context);
    call.write(out, [&](Output& output) {
        require_classes_for_shares(model, options.shares);
        print_answer(output, Internals::of(model), query_of(model, row, call.feedback()),
                     {options.json, options.shares, options.why}, call.feedback());
    });
}

}  // namespace id3
