// The best answer for any set of rows, and its loss. It is all that the searches know of answers.
#pragma once

#include <memory>
#include <stop_token>

#include "learn/prune/loss.hpp"
#include "learn/split/features.hpp"
#include "text/feedback.hpp"

namespace id3 {

// The weighted loss of one answer on any row. It is called too often to be a std::function.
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

struct LeafFit {
    std::size_t rows = 0;  // with every copy counted
    double loss = 0;
    RowLoss of_row{};
};

// Holds scratch memory, so each thread needs its own.
class LeafLoss {
public:
    LeafLoss() = default;
    LeafLoss(const LeafLoss&) = delete;
    LeafLoss& operator=(const LeafLoss&) = delete;
    virtual ~LeafLoss() = default;

    // `rows` must not be empty.
    virtual LeafFit answer(Rows rows) = 0;
};

// The result takes subsets of the selection's rows. The loss and the selection must outlive it.
std::unique_ptr<LeafLoss> leaf_loss_for(const Loss& loss, const Objective& objective,
                                        const Features& features, const Selection& selection);

// What stays the same through all the trees or lists of one run.
struct TrainingContext {
    const Features& features;
    const Objective& objective;
    const Loss& loss;
    const Cells* validation = nullptr;  // for reduced-error pruning, which otherwise holds rows out
    std::uint64_t seed = 1;
    std::stop_token stop{};
};

enum class Steps { skip, record };

}  // namespace id3
