// The first records of a file as plain strings, from which its layout is worked out.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/schema.hpp"

namespace id3 {

struct SampleRecord {
    std::vector<std::string> cells;
    std::size_t offset = 0;  // in the text
    std::size_t end = 0;
    std::size_t line = 0;  // from 0
    bool follows_blank_line = false;
    bool starts_with_quote = false;

    [[nodiscard]] std::size_t filled() const;
};

using SampleRecords = std::span<const SampleRecord>;

struct Sample {
    char separator = ',';
    std::vector<SampleRecord> records;  // none is blank
    std::size_t usual_width = 0;
    std::optional<std::size_t> runaway_quote;

    // Another separator that divides the records as evenly.
    std::optional<char> alternative_separator;
};

// With no separator given, it takes the comma, semicolon, tab or pipe that divides the records most evenly.
Sample take_sample(std::string_view text, std::optional<char> separator);

// Up to `most` records, for a closer look than the layout needs.
std::vector<SampleRecord> first_records(std::string_view text, char separator, std::size_t most);

// Whether every record would divide into as many fields at its spaces, and either most have runs of spaces or
// none has a separator.
bool seems_aligned(std::string_view text, const Sample& sample);

// "commas", "tabs"…
std::string separator_name(char separator);

bool is_number_or_date(std::string_view cell);

// What the filled cells of one column look like.
struct ColumnSummary {
    std::size_t filled = 0;
    std::size_t numbers = 0;  // and dates
    std::set<std::string_view> values;

    [[nodiscard]] bool all_numbers() const { return numbers >= 2 && numbers == filled; }
    [[nodiscard]] bool repeats_a_lot() const { return filled >= 4 && 2 * values.size() <= filled; }
};

ColumnSummary summarize(SampleRecords rows, std::size_t column, const MissingMarkers& missing = {});

}  // namespace id3
