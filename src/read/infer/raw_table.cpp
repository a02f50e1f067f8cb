#include "read/infer/raw_table.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <utility>

#include "read/batch/group_keys.hpp"
#include "read/batch/row_filter.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"

namespace id3 {
namespace {

// The number of rows is only an estimate, so failing to reserve that many is not yet an error.
void reserve(std::span<ProfiledColumn* const> columns, std::size_t rows) {
    try {
        for (ProfiledColumn* column : columns) column->raw->reserve(rows);
    } catch (const std::bad_alloc&) {
        for (ProfiledColumn* column : columns) column->raw->cells = {};
    }
}

MarkEvidence evidence_in(const RawColumn& column) {
    MarkEvidence evidence;
    for (const DistinctValue& entry : column.dictionary) evidence.add(entry.value, entry.cells.count);
    return evidence;
}

std::vector<KeyColumn> key_columns_for(const SourceSchema& source, const ColumnChoice& choice) {
    if (choice.group) return {{*choice.group}};
    std::vector<KeyColumn> columns;
    for (const std::size_t position : choice.ignored) {
        if (choice.finds_group && could_hold_identifiers(source, position)) columns.push_back({position});
    }
    return columns;
}

// One pass over the source, which fills `columns` and `keys`.
void read_columns(BatchSource& source, const ColumnChoice& choice, std::span<ProfiledColumn* const> columns,
                  std::span<KeyColumn> keys, const MissingMarkers& missing, RawTable& table,
                  const Feedback& feedback) {
    table.counted = {};
    reserve(columns, source.expected_rows());
    Pass pass{{}, missing};
    pass.commit = [&](const Batch& batch) {
        // Batches come one at a time, and touching fresh memory can be slower than parsing, so idle threads
        // help. Isolation keeps this thread from starting on another batch meanwhile.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(std::size_t{0}, batch.columns.size(), [&](std::size_t i) {
                if (i < columns.size()) return columns[i]->raw->append(batch.columns[i], batch.first_line);
                append_group_keys(batch.columns[i], missing, keys[i - columns.size()].keys);
            });
        });
        table.counted.append_amounts(batch.amounts);
    };
    for (const ProfiledColumn* column : columns) {
        const std::size_t position = column->request.position;
        const DecimalMark mark = source.schema().mark_stated_for(position).value_or(table.mark);
        DecodeRequest request{position, column->raw->read_as(), mark};
        request.time_zone = column->request.date_hints.known.time_zone;
        request.with_styles =
            request.read_as == ReadAs::numbers && needs_styles(source.schema(), position, mark);
        pass.columns.push_back(request);
    }
    for (const KeyColumn& column : keys) {
        // Labels for a frame's numbers take long to make, so only a sure group gets them.
        const bool as_numbers =
            !choice.group && source.schema().header[column.position].cells == CellType::number;
        pass.columns.push_back({column.position, as_numbers ? ReadAs::numbers : ReadAs::text});
    }
    RowFilter filter(source, choice.requests.back().position, choice.no_target);
    if (const std::size_t position = choice.weighting_position; choice.weighting)
        filter.use_weights(*choice.weighting, position,
                           mark_of_column(source.schema(), position, table.mark));
    filter.read(pass);
    filter.report_weights(feedback);
    table.rows_without_target = filter.rows_without_target();
    tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
        columns[i]->raw->finish();
        columns[i]->evidence = evidence_in(*columns[i]->raw);
    });
}

// For text this is a guess, which costs a second pass if it proves wrong.
ReadAs guess_reading(const SourceSchema& source, const ColumnRequest& request, DecimalMark mark,
                     const MissingMarkers& missing) {
    const CellType cells = source.header[request.position].cells;
    if (cells == CellType::timestamp && request.type == Declared::dates)
        return reading_of_timestamps(source.header[request.position], request.date_hints.known);
    if ((cells == CellType::number || cells == CellType::boolean) && request.may_be_numeric())
        return ReadAs::numbers;
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (const SourceSchema::Row& row : source.first_rows) {
        const std::string& value = row[request.position];
        if (missing.contains(value) || means_not_available(value)) continue;
        ++(parse_exact_number(value, mark) ? numbers : words);
    }
    return request.may_be_numeric() && numbers > 3 * words ? ReadAs::numbers : ReadAs::text;
}

void profile_columns(RawTable& table, const SourceSchema& source, const MissingMarkers& missing) {
    const std::size_t rows = table.counted.amount().rows;
    tbb::parallel_for_each(table.columns, [&](ProfiledColumn& column) {
        const bool was_read_with_it = column.raw->read_as() == ReadAs::numbers;
        column.mark = source.mark_stated_for(column.request.position)
                          .value_or(was_read_with_it ? table.mark : column.evidence.likeliest(table.mark));
        column.profile = profile_column(*column.raw, rows, column.mark, missing);
    });
}

// The decimal mark of the whole file, which is used for columns that show none of their own.
DecimalMark file_mark(const SourceSchema& source, const RawTable& table) {
    if (source.stated_mark) return *source.stated_mark;
    MarkEvidence evidence;
    for (const ProfiledColumn& column : table.columns) {
        if (!column.request.may_be_numeric()) continue;
        const bool is_read_whole = column.raw && column.raw->read_as() == ReadAs::text;
        evidence.add_if_numeric(is_read_whole ? column.evidence
                                              : evidence_in_sample(source, column.request.position));
    }
    return evidence.likeliest(DecimalMark::point);
}

// Otherwise only the text of its cells can tell what they are, or show a doubtful one.
bool numbers_suffice(const ProfiledColumn& column, const SourceSchema& source) {
    if (column.request.type == Declared::categories) return is_measurement(column, source);
    const NumberStyles& styles = column.raw->styles;
    const bool could_hold_codes =
        styles.has_leading_zero_variants() ||
        (styles.has_trailing_zero_variants() && column.profile.distinct_numbers <= few_values);
    return column.is_numeric() && !column.profile.has_text_number &&
           !point_is_in_doubt(styles, source, column.request.position) &&
           (column.request.type == Declared::numbers || !could_hold_codes);
}

}  // namespace

bool is_measurement(const ProfiledColumn& target, const SourceSchema& source) {
    const SourceColumn& column = source.header[target.request.position];
    const ColumnProfile& profile = target.profile;
    // ARFF has a type for classes, which a frame of numbers lacks.
    const bool is_declared =
        column.type == Declared::numbers && column.cells == CellType::text && profile.values > 2;
    return is_declared || profile.is_continuous(column.name) ||
           (profile.is_numeric() && profile.values > limits::classes);
}

RawTable read_raw_table(BatchSource& source, const ColumnChoice& choice, const MissingMarkers& missing,
                        const Feedback& feedback) {
    const SourceSchema& schema = source.schema();
    RawTable table;
    for (const ColumnRequest& request : choice.requests) table.columns.push_back({request, nullptr});
    table.mark = file_mark(schema, table);

    std::vector<ProfiledColumn*> to_read;
    for (ProfiledColumn& column : table.columns) {
        column.raw = std::make_unique<RawColumn>(guess_reading(schema, column.request, table.mark, missing));
        to_read.push_back(&column);
    }
    // Stored numbers get labels only once they are known to be classes, since a measurement has millions.
    ProfiledColumn& target = table.columns.back();
    const bool may_be_measurement = schema.header[target.request.position].cells == CellType::number &&
                                    choice.task == Task::classification && !choice.target_is_categorical;
    if (may_be_measurement) target.raw = std::make_unique<RawColumn>(ReadAs::numbers);

    table.keys = key_columns_for(schema, choice);
    read_columns(source, choice, to_read, table.keys, missing, table, feedback);
    const DecimalMark guessed_mark = std::exchange(table.mark, file_mark(schema, table));
    profile_columns(table, schema, missing);
    if (may_be_measurement) count_distinct_values(*target.raw, target.profile);

    std::erase_if(to_read, [&](const ProfiledColumn* column) {
        return column->raw->read_as() != ReadAs::numbers ||
               (table.mark == guessed_mark && numbers_suffice(*column, schema));
    });
    if (to_read.empty()) return table;

    for (ProfiledColumn* column : to_read) column->raw = std::make_unique<RawColumn>(ReadAs::text);
    const std::size_t rows = table.counted.rows;
    read_columns(source, choice, to_read, {}, missing, table, {});
    if (table.counted.rows != rows) throw changed_while_read(schema);
    if (table.mark == DecimalMark::point) table.mark = file_mark(schema, table);
    profile_columns(table, schema, missing);
    if (may_be_measurement && target.raw->read_as() == ReadAs::numbers)
        count_distinct_values(*target.raw, target.profile);
    return table;
}

}  // namespace id3
