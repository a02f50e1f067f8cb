#include "read/infer/date_column.hpp"

#include <map>
#include <set>

#include "table/column_names.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// The dates that one order gives, as they follow one another.
struct Sequence {
    Extent extent{};
    double last = NAN;
    bool rises = false;
    bool falls = false;
    std::size_t misfits = 0;  // cells

    void add(std::optional<double> moment, std::size_t cells) {
        if (!moment) return void(misfits += cells);
        extent.include(*moment);
        rises |= *moment > last;
        falls |= *moment < last;
        last = *moment;
    }
    [[nodiscard]] bool is_sorted() const { return !(rises && falls); }
    [[nodiscard]] double span() const { return extent.most - extent.least; }
};

// Weighs the cells whose meaning depends on the order.
class OrderEvidence {
public:
    void add(const DistinctValue& entry, const DateReadings& readings) {
        const auto& [value, cells] = entry;
        ++distinct_;
        cells_.add(value, cells);
        if (readings.is_ambiguous()) ambiguous_.add(value, cells);
        if (readings.day_first && !readings.month_first) day_first_.add(value, cells);
        if (readings.month_first && !readings.day_first) month_first_.add(value, cells);
        by_day_.add(readings.day_first, cells.count);
        by_month_.add(readings.month_first, cells.count);
        by_year_.add(readings.year_first, cells.count);
    }
    [[nodiscard]] bool is_empty() const { return distinct_ == 0; }

    // Sets the order, or the doubt. The order that is `known` settles what the cells leave open.
    void settle(std::optional<DateOrder> known, DateColumn& column) const {
        const auto doubt = [&](const Examples& example, const Message& text) {
            if (!known) column.doubt = {example.cells.first_line, text};
        };
        std::optional<DateOrder>& order = column.convention.order = known;
        if (is_empty()) return;
        const std::size_t days = day_first_.cells.count;
        const std::size_t months = month_first_.cells.count;
        const bool is_clear = std::max(days, months) > 4 * std::min(days, months);
        if (is_clear) column.likelier_order = days > months ? DateOrder::dmy : DateOrder::mdy;
        const YearFirst year_first = judge_year_first(months > days ? by_month_ : by_day_, known);
        if (year_first == YearFirst::yes) return void(order = DateOrder::ymd);
        if (year_first == YearFirst::maybe)
            doubt(cells_, message("{} could have the year first or last; give its pattern with {}, or train "
                                  "with {} ymd, dmy or mdy",
                                  in_quotes(cells_.first_value), option::date_format, option::date_order));
        if (is_clear && !column.doubt) order = column.likelier_order;
        if (days > 0 && months > 0 && (!is_clear || std::min(days, months) > typing_errors())) {
            doubt(day_first_, message("{0} has the day first, and {1}{2} the month; correct them, give the "
                                      "pattern with {4}, or train with {3} dmy or mdy",
                                      in_quotes(day_first_.first_value), in_quotes(month_first_.first_value),
                                      month_first_.cells.first_line == 0
                                          ? ""
                                          : fmt::format(" on line {}", month_first_.cells.first_line),
                                      option::date_order, option::date_format));
        } else if (!is_clear && ambiguous_.cells.count > 0) {
            doubt(ambiguous_,
                  message("no cell shows whether {} has the day or the month first; give its pattern with "
                          "{}, or train with {} dmy or mdy",
                          in_quotes(ambiguous_.first_value), option::date_format, option::date_order));
        }
    }

private:
    enum class YearFirst { no, maybe, yes };

    [[nodiscard]] std::size_t typing_errors() const {
        return std::max<std::size_t>(1, cells_.cells.count / 100);
    }

    [[nodiscard]] YearFirst judge_year_first(const Sequence& usual, std::optional<DateOrder> known) const {
        if (by_year_.misfits > typing_errors() || 4 * by_year_.misfits >= cells_.cells.count)
            return YearFirst::no;
        const bool is_only_reading =
            (usual.misfits > typing_errors() || (!known && 2 * usual.misfits > cells_.cells.count)) &&
            (day_first_.cells.count == 0 || month_first_.cells.count == 0);
        if (known == DateOrder::ymd || is_only_reading) return YearFirst::yes;
        // One date spans no time either way, and only its hyphens hint at a year in front.
        const bool is_lone =
            usual.span() == 0 && cells_.first_value.find('-') == 2 && by_year_.last != usual.last;
        if (!(is_lone || 2 * by_year_.span() < usual.span()) ||
            year_of(by_year_.extent.most) > year_today() + 1)
            return YearFirst::no;
        if (usual.is_sorted()) return by_year_.is_sorted() ? YearFirst::maybe : YearFirst::no;
        return by_year_.is_sorted() && distinct_ >= 8 ? YearFirst::yes : YearFirst::maybe;
    }

    std::size_t distinct_ = 0;
    Examples cells_, ambiguous_, day_first_, month_first_;
    Sequence by_day_, by_month_, by_year_;
};

std::vector<std::string> formats_in(const DateHints& hints) {
    std::vector<std::string> formats;
    for (const DatePattern& pattern : hints.patterns) formats.push_back(pattern.format);
    std::ranges::copy(hints.known.formats, std::back_inserter(formats));
    return formats;
}

bool could_be_no_months(const DateColumn& column, const DistinctValues& values) {
    Extent years;  // of cells such as Jan-23
    std::size_t seasons = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const DateReadings& readings = column.by_value[i];
        if (readings.format.empty()) continue;
        const int year = year_of(readings.day_first.value());
        if (readings.format == "%b-%y") years.include(year % 100);
        seasons += values[i].value == fmt::format("{}-{:02}", year, (year + 1) % 100) ? 1 : 0;
    }
    const double span = years.most - years.least;
    const bool is_sparse = static_cast<double>(column.distinct_dates) < 3 * span;
    return (seasons > 1 && seasons == column.distinct_dates) ||
           (span >= 10 && years.least >= 1 && years.most <= 31 && (years.most >= 28 || is_sparse));
}

Extent extent_of(const DateColumn& column) {
    Extent extent;
    for (const DateReadings& readings : column.by_value) {
        if (const auto moment = column.convention.moment_of(readings)) extent.include(moment->clock);
    }
    return extent;
}

void settle_century(DateColumn& column, const DistinctValues& values, bool is_past, int this_year) {
    std::set<int> years;
    const DistinctValue* example = nullptr;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::optional<double> moment = column.by_value[i].in(column.convention.order);
        if (!moment || !column.by_value[i].has_short_year) continue;
        years.insert(year_of(*moment) % 100);
        if (example == nullptr && year_of(*moment) > this_year) example = &values[i];
    }
    int& first_year = column.convention.first_year;
    const std::optional<int> found = first_of_short_years(years, this_year);
    first_year = found.value_or(usual_first_year);
    if (example != nullptr && is_past && (!found || year_of(extent_of(column).most) > this_year)) {
        first_year = this_year - 99;
    } else if (example != nullptr && !found && !column.doubt) {
        column.doubt = {example->cells.first_line,
                        message("no cell shows the century of {}; add {} with its pattern, in which %1900y, "
                                "%2000y or any other year starts the hundred that two digits can mean",
                                in_quotes(example->value), option::date_format)};
    }
    if (const Extent extent = extent_of(column); extent.least <= extent.most)
        first_year =
            first_year_around(year_of(extent.least), year_of(extent.most), this_year).value_or(first_year);
}

}  // namespace

DistinctValues first_values_of(const SourceSchema& source, std::size_t position) {
    DistinctValues values;
    for (const SourceSchema::Row& row : source.first_rows) values.push_back({row[position], {1}});
    return values;
}

DateHints date_hints_for(const SourceSchema& source, std::size_t position,
                         std::span<const DateFormat> formats) {
    DateHints general;
    DateHints own{.is_named = true};
    for (const auto& [pattern, column] : formats) {
        if (column && find_name(source.names(), *column) != position) continue;
        (column ? own : general).patterns.push_back(parse_date_pattern(pattern).value());
    }
    if (const auto declared = parse_date_pattern(source.header[position].date_format);
        declared && own.patterns.empty())
        own.patterns.push_back(*declared);
    return own.patterns.empty() ? general : own;
}

ReadAs reading_of_timestamps(const SourceColumn& column, const DateConvention& known) {
    return known.utc_offset && !column.time_zone.empty() ? ReadAs::text : ReadAs::timestamps;
}

void check_date_formats(const SourceSchema& source, std::span<const DateFormat> formats) {
    for (const auto& [pattern, column] : formats) {
        if (!parse_date_pattern(pattern))
            throw usage_error("{}: {} is no pattern of a date; write one such as %d/%m/%Y or %Y-%m-%d %H:%M",
                              option::date_format, in_quotes(pattern));
        if (column && !find_name(source.names(), *column))
            throw usage_error("{}: {} has no column {}{}", option::date_format, source.name,
                              in_quotes(*column), name_hint(source.names(), *column));
    }
}

DateColumn read_dates(const DistinctValues& values, const MissingMarkers& missing, const DateHints& hints) {
    DateColumn column;
    column.convention = hints.known;
    const std::vector<std::string>& formats = column.convention.formats = formats_in(hints);
    const DatePattern* fitted = nullptr;
    OrderEvidence evidence;
    for (const DistinctValue& entry : values) {
        const DateReadings& readings = column.by_value.emplace_back(
            missing.contains(entry.value) ? DateReadings() : parse_date(entry.value, formats));
        if (!readings.is_date()) continue;
        column.dates += entry.cells.count;
        ++column.distinct_dates;
        if (readings.needs_order) evidence.add(entry, readings);
        const auto pattern = std::ranges::find(hints.patterns, readings.format, &DatePattern::format);
        if (pattern == hints.patterns.end()) continue;
        column.fitting += entry.cells.count;
        if (fitted == nullptr) fitted = &*pattern;
    }
    // A pattern that lacks only the cells' time still gives their order.
    if (fitted == nullptr && !hints.patterns.empty() && !evidence.is_empty())
        fitted = &hints.patterns.front();
    if (fitted == nullptr) {
        evidence.settle(hints.known.order, column);
        return column;
    }
    // A general pattern is not for a column whose other cells show another order.
    if (!hints.is_named && !evidence.is_empty()) {
        DateColumn usual = read_dates(values, missing, {hints.known});
        if (!usual.doubt && usual.convention.order != fitted->order()) return usual;
    }
    column.convention.order = fitted->order();
    if (!fitted->order()) evidence.settle(hints.known.order, column);
    column.convention.first_year = fitted->first_year.value_or(hints.known.first_year);
    column.states_century = fitted->first_year.has_value();
    return column;
}

bool holds_dates(const DistinctValues& values, const MissingMarkers& missing, const DateHints& hints) {
    constexpr std::size_t most_other_texts = 5;
    constexpr std::size_t enough_dates = 21;
    const std::vector<std::string> formats = formats_in(hints);
    std::size_t filled = 0;
    for (const auto& [value, cells] : values)
        filled += missing.contains(value) || means_not_available(value) ? 0 : cells.count;
    std::size_t others = 0;
    std::size_t other_texts = 0;
    std::size_t dates = 0;
    std::size_t distinct_dates = 0;
    for (const auto& [value, cells] : values) {
        if (missing.contains(value) || means_not_available(value)) continue;
        const bool is_date = parse_date(value, formats).is_date();
        ++(is_date ? distinct_dates : other_texts);
        (is_date ? dates : others) += cells.count;
        if (other_texts > most_other_texts && 10 * others > filled) return false;
        // A million different moments need not be read twice.
        if (distinct_dates >= 1000 && other_texts <= most_other_texts) return true;
    }
    return dates > 0 &&
           (dates >= 9 * others || (distinct_dates >= enough_dates && other_texts <= most_other_texts));
}

void complete_convention(DateColumn& column, const DistinctValues& values, const MissingMarkers& missing,
                         std::string_view name) {
    DateConvention& convention = column.convention;
    column.could_be_no_months = column.fitting == 0 && could_be_no_months(column, values);
    if (column.could_be_no_months)
        column.doubt = {
            values.front().cells.first_line,
            message("the cells could be days or seasons; if they are months, give their pattern with {}",
                    option::date_format)};
    if (!column.states_century) settle_century(column, values, is_named_like_a_birth(name), year_today());

    std::map<int, std::size_t> cells_by_offset;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const auto offset = column.by_value[i].utc_offset)
            cells_by_offset[*offset] += values[i].cells.count;
    }
    const auto commonest = std::ranges::max_element(
        cells_by_offset, {}, [](const auto& each) { return std::pair(each.second, -std::abs(each.first)); });
    // A model's own offset stays, since its thresholds are on that clock.
    if (!convention.utc_offset && commonest != cells_by_offset.end())
        convention.utc_offset = commonest->first;

    // Every export knows the usual spellings, so a format is kept only if they would give another moment.
    if (convention.formats.empty()) return;
    std::vector<DateReadings> usual;
    for (const DistinctValue& entry : values) {
        const DateReadings& readings =
            usual.emplace_back(missing.contains(entry.value) ? DateReadings() : parse_date(entry.value));
        const DateReadings& own = column.by_value[usual.size() - 1];
        if (readings.in(convention.order) != own.in(convention.order)) return;
    }
    column.by_value = std::move(usual);
    convention.formats.clear();
}

}  // namespace id3
