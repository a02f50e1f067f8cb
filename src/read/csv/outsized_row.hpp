// Watches a long file for a row that is as large as much of the others together, whatever its label.
#pragma once

#include "read/columns/column_piece.hpp"
#include "read/csv/records.hpp"

namespace id3 {

// Its steps go with those of ChunkSteps.
class OutsizedRow {
public:
    // It watches the last few of the requests whose first rows are numbers.
    OutsizedRow(const Layout& layout, std::span<const PieceRequest> requests, std::size_t slots);

    void weigh(std::size_t slot, std::size_t request, const ColumnPiece& piece, const Records& records);
    void commit(std::size_t slot, std::size_t first_line);

    // Unless another row was suspected already.
    void report(const SetAside& set_aside, const Feedback& feedback) const;

private:
    // The sizes of some numbers other than 0.
    struct Bulk {
        std::size_t count = 0;
        double sum = 0;
        double largest = 0;
        double next_largest = 0;
        std::size_t line_of_largest = 0;

        void rank(double size, std::size_t line);
        [[nodiscard]] bool is_dwarfed() const;
    };

    struct Watched {
        std::size_t request;
        DecimalMark mark;
        std::vector<Bulk> by_slot;
        Bulk all{};
    };

    const Layout& layout_;
    std::vector<Watched> watched_;
};

}  // namespace id3
