#include "read/csv/batches.hpp"

#include <algorithm>

#include "read/columns/decimal_mark.hpp"
#include "read/columns/unlabelled_rows.hpp"
#include "read/csv/column_parser.hpp"
#include "read/csv/outsized_row.hpp"
#include "read/known/column_matching.hpp"
#include "table/date_parts.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

struct BatchSlot {
    Batch batch;
    std::vector<ColumnPiece> pieces;
    std::vector<KnownColumn::Findings> findings;
    Sightings rows_without_target;
};

}  // namespace

BatchReader::BatchReader(const Input& input, const BatchRequest& request, const Feedback& feedback,
                         ReadTuning tuning)
    : request_(request),
      feedback_(feedback),
      file_(input, {&request.schema, request.with_target == WithTarget::no}, feedback, tuning),
      missing_(request.schema.missing) {
    missing_.add(input.csv.missing);
    request_.columns = request.schema.sources_of(request.columns);
    std::vector<const ColumnInfo*> wanted;
    for (const ColumnId column : request_.columns) wanted.push_back(&request.schema.columns[column]);
    if (request.with_target == WithTarget::yes) wanted.push_back(&request.schema.target);
    columns_ = match_columns(layout(), request.schema, wanted, missing_, feedback);
    if (request.with_target == WithTarget::yes) find_weights();
}

void BatchReader::find_weights() {
    const auto& weighting = request_.weighting ? request_.weighting : request_.schema.weighting;
    if (!weighting) return;
    const std::vector<std::string> names = layout().names();
    const std::string name = in_quotes(weighting->column);
    const auto position = find_name(names, weighting->column);
    if (!position && request_.weighting) {
        throw usage_error("{}: {} has no column {}{}", assessed_weighting.of(*weighting), file_.name(), name,
                          name_hint(names, weighting->column));
    }
    if (!position)
        return feedback_.note("{}: there is no {} column {}, so each row counts once", file_.name(),
                              weighting->word(), name);
    if (*position == columns_.back().request().position)
        throw usage_error("{}: {} is the target", assessed_weighting.of(*weighting), name);
    if (!request_.weighting)
        feedback_.note("{}: took each row's {} from {}, as in training", file_.name(), weighting->word(),
                       name);
    weights_.emplace(layout(), *weighting, *position, mark_of_column(layout(), *position, decimal_mark()),
                     slots());
}

DecimalMark BatchReader::decimal_mark() const {
    if (const auto stated = layout().stated_mark) return *stated;
    const DecimalMark without_a_clue =
        layout().separator == ';' ? request_.schema.decimal_mark : DecimalMark::point;
    return evidence_in_sample(layout()).likeliest(without_a_clue);
}

void BatchReader::read(const BatchSteps& steps) {
    const bool with_target = request_.with_target == WithTarget::yes;
    std::vector<BatchSlot> states(slots());
    ColumnParser parser;
    Sightings rows_without_target;
    std::size_t rows = 0;
    std::vector<PieceRequest> requests(columns_.size());
    std::ranges::transform(columns_, requests.begin(), &KnownColumn::request);
    OutsizedRow outsized(layout(), requests, slots());

    const auto parse = [&](std::size_t slot, Records& records) {
        auto& [batch, pieces, findings, dropped] = states[slot];
        if (with_target) dropped = records.drop_rows_without(columns_.back().request().position, missing_);
        if (weights_) weights_->read(slot, records, batch.cells);
        batch.cells.columns.resize(request_.schema.columns.size());
        batch.cells.rows = records.rows.size();
        findings.clear();
        parser.parse(records, requests, missing_, pieces);
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            Column& into =
                i < request_.columns.size() ? batch.cells.columns[request_.columns[i]] : batch.cells.target;
            ColumnPiece& piece = pieces[i];
            outsized.weigh(slot, i, piece, records);
            if (!batch.cells.copies.empty()) piece.count_copies(batch.cells.copies);
            findings.push_back(columns_[i].read(piece, into, batch.unseen_labels));
        }
        fill_date_parts(request_.schema, batch.cells);
        steps.work(slot, batch, records);
    };
    const auto commit = [&](std::size_t slot, const Records& records, std::size_t first_line) {
        BatchSlot& state = states[slot];
        state.batch.first_line = first_line;
        if (weights_) weights_->commit(slot, records, first_line);
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].remember(state.findings[i], first_line);
        rows_without_target.add(state.rows_without_target, first_line);
        rows += records.rows.size();
        outsized.commit(slot, first_line);
        steps.emit(slot, state.batch);
    };
    const SetAside set_aside = file_.read({parse, commit});

    outsized.report(set_aside, feedback_);
    for (const KnownColumn& column : columns_) column.report(layout(), feedback_);
    if (weights_) weights_->report(feedback_);
    if (with_target) {
        note_rows_without_target(rows_without_target, layout(), columns_.back().request().position,
                                 feedback_);
        if (rows == 0)
            throw data_error("{}: there are no rows with a known answer to compare with", file_.name());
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
