// Deals rows at random into the folds of a cross-validation or a hold-out. The seed alone decides where they
// go.
#pragma once

#include <cstdint>

#include "table/dataset.hpp"
#include "table/selection.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct Fold {
    Selection train;
    Selection test;
};

// The rows of each class, with every copy counted. A numeric target has one class.
std::vector<std::size_t> rows_by_class(const Selection& selection);

// Draws `wanted[class]` rows of each class for the test, and leaves the others for training. It draws copy by
// copy, in time that does not grow with the copies.
Fold draw_rows(const Selection& selection, std::vector<std::size_t> wanted, std::uint64_t seed);

// Draws about `wanted` rows, with every class in proportion.
Fold draw_in_proportion(const Selection& selection, std::size_t wanted, std::uint64_t seed);

// Every copy of a row is in the test part of exactly one fold. A categorical target is spread evenly over
// them.
class Folds {
public:
    // With fewer rows than `count`, each row is a fold. It refers to the selection.
    Folds(const Selection& selection, std::size_t count, std::uint64_t seed);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Fold operator[](std::size_t index) const;

private:
    [[nodiscard]] Selection test_part_of_copies(std::size_t index) const;

    const Selection* selection_;
    std::size_t count_;
    std::uint64_t seed_;
    std::vector<std::uint32_t> fold_of_;  // by position in the selection, if it has no copies
};

// Throws unless the rows can be cross-validated, and notes if they make fewer folds than asked.
void require_folds(std::size_t count, std::size_t rows, const Feedback& feedback);

struct Holdout {
    Dataset kept;
    Cells held_out;
};

// That share of each class, but never a class's last row. `kept` forgets the categories that only those rows
// had, so they are as new as they would be in another file.
Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed);

}  // namespace id3
