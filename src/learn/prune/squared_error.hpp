// The Loss of a tree that is asked for a number. Its unit is the target's variance.
#pragma once

#include "learn/prune/loss.hpp"

namespace id3 {

class SquaredError : public Loss {
public:
    explicit SquaredError(const Selection& rows);

    [[nodiscard]] NodeErrors training(const FittedTree& tree) const override;
    [[nodiscard]] NodeErrors pessimistic(const FittedTree& tree) const override;
    [[nodiscard]] std::vector<double> strengths(std::size_t rows) const override;
    [[nodiscard]] double worth_of_doubling(double least, std::size_t /*rows*/) const override {
        return least / 50;
    }
    [[nodiscard]] Figure figure() const override { return Figure::r2; }

private:
    [[nodiscard]] double of_row(const FittedTree& tree, AnswerId given, const Cells& cells,
                                RowId row) const override;
    [[nodiscard]] double squared(double error) const { return error / sd_ * (error / sd_); }

    double sd_;
};

}  // namespace id3
