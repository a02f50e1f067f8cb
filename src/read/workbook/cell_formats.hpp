// What a workbook's stored number means. Only its number format tells a date or a percentage from an amount.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace id3 {

enum class NumberFormat : std::uint8_t { plain, percentage, date, time_of_day, duration };

// For a format that the workbook gives only by its number, as listed in ECMA-376 part 1, 18.8.30.
NumberFormat built_in_format(std::size_t id);

// For a code such as `dd/mm/yyyy`, `0.0%` or `#,##0 "days"`.
NumberFormat format_of_code(std::string_view code);

// The day from which a workbook counts its dates.
enum class Epoch : std::uint8_t { year_1900, year_1904 };

enum class StoredKind : std::uint8_t { text, shared_text, number, date, uncalculated };

// Appends the number in a spelling that the reader of tables cannot mistake: 0.5, 50%, 2024-03-01 14:05:00 or
// 14:05:00. A time alone is text there.
StoredKind append_stored_number(double number, NumberFormat format, Epoch epoch, std::string& text);

// Likewise for a cell that is stored as an ISO 8601 date or time.
StoredKind append_stored_date(std::string_view iso, std::string& text);

// Replaces each escape such as _x000D_, from `start` on, with its character.
void undo_escapes(std::string& text, std::size_t start);

}  // namespace id3
