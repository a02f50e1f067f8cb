// What the columns of a table are called and what they can hold. A model keeps its table's schema.
#pragma once

#include <cstdint>
#include <id3/options.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/notation.hpp"
#include "text/number.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"

namespace id3 {

using ColumnId = std::uint32_t;

enum class ColumnKind { categorical, numeric };

// Known only for a column of few numbers, whose conditions can then be put more plainly.
enum class Numbers { any, whole, zero_and_one };

// A file's dates are a numeric column of moments. Each other part is a column that is worked out from it.
enum class DatePart { moment, weekday, month, hour };

struct DateScale {
    DatePart part = DatePart::moment;
    DateConvention convention{};  // of a moment's cells
    ColumnId source = 0;          // the moment of a part, whose name it shares

    bool operator==(const DateScale&) const = default;
};

struct ColumnInfo {
    std::string name{};
    ColumnKind kind = ColumnKind::categorical;
    std::vector<std::string> values{};  // categorical: in sort order, indexed by Code
    std::vector<std::string>
        missing_words{};                  // of numbers or classes: markers, such as NA, that training met
    std::vector<double> missing_codes{};  // numeric: those that stood for no value, such as -999
    Numbers numbers = Numbers::any;
    std::optional<DateScale> date{};
    bool is_ordered = false;   // `values` are in the user's order
    bool is_declared = false;  // the user said that it holds categories, whatever its cells look like
    std::size_t unlisted_values =
        0;  // that training saw, and that the model leaves out since no rule needs them
    Notation notation{};

    [[nodiscard]] bool is_numeric() const { return kind == ColumnKind::numeric; }
    [[nodiscard]] bool holds_numbers() const { return is_numeric() && !date; }  // as a file writes them
    [[nodiscard]] bool lists_all_values() const { return unlisted_values == 0; }
    [[nodiscard]] bool is(DatePart part) const { return date && date->part == part; }
    [[nodiscard]] bool is_date_part() const { return date && date->part != DatePart::moment; }
    bool operator==(const ColumnInfo&) const = default;
};

// The spellings of a missing cell in any column: empty, "?" and those that the user adds.
class MissingMarkers {
public:
    MissingMarkers() = default;
    void add(std::span<const std::string> spellings);

    [[nodiscard]] const std::vector<std::string>& spellings() const { return spellings_; }
    [[nodiscard]] bool contains(std::string_view text) const;

    // In a numeric column, the marker -999 also covers -999.0.
    [[nodiscard]] const std::vector<double>& numbers() const { return numbers_; }
    [[nodiscard]] bool contains(double number) const;

    // In a column of dates, the marker 1900-01-01 also covers 1900-01-01 00:00:00.
    [[nodiscard]] std::vector<double> moments() const;

    bool operator==(const MissingMarkers&) const = default;

private:
    std::vector<std::string> spellings_{"", "?"};
    std::vector<double> numbers_;
};

// The column by which some rows count for more than others.
struct Weighting {
    enum class Kind {
        frequency,  // the row stands for that many rows
        weight,     // the row matters that much
    };

    Kind kind = Kind::frequency;
    std::string column{};

    // In messages, and as its key in JSON.
    [[nodiscard]] std::string_view word() const { return kind == Kind::frequency ? "frequency" : "weight"; }
    bool operator==(const Weighting&) const = default;
};

// What messages call the options that name such a column.
struct WeightingOptions {
    Option frequency = option::frequency;
    Option weight = option::weight;

    [[nodiscard]] Option of(const Weighting& weighting) const {
        return weighting.kind == Weighting::Kind::frequency ? frequency : weight;
    }
};

constexpr WeightingOptions assessed_weighting{option::assessed_frequency, option::assessed_weight};

// Throws if both are given.
std::optional<Weighting> weighting_by(const std::optional<std::string>& frequency,
                                      const std::optional<std::string>& weight, WeightingOptions names = {});

// A condition on the rows of a file, in the rule language.
struct RowCondition {
    std::string text{};
    std::vector<ColumnInfo>
        columns{};  // those that it names, once they have been read; only ordered ones have values

    bool operator==(const RowCondition&) const = default;
};

inline std::optional<RowCondition> condition_in(const std::optional<std::string>& text) {
    return text ? std::optional(RowCondition{*text}) : std::nullopt;
}

struct Schema {
    std::vector<ColumnInfo> columns{};  // those learned from: the file's own, then the parts of its dates
    ColumnInfo target{};
    MissingMarkers missing{};
    DecimalMark decimal_mark = DecimalMark::point;  // settles 1,234 in a later file that gives no other clue
    std::optional<Weighting> weighting{};
    std::optional<std::string> group{};  // the column whose values tell which rows belong together
    // Those of the file's other columns that are named like the ones which scoring adds, such as "predicted".
    std::vector<std::string> taken_names{};
    std::optional<RowCondition> target_if{};  // if the target is no column of the file, but made by this

    [[nodiscard]] bool is_basic() const { return target.notation.is_basic; }  // as all its columns then are
    [[nodiscard]] bool is_weighted() const { return weighting && weighting->kind == Weighting::Kind::weight; }

    // Those that a file holds, which leaves out the parts of dates.
    [[nodiscard]] std::span<const ColumnInfo> file_columns() const;
    [[nodiscard]] std::vector<std::string> column_names() const;

    // The user's markers, and the column's own codes.
    [[nodiscard]] std::vector<double> missing_numbers(ColumnId column) const;

    // The file's column that this is, or is worked out from.
    [[nodiscard]] ColumnId source_of(ColumnId column) const {
        return columns[column].is_date_part() ? columns[column].date.value().source : column;
    }
    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> sources_of(std::span<const ColumnId> used) const;
    bool operator==(const Schema&) const = default;
};

bool is_named_like_an_answer(std::string_view column);

// The positions of `values` in sort order: numbers by size, then other text by code point.
std::vector<std::uint32_t> sort_order(std::span<const std::string> values);

}  // namespace id3
