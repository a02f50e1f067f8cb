#include "read/conform.hpp"

#include <algorithm>
#include <utility>

#include "read/batch/group_keys.hpp"
#include "read/load.hpp"
#include "table/date_parts.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

ReadAs reading_for(const ColumnInfo& info, const SourceColumn& column) {
    if (info.date && column.cells == CellType::timestamp)
        return reading_of_timestamps(column, info.date->convention);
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

std::shared_ptr<BatchSource> source_for(const Input& input, const BatchRequest& request,
                                        const Feedback& feedback, ReadTuning tuning) {
    if (request.source) return request.source;
    if (request.purpose == Purpose::measuring)
        return open_labelled(input, {&request.schema}, request.where, feedback, tuning);
    return open_source(input, {&request.schema, request.purpose == Purpose::scoring}, feedback, tuning);
}

}  // namespace

DateConvention convention_for(const ColumnInfo& info, const SourceSchema& source, std::size_t position,
                              const MissingMarkers& missing, std::span<const DateFormat> formats) {
    if (!info.date) return {};
    DateHints hints = date_hints_for(source, position, formats);
    hints.known = info.date->convention;
    const bool is_basic = info.notation.is_basic && formats.empty();
    if (is_basic && hints.known.order) return hints.known;
    if (is_basic) hints = {};
    const DateColumn found = read_dates(first_values_of(source, position), missing, hints);
    if (is_basic) return {found.likelier_order};
    if (found.doubt) throw data_error("{}: in {}, {}", source.name, in_quotes(info.name), found.doubt->text);
    return found.convention;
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
                                 const MissingMarkers& missing, std::span<const DateFormat> date_formats)
    : info_(&info),
      matcher_(&matcher),
      source_(&source),
      missing_(&missing),
      request_{position, reading_for(info, source.header[position]), mark,
               info.holds_numbers() && needs_styles(source, position, mark),
               info.date ? info.date->convention.time_zone : ""},
      fresh_reader_(info, mark, missing, convention_for(info, source, position, missing, date_formats)),
      anomalies_{fresh_reader_} {}

std::optional<Code> ColumnConformer::inexact_match(std::string_view value) const {
    const std::optional<Code> code = matcher_->nearly(value);
    if (code) return code;
    // A data frame's bools turn into numbers, and back, as it passes through other code.
    const CellType cells = source_->header[request_.position].cells;
    if (cells == CellType::boolean) return matcher_->nearly(value == "true" ? "1" : "0");
    if (cells != CellType::number || (value != "0" && value != "1")) return std::nullopt;
    return matcher_->nearly(value == "1" ? "true" : "false");
}

ColumnConformer::Anomalies ColumnConformer::conform(BatchColumn& column, std::span<const SourceRow> rows,
                                                    Column& into,
                                                    std::vector<std::string>& unseen_values) const {
    Anomalies anomalies{fresh_reader_};
    unseen_values.clear();
    if (info_->is_numeric()) {
        into.clock_times = anomalies.reader.read(column, rows);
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
    anomalies.most_unseen_values = unseen_values.size();
    into.codes.clear();
    into.codes.append(column.keys, code_of);
    return anomalies;
}

void ColumnConformer::commit(const Anomalies& anomalies, const Batch& batch) {
    anomalies_.reader.add(anomalies.reader, batch.first_line);
    anomalies_.unseen.add(anomalies.unseen, batch.first_line);
    anomalies_.inexact.add(anomalies.inexact, batch.first_line);
    anomalies_.most_unseen_values = std::max(anomalies_.most_unseen_values, anomalies.most_unseen_values);
    rows_ += batch.rows.size();
    // An earlier release's model scores as it always did, and so only warns.
    if (const auto text = info_->notation.is_basic ? std::nullopt : doubt())
        throw text->as_error(Error::Kind::data);
}

std::optional<Message> ColumnConformer::doubt() const {
    const CellReader& reader = anomalies_.reader;
    const Notation& notation = info_->notation;
    // Where training met such cells too, a few more are no surprise.
    const Examples& foreign = reader.cells(Oddity::foreign);
    if (foreign.cells.count > (notation.has_invalid_cells && !notation.is_basic ? rows_ / 2 : 0))
        return message("{}, {}", foreign.place(source_->name, info_->name), reader.why_foreign());
    const bool has_comma = reader.cells(Oddity::two_marks).first_value.find(',') != std::string::npos;
    const bool is_as_in_training = has_comma ? notation.separators.contains(",")
                                             : notation.scale != NumberScale::whole && !notation.is_basic &&
                                                   request_.mark == DecimalMark::point;
    auto text = reader.doubt_of_percent(*source_, request_.position);
    return text || is_as_in_training ? text : reader.doubt_of_mark(*source_, request_.position);
}

void ColumnConformer::report(const Feedback& feedback) const {
    // A hint costs a search through all the values, which matters when rows are scored one at a time.
    if (!feedback.has_handler()) return;
    const auto& [reader, unseen, inexact, most_unseen_values] = anomalies_;
    if (const auto text = doubt())
        feedback.warn({Note::Code::cell_format, info_->name, {reader.cells(Oddity::foreign).first_value}},
                      "{}", *text);
    const bool is_known =
        info_->notation.has_invalid_cells ||
        std::ranges::count(info_->missing_words, reader.cells(Oddity::stray).first_value) > 0;
    reader.report(*source_, request_.position, feedback, !is_known);
    if (const auto code = inexact.cells.count > 0 ? inexact_match(inexact.first_value) : std::nullopt) {
        feedback.note({Note::Code::similar_values, info_->name}, "{}, took {} as the known value {}{}",
                      inexact.place(source_->name, info_->name), in_quotes(inexact.first_value),
                      in_quotes(info_->values[*code]), inexact.total());
    }
    if (most_unseen_values <= info_->unlisted_values) return;

    const Topic topic(Note::Code::new_value, info_->name, {unseen.first_value});
    const std::string place = unseen.place(source_->name, info_->name);
    const std::string hint = did_you_mean(unseen.first_value, info_->values);
    constexpr std::size_t many_rows = 20;
    // A model that lists only some values cannot tell which of the others are new, but it can miss its own.
    const std::size_t most_cells = info_->lists_all_values() ? rows_ / 2 : rows_ - 1;
    if (rows_ >= many_rows && unseen.cells.count > most_cells) {
        feedback.warn(topic, "{}, {} is no value that the model knows{}; code the column as training did{}",
                      place, in_quotes(unseen.first_value), unseen.total(), hint);
    } else if (info_->lists_all_values()) {
        feedback.note(topic, "{}, {} is a new value, which training never saw{}{}", place,
                      in_quotes(unseen.first_value), unseen.total(), hint);
    }
}

BatchReader::BatchReader(const Input& input, const BatchRequest& request, const Feedback& feedback,
                         ReadTuning tuning)
    : request_(request),
      feedback_(feedback),
      source_(source_for(input, request, feedback, tuning)),
      missing_(request.schema.missing) {
    missing_.add(input.csv.missing);
    request_.columns = request.schema.sources_of(request.columns);
    std::vector<const ColumnInfo*> wanted;
    for (const ColumnId column : request_.columns) wanted.push_back(&request.schema.columns[column]);
    if (request.purpose == Purpose::measuring) wanted.push_back(&request.schema.target);
    check_date_formats(source(), input.csv.date_formats);
    match_columns(wanted, input.csv.date_formats);
    if (request.purpose == Purpose::counting) find_weights(filter_.emplace(*source_, std::nullopt, missing_));
    if (request.purpose != Purpose::measuring) return;
    target_ = columns_.back().request().position;
    if (request.by) find_by(*request.by, input.csv.date_formats);
    find_weights(filter_.emplace(*source_, target_, markers_of_target()));
    find_group();
}

std::size_t BatchReader::position_of(const std::string& name, Option option) const {
    const std::vector<std::string> names = source().names();
    if (const auto position = find_name(names, name)) return *position;
    throw usage_error("{}: {} has no column {}{}", option, source().name, in_quotes(name),
                      name_hint(names, name));
}

void BatchReader::find_by(const std::string& name, std::span<const DateFormat> date_formats) {
    const std::size_t position = by_.emplace(position_of(name, option::by));
    by_dates_ = date_hints_for(source(), position, date_formats);
    const ColumnInfo* known = model_columns_of(source(), request_.schema)[position];
    if (known != nullptr && known->date) by_dates_.known = known->date->convention;
}

void BatchReader::find_group() {
    if (request_.group) {
        group_ = position_of(*request_.group, option::assessed_group);
        if (group_ == target_)
            throw usage_error("{}: {} is the target", option::assessed_group, in_quotes(*request_.group));
    } else if (const std::optional<std::string>& name = request_.schema.group) {
        group_ = find_name(source().names(), *name);
        if (!group_)
            feedback_.note({Note::Code::grouping, name},
                           "{}: there is no group column {}, so each row counts as independent",
                           source().name, in_quotes(*name));
    }
}

// As in training, NA and its like are no classes, unless the model has them.
MissingMarkers BatchReader::markers_of_target() const {
    const ColumnInfo& target = request_.schema.target;
    const CellType cells = source().header[columns_.back().request().position].cells;
    std::vector<std::string> spellings{"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", ".", "-"};
    spellings.insert(spellings.end(), spreadsheet_errors.begin(), spreadsheet_errors.end());
    std::erase_if(spellings, [&](const std::string& each) {
        return matchers_.back().exactly(each) || matchers_.back().nearly(each);
    });
    MissingMarkers markers = missing_;
    spellings.insert(spellings.end(), target.missing_words.begin(), target.missing_words.end());
    if (!target.is_numeric() && !target.notation.is_basic &&
        (cells == CellType::text || cells == CellType::category))
        markers.add(spellings);
    return markers;
}

void BatchReader::match_columns(std::span<const ColumnInfo* const> wanted,
                                std::span<const DateFormat> date_formats) {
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
        columns_.emplace_back(info, matchers_.emplace_back(info), source(), positions[i], mark, missing_,
                              date_formats);
    }
    note_decimal_commas(source(), with_comma, feedback_);
}

void BatchReader::find_weights(RowFilter& filter) const {
    const auto& weighting = request_.weighting ? request_.weighting : request_.schema.weighting;
    if (!weighting) return;
    const std::string name = in_quotes(weighting->column);
    const auto position = request_.weighting
                              ? position_of(weighting->column, assessed_weighting.of(*weighting))
                              : find_name(source().names(), weighting->column);
    if (!position)
        return feedback_.note({Note::Code::weighting, weighting->column},
                              "{}: there is no {} column {}, so each row counts once", source().name,
                              weighting->word(), name);
    if (position == target_)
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

    Pass pass{.columns = {}, .missing = missing_, .copies_rows = steps.copies_rows};
    for (const ColumnConformer& column : columns_) pass.columns.push_back(column.request());
    if (group_) pass.columns.push_back({*group_});
    if (by_) pass.columns.push_back({*by_});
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
            anomalies.push_back(
                columns_[i].conform(batch.columns[i], batch.rows, into, conformed.unseen_labels));
        }
        fill_date_parts(request_.schema, cells);
        cells.groups.clear();
        if (group_) append_group_keys(batch.columns[columns_.size()], missing_, cells.groups);
        if (by_) conformed.by = &batch.columns.back();
        steps.work(batch, conformed);
    };
    pass.commit = [&](const Batch& batch) {
        const auto& [conformed, anomalies] = by_slot[batch.slot];
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].commit(anomalies[i], batch);
        rows += batch.rows.size();
        steps.commit(batch, conformed);
    };
    filter_ ? filter_->read(pass) : source_->read(pass);

    for (const ColumnConformer& column : columns_) column.report(feedback_);
    if (!filter_) return;
    filter_->report_weights(feedback_);
    if (!target_) return;
    note_rows_without_target(filter_->rows_without_target(), source(), *target_, feedback_);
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
