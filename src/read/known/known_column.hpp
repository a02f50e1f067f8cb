// Reads a file's column as a model's column: with the model's type, codes and missing markers.
#pragma once

#include "read/columns/column_piece.hpp"
#include "read/columns/date_reader.hpp"
#include "read/columns/number_reader.hpp"
#include "read/known/value_matcher.hpp"

namespace id3 {

class KnownColumn {
public:
    // What one chunk, or the whole file, held that deserves a note.
    struct Findings {
        NumberReader numbers;
        std::optional<DateReader> dates{};
        Examples unseen{};
        Examples nearly_known{};
    };

    KnownColumn(const ColumnInfo& info, const Preview& preview, std::size_t position, DecimalMark mark,
                const MissingMarkers& missing);

    [[nodiscard]] const PieceRequest& request() const { return request_; }

    // Takes the piece's numbers. Safe on several threads at once. An unseen value's code is the number
    // of known values plus its index in `unseen_values`.
    Findings read(ColumnPiece& piece, Column& into, std::vector<std::string>& unseen_values) const;

    void remember(const Findings& findings, std::size_t first_line);
    void report(const Preview& preview, const Feedback& feedback) const;

private:
    [[nodiscard]] Findings no_findings() const;

    const ColumnInfo* info_;
    PieceRequest request_;
    const MissingMarkers* missing_;
    ValueMatcher matcher_;
    std::optional<DateOrder> date_order_;
    Findings findings_;
};

}  // namespace id3
