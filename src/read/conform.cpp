#include "read/conform.hpp"

#include <algorithm>
#include <utility>

#include "table/date_parts.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A model that saw only dates like 2024-03-01 has no order, and the file's first rows may then show one.
std::optional<DateOrder> date_order_for(const ColumnInfo& info, const SourceSchema& source,
                                        std::size_t position) {
    if (!info.date) return std::nullopt;
    if (info.date->order) return info.date->order;
    OrderEvidence evidence;
    for (const SourceSchema::Row& row : source.first_rows)
        evidence.add(row[position], parse_date(row[position]), {1});
    return evidence.likeliest();
}

ReadAs reading_for(const ColumnInfo& info, const SourceColumn& column) {
    if (info.date && column.cells == CellType::timestamp) return ReadAs::timestamps;
    return info.holds_numbers() ? ReadAs::numbers : ReadAs::text;
}

// Only the model's numeric columns count, so that extra columns change nothing.
DecimalMark likeliest_mark(const SourceSchema& source, const Schema& schema) {
    const std::vector<const ColumnInfo*> infos = model_columns_of(source, schema);
    MarkEvidence evidence;
    for (std::size_t position = 0; position < infos.size(); ++position) {
        if (infos[position] != nullptr && infos[position]->holds_numbers())
            evidence.add_if_numeric(evidence_in_sample(source, position));
    }
    return evidence.likeliest(schema.decimal_mark);
}

}  // namespace

ValueMatcher::ValueMatcher(const ColumnInfo& column) : by_text_(column.values) {
    for (Code code = 0; code < column.values.size(); ++code) {
        if (const auto number = parse_exact_number(column.values[code])) {
            const auto [place, is_new] = by_number_.emplace(*number, code);
            if (!is_new) place->second.reset();
        }
    }
}

std::optional<Code> ValueMatcher::nearly(std::string_view value) const {
    const auto number = parse_exact_number(value);
    const auto found = number ? by_number_.find(*number) : by_number_.end();
    return found != by_number_.end() && found->second ? found->second : by_text_.in_any_case(value);
}

std::vector<std::size_t> find_columns(std::span<const ColumnInfo* const> wanted, const SourceSchema& source,
                                      const Schema& model) {
    const std::vector<std::string> names = source.names();
    const NameIndex index(names);
    std::vector<std::size_t> positions;
    std::vector<const ColumnInfo*> served(names.size());
    for (const ColumnInfo* info : wanted) {
        const auto position = index.find(info->name);
        if (!position) {
            throw data_error(
                "{}: there is no column {}, which the model {}{}{}", source.name, in_quotes(info->name),
                info == &model.target ? "predicts" : "needs", name_hint(names, info->name),
                names.size() == 1 && !source.has_fixed_layout
                    ? message("; if it has more, name their {}, which may be spaces", option::separator)
                    : Message());
        }
        if (const ColumnInfo* other = std::exchange(served[*position], info)) {
            throw data_error("{}: the model has both {} and {}, and the file has only {}; add the other",
                             source.name, in_quotes(other->name), in_quotes(info->name),
                             in_quotes(names[*position]));
        }
        positions.push_back(*position);
    }
    return positions;
}

ColumnConformer::ColumnConformer(const ColumnInfo& info, const ValueMatcher& matcher,
                                 const SourceSchema& source, std::size_t position, DecimalMark mark,
                                 const MissingMarkers& missing)
    : info_(&info),
      matcher_(&matcher),
      source_(&source),
      missing_(&missing),
      request_{position, reading_for(info, source.header[position]), mark,
               info.holds_numbers() && needs_styles(source, position, mark)},
      date_order_(date_order_for(info, source, position)),
      anomalies_(no_anomalies()) {}

ColumnConformer::Anomalies ColumnConformer::no_anomalies() const {
    return {{request_.mark, *missing_},
            info_->date ? std::optional(DateReader(date_order_, *missing_)) : std::nullopt};
}

std::optional<Code> ColumnConformer::inexact_match(std::string_view value) const {
    const std::optional<Code> code = matcher_->nearly(value);
    if (code || source_->header[request_.position].cells != CellType::boolean) return code;
    return matcher_->nearly(value == "true" ? "1" : "0");
}

ColumnConformer::Anomalies ColumnConformer::conform(BatchColumn& column, Column& into,
                                                    std::vector<std::string>& unseen_values) const {
    Anomalies anomalies = no_anomalies();
    unseen_values.clear();
    if (info_->is_numeric()) {
        anomalies.dates ? anomalies.dates->read(column) : anomalies.numbers.read(column);
        into.numbers.swap(column.numbers);
        return anomalies;
    }

    std::vector<Code> code_of;
    for (const auto& [value, cells] : column.dictionary) {
        std::optional<Code> code = missing_->contains(value) ? missing_code : matcher_->exactly(value);
        if (!code && (code = inexact_match(value))) anomalies.inexact.add(value, cells);
        if (!code) {
            anomalies.unseen.add(value, cells);
            code = static_cast<Code>(info_->values.size() + unseen_values.size());
            unseen_values.emplace_back(value);
        }
        code_of.push_back(*code);
    }
    into.codes.clear();
    into.codes.append(column.keys, code_of);
    return anomalies;
}

void ColumnConformer::commit(const Anomalies& anomalies, std::size_t first_line) {
    anomalies_.numbers.add(anomalies.numbers, first_line);
    if (anomalies_.dates) anomalies_.dates->add(anomalies.dates.value(), first_line);
    anomalies_.unseen.add(anomalies.unseen, first_line);
    anomalies_.inexact.add(anomalies.inexact, first_line);
}

void ColumnConformer::report(const Feedback& feedback) const {
    // A hint costs a search through all the values, which matters when rows are scored one at a time.
    if (!feedback.has_handler()) return;
    const auto& [numbers, dates, unseen, inexact] = anomalies_;
    numbers.report(*source_, request_.position, feedback);
    if (dates) dates->report(*source_, request_.position, feedback);
    if (const auto code = inexact.cells.count > 0 ? inexact_match(inexact.first_value) : std::nullopt) {
        feedback.note({Note::Code::similar_values, info_->name}, "{}, took {} as the known value {}{}",
                      inexact.place(source_->name, info_->name), in_quotes(inexact.first_value),
                      in_quotes(info_->values[*code]), inexact.total());
    }
    if (unseen.cells.count > 0 && info_->lists_all_values()) {
        feedback.note({Note::Code::new_value, info_->name, {unseen.first_value}},
                      "{}, {} is a new value, which training never saw{}{}",
                      unseen.place(source_->name, info_->name), in_quotes(unseen.first_value), unseen.total(),
                      did_you_mean(unseen.first_value, info_->values));
    }
}

BatchReader::BatchReader(const Input& input, const BatchRequest& request, const Feedback& feedback,
                         ReadTuning tuning)
    : request_(request),
      feedback_(feedback),
      source_(open_source(input, {&request.schema, request.with_target == WithTarget::no}, feedback, tuning)),
      missing_(request.schema.missing) {
    missing_.add(input.csv.missing);
    request_.columns = request.schema.sources_of(request.columns);
    std::vector<const ColumnInfo*> wanted;
    for (const ColumnId column : request_.columns) wanted.push_back(&request.schema.columns[column]);
    if (request.with_target == WithTarget::yes) wanted.push_back(&request.schema.target);
    match_columns(wanted);
    if (request.with_target == WithTarget::yes)
        find_weights(filter_.emplace(*source_, columns_.back().request().position));
}

void BatchReader::match_columns(std::span<const ColumnInfo* const> wanted) {
    const std::vector<std::size_t> positions = find_columns(wanted, source(), request_.schema);
    const DecimalMark usual_mark = likeliest_mark(source(), request_.schema);
    std::vector<std::string> with_comma;
    matchers_.reserve(wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const ColumnInfo& info = *wanted[i];
        // In a file that is written like the training file, an ambiguous column keeps its mark from training.
        const bool is_like_training = usual_mark == request_.schema.decimal_mark && info.holds_numbers();
        const DecimalMark mark =
            mark_of_column(source(), positions[i], is_like_training ? info.notation.mark : usual_mark);
        if (info.holds_numbers() && mark == DecimalMark::comma) with_comma.push_back(info.name);
        columns_.emplace_back(info, matchers_.emplace_back(info), source(), positions[i], mark, missing_);
    }
    note_decimal_commas(source(), with_comma, feedback_);
}

void BatchReader::find_weights(RowFilter& filter) const {
    const auto& weighting = request_.weighting ? request_.weighting : request_.schema.weighting;
    if (!weighting) return;
    const std::vector<std::string> names = source().names();
    const std::string name = in_quotes(weighting->column);
    const auto position = find_name(names, weighting->column);
    if (!position && request_.weighting) {
        throw usage_error("{}: {} has no column {}{}", assessed_weighting.of(*weighting), source().name, name,
                          name_hint(names, weighting->column));
    }
    if (!position)
        return feedback_.note({Note::Code::weighting, weighting->column},
                              "{}: there is no {} column {}, so each row counts once", source().name,
                              weighting->word(), name);
    if (*position == columns_.back().request().position)
        throw usage_error("{}: {} is the target", assessed_weighting.of(*weighting), name);
    if (!request_.weighting)
        feedback_.note({Note::Code::weighting, weighting->column},
                       "{}: took each row's {} from {}, as in training", source().name, weighting->word(),
                       name);
    filter.use_weights(*weighting, *position, mark_of_column(source(), *position, decimal_mark()));
}

DecimalMark BatchReader::decimal_mark() const {
    if (const auto stated = source().stated_mark) return *stated;
    const DecimalMark without_evidence =
        source().separator == ';' ? request_.schema.decimal_mark : DecimalMark::point;
    return evidence_in_sample(source()).likeliest(without_evidence);
}

void BatchReader::read(const BatchSteps& steps) {
    struct Slot {
        ConformedBatch conformed;
        std::vector<ColumnConformer::Anomalies> anomalies;  // by column
    };
    std::vector<Slot> by_slot(slots());
    std::size_t rows = 0;

    Pass pass{{}, missing_};
    for (const ColumnConformer& column : columns_) pass.columns.push_back(column.request());
    pass.work = [&](Batch& batch) {
        auto& [conformed, anomalies] = by_slot[batch.slot];
        Cells& cells = conformed.cells;
        cells.columns.resize(request_.schema.columns.size());
        cells.rows = batch.rows.size();
        cells.copies.swap(batch.amounts.copies);
        cells.weights.swap(batch.amounts.weights);
        anomalies.clear();
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            Column& into = i < request_.columns.size() ? cells.columns[request_.columns[i]] : cells.target;
            anomalies.push_back(columns_[i].conform(batch.columns[i], into, conformed.unseen_labels));
        }
        fill_date_parts(request_.schema, cells);
        steps.work(batch, conformed);
    };
    pass.commit = [&](const Batch& batch) {
        const auto& [conformed, anomalies] = by_slot[batch.slot];
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].commit(anomalies[i], batch.first_line);
        rows += batch.rows.size();
        steps.commit(batch, conformed);
    };
    filter_ ? filter_->read(pass) : source_->read(pass);

    for (const ColumnConformer& column : columns_) column.report(feedback_);
    if (!filter_) return;
    filter_->report_weights(feedback_);
    note_rows_without_target(filter_->rows_without_target(), source(), pass.columns.back().position,
                             feedback_);
    if (rows == 0)
        throw data_error("{}: there are no rows with a known answer to compare with", source().name);
}

Cells BatchReader::read_all() {
    Cells all;
    read({.commit = [&](const Batch&, const ConformedBatch& batch) {
        all.append_rows(batch.cells, all_rows(batch.cells.rows));
    }});
    return all;
}

}  // namespace id3
