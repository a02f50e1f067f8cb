#include "learn/linear/linear_folds.hpp"

#include "learn/linear/linear_problem.hpp"
#include "model/answer/equation.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::vector<RegressionMetrics> cross_validate_degrees(const Dataset& data, const Folds& folds,
                                                      std::size_t highest, const Feedback& feedback) {
    const std::size_t terms = count_terms(data.schema, highest);
    std::vector<RegressionMetrics> by_degree(highest);
    feedback.begin_stage("cross-validating", (folds.size() - 1) * data.cells.rows);
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Fold fold = folds[index];
        if (terms > fold.train.size()) {
            throw data_error("{} leaves more terms ({}) than rows ({}) to fit; use more folds or fewer terms",
                             option::folds, with_commas(terms), with_commas(fold.train.size()));
        }
        const LinearProblem problem(data, fold.train, highest, feedback);
        for (std::size_t degree = 1; degree <= highest; ++degree) {
            const Solution solution = problem.solve(degree);
            const Predictor predictor(solution.design, problem.scaled_coefficients_of(solution));
            for (const RowId row : fold.test.rows()) {
                by_degree[degree - 1].record(data.cells.target.numbers[row],
                                             predictor.estimate(data.cells, row), problem.target().mean,
                                             fold.test.amount_of(row));
            }
        }
    }
    return by_degree;
}

}  // namespace id3
