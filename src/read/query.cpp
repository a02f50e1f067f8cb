#include "read/query.hpp"

#include <algorithm>
#include <array>

#include "read/memory/memory_source.hpp"
#include "table/date_parts.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

class RowChunk : public TableChunk {
public:
    explicit RowChunk(const Row& row) {
        for (const auto& [name, cell] : row) cells_.push_back(&cell);
    }

    [[nodiscard]] std::size_t size() const override { return 1; }
    [[nodiscard]] std::string_view text(std::size_t column, std::size_t /*row*/) const override {
        return std::get<std::string>(cells_[column]->value);
    }
    void get_numbers(std::size_t column, std::span<const SourceRow> /*rows*/,
                     std::span<double> into) const override {
        const auto& value = cells_[column]->value;
        if (const auto* const time = std::get_if<ClockTime>(&value)) {
            into.front() = moment_of(*time);
        } else if (const bool* const flag = std::get_if<bool>(&value)) {
            into.front() = *flag ? 1 : 0;
        } else {
            into.front() = std::get<double>(value);
        }
    }

private:
    std::vector<const RowCell*> cells_;
};

SourceSchema schema_of(const Row& row) {
    // In the order of the alternatives of RowCell::value.
    constexpr std::array types{CellType::text, CellType::number, CellType::boolean, CellType::timestamp};
    std::vector<SourceColumn> header;
    for (const auto& [name, cell] : row)
        header.push_back({.name = name, .cells = types.at(cell.value.index())});
    return memory_schema("the row", std::move(header), {});
}

// A number or a date as a person typed it.
void read_typed(const Schema& schema, const ColumnInfo& info, const std::string& value,
                std::span<const DateFormat> formats, Column& into, const Feedback& feedback) {
    SourceSchema source{.name = "the row", .header = {{.name = info.name}}};
    std::vector<DateFormat> own;
    std::ranges::copy_if(formats, std::back_inserter(own), [&](const DateFormat& format) {
        return !format.column || find_name({&info.name, 1}, *format.column);
    });
    // One cell is too little evidence to overturn the order of training, but it may fit the user's pattern.
    if (!own.empty()) source.first_rows = {{value}};
    const DateConvention convention = convention_for(info, source, 0, schema.missing, own);
    CellReader reader(info, info.notation.mark, schema.missing, convention);
    const DateReadings readings = info.date ? reader.readings_of(value) : DateReadings();
    const Moment cell =
        info.date ? reader.moment(value, readings, {1}) : Moment{reader.number(value, {1}), 0};
    into.numbers.push_back(cell.instant);
    if (info.date) into.clock_times.push_back(cell.clock);

    const auto is = [&](Oddity kind) { return reader.cells(kind).cells.count > 0; };
    const bool is_marker = std::ranges::count(info.missing_words, value) > 0;
    const std::string name = in_quotes(info.name);
    if (is(Oddity::stray) && !is_marker)
        throw usage_error("{} needs {}, not {}; leave it out if it is unknown", name,
                          info.date ? "a date such as 2024-03-01" : "a finite number", in_quotes(value));
    if (is(Oddity::foreign)) throw usage_error("in {}, {}", name, reader.why_foreign());
    if (is(Oddity::fraction) && info.notation.scale == NumberScale::percentages)
        throw usage_error("{} holds percentages, so write {} with its percent sign, as {}% or {}%", name,
                          in_quotes(value), format_number(cell.instant),
                          format_number(rounded_to_digits(100 * cell.instant, 12)));
    if (info.notation.mark == DecimalMark::comma && !info.notation.is_basic &&
        reader.doubt_of_mark(source, 0))
        throw usage_error("{} has decimal commas, so {} could be thousands; write it without the point", name,
                          in_quotes(value));
    if (!convention.order && readings.year_first && value.find('-') == 2 &&
        readings.year_first != readings.day_first)
        throw usage_error(
            "in {}, {} could have the year first or last; write it as 2024-03-01, or give its pattern with "
            "{}",
            name, in_quotes(value), option::date_format);
    if (std::isnan(cell.instant) && !value.empty()) {
        feedback.note({Note::Code::cell_missing, info.name}, "in {}, {} counts as missing", name,
                      in_quotes(value));
    } else if (!value.empty() && (is(Oddity::reread) || is(Oddity::other_mark) || readings.is_ambiguous() ||
                                  readings.has_short_year || (info.date && cell.instant != cell.clock))) {
        feedback.note({Note::Code::cell_format, info.name}, "in {}, read {} as {}", name, in_quotes(value),
                      info.date ? format_moment(cell.instant) : format_number(cell.instant));
    }
}

// The first row's cell, which is empty if it is missing. A category that training never saw keeps its `typed`
// text.
std::string text_of_cell(const ColumnInfo& info, const Column& column, const std::string& typed) {
    if (!info.is_numeric())
        return column.codes[0] < info.values.size() ? info.values[column.codes[0]] : typed;
    const double number = column.numbers[0];
    if (std::isnan(number)) return "";
    return info.is(DatePart::moment) ? format_moment(number) : format_number(number);
}

}  // namespace

QueryReader::QueryReader(const Schema& schema, std::span<const ColumnId> used_columns)
    : schema_(schema),
      needed_(schema.sources_of(used_columns)),
      names_(schema.column_names()),
      matchers_(schema.columns.begin(), schema.columns.end()) {}

Cells QueryReader::conform(const Row& row, const Feedback& feedback) const {
    Cells cells{.columns = std::vector<Column>(schema_.columns.size()), .rows = 1};
    conform(row, needed_, cells, feedback);
    fill_date_parts(schema_, cells);
    return cells;
}

std::string QueryReader::conform(const Row& row, std::span<const ColumnId> columns, Cells& cells,
                                 const Feedback& feedback) const {
    const SourceSchema source = schema_of(row);
    std::vector<const ColumnInfo*> wanted;
    for (const ColumnId column : columns) wanted.push_back(&schema_.columns[column]);
    const std::vector<std::size_t> positions = find_columns(wanted, source, schema_);

    MemoryBatch batch(source);
    batch.assign(std::make_shared<RowChunk>(row), 0, 1);
    batch.first_line = 1;
    std::vector<std::string> unseen;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        ColumnConformer conformer(*wanted[i], matchers_[columns[i]], source, positions[i],
                                  wanted[i]->notation.mark, schema_.missing);
        batch.decode({&conformer.request(), 1}, schema_.missing, batch.columns);
        conformer.commit(
            conformer.conform(batch.columns.front(), batch.rows, cells.columns[columns[i]], unseen), batch);
        conformer.report(feedback);
    }
    return unseen.empty() ? "" : unseen.front();
}

Query QueryReader::read_strictly(const Row& row, std::span<const DateFormat> date_formats,
                                 const Feedback& feedback) const {
    if (!date_formats.empty()) {
        SourceSchema model{.name = "the model"};
        for (const std::string& name : schema_.column_names()) model.header.push_back({.name = name});
        check_date_formats(model, date_formats);
    }
    const std::size_t width = schema_.columns.size();
    const std::vector<RowCell> cells = cells_by_column(row);
    Query query{{.columns = std::vector<Column>(width), .rows = 1}, std::vector<std::string>(width)};
    for (ColumnId id = 0; id < width && !schema_.columns[id].is_date_part(); ++id) {
        const ColumnInfo& info = schema_.columns[id];
        std::string& value = query.given[id];
        const auto* const text = std::get_if<std::string>(&cells[id].value);
        if (text == nullptr) {
            value = conform({{info.name, cells[id]}}, {&id, 1}, query.cells, feedback);
            continue;
        }
        value = composed(trimmed(*text));
        if (schema_.missing.contains(value)) value.clear();
        Column& column = query.cells.columns[id];
        if (info.is_numeric()) {
            read_typed(schema_, info, value, date_formats, column, feedback);
        } else {
            column.codes.push_back(value.empty() ? missing_code : read_category(id, value, feedback));
        }
    }
    fill_date_parts(schema_, query.cells);
    for (ColumnId id = 0; id < schema_.columns.size(); ++id)
        query.given[id] = text_of_cell(schema_.columns[id], query.cells.columns[id], query.given[id]);
    return query;
}

std::vector<RowCell> QueryReader::cells_by_column(const Row& row) const {
    std::vector<RowCell> given(schema_.columns.size());
    std::vector<bool> seen(given.size());
    for (const auto& [name, cell] : row) {
        const auto column = names_.find(name);
        if (!column && find_name({&schema_.target.name, 1}, name)) {
            throw usage_error("{} is what the model predicts; leave it out", in_quotes(name));
        }
        if (!column) {
            throw usage_error("the model has no column {}{}", in_quotes(name),
                              name_hint(schema_.column_names(), name));
        }
        if (seen[*column]) throw usage_error("{} is given twice", in_quotes(schema_.columns[*column].name));
        seen[*column] = true;
        if (const auto* const text = std::get_if<std::string>(&cell.value);
            text != nullptr && find_invalid_text(*text))
            throw usage_error("the value for {} is not UTF-8 text", in_quotes(schema_.columns[*column].name));
        given[*column] = cell;
    }
    return given;
}

Code QueryReader::read_category(ColumnId id, const std::string& value, const Feedback& feedback) const {
    const ColumnInfo& column = schema_.columns[id];
    if (const auto code = matchers_[id].exactly(value)) return *code;
    if (const auto near = matchers_[id].nearly(value)) {
        feedback.note({Note::Code::similar_values, column.name}, "in {}, took {} as the known value {}",
                      in_quotes(column.name), in_quotes(value), in_quotes(column.values[*near]));
        return *near;
    }
    // The hint costs a search through all the values.
    if (feedback.has_handler() && column.lists_all_values()) {
        feedback.note({Note::Code::new_value, column.name},
                      "in {}, {} is a new value, which training never saw{}", in_quotes(column.name),
                      in_quotes(value), name_hint(column.values, value));
    } else if (feedback.has_handler() && !column.values.empty()) {
        feedback.note({Note::Code::new_value, column.name}, "in {}, no rule names {}{}",
                      in_quotes(column.name), in_quotes(value), did_you_mean(value, column.values));
    }
    return static_cast<Code>(column.values.size());
}

}  // namespace id3
