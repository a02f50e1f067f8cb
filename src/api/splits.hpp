// The hold-out and the folds that the user asked for: their errors, and what a report says of them.
#pragma once

#include <id3/metrics.hpp>

#include "evaluate/folds.hpp"
#include "text/feedback.hpp"

namespace id3 {

// The same table, in which copies that chance cannot explain are groups. None if it has no such copies.
std::optional<Dataset> with_copies_grouped(const Dataset& data, const Feedback& feedback);

struct Holdout {
    Dataset kept;
    Cells held_out;
    Metrics::Split split;
};

// Throws if it sets nothing aside.
Holdout hold_out(const Dataset& whole, double share, std::uint64_t seed);

// Throws unless the groups and the times suffice for so many folds. Too few rows make fewer, with a note.
Folds folds_of(const Dataset& data, const Selection& rows, std::size_t count, std::uint64_t seed,
               const Feedback& feedback);

// Sets the split, the folds and the groups of a cross-validation.
void add_split(Metrics& metrics, const Dataset& data, const Folds& folds);

}  // namespace id3
