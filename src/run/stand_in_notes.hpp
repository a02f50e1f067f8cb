// Counts the cells that a tree's formulas were not fitted for: missing and new values. Then it says
// so.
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
    enum class Oddity { missing, unseen };

    struct Tally {
        std::size_t cells = 0;
        double stand_in = 0;  // of a numeric column
    };

    RegressionTree model_;
    std::map<std::pair<ColumnId, Oddity>, Tally> tallies_;
};

}  // namespace id3
