#include "read/formats/frame_text.hpp"

#include <fmt/compile.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "text/csv.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t cells_in_a_block = 8192;
constexpr std::size_t blocks_at_once = 8;

// Not the empty cell, since a row of those would be skipped.
constexpr char missing_cell = '?';

std::size_t length_of(const Series& column) {
    return column.numbers.size() + column.text.size();
}

// In the fewest digits that read back as the same number.
void append_number(double number, std::string& text) {
    constexpr double first_inexact_integer = 0x1p53;
    if (std::isnan(number)) return text.push_back(missing_cell);
    if (number == 0) return text.push_back('0');  // as a class, -0 would be another
    // In plain digits, it would pass for an identifier that a double cannot hold.
    if (std::abs(number) > first_inexact_integer && std::abs(number) < 1e16) {
        text += fmt::format("{:.15e}", number);
        return;
    }
    std::array<char, 32> digits{};
    text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
}

}  // namespace

FrameText::FrameText(const Frame& frame, std::string name, DecimalMark mark)
    : frame_(&frame), name_(std::move(name)), mark_(mark) {
    if (frame.empty()) throw usage_error("{} has no columns", name_);
    rows_ = length_of(frame.front());
    std::set<std::string> names;
    for (std::size_t position = 0; const Series& column : frame) {
        ++position;
        if (find_invalid_text(column.name) || trimmed(column.name).empty())
            throw usage_error("{}: column {} needs a name, in UTF-8", name_, position);
        if (!names.insert(composed(trimmed(column.name))).second)
            throw usage_error("{} has two columns called {}", name_, in_quotes(column.name));
        if (!column.numbers.empty() && !column.text.empty())
            throw usage_error("{}: {} has both numbers and text; fill one", name_, in_quotes(column.name));
        if (length_of(column) != rows_) {
            throw usage_error("{}: {} has {}, but {} has {}", name_, in_quotes(column.name),
                              count_of(length_of(column), "row"), in_quotes(frame.front().name),
                              with_commas(rows_));
        }
    }
    require_text();
}

void FrameText::require_text() const {
    std::vector<std::size_t> valid_rows(frame_->size());
    tbb::parallel_for(std::size_t{0}, frame_->size(), [&](std::size_t column) {
        const std::vector<std::string>& cells = (*frame_)[column].text;
        const auto is_invalid = [](const std::string& cell) { return find_invalid_text(cell).has_value(); };
        valid_rows[column] =
            static_cast<std::size_t>(std::ranges::find_if(cells, is_invalid) - cells.begin());
    });
    for (std::size_t column = 0; column < frame_->size(); ++column) {
        if (valid_rows[column] == (*frame_)[column].text.size()) continue;
        throw data_error("{}:{}: in {}, this is not UTF-8 text, or it holds a NUL byte", name_,
                         valid_rows[column] + 1, in_quotes((*frame_)[column].name));
    }
}

void FrameText::append_header(std::string& text) {
    next_row_ = 0;
    for (const Series& column : *frame_) text += written_cell(column.name, ',') + ',';
    text.back() = '\n';
}

bool FrameText::append_rows(std::string& text) {
    if (next_row_ == rows_) return false;
    const std::size_t block_rows = cells_in_a_block / frame_->size() + 1;
    const std::size_t end = std::min(next_row_ + blocks_at_once * block_rows, rows_);
    std::array<std::string, blocks_at_once> blocks;
    // Isolated, so that this thread takes up no chunk to parse while it cuts the next.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(next_row_, end, block_rows, [&](std::size_t first) {
            std::string block;  // neighbouring blocks share a cache line
            for (std::size_t row = first; row < std::min(first + block_rows, end); ++row)
                append_row(row, block);
            blocks[(first - next_row_) / block_rows] = std::move(block);
        });
    });
    for (const std::string& block : blocks) text += block;
    next_row_ = end;
    return true;
}

void FrameText::append_row(std::size_t row, std::string& text) const {
    for (const Series& column : *frame_) {
        if (column.text.empty() && mark_ == DecimalMark::point) {
            append_number(column.numbers[row], text);
        } else if (column.text.empty()) {
            std::string digits;
            append_number(column.numbers[row], digits);
            std::ranges::replace(digits, '.', ',');
            append_cell(digits, ',', text);
        } else if (trimmed(column.text[row]).empty()) {
            text += missing_cell;
        } else {
            append_cell(column.text[row], ',', text);
        }
        text += ',';
    }
    text.back() = '\n';
}

}  // namespace id3
