// What a new model was measured on, to end the first line of a report.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace id3 {

struct Occasions {
    std::size_t folds = 0;                   // as asked for
    std::optional<std::string> test_file{};  // its name; none for a hold-out

    [[nodiscard]] std::string on_test_rows() const { return "on " + test_file.value_or("the held-out rows"); }

    [[nodiscard]] std::string name_of_folds(std::size_t rows) const {
        return fmt::format("{}-fold cross-validation", std::min(folds, rows));
    }
    [[nodiscard]] std::string by_folds(std::size_t rows) const { return "by " + name_of_folds(rows); }
};

}  // namespace id3
