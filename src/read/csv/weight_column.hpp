// Reads the column of --frequency or --weight, for training and for evaluating alike.
#pragma once

#include "read/csv/column_parser.hpp"
#include "read/known/known_column.hpp"
#include "table/extent.hpp"

namespace id3 {

// Its steps go with those of ChunkSteps.
class WeightColumn {
public:
    WeightColumn(const Layout& layout, Weighting weighting, std::size_t position, DecimalMark mark,
                 std::size_t slots);
    WeightColumn(const WeightColumn&) = delete;  // `column_` points at its other members
    WeightColumn& operator=(const WeightColumn&) = delete;

    [[nodiscard]] bool counts_rows() const { return weighting_.kind == Weighting::Kind::frequency; }

    // Fills the copies or the weights of `into`. A row of 0 is taken out of `records`, as if it were absent.
    void read(std::size_t slot, Records& records, Cells& into);

    // Throws for the first cell that cannot be used.
    void commit(std::size_t slot, const Records& records, std::size_t first_line);

    // Throws if every row was 0.
    void report(const Feedback& feedback) const;

private:
    struct Fault {
        std::size_t line;
        std::string problem;
    };

    struct Slot {
        ColumnParser parser;
        std::vector<ColumnPiece> pieces;  // just the one
        Column cells;
        std::optional<KnownColumn::Findings> findings;
        std::optional<Fault> fault;
        std::size_t zeros = 0;
    };

    [[nodiscard]] bool is_usable(double number) const;
    [[nodiscard]] std::string problem_with(double number, const std::string& written) const;

    const Layout& layout_;
    Weighting weighting_;
    ColumnInfo info_;
    MissingMarkers markers_;  // not the user's: a survey's code for "no answer" is also a fair count
    KnownColumn column_;
    std::vector<Slot> slots_;
    double total_ = 0;
    Extent extent_;  // of the cells above 0
    std::size_t zeros_ = 0;
};

}  // namespace id3
