// What a first look at a table finds.
#pragma once

#include <cstddef>
#include <id3/options.hpp>
#include <optional>
#include <string>
#include <vector>

namespace id3 {

/// Rows count with their frequencies. With a target, only those that have it count, and the others are
/// its own `missing`.
struct TableSummary {
    /// The rows in one range of a column's numbers, with one of its categories, or without a value.
    struct Band {
        std::string text{};  ///< Its condition in words, and safe to print.
        std::size_t rows = 0;
        bool is_missing = false;
        std::optional<double> median{};  ///< Of the column's own numbers or dates.
        /// The target's mean, or else the rate of `label`.
        std::optional<double> outcome{};
        std::optional<std::string> label{};  ///< The positive class, or without one the band's commonest.
    };

    struct Column {
        enum class Type { number, category, date, identifier, empty };

        /// Why the suggestion leaves a column out.
        enum class Concern { leakage, row_number, many_values, ambiguous };

        std::string name{};
        Type type = Type::number;
        std::size_t missing = 0;
        std::size_t distinct = 0;
        std::optional<double> least{};  ///< A date is a number of days since 1970-01-01.
        std::optional<double> most{};
        /// How well it alone predicts the target on rows that it has not seen: an AUC, or for a number an R².
        std::optional<double> strength{};
        std::vector<Band> bands{};
        std::optional<Concern> concern{};
    };

    std::size_t rows = 0;
    std::optional<std::string> target{};
    Task task = Task::classification;
    std::optional<std::string> positive{};
    std::optional<double> average{};  ///< The target's mean, or the rate of the positive class.
    /// From the strongest down, and without a strength in the order of the input.
    std::vector<Column> columns{};
    std::vector<std::string> likely_targets{};  ///< If no target was given; the likeliest comes first.
    /// A command for a shell: `id3 train`, or without a target `id3 describe` with the likeliest. With
    /// OptionNames::keywords, it is the same call in Python.
    std::optional<std::string> suggestion{};
};

}  // namespace id3
