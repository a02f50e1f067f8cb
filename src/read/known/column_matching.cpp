#include "read/known/column_matching.hpp"

#include <algorithm>
#include <utility>

#include "read/columns/decimal_mark.hpp"
#include "table/name_index.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<std::size_t> positions_of(std::span<const ColumnInfo* const> wanted, const Preview& preview,
                                      const Schema& schema) {
    const std::vector<std::string> names = preview.names();
    const NameIndex index(names);
    std::vector<std::size_t> positions;
    std::vector<const ColumnInfo*> served(names.size());
    for (const ColumnInfo* info : wanted) {
        const auto position = index.find(info->name);
        if (!position) {
            throw data_error(
                "{}: there is no column {}, which the model {}{}{}", preview.file_name, in_quotes(info->name),
                info == &schema.target ? "predicts" : "needs", name_hint(names, info->name),
                names.size() == 1 && !preview.has_fixed_layout
                    ? fmt::format("; if it has more, name their {}, which may be spaces", option::separator)
                    : "");
        }
        if (const ColumnInfo* other = std::exchange(served[*position], info)) {
            throw data_error("{}: the model has both {} and {}, and the file has only {}; add the other",
                             preview.file_name, in_quotes(other->name), in_quotes(info->name),
                             in_quotes(names[*position]));
        }
        positions.push_back(*position);
    }
    return positions;
}

// Only the model's numeric columns have a say, so that extra columns change nothing.
DecimalMark likeliest_mark(const Preview& preview, const Schema& schema) {
    const std::vector<const ColumnInfo*>& infos = preview.model_columns;
    MarkEvidence evidence;
    for (std::size_t position = 0; position < infos.size(); ++position) {
        if (infos[position] != nullptr && infos[position]->holds_numbers())
            evidence.add_if_numeric(evidence_in_sample(preview, position));
    }
    return evidence.likeliest(schema.decimal_mark);
}

}  // namespace

std::vector<const ColumnInfo*> model_columns_of(const Preview& preview, const Schema& schema) {
    const NameIndex index(preview.names());
    std::vector<const ColumnInfo*> infos(preview.width());
    const auto place = [&](const ColumnInfo& info) {
        const auto position = index.find(info.name);
        if (position && (infos[*position] == nullptr || preview.header[*position].name == info.name))
            infos[*position] = &info;
    };
    std::ranges::for_each(schema.file_columns(), place);
    place(schema.target);
    return infos;
}

std::vector<KnownColumn> match_columns(const Preview& preview, const Schema& schema,
                                       std::span<const ColumnInfo* const> wanted,
                                       const MissingMarkers& missing, const Feedback& feedback) {
    const std::vector<std::size_t> positions = positions_of(wanted, preview, schema);
    const DecimalMark usual_mark = likeliest_mark(preview, schema);
    std::vector<KnownColumn> columns;
    std::vector<std::string> with_comma;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        // In a file that is written like the training file, a column with no clue of its own is read as it
        // was.
        const bool is_like_training = usual_mark == schema.decimal_mark && wanted[i]->holds_numbers();
        const DecimalMark mark =
            mark_of_column(preview, positions[i], is_like_training ? wanted[i]->notation.mark : usual_mark);
        if (wanted[i]->holds_numbers() && mark == DecimalMark::comma) with_comma.push_back(wanted[i]->name);
        columns.emplace_back(*wanted[i], preview, positions[i], mark, missing);
    }
    note_decimal_commas(preview, with_comma, feedback);
    return columns;
}

}  // namespace id3
