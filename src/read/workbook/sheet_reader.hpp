// Streams the rows of one sheet of a workbook, with the type of each cell.
#pragma once

#include <deque>
#include <map>

#include "read/workbook/workbook.hpp"

namespace id3 {

struct SheetCell {
    std::uint32_t start = 0;  // in its row's text, or else the index of a shared string
    std::uint32_t size = 0;
    std::uint16_t column = 0;  // from 0
    StoredKind kind = StoredKind::text;
};

// A row that has some value.
struct SheetRow {
    std::size_t number = 0;  // from 1
    bool is_hidden = false;
    std::vector<SheetCell> cells{};  // none is empty
    std::string text{};

    [[nodiscard]] std::string_view text_of(const SheetCell& cell, const Workbook& workbook) const {
        return cell.kind == StoredKind::shared_text ? workbook.shared_string(cell.start)
                                                    : std::string_view(text).substr(cell.start, cell.size);
    }
};

struct CellPlace {
    std::size_t row = 0;
    std::size_t column = 0;

    auto operator<=>(const CellPlace&) const = default;
};

// The last row of each merged range that spans several rows, by its first cell.
using MergedCells = std::map<CellPlace, std::size_t>;

// It refers to the workbook.
class SheetReader final : XmlHandler {
public:
    SheetReader(const Workbook& workbook, const Workbook::Sheet& sheet);

    // In ascending order, and then none.
    std::optional<SheetRow> next();
    // A sheet lists them after its last row.
    [[nodiscard]] const MergedCells& merged() const { return merged_; }

private:
    enum class StoredType : std::uint8_t { number, shared_string, string, boolean, date };

    void start(const XmlElement& element) override;
    void end(std::string_view name) override;
    void text(std::string_view piece) override;

    void start_row(const XmlElement& element);
    void start_cell(const XmlElement& element);
    void end_cell();
    StoredKind append_value();
    void add_merged(std::string_view range);
    [[nodiscard]] CellPlace place_of(std::string_view reference) const;

    const Workbook& workbook_;
    XmlReader xml_;
    std::deque<SheetRow> ready_;
    MergedCells merged_;
    bool is_in_data_ = false;

    bool is_in_row_ = false;
    SheetRow row_;
    std::size_t next_column_ = 0;

    // Of the current cell:
    StoredType type_ = StoredType::number;
    std::size_t style_ = 0;
    std::string value_;
    bool has_formula_ = false;
    bool has_value_ = false;
    bool is_in_value_ = false;
    RichText runs_;
};

}  // namespace id3
