// A dataset laid out for the split search: every column as small integers that keep its order.
// It is built once, and serves every tree that is grown on any of the rows.
#pragma once

#include <optional>

#include "learn/split/log_table.hpp"
#include "learn/split/rounding.hpp"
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

    std::optional<std::size_t> slot{};  // its byte in a row of the matrix, if its codes fit one
    Buffer<Code> wide_codes{};          // its codes otherwise
};

// The tree never depends on these. Tests vary them to show it.
struct FeatureTuning {
    std::size_t most_rows_to_rank = 50'000;
    std::size_t most_bins = 255;
};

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
    [[nodiscard]] const std::uint8_t* matrix() const { return matrix_.data(); }
    [[nodiscard]] std::size_t slots() const { return slot_starts_.size() - 1; }

    // Where each slot's codes begin when those of all slots are numbered in one run; then their total.
    [[nodiscard]] std::span<const std::uint32_t> slot_starts() const { return slot_starts_; }

    // Calls `use` once with a function from row to code.
    template <typename Use>
    void with_reader(const Feature& feature, const Use& use) const {
        if (feature.slot) {
            use([bytes = matrix() + *feature.slot, stride = slots()](RowId row) {
                return Code{bytes[row * stride]};
            });
        } else {
            use([codes = feature.wide_codes.data()](RowId row) { return codes[row]; });
        }
    }

    // Calls `visit` with each row. A deep node's rows are scattered, and the processor cannot foresee which
    // comes next, so their codes and classes are fetched some rows ahead.
    template <typename Visit>
    void for_each_row(Rows rows, const Visit& visit) const {
        constexpr std::size_t rows_ahead = 32;
        const std::uint8_t* const codes = matrix();
        const std::uint16_t* const classes = labels();
        const std::size_t stride = slots();
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i + rows_ahead < rows.size()) {
                const RowId coming = rows[i + rows_ahead];
                __builtin_prefetch(codes + coming * stride);
                __builtin_prefetch(codes + coming * stride + stride);
                __builtin_prefetch(classes + coming);
            }
            visit(rows[i]);
        }
    }

private:
    void describe_columns(FeatureTuning tuning);
    void fill_rows(std::size_t first, std::size_t end);

    const Dataset* data_;
    std::optional<ClassId> singled_out_;
    Rounding rounding_;
    std::optional<LogTable> logs_;
    std::vector<Feature> features_;
    std::vector<std::uint32_t> slot_starts_{0};
    Buffer<std::uint8_t> matrix_;
    Buffer<std::uint16_t> labels_;
};

}  // namespace id3
