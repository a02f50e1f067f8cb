#include "render/page/provenance.hpp"

#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_columns_named = 200;

std::string kind_of_column(const ColumnInfo& column) {
    if (column.date) return "dates";
    return column.is_numeric() ? "numbers" : "categories, " + count_of(column.values.size(), "value");
}

doc::Table column_table(const TrainedModel& model, std::span<const std::string> left_out) {
    const Schema& schema = model.schema;
    doc::Table table{.caption = "Columns", .headings = {"column", "read as", "part"}};
    table.add({printable(schema.target.name), kind_of_column(schema.target), "predicted"});
    if (const auto& weighting = schema.weighting)
        table.add({printable(weighting->column), "numbers", fmt::format("each row's {}", weighting->word())});
    const std::vector<ColumnId> used = schema.sources_of(model.used_columns());
    for (const ColumnId id : used)
        table.add({printable(schema.columns[id].name), kind_of_column(schema.columns[id]), "used"});

    std::size_t unnamed = 0;
    const auto add_if_room = [&](std::vector<doc::Cell> cells) {
        table.rows.size() < most_columns_named ? table.add(std::move(cells)) : void(++unnamed);
    };
    for (const std::string& name : left_out) add_if_room({printable(name), "-", "left out"});
    const std::span<const ColumnInfo> columns = schema.file_columns();
    for (ColumnId id = 0; id < columns.size(); ++id) {
        if (!std::ranges::binary_search(used, id))
            add_if_room({printable(columns[id].name), kind_of_column(columns[id]), "read, but not needed"});
    }
    if (unnamed > 0)
        table.note = fmt::format("The model does not use {} either.", count_of(unnamed, "further column"));
    return table;
}

}  // namespace

doc::Document provenance_of(const TrainedModel& model, const Findings& findings) {
    const Provenance& origin = findings.origin;
    doc::Document provenance{doc::Heading{"What was read", "read"}, column_table(model, origin.left_out)};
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
