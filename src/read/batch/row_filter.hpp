// Rows for learning and evaluating, which need a target and may have a frequency or a weight.
#pragma once

#include "read/batch/text_values.hpp"
#include "table/dataset.hpp"

namespace id3 {

// Reads the column of frequencies or weights.
class WeightColumn {
public:
    WeightColumn(const BatchSource& source, Weighting weighting, std::size_t position, DecimalMark mark);
    WeightColumn(const WeightColumn&) = delete;  // its readers point at its markers
    WeightColumn& operator=(const WeightColumn&) = delete;

    [[nodiscard]] std::size_t position() const { return request_.position; }
    [[nodiscard]] bool counts_rows() const { return weighting_.kind == Weighting::Kind::frequency; }

    // Fills the batch's `amounts`, and removes the rows of 0 as if they were absent.
    void filter(Batch& batch);
    // Throws for the first cell that cannot be used.
    void commit(const Batch& batch);
    // Throws if every row was 0.
    void report(const Feedback& feedback) const;

private:
    struct Fault {
        std::size_t line;
        Message problem;
    };
    struct Slot {
        std::vector<BatchColumn> columns;  // just the one
        std::optional<CellReader> reader;
        std::optional<Fault> fault;
        std::size_t zeros = 0;
    };

    [[nodiscard]] const SourceColumn& column() const { return source_.header[request_.position]; }
    [[nodiscard]] bool is_usable(double number) const;
    [[nodiscard]] Message problem_with(double number, const std::string& written) const;

    const SourceSchema& source_;
    Weighting weighting_;
    DecodeRequest request_;
    MissingMarkers markers_;  // not the user's, since a survey's code for "no answer" is also a valid count
    ColumnInfo info_{.kind = ColumnKind::numeric};
    CellReader reader_;
    std::vector<Slot> slots_;
    double total_ = 0;
    Extent extent_;  // of the cells above 0
    std::size_t zeros_ = 0;
};

// Makes one pass over a source, without the rows that lack any target or have a weight of 0.
class RowFilter {
public:
    RowFilter(BatchSource& source, std::optional<std::size_t> target, MissingMarkers no_target)
        : source_(source), target_(target), no_target_(std::move(no_target)) {}

    void use_weights(const Weighting& weighting, std::size_t position, DecimalMark mark) {
        weights_.emplace(source_, weighting, position, mark);
    }
    [[nodiscard]] bool is_weighted() const { return weights_ && !weights_->counts_rows(); }

    // Supplies the pass's `filter`. The dictionaries then count every copy of a row.
    void read(const Pass& pass);
    void report_weights(const Feedback& feedback) const {
        if (weights_) weights_->report(feedback);
    }
    [[nodiscard]] const Occurrences& rows_without_target() const { return rows_without_target_; }

private:
    BatchSource& source_;
    std::optional<std::size_t> target_;
    MissingMarkers no_target_;
    std::optional<WeightColumn> weights_;
    Occurrences rows_without_target_;
};

void note_rows_without_target(const Occurrences& rows, const SourceSchema& source, std::size_t target,
                              const Feedback& feedback);

// For a numeric target, whose words and markers show only once it is typed. Throws if no row is left.
void drop_rows_without_number(Cells& cells, const std::string& file_name, std::string_view target,
                              const Feedback& feedback);

}  // namespace id3
