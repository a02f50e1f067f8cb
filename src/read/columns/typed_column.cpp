#include "read/columns/typed_column.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "read/columns/number_reader.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_missing_words = 32;

// A word that recurs among numbers, as "unknown" or "-" does. Any other stray cell may be private.
bool is_marker(const Spelling& stray) {
    const std::string& value = stray.value;
    const bool is_signs = std::ranges::all_of(value, [](char byte) { return byte > ' ' && byte < '0'; });
    return stray.cells.count > 1 && (is_signs || std::ranges::all_of(value, is_ascii_letter));
}

// Equal for values that were probably meant to be one.
std::string likeness_of(std::string_view value) {
    if (const auto number = parse_number(value); number && !is_huge_integer(value))
        return format_number(*number);
    if (value.size() > 1 && value.ends_with('.')) value.remove_suffix(1);
    return case_and_width_folded(value);
}

void note_look_alikes(const ColumnInfo& info, std::span<const std::size_t> cells,
                      const ColumnContext& context) {
    std::vector<std::string> likenesses(info.values.size());
    tbb::parallel_for(std::size_t{0}, likenesses.size(),
                      [&](std::size_t code) { likenesses[code] = likeness_of(info.values[code]); });
    std::vector<Code> group_of(likenesses.size());
    TextIndex(likenesses.size())
        .find_or_add(std::vector<std::string_view>(likenesses.begin(), likenesses.end()), group_of);
    std::vector<std::size_t> members(group_of.size());
    for (const Code group : group_of) ++members[group];

    std::vector<std::size_t> alike;
    for (std::size_t code = 0; code < group_of.size(); ++code) {
        if (members[group_of[code]] > 1) alike.push_back(code);
    }
    std::ranges::stable_sort(alike, {}, [&](std::size_t code) { return std::string_view(likenesses[code]); });
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> quoted;
    std::vector<std::string> shown;
    for (const std::size_t code : alike) {
        if (quoted.size() < most_shown) quoted.push_back(info.values[code]);
        shown.push_back(fmt::format("{} ({})", in_quotes(info.values[code]), with_commas(cells[code])));
    }
    if (shown.empty()) return;
    context.feedback.quoting(quoted).note("{}: in {}, these look alike but stay distinct: {}",
                                          context.preview.file_name, in_quotes(context.name()),
                                          list_of(shown, most_shown));
}

}  // namespace

Buffer<double> numbers_by_row(const Codes& codes, std::span<const double> by_code) {
    Buffer<double> numbers(codes.size());
    codes.with_reader([&](auto code_at) {
        for (std::size_t row = 0; row < numbers.size(); ++row) numbers[row] = by_code[code_at(row)];
    });
    return numbers;
}

TypedColumn as_numeric(RawColumn&& raw, DecimalMark mark, const ColumnContext& context) {
    TypedColumn column{{.name = context.name(), .kind = ColumnKind::numeric, .notation = {.mark = mark}},
                       {.numbers = std::move(raw.cells.numbers)}};
    NumberReader reader(mark, context.missing);
    std::vector<double> number_of;
    std::vector<std::string>& words = column.info.missing_words;
    for (const Spelling& spelling : raw.spellings) {
        number_of.push_back(reader.read(spelling.value, spelling.cells));
        if (context.missing.contains(spelling.value)) continue;
        column.info.notation.add_number(spelling.value);
        if (std::isnan(number_of.back()) && is_marker(spelling)) words.push_back(spelling.value);
    }
    reader.add(raw.styles);
    reader.report(context.preview, context.position, context.feedback);
    std::ranges::sort(words);
    words.resize(std::min(words.size(), most_missing_words));

    if (raw.read_as() == ReadAs::text) column.cells.numbers = numbers_by_row(raw.cells.codes, number_of);
    return column;
}

TypedColumn as_categorical(RawColumn&& raw, const ColumnContext& context) {
    std::vector<std::string> values;
    std::vector<std::size_t> counts;
    values.reserve(raw.spellings.size());
    for (Spelling& spelling : raw.spellings) {
        values.push_back(std::move(spelling.value));
        counts.push_back(spelling.cells.count);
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

}  // namespace id3
