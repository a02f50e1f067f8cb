#include "read/csv/batches.hpp"

#include <algorithm>
#include <utility>

#include "read/columns/decimal_mark.hpp"
#include "read/csv/unlabelled_rows.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

struct ChunkState {
    Batch batch;
    ColumnPiece piece;
    std::vector<KnownColumn::Findings> findings;
    Sightings rows_without_target;
};

// Only the model's numeric columns have a say, so that extra columns change nothing.
DecimalMark likeliest_mark(const Layout& layout, const Schema& schema) {
    const std::vector<std::string> names = layout.names();
    MarkEvidence evidence;
    const auto consult = [&](const ColumnInfo& info) {
        if (const auto position = info.is_numeric() ? find_name(names, info.name) : std::nullopt)
            evidence.add_if_numeric(evidence_in_sample(layout, *position));
    };
    std::ranges::for_each(schema.columns, consult);
    consult(schema.target);
    return evidence.likeliest(schema.decimal_mark);
}

}  // namespace

BatchReader::BatchReader(const std::string& path, const CsvOptions& options, const BatchRequest& request,
                         const Feedback& feedback, ReadTuning tuning)
    : request_(request),
      feedback_(feedback),
      file_(path, options, &request.schema, feedback, tuning),
      missing_(request.schema.missing) {
    missing_.add(options.missing);
    match_columns();
}

void BatchReader::match_columns() {
    std::vector<const ColumnInfo*> wanted;
    for (const ColumnId column : request_.columns) wanted.push_back(&request_.schema.columns[column]);
    if (request_.with_target == WithTarget::yes) wanted.push_back(&request_.schema.target);

    const std::vector<std::string> names = layout().names();
    std::vector<std::size_t> positions;
    std::vector<const ColumnInfo*> served(names.size());
    for (const ColumnInfo* info : wanted) {
        const auto position = find_name(names, info->name);
        if (!position) {
            throw data_error("{}: there is no column {}, which the model {}{}", file_.name(),
                             in_quotes(info->name), info == &request_.schema.target ? "predicts" : "needs",
                             name_hint(names, info->name));
        }
        if (const ColumnInfo* other = std::exchange(served[*position], info)) {
            throw data_error("{}: the model has both {} and {}, and the file has only {}; add the other",
                             file_.name(), in_quotes(other->name), in_quotes(info->name),
                             in_quotes(names[*position]));
        }
        positions.push_back(*position);
    }

    const DecimalMark file_mark = likeliest_mark(layout(), request_.schema);
    std::vector<std::string> with_comma;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const DecimalMark mark = file_.options().decimal_comma
                                     ? DecimalMark::comma
                                     : evidence_in_sample(layout(), positions[i]).likeliest(file_mark);
        if (wanted[i]->is_numeric() && mark == DecimalMark::comma) with_comma.push_back(wanted[i]->name);
        columns_.emplace_back(*wanted[i], positions[i], mark, missing_);
    }
    note_decimal_commas(file_.name(), file_.options(), with_comma, feedback_);
}

void BatchReader::read(const BatchSteps& steps) {
    const bool with_target = request_.with_target == WithTarget::yes;
    std::vector<ChunkState> states(slots());
    Sightings rows_without_target;
    std::size_t rows = 0;

    const auto parse = [&](std::size_t slot, Records& records) {
        auto& [batch, piece, findings, dropped] = states[slot];
        if (with_target) dropped = drop_rows_without(records, columns_.back().position(), missing_);
        batch.cells.columns.resize(request_.schema.columns.size());
        batch.cells.rows = records.rows.size();
        findings.clear();
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            Column& into =
                i < request_.columns.size() ? batch.cells.columns[request_.columns[i]] : batch.cells.target;
            findings.push_back(columns_[i].read(records, piece, into, batch.unseen_labels));
        }
        steps.work(slot, batch, records);
    };
    const auto commit = [&](std::size_t slot, const Records& records, std::size_t first_line) {
        const ChunkState& state = states[slot];
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].remember(state.findings[i], first_line);
        rows_without_target.add(state.rows_without_target, first_line);
        rows += records.rows.size();
        steps.emit(slot, state.batch);
    };
    const Sightings empty_rows = file_.read({parse, commit}).bare_separators;

    for (const KnownColumn& column : columns_) column.report(file_.name(), feedback_);
    if (with_target) {
        note_rows_without_target(rows_without_target, layout(), columns_.back().position(), feedback_);
        if (rows == 0)
            throw data_error("{}: there are no rows with a known answer to compare with", file_.name());
    } else if (empty_rows.count > 0) {
        feedback_.note("{}: skipped {} with no values (first on line {})", file_.name(),
                       count_of(empty_rows.count, "row"), empty_rows.first_line);
    }
}

Cells BatchReader::read_all() {
    Cells all;
    read({.work = [](std::size_t, const Batch&, const Records&) {},
          .emit = [&](std::size_t,
                      const Batch& batch) { all.append_rows(batch.cells, all_rows(batch.cells.rows)); }});
    return all;
}

}  // namespace id3
