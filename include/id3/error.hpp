// How the library reports: it throws one error type, and hands notes to a function of yours.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace id3 {

class Message;

/// Says where, what, and what to do about it, in one line.
class Error : public std::runtime_error {
public:
    enum class Kind {
        data,     ///< Bad data, a bad model or failed I/O.
        usage,    ///< Options that make no sense, or that name a column which is not there.
        stopped,  ///< Context::stop asked the call to end.
    };

    Error(Kind kind, const std::string& message, std::vector<std::string> options = {})
        : std::runtime_error(message),
          kind_(kind),
          options_(std::make_shared<const std::vector<std::string>>(std::move(options))) {}

    [[nodiscard]] Kind kind() const { return kind_; }

    /// The options that the message names, spelled as they are there.
    [[nodiscard]] const std::vector<std::string>& options() const { return *options_; }

private:
    friend class Message;

    Kind kind_;
    std::shared_ptr<const Message> source_;
    std::shared_ptr<const std::vector<std::string>> options_;
};

/// Something that was dropped, guessed or read in a way that you may not expect.
struct Note {
    /// What the note is about. Unlike its text, this stays the same in later releases.
    enum class Code {
        other,
        // Reading:
        layout,           ///< The separator or the header was guessed, or looks doubtful.
        rows_skipped,     ///< Titles, comments, totals or rows without a target were left out.
        doubtful_row,     ///< A row was read as data, but may be totals or a second header.
        column_left_out,  ///< A column is empty, an identifier or unreadable, or adds nothing to an equation.
        column_type,      ///< A column was read as numbers, dates or categories, and might have been another.
        cell_format,      ///< A decimal mark, a thousands separator or a date order was guessed.
        cell_missing,     ///< A filled cell counts as missing.
        similar_values,   ///< Values look alike, or one was taken for a known one.
        new_value,        ///< A value that training never saw, or that no rule names.
        weighting,        ///< Which column gives, or could give, each row's frequency or weight.
        grouping,         ///< Which rows stay together in every split, or count as one in an interval.
        // Learning:
        target_leakage,   ///< One column predicts the target so well that it may not be known beforehand.
        row_number,       ///< The model uses a column that seems only to number the rows.
        neglected_class,  ///< The rules hardly ever answer with some class.
        few_rows,         ///< There are few rows for the folds, the pruning or the terms.
        model_size,       ///< The rules are many, or the tree reached the limit of depth.
        // Answering and measuring:
        fallback,        ///< No numbered rule covers a row.
        imputed,         ///< A formula or an equation filled in a missing or new value.
        extrapolation,   ///< A value lies far outside the training range, or its estimate overflows.
        below_baseline,  ///< The model does no better than always giving one answer.
        seen_groups,     ///< A test file has groups that training had too.
        target_shift,    ///< The target is distributed otherwise than in training.
        output,          ///< Something was escaped or left out in writing.
    };

    std::string text{};
    bool is_warning = false;  ///< The result may be wrong unless you act on it.
    /// The cells that the text quotes. They may be private, so a page leaves them out.
    std::vector<std::string> cells{};
    Code code = Code::other;
    std::optional<std::string> column{};  ///< The column that it is about, if there is just one.
    /// The options that the text names, spelled as they are there, so that a client can put its own names.
    std::vector<std::string> options{};
};

/// Called once for each note. One library call never calls it from two threads at a time.
/// An empty handler drops the notes.
using NoteHandler = std::function<void(const Note&)>;

}  // namespace id3
