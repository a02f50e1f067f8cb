#include "run/stand_in_notes.hpp"

#include <utility>

#include "render/words/linear_wording.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

bool is_new_value(const ColumnInfo& info, const Column& cells, std::size_t row) {
    return !info.is_numeric() && cells.codes[row] >= info.values.size() && cells.codes[row] != missing_code;
}

}  // namespace

void StandInNotes::count(const Cells& cells, std::span<const AnswerId> answers) {
    for (std::size_t row = 0; row < cells.rows; ++row) {
        std::optional<ColumnId> latest;  // a column may have several terms
        for (const Summand& summand : model_.answers[answers[row]].formula.summands) {
            const ColumnId column = summand.term.column;
            if (std::exchange(latest, column) == column) continue;
            if (!summand.stands_in(cells, row) &&
                !is_new_value(model_.schema.columns[column], cells.columns[column], row))
                continue;
            Tally& tally = tallies_[column];
            tally = {tally.cells + cells.copies_of(row), summand.stand_in};
        }
    }
}

void StandInNotes::note(const std::string& source, const Feedback& feedback) const {
    for (const auto& [column, tally] : tallies_) {
        const ColumnInfo& info = model_.schema.columns[column];
        feedback.note("{}: in {}, {} counted as {} in a formula", source,
                      in_quotes(label_of(info, info.name)),
                      count_of(tally.cells, info.is_numeric() ? "missing value" : "new value"),
                      shown_cell(info, tally.stand_in));
    }
}

void StandInNotes::note_for_query(const Feedback& feedback) const {
    std::vector<std::string> taken;
    for (const auto& [column, tally] : tallies_) {
        const ColumnInfo& info = model_.schema.columns[column];
        taken.push_back(fmt::format("{} {} as {}", info.is_numeric() ? "a missing" : "a new value of",
                                    in_quotes(label_of(info, info.name)), shown_cell(info, tally.stand_in)));
    }
    if (!taken.empty()) feedback.note("the formula counts {}", list_of(taken, taken.size()));
}

}  // namespace id3
