// What a model was measured on, to end the first line of a report.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/input_file.hpp"

namespace id3 {

inline std::string on_file(const std::string& path) {
    return "on " + file_label(path);
}

inline std::string on_test_rows(const std::optional<std::string>& path) {
    return path ? on_file(*path) : "on the held-out rows";
}

inline std::string name_of_folds(std::size_t folds, std::size_t rows) {
    return fmt::format("{}-fold cross-validation", std::min(folds, rows));
}

inline std::string by_folds(std::size_t folds, std::size_t rows) {
    return "by " + name_of_folds(folds, rows);
}

}  // namespace id3
