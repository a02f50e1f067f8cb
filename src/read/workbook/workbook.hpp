// The parts of an .xlsx file that its sheets share: their names, the strings and the number formats.
// The format is ECMA-376's SpreadsheetML, in a zip archive.
#pragma once

#include <functional>
#include <map>

#include "read/workbook/cell_formats.hpp"
#include "read/workbook/xml_reader.hpp"

namespace id3 {

struct WorkbookFile {
    Packed archive;
    std::size_t most_held = 0;  // the limit for a part that must be in memory at once
};

class Workbook {
public:
    struct Sheet {
        std::string name;
        ArchiveMember part;
        bool is_hidden = false;
    };

    explicit Workbook(WorkbookFile file);

    [[nodiscard]] const Packed& archive() const { return file_.archive; }
    [[nodiscard]] std::size_t most_held() const { return file_.most_held; }
    // Those that hold cells, and not a chart alone.
    [[nodiscard]] const std::vector<Sheet>& sheets() const { return sheets_; }
    [[nodiscard]] Epoch epoch() const { return epoch_; }
    // A program that cannot calculate asks for that on opening, and may store 0 for each formula meanwhile.
    [[nodiscard]] bool awaits_calculation() const { return awaits_calculation_; }

    [[nodiscard]] NumberFormat format_of_style(std::size_t style) const;
    // Throws if there is none with that index.
    [[nodiscard]] std::string_view shared_string(std::size_t index) const;

private:
    struct Relationship {
        std::string type;  // the last word of its URI, which is the same in the strict format
        std::string path;
    };

    void read_part(const std::string& path, XmlHandler& handler) const;
    void for_each_element(const std::string& path, std::function<void(const XmlElement&)> use) const;
    [[nodiscard]] const ArchiveMember& part_at(const std::string& path) const;
    [[nodiscard]] std::map<std::string, Relationship> relationships_of(const std::string& path) const;
    void read_sheets(const std::string& path, const std::map<std::string, Relationship>& relationships);
    void read_styles(const std::string& path);

    WorkbookFile file_;
    std::map<std::string, ArchiveMember> parts_;  // by path in lower case
    std::vector<Sheet> sheets_;
    Epoch epoch_ = Epoch::year_1900;
    bool awaits_calculation_ = false;
    std::vector<NumberFormat> formats_;  // by style
    std::string strings_;                // end to end
    std::vector<std::size_t> string_starts_{0};
};

// Gathers the text of a string, which may come in runs of different fonts. It leaves out a phonetic guide.
class RichText {
public:
    void start(std::string_view name) { set(name, true); }
    void end(std::string_view name) { set(name, false); }
    [[nodiscard]] bool is_in_text() const { return is_in_run_ && !is_in_guide_; }

private:
    void set(std::string_view name, bool is_inside) {
        if (name == "t") is_in_run_ = is_inside;
        if (name == "rPh") is_in_guide_ = is_inside;
    }

    bool is_in_run_ = false;
    bool is_in_guide_ = false;
};

}  // namespace id3
