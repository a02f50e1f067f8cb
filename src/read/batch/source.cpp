#include "read/batch/source.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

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

std::string placeholder_name(std::size_t column) {
    return fmt::format("c{}", column + 1);
}

std::vector<std::string> unique_names(std::span<const std::string> cells) {
    std::unordered_set<std::string> taken(cells.begin(), cells.end());
    std::unordered_set<std::string_view> used;
    std::unordered_map<std::string, std::size_t> copies;
    std::vector<std::string> names;
    for (const std::string& written : cells) {
        std::string name = written;
        if (written.empty() || !used.insert(written).second) {
            const std::string stem = written.empty() ? placeholder_name(names.size()) : written;
            std::size_t& copy = copies.try_emplace(stem, 1).first->second;
            name = stem;
            while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++copy);
        }
        names.push_back(std::move(name));
    }
    return names;
}

// pandas writes the second, and DuckDB the last two for a first column.
bool is_no_name(std::string_view name) {
    return name.empty() || name.starts_with("Unnamed: ") || name == "column0" || name == "column00";
}

std::vector<std::size_t> Pass::positions() const {
    std::vector<std::size_t> all = also_reads;
    for (const DecodeRequest& request : columns) all.push_back(request.position);
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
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

std::string over_held_limit(std::size_t most) {
    return fmt::format(
        "a part of it unpacks to over {} MiB, which is the limit for a file of its size; unpack it, or save "
        "the "
        "table as CSV",
        with_commas(most >> 20));
}

}  // namespace id3
