// A node's rows, counted by one column's code and by class. Every split is scored from this alone.
#pragma once

#include "learn/split/features.hpp"

namespace id3 {

struct Tally {
    Code code = 0;
    ClassId label = 0;
    RowCount rows = 0;
};

// Ordered by code and then by class, without empty ones.
using Tallies = std::span<const Tally>;

// The tallies at the front that share one code.
inline Tallies first_run(Tallies tallies) {
    std::size_t length = 1;
    while (length < tallies.size() && tallies[length].code == tallies.front().code) ++length;
    return tallies.first(length);
}

// Holds scratch memory, so each thread needs its own. A result is valid until the next call.
class Tallier {
public:
    Tallies tally(const Features& features, ColumnId column, Rows rows);
    std::vector<ClassCount> count_classes(const Features& features, Rows rows);

private:
    // A key is a code and a class in one number, with the class in the low `label_bits`.
    template <typename KeyAt>
    Tallies tally_keys(const KeyAt& key_at, Rows rows, std::uint64_t key_limit, int label_bits);

    std::vector<RowCount> counts_;         // by key; all zero between calls
    std::vector<std::uint64_t> occupied_;  // a bit for each key; likewise
    Buffer<std::uint64_t> keys_;
    Buffer<Tally> tallies_;
};

}  // namespace id3
