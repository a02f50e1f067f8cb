// The tallies of all one-byte columns at once, for a node that is large enough to fill them.
// A parent's histogram is the sum of its children's, so the largest child's is had by subtraction.
#pragma once

#include "learn/split/tally.hpp"

namespace id3 {

class Histogram {
public:
    // Whether it would take less work than tallying that many rows column by column.
    static bool pays_for(const Features& features, std::size_t rows);

    Histogram(const Features& features, Rows rows);

    void subtract(const Histogram& part);
    void subtract(Rows rows);

    // `classes` are the node's. The result lies in `storage`.
    Tallies tally(std::size_t slot, ClassCounts classes, Buffer<Tally>& storage) const;

private:
    void add_to_each(Rows rows, RowCount step);

    const Features* features_;
    std::vector<RowCount> counts_;  // by class, then slot, then code
};

}  // namespace id3
