#include "read/columns/ordered_column.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A command line splits its list at commas, and so also splits a value such as "$10,000 or more".
std::vector<std::string> whole_values(std::span<const std::string> parts, const RawColumn& raw) {
    constexpr std::size_t most_commas = 8;
    std::set<std::string_view> in_file;
    for (const Spelling& spelling : raw.spellings) in_file.insert(spelling.value);
    std::vector<std::string> values;
    for (std::size_t first = 0; first < parts.size();) {
        std::size_t length = 1;
        std::string joined = parts[first];
        values.push_back(composed(trimmed(joined)));
        for (std::size_t more = 1; more <= most_commas && first + more < parts.size(); ++more) {
            const std::string value = composed(trimmed(joined.append(",").append(parts[first + more])));
            if (!in_file.contains(value)) continue;
            values.back() = value;
            length = more + 1;
        }
        first += length;
    }
    return values;
}

std::map<std::string_view, Code> codes_of(std::span<const std::string> values, const ColumnContext& context) {
    std::map<std::string_view, Code> codes;
    for (const std::string& value : values) {
        const bool is_new = codes.emplace(value, static_cast<Code>(codes.size())).second;
        if (is_new && !context.missing.contains(value)) continue;
        throw usage_error("{}: the list for {} has {}{}; take it out", option::ordered,
                          in_quotes(context.name()), in_quotes(value),
                          is_new ? ", which is a missing value" : " twice");
    }
    return codes;
}

}  // namespace

TypedColumn as_ordered(const RawColumn& raw, std::span<const std::string> listed,
                       const ColumnContext& context) {
    TypedColumn column{{.name = context.name(), .values = whole_values(listed, raw), .is_ordered = true}, {}};
    const std::map<std::string_view, Code> codes = codes_of(column.info.values, context);
    std::vector<Code> new_code;
    for (const auto& [value, cells] : raw.spellings) {
        const auto found = codes.find(value);
        if (found == codes.end() && !context.missing.contains(value)) {
            const std::string hint = did_you_mean(value, column.info.values);
            throw data_error("{}:{}: in {}, {} is not in the list of {}; add it there or to {}{}",
                             context.preview.file_name, cells.first_line, in_quotes(context.name()),
                             in_quotes(value), option::ordered, option::missing, hint);
        }
        new_code.push_back(found == codes.end() ? missing_code : found->second);
    }
    for (std::size_t row = 0; row < raw.cells.codes.size(); ++row)
        column.cells.codes.push_back(new_code[raw.cells.codes[row]]);
    return column;
}

}  // namespace id3
