// Asks every column for its best split, and picks the winner.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "learn/split/column_search.hpp"

namespace id3 {

class SplitSearch {
public:
    SplitSearch(const Features& features, const GrowOptions& options)
        : features_(features),
          options_(options),
          impurity_(features.logs(), options.criterion),
          searches_([&] { return ColumnSearch(features, options); }) {}

    // In the order of the columns. Unless steps are recorded, it may leave out some that cannot win.
    std::vector<Candidate> candidates(const NodeRows& node);

    // Of equals, the leftmost. Null if the node should stay a leaf.
    [[nodiscard]] const Candidate* winner(std::span<const Candidate> candidates, RowCount node_rows) const;

    std::vector<ClassCount> count_classes(Rows rows) { return searches_.local().count_classes(rows); }
    [[nodiscard]] const Impurity& impurity() const { return impurity_; }

private:
    const Features& features_;
    const GrowOptions& options_;
    Impurity impurity_;
    tbb::enumerable_thread_specific<ColumnSearch> searches_;
};

}  // namespace id3
