// The best way to put a column's categories into two groups.
#pragma once

#include "learn/split/scorer.hpp"

namespace id3 {

struct Grouping {
    std::vector<Code> first_values;  // ascending
    std::vector<Code> second_values;
    std::array<Branch, 2> branches;
};

// Holds scratch memory, so each thread needs its own.
class Grouper {
public:
    std::optional<Grouping> best_grouping(const Scorer& scorer, Tallies filled);

private:
    struct Value {
        Tallies tallies;
        RowCount rows = 0;
        ClassId commonest = 0;
        RowCount rows_of_class = 0;  // of the class that the values are being ordered by
        std::size_t side = 1;
    };

    void try_order_by_share(const Scorer& scorer, ClassId label);
    void try_every_grouping(const Scorer& scorer);
    void try_single_moves(const Scorer& scorer);

    void flip(const Scorer& scorer, Value& value);
    void restore_best(const Scorer& scorer);
    void keep_as_best(ScaledImpurity remainder);

    std::vector<Value> values_;
    std::vector<Value*> order_;
    TwoBranches sides_;
    ScaledImpurity best_remainder_ = no_split;
    std::vector<std::size_t> best_sides_;
};

}  // namespace id3
