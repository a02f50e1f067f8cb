#include "run/regression.hpp"

#include <deque>

#include "learn/linear/linear_folds.hpp"
#include "run/imputation_notes.hpp"
#include "run/number_evaluation.hpp"
#include "run/training_notes.hpp"

#include "text/phrase.hpp"

namespace id3 {
namespace {

bool is_constant(const Dataset& data, const Design& design, ColumnId column) {
    if (!data.schema.columns[column].is_numeric()) return data.schema.columns[column].values.size() == 1;
    const Scaling& scaling = design.encodings[column].scaling;
    return std::ranges::all_of(data.cells.columns[column].numbers,
                               [&](double number) { return scaling(number) == 0; });
}

void note_dropped_terms(const Dataset& data, const Solution& solution, const Feedback& feedback) {
    std::vector<bool> constant;
    for (ColumnId column = 0; column < solution.design.encodings.size(); ++column) {
        constant.push_back(is_constant(data, solution.design, column));
        if (constant.back())
            feedback.note("left out {}, which is constant", in_quotes(data.schema.columns[column].name));
    }
    std::vector<std::string> dependent;
    std::vector<std::string> powers;
    for (const Term& term : solution.dropped) {
        if (!constant[term.column])
            (term.power > 1 ? powers : dependent).push_back(name_of(data.schema, term));
    }
    const auto verb_for = [](const auto& names) { return names.size() == 1 ? "depends" : "depend"; };
    if (!dependent.empty()) {
        feedback.note("left out {}, which {} on other columns", quoted_list(dependent, dependent.size()),
                      verb_for(dependent));
    }
    if (!powers.empty()) {
        feedback.note("left out {}, which {} on other terms, and any higher powers",
                      quoted_list(powers, powers.size()), verb_for(powers));
    }
}

void note_findings(const Dataset& data, const RegressionResult& result, const std::string& source,
                   const Feedback& feedback) {
    const LinearModel model = result.model.linear();
    ImputationNotes imputations(model);
    imputations.count(data.cells);
    imputations.note(source, feedback);
    note_dropped_terms(data, result.solution, feedback);
    if (model.equation.design.terms.size() == model.equation.rows) {
        feedback.warn(
            "with as many terms as rows, any data would fit exactly, and there are no standard errors");
    }
    const std::vector<ColumnId> used = model.used_columns();
    note_frequency_column(data, used, feedback);
    // A counter that stands alone is the x of a series.
    if (used.size() == 1) return;
    for (const ColumnId column : data.row_counters) {
        if (!std::ranges::binary_search(used, column)) continue;
        feedback.note("{} seems only to number the rows; if so, leave it out with {}",
                      in_quotes(data.schema.columns[column].name), option::ignore);
    }
}

std::vector<DegreeTrial> try_degrees(const Dataset& data, const LinearProblem& problem,
                                     const LinearModel& model, const RegressionRequest& request,
                                     const Feedback& feedback) {
    const std::size_t highest = request.options.degree;
    std::deque<TrainedModel> lower;  // a deque, so that the views of them stay valid
    std::vector<LinearModel> models;
    for (std::size_t degree = 1; degree < highest; ++degree) {
        lower.push_back(linear_model(data.schema, fit_linear(data, problem, degree).equation));
        models.push_back(lower.back().linear());
    }
    models.push_back(model);
    std::vector<DegreeTrial> trials;
    trials.reserve(highest);
    for (const LinearModel& each : models)
        trials.push_back({trials.size() + 1, each.equation.design.terms.size(), each.equation.rmse});

    if (request.folds) {
        const Selection rows(data.cells);
        require_folds(*request.folds, rows.size(), feedback);
        const Folds folds(rows, *request.folds, request.options.seed);
        const std::vector<RegressionMetrics> by_degree =
            cross_validate_degrees(data, folds, highest, feedback);
        for (std::size_t i = 0; i < highest; ++i) trials[i].cross_validation = by_degree[i];
        warn_if_no_better_than_baseline("the equation does", by_degree.back(), feedback);
    }
    if (request.test || request.held_out != nullptr) {
        const std::vector<RegressionMetrics> by_degree =
            request.test ? evaluate_input(models, *request.test, feedback, {.with_scatter = true})
                         : evaluate_cells(models, *request.held_out, feedback);
        for (std::size_t i = 0; i < highest; ++i) trials[i].test = by_degree[i];
    }
    return trials;
}

}  // namespace

RegressionResult run_regression(const Dataset& data, const RegressionRequest& request,
                                const Feedback& feedback) {
    const std::size_t degree = request.options.degree;
    require_regression(data, degree);
    feedback.begin_stage("fitting", data.cells.rows);
    const LinearProblem problem(data, Selection(data.cells), degree, feedback);
    LinearFit fit = fit_linear(data, problem, degree);
    add_standard_errors(fit, data.cells, problem);
    RegressionResult result{linear_model(data.schema, std::move(fit.equation)), std::move(fit.solution), {}};
    note_findings(data, result, request.source, feedback);
    if (request.on_fitted) request.on_fitted(result.model);
    if (request.folds || request.test || request.held_out != nullptr)
        result.trials = try_degrees(data, problem, result.model.linear(), request, feedback);
    return result;
}

}  // namespace id3
