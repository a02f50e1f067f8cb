#include "learn/refit/refit.hpp"

#include <tbb/parallel_for.h>

#include "learn/linear/line_fitter.hpp"
#include "learn/points/card_model.hpp"
#include "learn/prune/monotone.hpp"
#include "model/router.hpp"

namespace id3 {
namespace {

// The rows that give an answer its figures.
struct Evidence {
    Buffer<RowId> own{};
    Buffer<RowId> borrowed{};  // if it has none of its own; or else empty, to follow its parent
};

std::vector<Evidence> evidence_for(const Tree& tree, const Selection& all) {
    std::vector<Evidence> evidence(tree.size());
    for_each_arrival(tree, all.cells(), all.rows(), [&](NodeId node, Rows reaching, Rows /*ending*/) {
        evidence[node].own.assign(reaching.begin(), reaching.end());
    });
    return evidence;
}

std::vector<Evidence> evidence_for(const RuleList& list, const Selection& all) {
    const Rows rows = all.rows();
    Buffer<AnswerId> taken(rows.size());
    tbb::parallel_for(std::size_t{0}, rows.size(),
                      [&](std::size_t i) { taken[i] = list.route(all.cells(), rows[i]); });
    std::vector<Evidence> evidence(list.size());
    evidence[overall_answer].own.assign(rows.begin(), rows.end());
    for (std::size_t i = 0; i < rows.size(); ++i) evidence[taken[i]].own.push_back(rows[i]);
    tbb::parallel_for(AnswerId{1}, list.last_rule(), [&](AnswerId rule) {
        if (evidence[rule].own.empty())
            std::ranges::copy_if(rows, std::back_inserter(evidence[rule].borrowed),
                                 [&](RowId row) { return list.fits(rule, all.cells(), row); });
    });
    return evidence;
}

Answers class_answers(const GivenRules& given, const Selection& all, std::span<const Evidence> evidence,
                      const Objective& objective) {
    Answers answers(objective);
    for (const std::optional<AnswerId> parent : given.shape.parents()) {
        const auto& [own, borrowed] = evidence[answers.size()];
        const std::vector<ClassCount> counts = count_classes(all, own.empty() ? borrowed : own);
        const auto written = given.labels.find(answers.size());
        const ClassId label =
            written != given.labels.end()
                ? written->second
                : objective.decide(counts, parent ? std::optional(answers.label(*parent)) : std::nullopt);
        if (!own.empty()) {
            answers.add(label, counts);
        } else {
            answers.add(label, {}, counts.empty() ? answers.shares(parent.value()) : shares_of(counts));
        }
    }
    return answers;
}

// By answer, for each that has rows of its own. As in a tree that is grown, each line corrects its parent's.
std::vector<Line> fitted_lines(const GivenRules& given, const Schema& schema, const Selection& all,
                               std::span<const Evidence> evidence) {
    LineFitter fitter(schema, all);
    std::vector<Line> lines;
    lines.reserve(evidence.size());
    for (const std::optional<AnswerId> parent : given.shape.parents()) {
        const Rows rows = evidence[lines.size()].own;
        const Line* const above = parent ? &lines[*parent] : nullptr;
        lines.push_back(rows.empty() ? Line{.formula = lines[parent.value()].formula}
                                     : fitter.fit(rows, spread_of_target(all, rows), above));
        // A model has one imputed value for each column.
        for (Summand& summand : lines.back().formula.summands) {
            if (given.imputed.contains(summand.term.column))
                summand.imputed = given.imputed.at(summand.term.column);
        }
    }
    return lines;
}

Answers number_answers(const GivenRules& given, const Schema& schema, const Selection& all,
                       std::span<const Evidence> evidence) {
    const bool needs_lines = given.needs_lines();
    const std::vector<Line> lines =
        needs_lines ? fitted_lines(given, schema, all, evidence) : std::vector<Line>();
    std::vector<NumberAnswer> found;
    bool are_means = !given.fits_formulas;
    for (const std::optional<AnswerId> parent : given.shape.parents()) {
        const auto id = static_cast<AnswerId>(found.size());
        const auto& [own, borrowed] = evidence[id];
        const Rows rows = own.empty() ? borrowed : own;
        NumberAnswer answer = rows.empty() ? found[parent.value()] : mean_answer(spread_of_target(all, rows));
        if (own.empty()) answer.amount = {};
        if (needs_lines && (parent || given.shape.is_tree())) answer.formula = lines[id].formula;
        if (given.formulas.contains(id)) answer.formula = given.formulas.at(id);
        if (answer.formula != Formula{answer.mean}) {
            are_means = false;
            // A written formula can miss by more than a double holds.
            const double rmse = rmse_of(answer.formula, all, rows.empty() ? all.rows() : rows);
            answer.rmse = rounded_error(std::min(rmse, std::numeric_limits<double>::max()));
        }
        found.push_back(std::move(answer));
    }
    Answers answers(are_means ? Leaves::mean : Leaves::linear);
    for (NumberAnswer& answer : found) answers.add(std::move(answer));
    return answers;
}

}  // namespace

RuleSet refit_rules(const GivenRules& given, const Schema& schema, const Selection& rows,
                    const Objective& objective) {
    const Shape& shape = given.shape;
    if (shape.is_card()) {
        const Points points =
            fit_points(shape.premises(), given.points, rows, objective.positive, given.constraints).points;
        return scorecard_model(schema, {shape.premises().begin(), shape.premises().end()}, points, rows,
                               objective, given.constraints);
    }
    const std::vector<Evidence> evidence =
        shape.is_tree() ? evidence_for(shape.tree(), rows) : evidence_for(shape.list(), rows);
    Answers answers = schema.target.is_numeric() ? number_answers(given, schema, rows, evidence)
                                                 : class_answers(given, rows, evidence, objective);
    if (given.shape.is_tree()) make_monotone(given.shape.tree(), answers, given.constraints);
    RuleSet model{.schema = schema,
                  .shape = given.shape,
                  .answers = std::move(answers),
                  .constraints = given.constraints};
    for (AnswerId rule = 0; rule < evidence.size(); ++rule) {
        RowCount borrowed = 0;
        for (const RowId row : evidence[rule].borrowed) borrowed += rows.copies_of(row);
        if (borrowed > 0) model.borrowed_rows[rule] = borrowed;
    }
    return model;
}

}  // namespace id3
