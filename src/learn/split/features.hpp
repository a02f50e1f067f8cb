// The table as the split search reads it: every column as small integer codes that keep its order.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "learn/split/statistics.hpp"
#include "model/condition.hpp"
#include "model/constraints.hpp"
#include "table/dataset.hpp"
#include "table/rounding.hpp"

namespace id3 {

// How the bins of a numeric column are spaced.
enum class BinSpacing {
    even,  // about equal rows in each
    // A cut can gain much more by chance near an end, so small bins there let a bound rule out more.
    finer_at_ends,
};

// Each bin's lower edge, ascending from minus infinity. A frequent number gets a bin to itself.
std::vector<double> choose_bin_edges(std::span<const double> numbers, std::size_t max_bins,
                                     BinSpacing spacing);

// Whether no number lies between the bin's edge and the next.
inline bool holds_one_number(std::span<const double> edges, std::size_t bin) {
    if (bin == 0 || bin + 1 >= edges.size()) return false;
    const double middle = std::midpoint(edges[bin], edges[bin + 1]);
    return (middle == edges[bin]) != (middle == edges[bin + 1]);
}

// Finds the bins of numbers. A uniform grid over the edges gives the first bin that a number can lie in, and
// a binary search does the rest, in as many steps as the fullest cell needs: one, unless the column is
// skewed.
class BinFinder {
public:
    explicit BinFinder(std::span<const double> edges);

    // Writes each number's bin to into[0], into[stride]… A missing number gets edges.size().
    void assign(std::span<const double> numbers, std::uint8_t* into, std::size_t stride) const;

private:
    static constexpr std::size_t cells = 2048;

    [[nodiscard]] std::size_t cell_of(double number) const;

    double origin_ = 0;
    double cells_in_a_unit_ = 0;
    std::size_t longest_step_ = 0;
    std::uint8_t missing_;
    std::array<std::uint8_t, cells> first_bins_{};
    std::array<double, 512> edges_{};  // padded with infinity, so that no step leaves them
};

// One column as codes. Features are built once, and serve every tree that is grown on any of the rows.
struct Feature {
    enum class Kind {
        categories,
        ranks,  // a code for each distinct number
        bins,   // a code for each range of numbers, which spares a large column its sorting
    };

    Kind kind = Kind::categories;
    Code missing = 0;             // the code after the last one of a filled cell
    std::vector<double> edges{};  // the lowest number that each code stands for

    Rounding rounding = Rounding::midway;

    // If set, a cut must move the mean, or the share of Features::rated_label, this way.
    std::optional<Direction> direction{};

    std::optional<std::size_t> slot{};  // its place in a row of the matrix, if its codes fit a byte
    Buffer<Code> wide_codes{};          // its codes otherwise
};

// These are set for speed. A tree of classes or means never depends on them, and tests vary them to show it.
struct BinningOptions {
    std::size_t max_rows_to_rank = 50'000;  // a larger table's numbers are binned, and not sorted
    std::size_t max_bins = 255;             // with the missing code, they fill a byte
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
    // With `one_vs_rest`, the search sees two classes: 1 is that class, and 0 is all the others. `rounding`
    // is for plain numbers, since dates have their own.
    explicit Features(const Dataset& data, BinningOptions binning = {},
                      std::optional<ClassId> one_vs_rest = std::nullopt, Rounding rounding = Rounding::midway,
                      Constraints constraints = {});

    [[nodiscard]] const Dataset& data() const { return *data_; }
    [[nodiscard]] const ColumnInfo& info(ColumnId column) const { return data_->schema.columns[column]; }
    [[nodiscard]] Rounding rounding() const { return rounding_; }
    [[nodiscard]] const Constraints& constraints() const { return constraints_; }
    [[nodiscard]] const LogTable& logs() const { return *logs_; }
    [[nodiscard]] ColumnId size() const { return static_cast<ColumnId>(features_.size()); }
    [[nodiscard]] const Feature& operator[](ColumnId column) const { return features_[column]; }

    // All the rows of a numeric target are of one class.
    [[nodiscard]] std::size_t classes() const {
        return one_vs_rest_ ? 2 : std::max<std::size_t>(data_->schema.target.values.size(), 1);
    }
    [[nodiscard]] std::optional<ClassId> one_vs_rest() const { return one_vs_rest_; }
    [[nodiscard]] ClassId rated_label() const { return one_vs_rest_ ? 1 : constraints_.rated; }
    [[nodiscard]] const std::uint16_t* labels() const { return labels_.data(); }

    // Row by row, so that one cache line brings all of a row's columns to a node whose rows are scattered.
    // The first slots have at most 16 codes, and lie in pairs: the even one is the low half of their byte.
    [[nodiscard]] const std::uint8_t* matrix() const { return matrix_.data(); }
    [[nodiscard]] std::size_t slots() const { return slot_starts_.size() - 1; }
    [[nodiscard]] std::size_t pairs() const { return pairs_; }
    [[nodiscard]] std::size_t row_bytes() const { return slots() - pairs_; }

    // Where each slot's codes begin when those of all slots are numbered in one run; then their total.
    [[nodiscard]] std::span<const std::uint32_t> slot_starts() const { return slot_starts_; }

    // Returns a function of a row and `visit`, which calls `visit` with each of the row's codes, numbered as
    // in slot_starts.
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

    void describe_columns(BinningOptions binning);
    void assign_slots();
    void fill_all_rows();
    void fill_labels(std::size_t first, std::size_t end);
    void fill_rows(std::size_t first, std::size_t end, std::span<const std::unique_ptr<BinFinder>> finders);

    const Dataset* data_;
    std::optional<ClassId> one_vs_rest_;
    Rounding rounding_;
    Constraints constraints_;
    std::optional<LogTable> logs_;
    std::vector<Feature> features_;
    std::vector<std::uint32_t> slot_starts_{0};
    std::size_t pairs_ = 0;
    Buffer<std::uint8_t> matrix_;
    Buffer<std::uint16_t> labels_;
};

// A node's part of the one array of row numbers, and the same part of a spare array.
struct RowSlice {
    std::span<RowId> rows;
    std::span<RowId> spare;
};

// Moves a node's rows so that each branch's lie together, still ascending. Every row must fit a branch.
std::vector<RowSlice> partition(const Split& split, const Features& features, RowSlice node);

// The index of the slice with most rows.
inline std::size_t largest_of(std::span<const RowSlice> parts) {
    const auto size_of = [](const RowSlice& part) { return part.rows.size(); };
    return static_cast<std::size_t>(std::ranges::max_element(parts, {}, size_of) - parts.begin());
}

// Calls `visit` with the rows of each branch, and leaves `rows` in their order.
template <typename Visit>
void for_each_branch(const Split& split, const Features& features, Rows rows, const Visit& visit) {
    Buffer<RowId> copy(rows.begin(), rows.end());
    Buffer<RowId> spare(rows.size());
    for (const RowSlice& part : partition(split, features, {copy, spare})) visit(part.rows);
}

}  // namespace id3
