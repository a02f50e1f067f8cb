// Conforms the batches of any source to a model's schema: its columns, types, codes and missing markers.
#pragma once

#include <map>

#include "read/batch/row_filter.hpp"
#include "read/open.hpp"
#include "table/text_index.hpp"

namespace id3 {

// Finds a value among the categories of a model's column.
class ValueMatcher {
public:
    explicit ValueMatcher(const ColumnInfo& column);

    [[nodiscard]] std::optional<Code> exactly(std::string_view value) const {
        return by_text_.exactly(value);
    }
    // The one category that is the same number, as 1 is for 1.0, or else differs in letter case alone.
    [[nodiscard]] std::optional<Code> nearly(std::string_view value) const;

private:
    NameIndex by_text_;
    std::map<double, std::optional<Code>> by_number_;  // empty where several values share the number
};

// The position in the source of each of `wanted`, which point into `model`. Throws if one is absent.
std::vector<std::size_t> find_columns(std::span<const ColumnInfo* const> wanted, const SourceSchema& source,
                                      const Schema& model);

// Conforms one column. It refers to all of its arguments.
class ColumnConformer {
public:
    // The cells of one batch, or of the whole source, that deserve a note.
    struct Anomalies {
        NumberReader numbers;
        std::optional<DateReader> dates{};
        Examples unseen{};
        Examples inexact{};
    };

    ColumnConformer(const ColumnInfo& info, const ValueMatcher& matcher, const SourceSchema& source,
                    std::size_t position, DecimalMark mark, const MissingMarkers& missing);

    // How the column must be decoded.
    [[nodiscard]] const DecodeRequest& request() const { return request_; }
    // Takes the column's numbers. Safe on several threads at once. An unseen value's code is the number of
    // the model's values plus its index in `unseen_values`.
    Anomalies conform(BatchColumn& column, Column& into, std::vector<std::string>& unseen_values) const;
    void commit(const Anomalies& anomalies, std::size_t first_line);
    void report(const Feedback& feedback) const;

private:
    [[nodiscard]] Anomalies no_anomalies() const;
    [[nodiscard]] std::optional<Code> inexact_match(std::string_view value) const;

    const ColumnInfo* info_;
    const ValueMatcher* matcher_;
    const SourceSchema* source_;
    const MissingMarkers* missing_;
    DecodeRequest request_;
    std::optional<DateOrder> date_order_;
    Anomalies anomalies_;
};

// A batch's rows in the model's terms.
struct ConformedBatch {
    Cells cells;
    // A target code beyond the schema's classes indexes this, once their number is taken from it.
    std::vector<std::string> unseen_labels;
};

// As in a Pass: `work` runs on any thread in any order, and then `commit` in the order of the source.
struct BatchSteps {
    using Step = std::function<void(const Batch&, const ConformedBatch&)>;

    Step work = [](const Batch&, const ConformedBatch&) {};
    Step commit{};
};

// With the target, rows that lack it are left out, and the others get their copies or weights. Without it,
// the rows are being scored.
enum class WithTarget { no, yes };

struct BatchRequest {
    const Schema& schema;
    std::vector<ColumnId> columns;  // the source must hold these; the others stay empty
    WithTarget with_target = WithTarget::no;
    std::optional<Weighting> weighting{};  // overrides the schema's, which the source may lack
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
    // That of the source's numbers, for those that are written beside them.
    [[nodiscard]] DecimalMark decimal_mark() const;

    // Only one of these may be called, once. With the target, a source without rows is an error.
    void read(const BatchSteps& steps);
    // Unseen labels get codes that no class has.
    Cells read_all();

private:
    void match_columns(std::span<const ColumnInfo* const> wanted);
    void find_weights(RowFilter& filter) const;

    BatchRequest request_;
    Feedback feedback_;
    std::unique_ptr<BatchSource> source_;
    MissingMarkers missing_;
    std::vector<ValueMatcher> matchers_;
    std::vector<ColumnConformer> columns_;  // as requested, then the target
    std::optional<RowFilter> filter_;       // with the target
};

}  // namespace id3
