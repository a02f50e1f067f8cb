// Conforms the batches of any source to a model's schema: its columns, types, codes and missing markers.
#pragma once

#include "read/batch/row_filter.hpp"
#include "read/infer/date_column.hpp"
#include "read/open.hpp"
#include "table/value_matcher.hpp"

namespace id3 {

// The model's convention, as the user's formats and the source's first rows amend it. Throws if they leave it
// open.
DateConvention convention_for(const ColumnInfo& info, const SourceSchema& source, std::size_t position,
                              const MissingMarkers& missing, std::span<const DateFormat> formats);

// The position in the source of each of `wanted`, which point into `model`. Throws if one is absent.
std::vector<std::size_t> find_columns(std::span<const ColumnInfo* const> wanted, const SourceSchema& source,
                                      const Schema& model);

// Conforms one column. It refers to all of its arguments.
class ColumnConformer {
public:
    // The cells of one batch, or of the whole source, that deserve a note.
    struct Anomalies {
        CellReader reader;
        Examples unseen{};
        Examples inexact{};
        std::size_t most_unseen_values = 0;  // distinct ones, in any one batch
    };

    ColumnConformer(const ColumnInfo& info, const ValueMatcher& matcher, const SourceSchema& source,
                    std::size_t position, DecimalMark mark, const MissingMarkers& missing,
                    std::span<const DateFormat> date_formats = {});

    // How the column must be decoded.
    [[nodiscard]] const DecodeRequest& request() const { return request_; }
    // Takes the column's numbers. Safe on several threads at once. An unseen value's code is the number of
    // the model's values plus its index in `unseen_values`.
    Anomalies conform(BatchColumn& column, std::span<const SourceRow> rows, Column& into,
                      std::vector<std::string>& unseen_values) const;
    // Throws at a cell that could mean two things.
    void commit(const Anomalies& anomalies, const Batch& batch);
    void report(const Feedback& feedback) const;

private:
    [[nodiscard]] std::optional<Message> doubt() const;
    [[nodiscard]] std::optional<Code> inexact_match(std::string_view value) const;

    const ColumnInfo* info_;
    const ValueMatcher* matcher_;
    const SourceSchema* source_;
    const MissingMarkers* missing_;
    DecodeRequest request_;
    CellReader fresh_reader_;
    Anomalies anomalies_;
    std::size_t rows_ = 0;
};

// A batch's rows in the model's terms.
struct ConformedBatch {
    Cells cells;
    // A target code beyond the schema's classes indexes this, once their number is taken from it.
    std::vector<std::string> unseen_labels;
    const BatchColumn* by = nullptr;
};

// As in a Pass: `work` runs on any thread in any order, and then `commit` in the order of the source.
struct BatchSteps {
    using Step = std::function<void(const Batch&, const ConformedBatch&)>;

    Step work = [](const Batch&, const ConformedBatch&) {};
    Step commit{};
    bool copies_rows = false;
};

enum class Purpose {
    scoring,
    counting,   // the rows also get their copies or weights
    measuring,  // and their target and their group; those that lack the target are left out
};

struct BatchRequest {
    const Schema& schema;
    std::vector<ColumnId> columns;  // the source must hold these; the others stay empty
    Purpose purpose = Purpose::scoring;
    // These two override the schema's, which the source may lack.
    std::optional<Weighting> weighting{};
    std::optional<std::string> group{};
    std::optional<std::string> by{};        // a further column, which is read as it is written
    std::optional<RowCondition> where{};    // for measuring
    std::shared_ptr<BatchSource> source{};  // if open_labelled has opened the input already
};

// Streams any input as cells of a model's schema, in memory that does not grow with the rows.
class BatchReader {
public:
    BatchReader(const Input& input, const BatchRequest& request, const Feedback& feedback,
                ReadTuning tuning = {});
    BatchReader(const BatchReader&) = delete;  // its conformers point at its other members
    BatchReader& operator=(const BatchReader&) = delete;

    [[nodiscard]] const SourceSchema& source() const { return source_->schema(); }
    [[nodiscard]] std::size_t slots() const { return source_->slots(); }
    [[nodiscard]] bool is_weighted() const { return filter_ && filter_->is_weighted(); }
    [[nodiscard]] const MissingMarkers& missing() const { return missing_; }
    [[nodiscard]] const std::string& name_of_group() const { return source().header[group_.value()].name; }
    [[nodiscard]] std::size_t position_of_by() const { return by_.value(); }
    [[nodiscard]] const DateHints& date_hints_of_by() const { return by_dates_; }
    // That of the source's numbers, for those that are written beside them.
    [[nodiscard]] DecimalMark decimal_mark() const;

    // Only one of these may be called, once. With the target, a source without rows is an error.
    void read(const BatchSteps& steps);
    // Unseen labels get codes that no class has.
    Cells read_all();

private:
    void match_columns(std::span<const ColumnInfo* const> wanted, std::span<const DateFormat> date_formats);
    [[nodiscard]] MissingMarkers markers_of_target() const;
    [[nodiscard]] std::size_t position_of(const std::string& name, Option option) const;
    void find_weights(RowFilter& filter) const;
    void find_group();
    void find_by(const std::string& name, std::span<const DateFormat> date_formats);

    BatchRequest request_;
    Feedback feedback_;
    std::shared_ptr<BatchSource> source_;
    MissingMarkers missing_;
    std::vector<ValueMatcher> matchers_;
    std::vector<ColumnConformer> columns_;  // as requested, then the target
    std::optional<RowFilter> filter_;       // unless the rows are being scored
    // Positions in the source.
    std::optional<std::size_t> target_;
    std::optional<std::size_t> group_;
    std::optional<std::size_t> by_;
    DateHints by_dates_;
};

}  // namespace id3
