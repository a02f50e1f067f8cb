#include "read/batch/source.hpp"

#include <algorithm>

#include "table/limits.hpp"
#include "table/text_index.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {

std::vector<std::string> SourceSchema::names() const {
    std::vector<std::string> all;
    all.reserve(header.size());
    for (const SourceColumn& cell : header) all.push_back(cell.name);
    return all;
}

std::vector<const ColumnInfo*> model_columns_of(const SourceSchema& source, const Schema& model) {
    const NameIndex index(source.names());
    std::vector<const ColumnInfo*> infos(source.width());
    const auto place = [&](const ColumnInfo& info) {
        const auto position = index.find(info.name);
        if (position && (infos[*position] == nullptr || source.header[*position].name == info.name))
            infos[*position] = &info;
    };
    std::ranges::for_each(model.file_columns(), place);
    place(model.target);
    return infos;
}

std::optional<DecimalMark> stated_mark_in(const CsvOptions& options) {
    if (options.decimal_comma && options.decimal_point)
        throw usage_error("give {} or {}, but not both", option::decimal_comma, option::decimal_point);
    if (options.decimal_comma) return DecimalMark::comma;
    return options.decimal_point ? std::optional(DecimalMark::point) : std::nullopt;
}

void require_no_layout(const CsvOptions& options, const std::string& name, std::string_view format) {
    const auto refuse = [&](Option given) {
        throw usage_error("{} does not apply to {}, which as {} has a fixed layout", given, name, format);
    };
    if (options.separator) refuse(option::separator);
    if (options.aligned) refuse(option::aligned);
    if (options.skip) refuse(option::skip);
    if (!options.header) refuse(option::no_header);
}

void record_padding(std::string_view written, std::string_view bare, Notation& notation) {
    for (const std::string_view side :
         {std::string_view(written.begin(), bare.begin()), std::string_view(bare.end(), written.end())}) {
        if (side.find_first_not_of(" \"") == std::string_view::npos) continue;
        for (const std::string_view character : padding_characters) {
            if (character != " " && side.find(character) != std::string_view::npos)
                notation.padding.emplace(character);
        }
    }
}

Error changed_while_read(const SourceSchema& source) {
    return data_error("{}: the file changed while it was being read; try again", source.name);
}

void check_row_limit(std::size_t rows, const std::string& name) {
    if (rows > limits::rows)
        throw data_error("{}: it is over the limit of {}", name, count_of(limits::rows, "row"));
}

void check_column_limit(std::size_t columns, const std::string& name) {
    if (columns <= limits::columns) return;
    throw data_error("{}: {} is over the limit of {}", name, count_of(columns, "column"),
                     with_commas(limits::columns));
}

}  // namespace id3
