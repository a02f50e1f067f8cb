// Counts the missing numbers that the formulas of a tree's rules had to fill in. Then it says so.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

class StandInNotes {
public:
    explicit StandInNotes(const RegressionTree& model) : model_(model) {}

    // `answers` are by row.
    void count(const Cells& cells, std::span<const AnswerId> answers);

    // `source` is the name of the file.
    void note(const std::string& source, const Feedback& feedback) const;

    // For a single row, whose missing columns share one note.
    void note_for_query(const Feedback& feedback) const;

private:
    struct Tally {
        std::size_t missing = 0;
        double stand_in = 0;
    };

    RegressionTree model_;
    std::map<ColumnId, Tally> tallies_;
};

}  // namespace id3
