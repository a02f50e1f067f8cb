// A dataset laid out for the split search: every column as small integers that keep its order.
// It is built once, and serves every tree that is grown on any of the rows.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "learn/tally/bins.hpp"
#include "learn/tally/log_table.hpp"
#include "learn/tally/rounding.hpp"
#include "table/dataset.hpp"

namespace id3 {

struct Feature {
    enum class Kind {
        categories,
        ranks,  // a code for each distinct number
        bins,   // a code for each range of numbers, which spares a large column its sorting
    };

    Kind kind = Kind::categories;
    Code missing = 0;              // the code after the last one of a filled cell
    std::vector<double> floors{};  // the lowest number that each code stands for

    Rounding rounding = Rounding::midway;

    std::optional<std::size_t> slot{};  // its place in a row of the matrix, if its codes fit a byte
    Buffer<Code> wide_codes{};          // its codes otherwise
};

// A grown tree never depends on these. They are set for speed, and tests vary them to show it.
struct FeatureTuning {
    std::size_t most_rows_to_rank = 50'000;
    std::size_t most_bins = 255;
    BinSpacing spacing = BinSpacing::finer_at_ends;
};

// Calls `visit` with each row, and `fetch` with it some rows earlier. A deep node's rows are scattered, and
// the processor cannot foresee which comes next.
template <typename Fetch, typename Visit>
void for_each_row(Rows rows, const Fetch& fetch, const Visit& visit) {
    constexpr std::size_t rows_ahead = 32;
    for (const RowId row : rows.first(std::min(rows_ahead, rows.size()))) fetch(row);
    std::size_t i = 0;
    for (; i + rows_ahead < rows.size(); ++i) {
        fetch(rows[i + rows_ahead]);
        visit(rows[i]);
    }
    for (; i < rows.size(); ++i) visit(rows[i]);
}

class Features {
public:
    // With a class singled out, the search sees two: 1 is that class, and 0 is all the others.
    // `rounding` is for plain numbers, since dates have their own.
    explicit Features(const Dataset& data, FeatureTuning tuning = {},
                      std::optional<ClassId> singled_out = std::nullopt,
                      Rounding rounding = Rounding::midway);

    [[nodiscard]] const Dataset& data() const { return *data_; }
    [[nodiscard]] const ColumnInfo& info(ColumnId column) const { return data_->schema.columns[column]; }
    [[nodiscard]] Rounding rounding() const { return rounding_; }
    [[nodiscard]] const LogTable& logs() const { return *logs_; }
    [[nodiscard]] ColumnId size() const { return static_cast<ColumnId>(features_.size()); }
    [[nodiscard]] const Feature& operator[](ColumnId column) const { return features_[column]; }

    // All the rows of a numeric target are of one class.
    [[nodiscard]] std::size_t classes() const {
        return singled_out_ ? 2 : std::max<std::size_t>(data_->schema.target.values.size(), 1);
    }
    [[nodiscard]] std::optional<ClassId> singled_out() const { return singled_out_; }
    [[nodiscard]] const std::uint16_t* labels() const { return labels_.data(); }

    // Row by row, so that one cache line brings all of a row's columns to a node whose rows are scattered.
    // The first slots have at most 16 codes, and lie in pairs: the even one is the low half of their byte.
    [[nodiscard]] const std::uint8_t* matrix() const { return matrix_.data(); }
    [[nodiscard]] std::size_t slots() const { return slot_starts_.size() - 1; }
    [[nodiscard]] std::size_t pairs() const { return pairs_; }
    [[nodiscard]] std::size_t row_bytes() const { return slots() - pairs_; }

    // Where each slot's codes begin when those of all slots are numbered in one run; then their total.
    [[nodiscard]] std::span<const std::uint32_t> slot_starts() const { return slot_starts_; }

    // A function that, given a row and `visit`, calls that with the row's code in each slot, so numbered.
    [[nodiscard]] auto slot_reader() const {
        return [matrix = matrix(), starts = slot_starts_.data(), pairs = pairs_, bytes = row_bytes()](
                   RowId row, const auto& visit) {
            const std::uint8_t* const codes = matrix + row * bytes;
            for (std::size_t byte = 0; byte < pairs; ++byte) {
                visit(starts[2 * byte] + codes[byte] % 16U);
                visit(starts[2 * byte + 1] + codes[byte] / 16U);
            }
#pragma GCC unroll 4
            for (std::size_t byte = pairs; byte < bytes; ++byte) visit(starts[pairs + byte] + codes[byte]);
        };
    }

    // Calls `visit(row, code)` for each row.
    template <typename Visit>
    [[gnu::flatten]] void for_each_code(const Feature& feature, Rows rows, const Visit& visit) const {
        const auto visit_all = [&](const auto* cells, std::size_t stride, auto code_in) {
            for_each_row(
                rows, [=](RowId row) { prefetch(cells + row * stride); },
                [&](RowId row) { visit(row, code_in(Code{cells[row * stride]})); });
        };
        if (!feature.slot) return visit_all(feature.wide_codes.data(), 1, std::identity{});
        const auto [byte, shift] = place_of(*feature.slot);
        if (byte >= pairs_) return visit_all(matrix() + byte, row_bytes(), std::identity{});
        if (shift == 0) return visit_all(matrix() + byte, row_bytes(), [](Code both) { return both % 16; });
        visit_all(matrix() + byte, row_bytes(), [](Code both) { return both / 16; });
    }

private:
    struct Place {
        std::size_t byte;
        unsigned shift;
    };

    [[nodiscard]] Place place_of(std::size_t slot) const {
        return slot < 2 * pairs_ ? Place{slot / 2, slot % 2 == 0 ? 0U : 4U} : Place{slot - pairs_, 0};
    }

    void describe_columns(FeatureTuning tuning);
    void deal_slots();
    void fill_all_rows();
    void fill_labels(std::size_t first, std::size_t end);
    void fill_rows(std::size_t first, std::size_t end, std::span<const std::unique_ptr<BinFinder>> finders);

    const Dataset* data_;
    std::optional<ClassId> singled_out_;
    Rounding rounding_;
    std::optional<LogTable> logs_;
    std::vector<Feature> features_;
    std::vector<std::uint32_t> slot_starts_{0};
    std::size_t pairs_ = 0;
    Buffer<std::uint8_t> matrix_;
    Buffer<std::uint16_t> labels_;
};

}  // namespace id3
