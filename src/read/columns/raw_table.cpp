#include "read/columns/raw_table.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <utility>

#include "read/columns/decimal_mark.hpp"
#include "read/columns/doubtful_numbers.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// The number of rows is a guess. If memory refuses it, the file may yet fit, or have a fault to report.
void reserve(std::span<SurveyedColumn* const> columns, std::size_t rows) {
    try {
        for (SurveyedColumn* column : columns) column->raw->reserve(rows);
    } catch (const std::bad_alloc&) {
        for (SurveyedColumn* column : columns) column->raw->cells = {};
    }
}

MarkEvidence evidence_in(const RawColumn& column) {
    MarkEvidence evidence;
    for (const Spelling& spelling : column.spellings) evidence.add(spelling.value, spelling.cells.count);
    return evidence;
}

// One pass over the file, which fills `columns`.
void read_columns(const TableSource& source, std::span<SurveyedColumn* const> columns,
                  const MissingMarkers& missing, RawTable& table) {
    table.counted = {};
    table.rows_without_target = {};
    reserve(columns, source.expected_rows);

    const auto take = [&](const TablePiece& piece, std::size_t first_line) {
        // Pieces come one at a time, and fresh memory can be slower than parsing, above all in a virtual
        // machine. So idle threads help; isolation keeps this one from starting on another piece.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(std::size_t{0}, columns.size(),
                              [&](std::size_t i) { columns[i]->raw->append(piece.columns[i], first_line); });
        });
        table.counted.append_amounts(piece.counted);
        table.rows_without_target.add(piece.rows_without_target, first_line);
    };
    Pass pass{{}, table.columns.back().request.position, missing, take};
    for (const SurveyedColumn* column : columns) {
        PieceRequest request{column->request.position, column->raw->read_as(), table.mark};
        request.with_styles =
            request.read_as == ReadAs::numbers && needs_styles(source.preview, request.position, table.mark);
        pass.columns.push_back(request);
    }
    source.read(pass);
    tbb::parallel_for(std::size_t{0}, columns.size(), [&](std::size_t i) {
        columns[i]->raw->finish();
        columns[i]->evidence = evidence_in(*columns[i]->raw);
    });
}

// A guess, which costs a second pass if it proves wrong.
ReadAs guess_reading(const Preview& preview, const ColumnRequest& request, DecimalMark mark,
                     const MissingMarkers& missing) {
    std::size_t numbers = 0;
    std::size_t words = 0;
    for (const Preview::Row& row : preview.first_rows) {
        const std::string& value = row[request.position];
        if (missing.contains(value) || means_not_available(value)) continue;
        ++(parse_number(value, mark) && !is_huge_integer(value) ? numbers : words);
    }
    return request.may_be_numeric() && numbers > 3 * words ? ReadAs::numbers : ReadAs::text;
}

void survey(RawTable& table, const Preview& preview, const MissingMarkers& missing) {
    const std::size_t rows = table.counted.amount().rows;
    tbb::parallel_for_each(table.columns, [&](SurveyedColumn& column) {
        const bool mark_is_settled = preview.stated_mark || column.raw->read_as() == ReadAs::numbers;
        column.mark = mark_is_settled ? table.mark : column.evidence.likeliest(table.mark);
        column.census = take_census(*column.raw, rows, column.mark, missing);
    });
}

// The mark of the whole file, which settles columns that give no clue of their own.
DecimalMark file_mark(const Preview& preview, const RawTable& table) {
    if (preview.stated_mark) return *preview.stated_mark;
    MarkEvidence evidence;
    for (const SurveyedColumn& column : table.columns) {
        if (!column.request.may_be_numeric()) continue;
        const bool is_read_whole = column.raw && column.raw->read_as() == ReadAs::text;
        evidence.add_if_numeric(is_read_whole ? column.evidence
                                              : evidence_in_sample(preview, column.request.position));
    }
    return evidence.likeliest(DecimalMark::point);
}

bool numbers_suffice(const SurveyedColumn& column) {
    return column.is_numeric() && !column.census.has_spelt_number &&
           (column.request.type == Declared::numbers || !could_hold_codes(*column.raw));
}

}  // namespace

RawTable read_raw_table(const TableSource& source, std::span<const ColumnRequest> requests,
                        const MissingMarkers& missing) {
    const Preview& preview = source.preview;
    RawTable table;
    for (const ColumnRequest& request : requests) table.columns.push_back({request, nullptr});
    table.mark = file_mark(preview, table);
    std::vector<SurveyedColumn*> to_read;
    for (SurveyedColumn& column : table.columns) {
        column.raw = std::make_unique<RawColumn>(guess_reading(preview, column.request, table.mark, missing));
        to_read.push_back(&column);
    }
    read_columns(source, to_read, missing, table);

    const DecimalMark guessed_mark = std::exchange(table.mark, file_mark(preview, table));
    survey(table, preview, missing);
    std::erase_if(to_read, [&](const SurveyedColumn* column) {
        return column->raw->read_as() == ReadAs::text ||
               (table.mark == guessed_mark && numbers_suffice(*column));
    });
    if (to_read.empty()) return table;

    for (SurveyedColumn* column : to_read) column->raw = std::make_unique<RawColumn>(ReadAs::text);
    const std::size_t rows = table.counted.rows;
    read_columns(source, to_read, missing, table);
    if (table.counted.rows != rows)
        throw data_error("{}: the file changed while it was being read; try again", preview.file_name);
    if (table.mark == DecimalMark::point) table.mark = file_mark(preview, table);
    survey(table, preview, missing);
    return table;
}

}  // namespace id3
