#include "read/workbook/workbook.hpp"

#include <algorithm>
#include <filesystem>

#include "read/batch/source.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

class ElementVisitor final : public XmlHandler {
public:
    explicit ElementVisitor(std::function<void(const XmlElement&)> use) : use_(std::move(use)) {}
    void start(const XmlElement& element) override { use_(element); }

private:
    std::function<void(const XmlElement&)> use_;
};

// It refers to its arguments.
class SharedStringsReader final : public XmlHandler {
public:
    SharedStringsReader(std::string& strings, std::vector<std::size_t>& starts)
        : strings_(strings), starts_(starts) {}

    void start(const XmlElement& element) override { runs_.start(element.name()); }
    void text(std::string_view piece) override {
        if (runs_.is_in_text()) strings_ += piece;
    }
    void end(std::string_view name) override {
        runs_.end(name);
        if (name != "si") return;
        undo_escapes(strings_, starts_.back());
        starts_.push_back(strings_.size());
    }

private:
    std::string& strings_;
    std::vector<std::size_t>& starts_;
    RichText runs_;
};

}  // namespace

Workbook::Workbook(WorkbookFile file) : file_(std::move(file)) {
    for (const ArchiveMember& member : members_of(archive()))
        parts_.emplace(ascii_folded(member.path), member);
    std::optional<std::string> main_part;
    for (const auto& [id, related] : relationships_of("")) {
        if (related.type == "officeDocument") main_part = related.path;
    }
    if (!main_part) throw archive().damaged("they name no workbook");

    const std::map<std::string, Relationship> relationships = relationships_of(*main_part);
    read_sheets(*main_part, relationships);
    if (sheets_.empty()) throw data_error("{}: this document has no sheet of cells", archive().name);
    for (const auto& [id, related] : relationships) {
        if (related.type == "styles" && formats_.empty()) read_styles(related.path);
        // Some writers name a part for the strings, and then put every string into its cell.
        if (related.type == "sharedStrings" && string_starts_.size() == 1 && parts_.contains(related.path)) {
            SharedStringsReader reader(strings_, string_starts_);
            read_part(related.path, reader);
        }
    }
}

NumberFormat Workbook::format_of_style(std::size_t style) const {
    if (style < formats_.size()) return formats_[style];
    if (style > 0) throw archive().damaged("a cell has a style that is not there");
    return NumberFormat::plain;
}

std::string_view Workbook::shared_string(std::size_t index) const {
    if (index >= string_starts_.size() - 1) throw archive().damaged("a cell has a string that is not there");
    return std::string_view(strings_).substr(string_starts_[index],
                                             string_starts_[index + 1] - string_starts_[index]);
}

const ArchiveMember& Workbook::part_at(const std::string& path) const {
    const auto found = parts_.find(path);
    if (found == parts_.end()) throw archive().damaged("they lack " + in_quotes(path));
    return found->second;
}

void Workbook::read_part(const std::string& path, XmlHandler& handler) const {
    XmlReader reader(archive(), member_bytes(archive(), part_at(path)), handler);
    while (reader.read_more()) {
        if (reader.bytes_read() > most_held())
            throw data_error("{}: {}", archive().name, over_held_limit(most_held()));
    }
}

void Workbook::for_each_element(const std::string& path, std::function<void(const XmlElement&)> use) const {
    ElementVisitor visitor(std::move(use));
    read_part(path, visitor);
}

// By their ids. Those of the whole archive have an empty path.
std::map<std::string, Workbook::Relationship> Workbook::relationships_of(const std::string& path) const {
    const std::filesystem::path source = path;
    const std::filesystem::path folder = source.parent_path();
    std::map<std::string, Relationship> found;
    for_each_element(folder / "_rels" / (source.filename() += ".rels"), [&](const XmlElement& element) {
        if (element.name() != "Relationship") return;
        const std::string_view type = element.attribute("Type");
        const std::filesystem::path target = folder / ascii_folded(element.attribute("Target"));
        found[std::string(element.attribute("Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                       target.lexically_normal().relative_path()};
    });
    return found;
}

void Workbook::read_sheets(const std::string& path,
                           const std::map<std::string, Relationship>& relationships) {
    for_each_element(path, [&](const XmlElement& element) {
        // An extension may repeat this element, without the attribute.
        if (element.name() == "workbookPr" && element.is_set("date1904")) epoch_ = Epoch::year_1904;
        if (element.name() == "calcPr") awaits_calculation_ = element.is_set("fullCalcOnLoad");
        if (element.name() != "sheet" || element.attribute("id").empty()) return;
        const auto related = relationships.find(std::string(element.attribute("id")));
        if (related == relationships.end() || sheets_.size() == parts_.size())
            throw archive().damaged("a sheet has no part of its own");
        if (related->second.type != "worksheet") return;
        std::string name(element.attribute("name"));
        undo_escapes(name, 0);
        const std::string_view state = element.attribute("state");
        sheets_.push_back(
            {composed(name), part_at(related->second.path), !state.empty() && state != "visible"});
    });
}

// Only the styles in cellXfs are those of cells. Named styles and conditional formats have lists of their
// own.
void Workbook::read_styles(const std::string& path) {
    std::map<std::size_t, NumberFormat> own_formats;
    std::string list;
    for_each_element(path, [&](const XmlElement& element) {
        const std::string_view name = element.name();
        if (name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs") list = name;
        const std::size_t id = index_in(element.attribute("numFmtId")).value_or(0);
        if (name == "numFmt" && list == "numFmts")
            own_formats[id] = format_of_code(element.attribute("formatCode"));
        if (name == "xf" && list == "cellXfs")
            formats_.push_back(own_formats.contains(id) ? own_formats[id] : built_in_format(id));
    });
}

}  // namespace id3
