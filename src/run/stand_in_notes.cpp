#include "run/stand_in_notes.hpp"

#include <utility>

#include "render/words/linear_wording.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

bool is_missing(const ColumnInfo& info, const Column& cells, std::size_t row) {
    return info.is_numeric() ? std::isnan(cells.numbers[row]) : cells.codes[row] == missing_code;
}

}  // namespace

void StandInNotes::count(const Cells& cells, std::span<const AnswerId> answers) {
    for (std::size_t row = 0; row < cells.rows; ++row) {
        std::optional<ColumnId> latest;  // a column may have several terms
        for (const Summand& summand : model_.answers[answers[row]].formula.summands) {
            const ColumnId column = summand.term.column;
            if (std::exchange(latest, column) == column) continue;
            const ColumnInfo& info = model_.schema.columns[column];
            const Column& own = cells.columns[column];
            const bool is_gap = is_missing(info, own, row);
            const bool is_new =
                !info.is_numeric() && info.lists_all_values() && own.codes[row] >= info.values.size();
            if (!is_gap && !is_new) continue;
            Tally& tally = tallies_[{column, is_gap ? Oddity::missing : Oddity::unseen}];
            tally = {tally.cells + cells.copies_of(row), summand.stand_in};
        }
    }
}

void StandInNotes::note(const std::string& source, const Feedback& feedback) const {
    for (const auto& [key, tally] : tallies_) {
        const auto [column, oddity] = key;
        const ColumnInfo& info = model_.schema.columns[column];
        feedback.note("{}: in {}, {} counted as {} in a formula", source,
                      in_quotes(label_of(info, info.name)),
                      count_of(tally.cells, oddity == Oddity::missing ? "missing value" : "new value"),
                      shown_cell(info, tally.stand_in));
    }
}

void StandInNotes::note_for_query(const Feedback& feedback) const {
    std::vector<std::string> taken;
    for (const auto& [key, tally] : tallies_) {
        const auto [column, oddity] = key;
        const ColumnInfo& info = model_.schema.columns[column];
        taken.push_back(fmt::format("{} {} as {}", oddity == Oddity::missing ? "a missing" : "a new value of",
                                    in_quotes(label_of(info, info.name)), shown_cell(info, tally.stand_in)));
    }
    if (!taken.empty()) feedback.note("the formula counts {}", list_of(taken, taken.size()));
}

}  // namespace id3
