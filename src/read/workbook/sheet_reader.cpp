#include "read/workbook/sheet_reader.hpp"

#include <utility>

#include "read/csv/csv_text.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

void check_place(CellPlace place, const Packed& archive) {
    if (place.row <= limits::sheet_rows && place.column < limits::sheet_columns) return;
    throw data_error("{}: a cell is over the limit of {} and {} for a sheet", archive.name,
                     count_of(limits::sheet_rows, "row"), count_of(limits::sheet_columns, "column"));
}

}  // namespace

SheetReader::SheetReader(const Workbook& workbook, const Workbook::Sheet& sheet)
    : workbook_(workbook), xml_(workbook.archive(), member_bytes(workbook.archive(), sheet.part), *this) {}

std::optional<SheetRow> SheetReader::next() {
    while (ready_.empty()) {
        if (!xml_.read_more()) return std::nullopt;
    }
    SheetRow row = std::move(ready_.front());
    ready_.pop_front();
    return row;
}

void SheetReader::start(const XmlElement& element) {
    const std::string_view name = element.name();
    if (!is_in_data_) {
        is_in_data_ = name == "sheetData";
        if (name == "mergeCell") add_merged(element.attribute("ref"));
    } else if (name == "c") {
        start_cell(element);
    } else if (name == "v") {
        has_value_ = is_in_value_ = true;
    } else if (name == "f") {
        has_formula_ = true;
    } else if (name == "row") {
        start_row(element);
    } else {
        // A cell that has both forms of its string has them alike.
        if (name == "is") value_.clear();
        has_value_ = has_value_ || name == "is";
        runs_.start(name);
    }
}

void SheetReader::text(std::string_view piece) {
    if (!is_in_value_ && !runs_.is_in_text()) return;
    if (value_.append(piece).size() + row_.text.size() > limits::record_bytes)
        throw long_record_error(workbook_.archive().name, row_.number);
}

void SheetReader::end(std::string_view name) {
    if (!is_in_data_) return;
    if (name == "v") {
        is_in_value_ = false;
    } else if (name == "c") {
        end_cell();
    } else if (name == "row") {
        if (!row_.cells.empty()) ready_.push_back(row_);
        row_.cells.clear();
        row_.text.clear();
        is_in_row_ = false;
    } else {
        is_in_data_ = name != "sheetData";
        runs_.end(name);
    }
}

// A row or a cell that does not give its place follows the one before it.
void SheetReader::start_row(const XmlElement& element) {
    const std::string_view given = element.attribute("r");
    const std::size_t number = given.empty() ? row_.number + 1 : index_in(given).value_or(0);
    if (number <= row_.number || std::exchange(is_in_row_, true))
        throw workbook_.archive().damaged("the rows are out of order");
    check_place({number}, workbook_.archive());
    row_.number = number;
    row_.is_hidden = element.is_set("hidden");
    next_column_ = 0;
}

void SheetReader::start_cell(const XmlElement& element) {
    const std::string_view reference = element.attribute("r");
    const CellPlace place = reference.empty() ? CellPlace{row_.number, next_column_} : place_of(reference);
    check_place(place, workbook_.archive());
    if (!is_in_row_ || place.row != row_.number || place.column < next_column_)
        throw workbook_.archive().damaged("the cells are out of order");
    next_column_ = place.column + 1;

    const std::string_view type = element.attribute("t");
    type_ = type.empty() || type == "n" ? StoredType::number
            : type == "s"               ? StoredType::shared_string
            : type == "b"               ? StoredType::boolean
            : type == "d"               ? StoredType::date
                                        : StoredType::string;  // an error such as #N/A too
    style_ = index_in(element.attribute("s")).value_or(0);
    value_.clear();
    has_formula_ = has_value_ = false;
}

void SheetReader::end_cell() {
    if (!row_.cells.empty() && row_.cells.back().column + std::size_t{1} == next_column_)
        throw workbook_.archive().damaged("a cell holds another");
    SheetCell cell{.start = static_cast<std::uint32_t>(row_.text.size()),
                   .column = static_cast<std::uint16_t>(next_column_ - 1)};
    // Only a formula's text can really be empty.
    const bool lacks_result = !has_value_ || (value_.empty() && type_ != StoredType::string);
    if (has_formula_ && (lacks_result || (workbook_.awaits_calculation() && value_ == "0"))) {
        cell.kind = StoredKind::uncalculated;
        row_.text += uncalculated_cell;
    } else if (value_.empty()) {
        return;
    } else if (type_ == StoredType::shared_string) {
        const std::size_t index = index_in(trimmed(value_)).value_or(SIZE_MAX);
        if (workbook_.shared_string(index).empty()) return;
        cell = {static_cast<std::uint32_t>(index), 0, cell.column, StoredKind::shared_text};
    } else {
        cell.kind = append_value();
    }
    if (cell.kind != StoredKind::shared_text)
        cell.size = static_cast<std::uint32_t>(row_.text.size() - cell.start);
    row_.cells.push_back(cell);
}

StoredKind SheetReader::append_value() {
    std::string& text = row_.text;
    if (type_ == StoredType::date) return append_stored_date(value_, text);
    if (type_ == StoredType::boolean) {
        text += trimmed(value_) == "0" || ascii_folded(trimmed(value_)) == "false" ? "false" : "true";
        return StoredKind::text;
    }
    // A long whole number may be a code, and so it keeps its digits.
    const std::optional<double> number =
        type_ == StoredType::number ? parse_exact_number(trimmed(value_)) : std::nullopt;
    if (number)
        return append_stored_number(*number, workbook_.format_of_style(style_), workbook_.epoch(), text);
    undo_escapes(value_, 0);
    text += value_;
    return StoredKind::text;
}

void SheetReader::add_merged(std::string_view range) {
    const std::size_t colon = range.find(':');
    if (colon == std::string_view::npos) return;
    const CellPlace first = place_of(range.substr(0, colon));
    const CellPlace last = place_of(range.substr(colon + 1));
    if (last.row > first.row) merged_[first] = last.row;
}

// "B7" is the second column of row 7.
CellPlace SheetReader::place_of(std::string_view reference) const {
    std::size_t column = 0;
    for (; !reference.empty() && is_ascii_letter(reference.front()); reference.remove_prefix(1))
        column = std::min(26 * column + (reference.front() & 31), limits::sheet_columns + 1);
    const std::optional<std::size_t> row = index_in(reference);
    if (column == 0 || !row) throw workbook_.archive().damaged("a cell has no proper place");
    return {*row, column - 1};
}

}  // namespace id3
