#include "read/infer/typed_column.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_missing_words = 32;

// A word that recurs among numbers, as "unknown" or "-" does. Any other invalid cell may be private.
bool is_marker(const DistinctValue& invalid) {
    const std::string& value = invalid.value;
    const bool is_signs = std::ranges::all_of(value, [](char byte) { return byte > ' ' && byte < '0'; });
    return invalid.cells.count > 1 && (is_signs || std::ranges::all_of(value, is_ascii_letter));
}

Buffer<double> numbers_by_row(const Codes& codes, std::span<const double> by_code) {
    Buffer<double> numbers(codes.size());
    codes.with_reader([&](auto code_at) {
        for (std::size_t row = 0; row < numbers.size(); ++row) numbers[row] = by_code[code_at(row)];
    });
    return numbers;
}

// Dates that differ only in their digits have one pattern, so only the first of them is looked at.
Notation notation_of(const RawColumn& raw, const DateColumn& dates, const MissingMarkers& missing) {
    Notation notation;
    std::unordered_set<std::string> layouts;
    std::string layout;
    for (std::size_t code = 0; code < raw.dictionary.size(); ++code) {
        const std::string& value = raw.dictionary[code].value;
        if (missing.contains(value)) continue;
        std::ranges::replace_if(layout = value, is_digit, '0');
        if (!dates.by_value[code].in(dates.order) || layouts.insert(layout).second)
            notation.add_date(value, dates.order);
    }
    // Timestamps were never written, so an export expects them as a database prints them.
    const auto has_time = [](double moment) { return moment > std::floor(moment); };
    if (raw.read_as() == ReadAs::timestamps)
        notation.date_patterns = {std::ranges::any_of(raw.cells.numbers, has_time) ? "%Y-%m-%d %H:%M:%S"
                                                                                   : "%Y-%m-%d"};
    return notation;
}

// Equal for values that were probably meant to be one.
std::string folded_value(std::string_view value) {
    if (const auto number = parse_exact_number(value)) return format_number(*number);
    if (value.size() > 1 && value.ends_with('.')) value.remove_suffix(1);
    return case_and_width_folded(value);
}

void note_look_alikes(const ColumnInfo& info, std::span<const std::size_t> cells,
                      const ColumnContext& context) {
    std::vector<std::string> folded(info.values.size());
    tbb::parallel_for(std::size_t{0}, folded.size(),
                      [&](std::size_t code) { folded[code] = folded_value(info.values[code]); });
    std::vector<Code> group_of(folded.size());
    TextIndex(folded.size())
        .find_or_add(std::vector<std::string_view>(folded.begin(), folded.end()), group_of);
    std::vector<std::size_t> members(group_of.size());
    for (const Code group : group_of) ++members[group];

    std::vector<std::size_t> alike;
    for (std::size_t code = 0; code < group_of.size(); ++code) {
        if (members[group_of[code]] > 1) alike.push_back(code);
    }
    std::ranges::stable_sort(alike, {}, [&](std::size_t code) { return std::string_view(folded[code]); });
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> quoted;
    std::vector<std::string> shown;
    for (const std::size_t code : alike) {
        if (quoted.size() < most_shown) quoted.push_back(info.values[code]);
        shown.push_back(fmt::format("{} ({})", in_quotes(info.values[code]), with_commas(cells[code])));
    }
    if (shown.empty()) return;
    context.feedback.note({Note::Code::similar_values, context.name(), quoted},
                          "{}: in {}, these look alike but stay distinct: {}", context.source.name,
                          in_quotes(context.name()), list_of(shown, most_shown));
}

// A command line splits its list at commas, and so also splits a value such as "$10,000 or more".
std::vector<std::string> whole_values(std::span<const std::string> parts, const RawColumn& raw) {
    constexpr std::size_t most_commas = 8;
    std::set<std::string_view> in_file;
    for (const DistinctValue& entry : raw.dictionary) in_file.insert(entry.value);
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

TypedColumn as_numeric(RawColumn&& raw, DecimalMark mark, const ColumnContext& context) {
    TypedColumn column{{.name = context.name(), .kind = ColumnKind::numeric, .notation = {.mark = mark}},
                       {.numbers = std::move(raw.cells.numbers)}};
    NumberReader reader(mark, context.missing);
    std::vector<double> number_of;
    std::vector<std::string>& words = column.info.missing_words;
    for (const DistinctValue& entry : raw.dictionary) {
        number_of.push_back(reader.read(entry.value, entry.cells));
        if (context.missing.contains(entry.value)) continue;
        column.info.notation.add_number(entry.value);
        if (std::isnan(number_of.back()) && is_marker(entry)) words.push_back(entry.value);
    }
    reader.add(raw.styles);
    reader.report(context.source, context.position, context.feedback);
    std::ranges::sort(words);
    words.resize(std::min(words.size(), most_missing_words));

    if (raw.read_as() == ReadAs::text) column.cells.numbers = numbers_by_row(raw.cells.codes, number_of);
    return column;
}

TypedColumn as_categorical(RawColumn&& raw, const ColumnContext& context) {
    std::vector<std::string> values;
    std::vector<std::size_t> counts;
    values.reserve(raw.dictionary.size());
    for (DistinctValue& entry : raw.dictionary) {
        values.push_back(std::move(entry.value));
        counts.push_back(entry.cells.count);
    }

    TypedColumn column{{.name = context.name()}, {.codes = std::move(raw.cells.codes)}};
    std::vector<Code> new_code(values.size(), missing_code);
    std::vector<std::size_t> cells;
    column.info.values.reserve(values.size());
    for (const std::uint32_t old_code : sort_order(values)) {
        if (context.missing.contains(values[old_code])) continue;
        new_code[old_code] = static_cast<Code>(cells.size());
        cells.push_back(counts[old_code]);
        column.info.values.push_back(std::move(values[old_code]));
    }
    tbb::parallel_invoke([&] { column.cells.codes.recode(new_code); },
                         [&] { note_look_alikes(column.info, cells, context); });
    return column;
}

TypedColumn as_ordered(const RawColumn& raw, std::span<const std::string> listed,
                       const ColumnContext& context) {
    TypedColumn column{{.name = context.name(), .values = whole_values(listed, raw), .is_ordered = true}, {}};
    const std::map<std::string_view, Code> codes = codes_of(column.info.values, context);
    std::vector<Code> new_code;
    for (const auto& [value, cells] : raw.dictionary) {
        const auto found = codes.find(value);
        if (found == codes.end() && !context.missing.contains(value)) {
            const std::string hint = did_you_mean(value, column.info.values);
            throw data_error("{}:{}: in {}, {} is not in the list of {}; add it there or to {}{}",
                             context.source.name, cells.first_line, in_quotes(context.name()),
                             in_quotes(value), option::ordered, option::missing, hint);
        }
        new_code.push_back(found == codes.end() ? missing_code : found->second);
    }
    for (std::size_t row = 0; row < raw.cells.codes.size(); ++row)
        column.cells.codes.push_back(new_code[raw.cells.codes[row]]);
    return column;
}

TypedColumn as_dates(RawColumn&& raw, const DateColumn& dates, const ColumnContext& context) {
    DateReader reader(dates.order, context.missing);
    std::vector<double> moments;
    for (const auto& [value, cells] : raw.dictionary)
        moments.push_back(reader.read(value, dates.by_value[moments.size()], cells));
    reader.report(context.source, context.position, context.feedback);
    return {{.name = context.name(),
             .kind = ColumnKind::numeric,
             .date = DateScale{.order = dates.order},
             .notation = notation_of(raw, dates, context.missing)},
            {.numbers = raw.read_as() == ReadAs::text ? numbers_by_row(raw.cells.codes, moments)
                                                      : std::move(raw.cells.numbers)}};
}

}  // namespace id3
