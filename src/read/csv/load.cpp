#include "read/csv/load.hpp"

#include <utility>

#include "read/columns/assemble.hpp"
#include "read/columns/decimal_mark.hpp"
#include "read/csv/column_parser.hpp"
#include "read/csv/margins.hpp"
#include "read/csv/outsized_row.hpp"
#include "read/csv/weight_column.hpp"

namespace id3 {
namespace {

void read_pieces(CsvFile& file, const ColumnChoice& choice, const Pass& pass, bool is_first_pass,
                 const Feedback& feedback) {
    std::vector<TablePiece> pieces(file.slots());
    ColumnParser parser;
    OutsizedRow outsized(
        file.layout(), std::span(pass.columns).first(is_first_pass ? pass.columns.size() : 0), file.slots());
    std::optional<WeightColumn> weights;
    if (choice.weighting) {
        const DecimalMark mark =
            mark_of_column(file.layout(), choice.weighting_position, pass.columns.back().mark);
        weights.emplace(file.layout(), *choice.weighting, choice.weighting_position, mark, file.slots());
    }
    const auto parse = [&](std::size_t slot, Records& records) {
        TablePiece& piece = pieces[slot];
        piece.rows_without_target = records.drop_rows_without(pass.target, pass.missing);
        if (weights) weights->read(slot, records, piece.counted);
        piece.counted.rows = records.rows.size();
        parser.parse(records, pass.columns, pass.missing, piece.columns);
        for (std::size_t i = 0; i < piece.columns.size(); ++i) {
            outsized.weigh(slot, i, piece.columns[i], records);
            if (!piece.counted.copies.empty()) piece.columns[i].count_copies(piece.counted.copies);
        }
    };
    const auto commit = [&](std::size_t slot, const Records& records, std::size_t first_line) {
        if (weights) weights->commit(slot, records, first_line);
        outsized.commit(slot, first_line);
        pass.take(pieces[slot], first_line);
    };
    outsized.report(file.read({parse, commit}), feedback);
    if (weights && is_first_pass) weights->report(feedback);
}

}  // namespace

Dataset load_dataset(Input input, const TableOptions& options, const Feedback& feedback, ReadTuning tuning) {
    if (options.csv != CsvOptions{}) input.csv = options.csv;
    CsvFile file(input, {}, feedback, tuning);
    const Preview& preview = file.layout();
    MissingMarkers missing;
    missing.add(input.csv.missing);

    ColumnChoice choice = choose_columns(preview, options);
    bool is_first_pass = true;
    const TableSource source{preview, file.expected_rows(), [&](const Pass& pass) {
                                 read_pieces(file, choice, pass, std::exchange(is_first_pass, false),
                                             feedback);
                             }};
    RawTable table = read_raw_table(source, choice.requests, missing);
    if (turns_to_numbers(preview, choice, table, feedback)) {
        // A numeric target has a say in the file's decimal mark, and so in the other columns.
        TableOptions for_numbers = options;
        for_numbers.task = Task::regression;
        choice = choose_columns(preview, for_numbers);
        table = {};
        table = read_raw_table(source, choice.requests, missing);
    }
    Dataset data = assemble_dataset(preview, choice, std::move(table), missing, feedback);
    warn_of_margins(data, preview.file_name, feedback);
    return data;
}

}  // namespace id3
