// Gives any rows their best answer, and says what that loses. It is all that a search knows of answers.
#pragma once

#include <memory>

#include "learn/prune/loss.hpp"
#include "learn/tally/features.hpp"

namespace id3 {

// What one answer would lose on a row, weight included. It is asked too often to be a std::function.
struct RowLoss {
    const double* weights = nullptr;  // by row, as are the next two
    const ClassId* labels = nullptr;  // for a class
    const double* targets = nullptr;  // for a number
    std::vector<double> by_class{};
    double mean = 0;

    double operator()(RowId row) const {
        return labels != nullptr ? weights[row] * by_class[labels[row]]
                                 : weights[row] * (targets[row] - mean) * (targets[row] - mean);
    }
};

struct Verdict {
    std::size_t rows = 0;  // with every copy counted
    double loss = 0;
    RowLoss of_row{};
};

// Holds scratch memory, so each thread needs its own.
class Referee {
public:
    Referee() = default;
    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;
    virtual ~Referee() = default;

    // There must be a row.
    virtual Verdict answer(Rows rows) = 0;
};

// For some of the selection's rows. It refers to the loss and the selection.
std::unique_ptr<Referee> referee_for(const Loss& loss, const Aim& aim, const Features& features,
                                     const Selection& selection);

}  // namespace id3
