#include "read/columns/raw_table.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <utility>

#include "read/columns/decimal_mark.hpp"
#include "read/csv/unlabelled_rows.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

struct ChunkState {
    std::vector<ColumnPiece> pieces;
    std::vector<Buffer<double>> numbers;
    Sightings rows_without_target;
};

// The number of rows is a guess. If memory refuses it, the file may yet fit, or have a fault to report.
void reserve(std::span<SurveyedColumn* const> columns, std::size_t rows) {
    try {
        for (SurveyedColumn* column : columns) column->raw->reserve(rows);
    } catch (const std::bad_alloc&) {
        for (SurveyedColumn* column : columns) column->raw->cells = {};
    }
}

// One pass over the file, which fills `columns`.
void read_columns(CsvFile& file, std::span<SurveyedColumn* const> columns, const MissingMarkers& missing,
                  RawTable& table) {
    const std::size_t target = table.columns.back().request.position;
    table.rows = 0;
    table.rows_without_target = {};
    reserve(columns, file.expected_rows());
    std::vector<ChunkState> states(file.slots());

    const auto parse = [&](std::size_t slot, Records& records) {
        ChunkState& state = states[slot];
        state.pieces.resize(columns.size());
        state.numbers.resize(columns.size());
        state.rows_without_target = drop_rows_without(records, target, missing);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::size_t position = columns[i]->request.position;
            if (columns[i]->raw->read_as() == ReadAs::text) {
                state.pieces[i].read_text(records, position);
            } else {
                state.pieces[i].read_numbers(records, position, table.mark, missing, state.numbers[i]);
            }
        }
    };
    const auto commit = [&](std::size_t slot, const Records& records, std::size_t first_line) {
        const ChunkState& state = states[slot];
        // Chunks are committed one at a time, and fresh memory can be slower than parsing, above all in a
        // virtual machine. So idle threads help; isolation keeps this one from starting on another chunk.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
                columns[i]->raw->append(state.pieces[i], state.numbers[i], records, first_line);
            });
        });
        table.rows += records.rows.size();
        table.rows_without_target.add(state.rows_without_target, first_line);
    };
    file.read({parse, commit});
}

MarkEvidence evidence_in(const RawColumn& column) {
    MarkEvidence evidence;
    for (const Spelling& spelling : column.spellings) evidence.add(spelling.value, spelling.cells.count);
    return evidence;
}

// A guess, which costs a second pass if it proves wrong.
ReadAs guess_reading(const Layout& layout, const ColumnRequest& request, DecimalMark mark,
                     const MissingMarkers& missing) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (const SampleRecord& row : layout.sample) {
        const std::string& value = row.cells[request.position];
        if (missing.contains(value) || means_not_available(value)) continue;
        ++(parse_number(value, mark) && !is_huge_integer(value) ? numbers : words);
    }
    return !request.categorical && numbers > 3 * words ? ReadAs::numbers : ReadAs::text;
}

void survey(RawTable& table, const CsvFile& file, const MissingMarkers& missing) {
    tbb::parallel_for_each(table.columns, [&](SurveyedColumn& column) {
        const bool mark_is_settled = file.options().decimal_comma || column.raw->read_as() == ReadAs::numbers;
        column.mark = mark_is_settled ? table.mark : evidence_in(*column.raw).likeliest(table.mark);
        column.census = take_census(*column.raw, column.mark, missing);
    });
}

// The mark of the whole file, which settles columns that give no clue of their own.
DecimalMark file_mark(const CsvFile& file, const RawTable& table) {
    if (file.options().decimal_comma) return DecimalMark::comma;
    MarkEvidence evidence;
    for (const SurveyedColumn& column : table.columns) {
        if (column.request.categorical) continue;
        const bool is_read_whole = column.raw && column.raw->read_as() == ReadAs::text;
        evidence.add_if_numeric(is_read_whole ? evidence_in(*column.raw)
                                              : evidence_in_sample(file.layout(), column.request.position));
    }
    return evidence.likeliest(DecimalMark::point);
}

}  // namespace

RawTable read_raw_table(CsvFile& file, std::span<const ColumnRequest> requests,
                        const MissingMarkers& missing) {
    RawTable table;
    for (const ColumnRequest& request : requests) table.columns.push_back({request, nullptr});
    table.mark = file_mark(file, table);
    std::vector<SurveyedColumn*> to_read;
    for (SurveyedColumn& column : table.columns) {
        column.raw =
            std::make_unique<RawColumn>(guess_reading(file.layout(), column.request, table.mark, missing));
        to_read.push_back(&column);
    }
    read_columns(file, to_read, missing, table);

    const DecimalMark guessed_mark = std::exchange(table.mark, file_mark(file, table));
    survey(table, file, missing);
    std::erase_if(to_read, [&](const SurveyedColumn* column) {
        const bool guessed_right =
            table.mark == guessed_mark && column->is_numeric() && !column->census.has_spelt_number;
        return column->raw->read_as() == ReadAs::text || guessed_right;
    });
    if (to_read.empty()) return table;

    for (SurveyedColumn* column : to_read) column->raw = std::make_unique<RawColumn>(ReadAs::text);
    const std::size_t rows = table.rows;
    read_columns(file, to_read, missing, table);
    if (table.rows != rows)
        throw data_error("{}: the file changed while it was being read; try again", file.name());
    if (table.mark == DecimalMark::point) table.mark = file_mark(file, table);
    survey(table, file, missing);
    return table;
}

}  // namespace id3
