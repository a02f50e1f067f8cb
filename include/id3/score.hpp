// A model's answers for one row or many: as data, or as `id3 predict` prints them.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/model.hpp>
#include <id3/row.hpp>
#include <iosfwd>

namespace id3 {

struct Answer {
    std::string text{};                   ///< The class, or the estimate written out.
    std::optional<double> estimate{};     ///< From a model of numbers.
    std::optional<double> confidence{};   ///< The class's share of the rule's training rows.
    std::optional<std::size_t> rule{};    ///< From a tree or a list, unless the row took a fallback.
    std::optional<double> probability{};  ///< The share of the model's positive class, if it has one.
    std::vector<double> shares{};         ///< In the order of Model::classes, if they were asked for.
    /// The source row, from 1: the line on which it starts in a file, or its number in a Frame or in all the
    /// batches of an Arrow stream. It is 0 for a Row.
    std::size_t line = 0;
    std::optional<double> points{};  ///< The total, from a scorecard.
};

struct ScoreOptions {
    bool shares = false;
};

/// An answer for each record below the header, in their order. That of a record which is no data, such as an
/// empty row or a sure total, has only its line.
///
/// Each column that the model's rules or terms use must be there, so a misspelt name is an error. Other
/// columns are ignored. A word among numbers or dates counts as missing, with a warning. A cell that could
/// mean two things, such as a number in another unit, is an error.
/// Where an equation's estimate is too large to hold, it is unset, with a warning.
std::vector<Answer> score(const Model& model, const Input& input, const ScoreOptions& options = {},
                          const Context& context = {});

/// The fields of Answer, as a column for each. A column that does not apply to the model is empty.
struct AnswerColumns {
    std::vector<std::int32_t> labels{};  ///< Positions in Model::classes, or -1 for a record that is no data.
    std::vector<double> estimates{};     ///< NaN where there is none, as in `points` and `shares`.
    std::vector<std::int32_t> rules{};   ///< 0 where there is none.
    std::vector<double> points{};
    std::vector<double> shares{};  ///< Those of the first record, then those of the second, and so on.
};

/// As `score`, in far less time and memory for many rows.
AnswerColumns score_columns(const Model& model, const Input& input, const ScoreOptions& options = {},
                            const Context& context = {});

/// As `score`, for one row. Give a value that is unknown as NaN or "", since its column must be there.
Answer score_row(const Model& model, const Row& row, const ScoreOptions& options = {},
                 const Context& context = {});

struct ScoredFileOptions {
    bool json = false;  ///< A line for each answer, in place of the rows with further columns.
    bool shares = false;
    bool verbatim = false;  ///< Leave cells that a spreadsheet would run as formulas as they are.
};

/// Streams the rows, in memory that does not grow with them.
void write_scored(std::ostream& out, const Model& model, const Input& input,
                  const ScoredFileOptions& options = {}, const Context& context = {});

struct AnswerOptions {
    bool json = false;
    bool shares = false;
    bool why = false;  ///< Also the reasons: the rule, the row's values, and the parts of a sum.
    std::vector<DateFormat> date_formats{};
};

/// For a row that a person typed, so it differs from `score_row`. A column that is left out is missing. These
/// are errors: a name that is not among Model::columns, text that its column cannot read, and overflow.
void write_answer(std::ostream& out, const Model& model, const Row& row, const AnswerOptions& options = {},
                  const Context& context = {});

}  // namespace id3
