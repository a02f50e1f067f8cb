// The one place that deals rows into training and test: for a hold-out, for cross-validation and for tuning.
// Rows of one group are never on both sides, and where rows have times, the test is later than its training.
// The seed decides all else.
#pragma once

#include <cstdint>

#include "table/selection.hpp"

namespace id3 {

// Where rows have both groups and times, some are in neither part.
struct Fold {
    Selection train;
    Selection test;
};

// That share of the rows, or of the groups. Without times it takes its share of each class, but never a
// class's last row or group. The test may be empty.
Fold split_off(const Selection& selection, double share, std::uint64_t seed);

// Without times, every copy of a row is in the test part of exactly one fold, and the classes are spread
// evenly. With times, the rows are cut into one period more than there are folds. Each period but the first
// is a test, for training on those before it.
class Folds {
public:
    // There are fewer than `count` if the rows, the groups or the times do not suffice. Rows that all have
    // one time, or one group, are dealt as if they had none. It refers to the selection.
    Folds(const Selection& selection, std::size_t count, std::uint64_t seed);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Fold operator[](std::size_t index) const;
    [[nodiscard]] bool goes_forward() const { return !periods_.empty(); }

    // The times of a test.
    struct Period {
        double from = 0;
        double until = HUGE_VAL;  // which is not in it
        // Of the groups that have rows both in it and before it, this stretch of a random order is tested.
        double first_share = 0;
        double last_share = 0;
    };

private:
    void cut_into_periods();
    void deal();
    [[nodiscard]] Selection test_part_of_copies(const Selection& rows, std::size_t index) const;

    const Selection* selection_;
    std::size_t count_;
    std::uint64_t seed_;
    std::vector<Period> periods_;
    std::vector<std::uint32_t> fold_of_;  // by row of the table, for those that go with all their copies
    std::optional<Selection> divided_;    // the rows whose copies go to different folds
};

}  // namespace id3
