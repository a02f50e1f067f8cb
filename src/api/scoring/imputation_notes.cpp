#include "api/scoring/imputation_notes.hpp"

#include <cmath>
#include <utility>

#include "render/words/answer_wording.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {

ImputationNotes::ImputationNotes(const RuleSet& model) : model_(model) {
    if (!model.linear) return;
    for (const ColumnId column : model.used_columns()) by_column_[column] = {};
}

void ImputationNotes::count(const Cells& cells, std::span<const AnswerId> answers) {
    if (model_.linear) {
        for (auto& [column, counts] : by_column_) count_in_equation(cells, column, counts);
    }
    for (std::size_t row = 0; model_.answers.has_formulas() && row < cells.rows; ++row)
        count_in_formula(cells, row, model_.answers.formula(answers[row]));
}

void ImputationNotes::count_in_equation(const Cells& cells, ColumnId id, Counts& counts) const {
    const ColumnInfo& info = model_.schema.columns[id];
    const Column& column = cells.columns[id];
    if (info.is_numeric()) {
        const Extent near = model_.linear->equation.design.encodings[id].near_training();
        for (std::size_t row = 0; row < cells.rows; ++row) {
            const double number = column.numbers[row];
            if (!(number >= near.least && number <= near.most))
                (std::isnan(number) ? counts.missing : counts.far_out) += cells.copies_of(row);
        }
        return;
    }
    column.codes.with_reader([&](const auto& code_at) {
        for (std::size_t row = 0; row < cells.rows; ++row) {
            const Code code = code_at(row);
            if (code >= info.values.size())
                (code == missing_code ? counts.missing : counts.unseen) += cells.copies_of(row);
        }
    });
}

void ImputationNotes::count_in_formula(const Cells& cells, std::size_t row, const Formula& formula) {
    std::optional<ColumnId> latest;  // a column may have several terms
    for (const Summand& summand : formula.summands) {
        const ColumnId id = summand.term.column;
        if (std::exchange(latest, id) == id) continue;
        const ColumnInfo& info = model_.schema.columns[id];
        const Column& column = cells.columns[id];
        const bool is_missing = column.is_missing(row);
        const bool is_new =
            !info.is_numeric() && info.lists_all_values() && column.codes[row] >= info.values.size();
        if (!is_missing && !is_new) continue;
        Counts& counts = by_column_[id];
        (is_missing ? counts.missing : counts.unseen) += cells.copies_of(row);
        counts.imputed = summand.imputed;
    }
}

void ImputationNotes::note_for_equation(ColumnId id, const std::string& source,
                                        const Feedback& feedback) const {
    const Counts& counts = by_column_.at(id);
    const ColumnInfo& info = model_.schema.columns[id];
    const Encoding& encoding = model_.linear->equation.design.encodings[id];
    const std::string place =
        fmt::format("{}in {}", source.empty() ? "" : source + ": ", in_quotes(info.name));
    std::vector<std::string> cells;
    if (counts.missing > 0) cells.push_back(count_of(counts.missing, "missing value"));
    if (counts.unseen > 0 && info.lists_all_values()) cells.push_back(count_of(counts.unseen, "new value"));
    if (!cells.empty()) {
        feedback.note({Note::Code::imputed, info.name}, "{}, {} took {}", place, list_of(cells),
                      info.is_numeric() ? "the training mean, " + shown_cell(info, encoding.scaling.mean, 8)
                                        : "the reference, " + in_quotes(info.values[encoding.reference]));
    }
    if (counts.far_out == 0) return;
    feedback.note({Note::Code::extrapolation, info.name},
                  "{}, {} fell far outside the training range, {} to {}, where the equation may not hold",
                  place, count_of(counts.far_out, "value"), shown_cell(info, encoding.extent.least),
                  shown_cell(info, encoding.extent.most));
}

void ImputationNotes::note(const std::string& source, const Feedback& feedback) const {
    for (const auto& [id, counts] : by_column_) {
        if (model_.linear) {
            note_for_equation(id, source, feedback);
            continue;
        }
        const ColumnInfo& info = model_.schema.columns[id];
        for (const auto& [cells, kind] :
             {std::pair{counts.missing, "missing value"}, {counts.unseen, "new value"}}) {
            if (cells == 0) continue;
            feedback.note({Note::Code::imputed, info.name}, "{}: in {}, {} counted as {} in a formula",
                          source, in_quotes(label_of(info, info.name)), count_of(cells, kind),
                          shown_cell(info, counts.imputed));
        }
    }
}

void ImputationNotes::note_for_one_row(const Feedback& feedback) const {
    std::vector<std::string> parts;
    if (!model_.linear) {
        for (const auto& [id, counts] : by_column_) {
            const ColumnInfo& info = model_.schema.columns[id];
            parts.push_back(fmt::format("{} {} as {}", counts.missing > 0 ? "a missing" : "a new value of",
                                        in_quotes(label_of(info, info.name)),
                                        shown_cell(info, counts.imputed)));
        }
        if (!parts.empty())
            feedback.note(Note::Code::imputed, "the formula counts {}", list_of(parts, parts.size()));
        return;
    }
    for (const auto& [id, counts] : by_column_) {
        if (counts.missing > 0) parts.push_back(model_.schema.columns[id].name);
    }
    if (parts.size() < 2) return note("", feedback);
    feedback.note(Note::Code::imputed, "{} are missing, so each took its training mean or its reference",
                  quoted_list(parts));
    for (const auto& [id, counts] : by_column_) {
        if (counts.missing == 0) note_for_equation(id, "", feedback);
    }
}

}  // namespace id3
