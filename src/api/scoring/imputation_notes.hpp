// Counts the cells that a formula or an equation was not fitted for: missing, new or far out. Then it says
// so.
#pragma once

#include <map>

#include "model/rule_set.hpp"
#include "text/feedback.hpp"

namespace id3 {

// It refers to the model, and does nothing for one that has no terms.
class ImputationNotes {
public:
    explicit ImputationNotes(const RuleSet& model);

    // `answers` are by row. An equation needs none.
    void count(const Cells& cells, std::span<const AnswerId> answers = {});

    // `source` is the name of the file, or empty if there is none.
    void note(const std::string& source, const Feedback& feedback) const;

    // For a single row, whose missing columns share one note.
    void note_for_one_row(const Feedback& feedback) const;

private:
    struct Counts {
        std::size_t missing = 0;
        std::size_t unseen = 0;
        std::size_t far_out = 0;
        double imputed = 0;  // in a formula
    };

    void count_in_equation(const Cells& cells, ColumnId id, Counts& counts) const;
    void count_in_formula(const Cells& cells, std::size_t row, const Formula& formula);
    void note_for_equation(ColumnId id, const std::string& source, const Feedback& feedback) const;

    const RuleSet& model_;
    std::map<ColumnId, Counts> by_column_;
};

}  // namespace id3
