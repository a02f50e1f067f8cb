#include "api/stand_in_notes.hpp"

#include "text/phrase.hpp"

namespace id3 {

void StandInNotes::count(const Cells& cells, std::span<const AnswerId> answers) {
    for (std::size_t row = 0; row < cells.rows; ++row) {
        for (const Summand& summand : model_.answers[answers[row]].formula.summands) {
            if (!summand.stands_in(cells, row)) continue;
            Tally& tally = tallies_[summand.term.column];
            tally = {tally.missing + cells.copies_of(row), summand.stand_in};
        }
    }
}

void StandInNotes::note(const std::string& source, const Feedback& feedback) const {
    for (const auto& [column, tally] : tallies_) {
        feedback.note("{}: in {}, {} counted as {} in a formula", source,
                      in_quotes(model_.schema.columns[column].name), count_of(tally.missing, "missing value"),
                      format_number(tally.stand_in));
    }
}

void StandInNotes::note_for_query(const Feedback& feedback) const {
    std::vector<std::string> taken;
    for (const auto& [column, tally] : tallies_) {
        taken.push_back(fmt::format("{} as {}", in_quotes(model_.schema.columns[column].name),
                                    format_number(tally.stand_in)));
    }
    if (!taken.empty()) feedback.note("the formula counts a missing {}", list_of(taken, taken.size()));
}

}  // namespace id3
