#include "read/infer/typed_column.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "table/number_patterns.hpp"
#include "table/value_matcher.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_missing_words = 32;

struct ColumnContext {
    const SourceSchema& source;
    const ColumnRequest& request;
    const MissingMarkers& missing;
    const Feedback& feedback;

    [[nodiscard]] const std::string& name() const { return source.header[request.position].name; }
    [[nodiscard]] std::string place(const Occurrences& cells) const {
        return Examples{cells}.place(source.name, name());
    }
};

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
        if (!dates.convention.moment_of(dates.by_value[code]) || layouts.insert(layout).second)
            notation.add_date(value, dates.by_value[code], dates.convention);
    }
    // Timestamps were never written, so an export expects them as a database prints them.
    const auto has_time = [](double moment) { return moment > std::floor(moment); };
    if (raw.read_as() == ReadAs::timestamps)
        notation.date_patterns = {std::ranges::any_of(raw.cells.numbers, has_time) ? "%Y-%m-%d %H:%M:%S"
                                                                                   : "%Y-%m-%d"};
    return notation;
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

void require_distinct(std::span<const std::string> values, const ColumnContext& context) {
    std::set<std::string_view> listed;
    for (const std::string& value : values) {
        const bool is_new = listed.insert(value).second;
        if (is_new && !context.missing.contains(value)) continue;
        throw usage_error("{}: the list for {} has {}{}; take it out", option::ordered,
                          in_quotes(context.name()), in_quotes(value),
                          is_new ? ", which is a missing value" : " twice");
    }
}

// Throws at the first cell in a second currency, unless the user has called the column numeric.
void learn_notation(const RawColumn& raw, const ColumnContext& context, Notation& notation) {
    for (const auto& [value, cells] : raw.dictionary) {
        const std::size_t units = notation.units.size();
        if (!context.missing.contains(value)) notation.add_number(value);
        if (notation.units.size() == units) continue;
        const std::string_view unit = usual_name_of(*notation.units.begin());
        const bool has_one =
            std::ranges::count(notation.units, unit, usual_name_of) == std::ssize(notation.units);
        notation.scale = has_one && unit == "%" ? NumberScale::percentages : NumberScale::any;
        if (has_one || context.request.is_stated) continue;
        throw data_error(
            "{}, {} is not in the unit of the cells above; convert it, or name the column in {} to drop the "
            "units",
            context.place(cells), in_quotes(value), option::numeric);
    }
}

void limit_foreign_cells(const CellReader& reader, std::size_t most, const ColumnContext& context,
                         const Message& advice = {}) {
    if (const Occurrences& foreign = reader.cells(Oddity::foreign).cells; foreign.count > most)
        throw data_error("{}, {}{}", context.place(foreign), reader.why_foreign(), advice);
}

void drop_missing_codes(TypedColumn& column, Extent extent, const ColumnContext& context) {
    Buffer<double>& numbers = column.cells.numbers;
    const std::optional<NeededColumn>& need = context.request.need;
    column.info.missing_codes =
        need && need->missing_codes ? *need->missing_codes : find_missing_codes(numbers, extent);
    for (const double code : column.info.missing_codes) {
        if (std::ranges::find(numbers, code) == numbers.end()) continue;
        context.feedback.note(
            {Note::Code::cell_missing, context.name()},
            "{}: in {}, {} lies far from the other numbers, and counts as missing ({}); {} keeps it",
            context.source.name, in_quotes(context.name()), format_number(code),
            count_of(static_cast<std::size_t>(std::ranges::count(numbers, code)), "cell"), option::numeric);
        std::ranges::replace(numbers, code, missing_number);
    }
}

TypedColumn as_numeric(const ProfiledColumn& profiled, const ColumnContext& context) {
    RawColumn& raw = *profiled.raw;
    const std::size_t position = context.request.position;
    TypedColumn column{
        {.name = context.name(), .kind = ColumnKind::numeric, .notation = {.mark = profiled.mark}},
        {.numbers = std::move(raw.cells.numbers)}};
    Notation& notation = column.info.notation;
    if (!profiled.profile.measure.empty()) notation.units.insert(profiled.profile.measure);
    learn_notation(raw, context, notation);

    CellReader reader(column.info, profiled.mark, context.missing);
    std::vector<double> number_of;
    Extent extent = raw.extent;
    std::vector<std::string>& words = column.info.missing_words;
    for (const DistinctValue& entry : raw.dictionary) {
        extent.include(number_of.emplace_back(reader.number(entry.value, entry.cells)));
        if (std::isnan(number_of.back()) && is_marker(entry) && !context.missing.contains(entry.value))
            words.push_back(entry.value);
    }
    reader.add(raw.styles);
    if (context.request.is_stated && reader.doubt_of_percent(context.source, position))
        notation.scale = NumberScale::any;
    for (const auto& doubt : {reader.doubt_of_mark(context.source, position),
                              reader.doubt_of_percent(context.source, position)}) {
        if (doubt) throw doubt->as_error(Error::Kind::data);
    }
    // One such cell is a typing error, and several are a way of writing.
    limit_foreign_cells(reader, context.request.is_stated ? profiled.profile.filled / 2 : 1, context,
                        message(", or name the column in {} or {}", option::numeric, option::categorical));
    reader.report(context.source, position, context.feedback);
    std::ranges::sort(words);
    words.resize(std::min(words.size(), most_missing_words));

    if (raw.read_as() == ReadAs::text) column.cells.numbers = numbers_by_row(raw.cells.codes, number_of);
    if (!context.request.is_stated) drop_missing_codes(column, extent, context);
    if (notation.scale == NumberScale::any) notation.scale = scale_of(column.cells.numbers, extent);
    return column;
}

TypedColumn as_categorical(RawColumn& raw, const ColumnContext& context) {
    TypedColumn column{{.name = context.name(), .is_declared = context.request.is_stated},
                       {.codes = std::move(raw.cells.codes)}};
    std::vector<std::string> values;
    std::vector<std::size_t> counts;
    values.reserve(raw.dictionary.size());
    for (DistinctValue& entry : raw.dictionary) {
        counts.push_back(entry.cells.count);
        values.push_back(std::move(entry.value));
    }
    const bool is_declared = context.request.is_stated ||
                             context.source.header[context.request.position].type == Declared::categories;
    const Buffer<Code> spelling_of =
        is_declared ? all_rows(values.size()) : commonest_spellings(values, counts, context.missing);

    Examples merged;
    std::map<std::string_view, std::string_view> usual_spellings;
    for (Code code = 0; code < values.size(); ++code) {
        const std::string& usual = values[spelling_of[code]];
        if (spelling_of[code] == code) continue;
        merged.add(values[code], raw.dictionary[code].cells);
        usual_spellings.emplace(values[code], usual);
        // Every export matches the letters A to Z in either case by itself.
        if (ascii_folded(values[code]) != ascii_folded(usual))
            raw.written.variants.emplace(values[code], usual);
    }
    for (auto& [written, value] : raw.written.variants) {
        if (const auto usual = usual_spellings.find(value); usual != usual_spellings.end())
            value = usual->second;
    }
    if (merged.cells.count > 0) {
        const std::string usual(usual_spellings.at(merged.first_value));
        context.feedback.note({Note::Code::similar_values, context.name(), {merged.first_value, usual}},
                              "{}, took {} as {}{}; {} keeps them apart", context.place(merged.cells),
                              in_quotes(merged.first_value), in_quotes(usual), merged.total(),
                              option::categorical);
    }

    std::vector<Code> new_code(values.size(), missing_code);
    column.info.values.reserve(values.size());
    for (const std::uint32_t code : sort_order(values)) {
        if (spelling_of[code] != code || context.missing.contains(values[code])) continue;
        new_code[code] = static_cast<Code>(column.info.values.size());
        column.info.values.push_back(std::move(values[code]));
    }
    for (Code code = 0; code < new_code.size(); ++code) new_code[code] = new_code[spelling_of[code]];
    column.cells.codes.recode(new_code);
    if (const std::vector<std::string> alike = look_alikes_among(column.info.values); !alike.empty())
        context.feedback.note({Note::Code::similar_values, context.name(), alike},
                              "{}: in {}, these look alike but stay distinct: {}", context.source.name,
                              in_quotes(context.name()), quoted_list(alike));
    return column;
}

// It has all the listed values, whether the file does or not.
TypedColumn as_ordered(const RawColumn& raw, const ColumnContext& context) {
    TypedColumn column{
        {.name = context.name(), .values = whole_values(context.request.order, raw), .is_ordered = true}, {}};
    require_distinct(column.info.values, context);
    const NameIndex listed(column.info.values);
    std::vector<Code> new_code;
    for (const auto& [value, cells] : raw.dictionary) {
        const auto found = context.missing.contains(value) ? missing_code : listed.find(value);
        if (!found) {
            throw data_error("{}, {} is not in the list of {}; add it there or to {}{}", context.place(cells),
                             in_quotes(value), option::ordered, option::missing,
                             did_you_mean(value, column.info.values));
        }
        new_code.push_back(static_cast<Code>(*found));
    }
    for (std::size_t row = 0; row < raw.cells.codes.size(); ++row)
        column.cells.codes.push_back(new_code[raw.cells.codes[row]]);
    return column;
}

TypedColumn as_dates(RawColumn& raw, const DateColumn& dates, const ColumnContext& context) {
    TypedColumn column{{.name = context.name(),
                        .kind = ColumnKind::numeric,
                        .date = DateScale{.convention = dates.convention},
                        .notation = notation_of(raw, dates, context.missing)},
                       {.numbers = std::move(raw.cells.numbers)}};
    std::string& zone = column.info.date->convention.time_zone;
    if (zone.empty() && raw.read_as() == ReadAs::timestamps)
        zone = context.source.header[context.request.position].time_zone;
    CellReader reader(column.info, DecimalMark::point, context.missing, dates.convention);
    std::vector<double> instants;
    std::vector<double> clock_times;
    for (const auto& [value, cells] : raw.dictionary) {
        const Moment moment = reader.moment(value, dates.by_value[instants.size()], cells);
        instants.push_back(moment.instant);
        clock_times.push_back(moment.clock);
    }
    limit_foreign_cells(
        reader, context.request.date_hints.known.order ? dates.dates / 2 : dates.dates / 10 + 1, context);
    reader.report(context.source, context.request.position, context.feedback);
    if (raw.read_as() == ReadAs::text) column.cells.numbers = numbers_by_row(raw.cells.codes, instants);
    if (dates.convention.utc_offset) column.cells.clock_times = numbers_by_row(raw.cells.codes, clock_times);
    return column;
}

// Throws at the first row that cannot be put in order.
void require_times(const RawColumn& raw, const Column& times, const ColumnContext& context) {
    for (std::size_t row = 0; row < std::max(times.numbers.size(), times.codes.size()); ++row) {
        if (!times.is_missing(row)) continue;
        // The dictionary of a column that was read as numbers has only the other cells.
        const DistinctValue& entry =
            raw.dictionary.at(raw.read_as() == ReadAs::text ? raw.cells.codes[row] : 0);
        throw data_error("{}, {}, and {} needs the time of every row; correct the cell, or delete the row",
                         context.place(entry.cells),
                         entry.value.empty() ? "the cell is empty" : in_quotes(entry.value) + " is no time",
                         option::time);
    }
}

}  // namespace

TypedColumn with_type(const ProfiledColumn& column, const SourceSchema& source, const MissingMarkers& missing,
                      const Feedback& feedback) {
    const ColumnContext context{source, column.request, missing, feedback};
    TypedColumn typed = column.dates                    ? as_dates(*column.raw, *column.dates, context)
                        : !column.request.order.empty() ? as_ordered(*column.raw, context)
                        : column.is_numeric()           ? as_numeric(column, context)
                                                        : as_categorical(*column.raw, context);
    if (column.request.is_time) require_times(*column.raw, typed.cells, context);
    typed.info.notation.add_written(column.raw->written);
    return typed;
}

}  // namespace id3
