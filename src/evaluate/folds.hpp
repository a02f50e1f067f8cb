// Seeded folds for cross-validation and hold-outs.
#pragma once

#include <cstdint>

#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct Fold {
    Buffer<RowId> train;
    Buffer<RowId> test;
};

// Every row is in the test part of exactly one fold. A categorical target is spread evenly over them.
class Folds {
public:
    // With fewer rows than `count`, each row is a fold.
    Folds(const Column& target, Rows rows, std::size_t count, std::uint64_t seed);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Fold operator[](std::size_t index) const;

private:
    Rows rows_;
    std::size_t count_;
    std::vector<std::uint32_t> fold_of_;  // by position in rows_
};

// Throws unless the rows can be cross-validated, and notes if they make fewer folds than asked.
void require_folds(std::size_t count, std::size_t rows, const Feedback& feedback);

}  // namespace id3
