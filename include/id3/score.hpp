// A model's answers for one row or many: as data, or as `id3 predict` prints them.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/model.hpp>
#include <iosfwd>

namespace id3 {

struct Answer : Prediction {
    std::optional<double> probability{};  ///< The share of the model's positive class, if it has one.
    std::vector<double> shares{};         ///< In the order of Model::classes, if they were asked for.
    std::size_t line = 0;  ///< Where the row starts in its file, or its row in a Frame, from 1; 0 for a Row.
};

struct ScoreOptions {
    bool shares = false;
};

/// An answer for each record below the header, in their order. That of a record which is no data, such as an
/// empty row or a sure total, has only its line. Columns that the model does not need may be there or not.
/// Where an equation's estimate is too large to hold, it is unset, with a warning.
std::vector<Answer> score(const Model& model, const Input& input, const ScoreOptions& options = {},
                          const Context& context = {});

/// It reads the row, and throws, as Model::predict does.
Answer score_row(const Model& model, const Row& row, const ScoreOptions& options = {},
                 const Context& context = {});

struct ScoredFileOptions {
    bool json = false;  ///< A line for each answer, in place of the rows with further columns.
    bool shares = false;
    bool verbatim = false;  ///< Leave labels that a spreadsheet would run as formulas as they are.
};

/// Streams the rows, in memory that does not grow with them.
void write_scored(std::ostream& out, const Model& model, const Input& input,
                  const ScoredFileOptions& options = {}, const Context& context = {});

struct AnswerOptions {
    bool json = false;
    bool shares = false;
    bool why = false;  ///< Also the reasons: the rule, the row's values, and the parts of a sum.
};

void write_answer(std::ostream& out, const Model& model, const Row& row, const AnswerOptions& options = {},
                  const Context& context = {});

}  // namespace id3
