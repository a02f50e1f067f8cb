// Counts the cells that a linear model was not fitted for: missing, unseen or far out. Then it says so.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

class ImputationNotes {
public:
    explicit ImputationNotes(const LinearModel& model);

    void count(const Cells& cells);

    // `source` is the name of the file, or empty if that is unknown.
    void note(const std::string& source, const Feedback& feedback) const;

    // For a single row, whose missing columns share one note.
    void note_for_query(const Feedback& feedback) const;

private:
    struct Tally {
        ColumnId column = 0;
        std::size_t missing = 0;
        std::size_t unseen = 0;
        std::size_t far_out = 0;
    };

    [[nodiscard]] std::string stand_in_for(ColumnId column) const;
    void note_column(const Tally& tally, const std::string& source, const Feedback& feedback) const;

    const Schema& schema_;
    const Design& design_;
    std::vector<Tally> tallies_;
};

}  // namespace id3
