// Reads a file's column as a model's column: with the model's type, codes and missing markers.
#pragma once

#include "read/columns/column_piece.hpp"
#include "read/columns/number_reader.hpp"
#include "read/columns/value_matcher.hpp"

namespace id3 {

class KnownColumn {
public:
    // What one chunk, or the whole file, held that deserves a note.
    struct Findings {
        NumberReader numbers;
        Examples unseen{};
        Examples same_number{};
    };

    KnownColumn(const ColumnInfo& info, std::size_t position, DecimalMark mark, const MissingMarkers& missing)
        : info_(&info),
          position_(position),
          mark_(mark),
          missing_(&missing),
          matcher_(info),
          findings_{{mark, missing}} {}

    [[nodiscard]] PieceRequest request() const {
        return {position_, info_->is_numeric() ? ReadAs::numbers : ReadAs::text, mark_};
    }

    // Takes the piece's numbers. Safe on several threads at once. An unseen value's code is the number
    // of known values plus its index in `unseen_values`.
    Findings read(ColumnPiece& piece, Column& into, std::vector<std::string>& unseen_values) const;

    void remember(const Findings& findings, std::size_t first_line);
    void report(const std::string& file_name, const Feedback& feedback) const;

private:
    const ColumnInfo* info_;
    std::size_t position_;
    DecimalMark mark_;
    const MissingMarkers* missing_;
    ValueMatcher matcher_;
    Findings findings_;
};

}  // namespace id3
