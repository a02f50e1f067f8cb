// What the losses of classifiers share: each follows from the counts of a node's classes.
#pragma once

#include "learn/prune/loss.hpp"

namespace id3 {

class ClassLoss : public Loss {
public:
    [[nodiscard]] NodeErrors training(const FittedTree& tree) const final;
    [[nodiscard]] NodeErrors pessimistic(const FittedTree& tree) const final;
    [[nodiscard]] std::vector<double> strengths(std::size_t rows) const final;

    // Of giving the answer to a row of that class.
    [[nodiscard]] virtual double of_class(const ClassAnswers& answers, AnswerId given,
                                          ClassId actual) const = 0;

    // What a Judge would call the errors, for any model that gives each of the rows the answer beside it.
    [[nodiscard]] virtual double errors_on(const Selection& rows, std::span<const AnswerId> given,
                                           const ClassAnswers& answers) const;

    // What an average row of the cheapest class has at stake.
    [[nodiscard]] virtual double least_stake() const { return 1; }

protected:
    using Loss::Loss;

private:
    [[nodiscard]] double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                RowId row) const final {
        return of_class(tree.classes().answers, given, cells.target.codes[row]);
    }

    // How much more the answer may lose on as many new rows as it had training rows.
    [[nodiscard]] virtual double margin(const ClassAnswers& answers, AnswerId given) const = 0;
};

}  // namespace id3
