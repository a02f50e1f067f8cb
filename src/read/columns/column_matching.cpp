#include "read/columns/column_matching.hpp"

#include <algorithm>
#include <utility>

#include "read/columns/decimal_mark.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<std::size_t> positions_of(std::span<const ColumnInfo* const> wanted, const Preview& preview,
                                      const Schema& schema) {
    const std::vector<std::string> names = preview.names();
    std::vector<std::size_t> positions;
    std::vector<const ColumnInfo*> served(names.size());
    for (const ColumnInfo* info : wanted) {
        const auto position = find_name(names, info->name);
        if (!position) {
            throw data_error("{}: there is no column {}, which the model {}{}", preview.file_name,
                             in_quotes(info->name), info == &schema.target ? "predicts" : "needs",
                             name_hint(names, info->name));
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
    const std::vector<std::string> names = preview.names();
    MarkEvidence evidence;
    const auto consult = [&](const ColumnInfo& info) {
        if (const auto position = info.is_numeric() ? find_name(names, info.name) : std::nullopt)
            evidence.add_if_numeric(evidence_in_sample(preview, *position));
    };
    std::ranges::for_each(schema.columns, consult);
    consult(schema.target);
    return evidence.likeliest(schema.decimal_mark);
}

}  // namespace

std::vector<KnownColumn> match_columns(const Preview& preview, const Schema& schema,
                                       std::span<const ColumnInfo* const> wanted,
                                       const MissingMarkers& missing, const Feedback& feedback) {
    const std::vector<std::size_t> positions = positions_of(wanted, preview, schema);
    const DecimalMark usual_mark = likeliest_mark(preview, schema);
    std::vector<KnownColumn> columns;
    std::vector<std::string> with_comma;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const DecimalMark mark = preview.decimal_comma
                                     ? DecimalMark::comma
                                     : evidence_in_sample(preview, positions[i]).likeliest(usual_mark);
        if (wanted[i]->is_numeric() && mark == DecimalMark::comma) with_comma.push_back(wanted[i]->name);
        columns.emplace_back(*wanted[i], positions[i], mark, missing);
    }
    note_decimal_commas(preview, with_comma, feedback);
    return columns;
}

}  // namespace id3
