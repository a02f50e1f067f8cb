// How well a model does on rows whose answers are known.
#pragma once

#include <id3/model.hpp>

namespace id3 {

/// The headline figures.
struct Evaluation {
    std::size_t rows = 0;
    // For classes, each from 0 to 1:
    std::optional<double> accuracy{};
    std::optional<double> baseline{};  ///< The accuracy of always answering the training majority.
    // For numbers:
    std::optional<double> rmse{};
    std::optional<double> mae{};
    std::optional<double> r2{};  ///< Unset if the file's answers are all the same.
};

/// Streams the file, in memory that does not grow with it. "-" is standard input. The short form of assess.
Evaluation evaluate(const Model& model, const std::string& path, const CsvOptions& options = {},
                    const NoteHandler& on_note = {});

}  // namespace id3
