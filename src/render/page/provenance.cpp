#include "render/page/provenance.hpp"

#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_columns_named = 200;

// "age (numbers)"
std::string name_and_kind(const ColumnInfo& column) {
    const std::string kind =
        column.is_numeric() ? "numbers" : count_of(column.values.size() + column.unlisted_values, "value");
    return fmt::format("{} ({})", shown(column.name), column.date ? "dates" : kind);
}

doc::Table column_table(const TrainedModel& model, std::span<const std::string> left_out) {
    const Schema& schema = model.schema;
    const std::vector<ColumnId> sources = schema.sources_of(model.used_columns());
    const std::span<const ColumnInfo> columns = schema.file_columns();
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (ColumnId id = 0; id < columns.size(); ++id)
        (std::ranges::binary_search(sources, id) ? used : unused).push_back(name_and_kind(columns[id]));
    std::vector<std::string> unread;
    for (const std::string& name : left_out) unread.push_back(shown(name));

    doc::Table table{.headings = {"part", "columns"}};
    const auto add = [&](const char* part, std::span<const std::string> names) {
        if (!names.empty()) table.add({part, list_of(names, most_columns_named)});
    };
    table.add({"Predicted", name_and_kind(schema.target)});
    if (const auto& weighting = schema.weighting)
        table.add({fmt::format("Each row's {}", weighting->word()), shown(weighting->column)});
    add("Used", used);
    add("Read, but not needed", unused);
    add("Left out", unread);
    return table;
}

}  // namespace

doc::Document provenance_of(const TrainedModel& model, const Findings& findings) {
    const Provenance& origin = findings.origin;
    doc::Document provenance{doc::Heading{"What was read", "read"}, column_table(model, origin.left_out)};
    if (origin.data.empty())
        provenance.emplace_back(doc::Paragraph{
            "A saved model does not record the columns that training left out.", doc::Tone::aside});
    for (const Note& note : origin.notes) {
        provenance.emplace_back(
            doc::Paragraph{(note.is_warning ? "Warning: " : "Note: ") + printable(note.text),
                           note.is_warning ? doc::Tone::caution : doc::Tone::plain});
    }
    if (findings.tuning.empty() && origin.command.empty()) return provenance;
    provenance.emplace_back(doc::Heading{"How it was made", "made"});
    doc::append(provenance, findings.tuning);
    if (origin.command.empty()) return provenance;
    doc::append(provenance,
                {doc::Paragraph{fmt::format("{} wrote this report, from the command:", origin.program)},
                 doc::Paragraph{printable(origin.command), doc::Tone::code}});
    return provenance;
}

}  // namespace id3
