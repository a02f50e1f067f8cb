#include "run/imputation_notes.hpp"

#include "render/words/linear_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {

ImputationNotes::ImputationNotes(const LinearModel& model)
    : schema_(model.schema), design_(model.equation.design) {
    for (const ColumnId column : design_.used_columns()) tallies_.push_back({column});
}

void ImputationNotes::count(const Cells& cells) {
    for (Tally& tally : tallies_) {
        const ColumnInfo& info = schema_.columns[tally.column];
        const Column& column = cells.columns[tally.column];
        if (info.is_numeric()) {
            const Extent near = design_.encodings[tally.column].near_training();
            for (std::size_t row = 0; row < cells.rows; ++row) {
                const double number = column.numbers[row];
                if (!(number >= near.least && number <= near.most))
                    (std::isnan(number) ? tally.missing : tally.far_out) += cells.copies_of(row);
            }
            continue;
        }
        column.codes.with_reader([&](const auto& code_at) {
            for (std::size_t row = 0; row < cells.rows; ++row) {
                const Code code = code_at(row);
                if (code >= info.values.size())
                    (code == missing_code ? tally.missing : tally.unseen) += cells.copies_of(row);
            }
        });
    }
}

std::string ImputationNotes::stand_in_for(ColumnId column) const {
    const ColumnInfo& info = schema_.columns[column];
    const Encoding& encoding = design_.encodings[column];
    return info.is_numeric() ? "the training mean, " + shown_cell(info, encoding.scaling.mean, 8)
                             : "the reference, " + in_quotes(info.values[encoding.reference]);
}

void ImputationNotes::note_column(const Tally& tally, const std::string& source,
                                  const Feedback& feedback) const {
    const auto [column, missing, unseen, far_out] = tally;
    const std::string place =
        fmt::format("{}in {}", source.empty() ? "" : source + ": ", in_quotes(schema_.columns[column].name));
    std::vector<std::string> cells;
    if (missing > 0) cells.push_back(count_of(missing, "missing value"));
    if (unseen > 0 && schema_.columns[column].lists_all_values())
        cells.push_back(count_of(unseen, "new value"));
    if (!cells.empty()) feedback.note("{}, {} took {}", place, list_of(cells), stand_in_for(column));
    if (far_out == 0) return;
    const Extent& extent = design_.encodings[column].extent;
    feedback.note("{}, {} fell far outside the training range, {} to {}, where the equation may not hold",
                  place, count_of(far_out, "value"), shown_cell(schema_.columns[column], extent.least),
                  shown_cell(schema_.columns[column], extent.most));
}

void ImputationNotes::note(const std::string& source, const Feedback& feedback) const {
    for (const Tally& tally : tallies_) note_column(tally, source, feedback);
}

void ImputationNotes::note_for_query(const Feedback& feedback) const {
    std::vector<std::string> left_out;
    for (const Tally& tally : tallies_) {
        if (tally.missing > 0) left_out.push_back(schema_.columns[tally.column].name);
    }
    if (left_out.size() < 2) return note("", feedback);
    feedback.note("{} are missing, so each took its training mean or its reference", quoted_list(left_out));
    for (const Tally& tally : tallies_) {
        if (tally.missing == 0) note_column(tally, "", feedback);
    }
}

}  // namespace id3
