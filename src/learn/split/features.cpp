#include "learn/split/features.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "table/limits.hpp"
#include "table/sorting.hpp"

namespace id3 {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double just_above(double number) {
    return std::nextafter(number, infinity);
}

// The index at which a bin starts among the sorted numbers. No two bins start together, unless the numbers
// are few.
std::size_t start_of(std::size_t bin, std::size_t bins, std::size_t numbers, BinSpacing spacing) {
    if (spacing == BinSpacing::even || numbers < bins) return bin * numbers / bins;
    const double x = static_cast<double>(bin) / static_cast<double>(bins);
    return bin + static_cast<std::size_t>(x * x * (3 - 2 * x) * static_cast<double>(numbers - bins));
}

}  // namespace

std::vector<double> choose_bin_edges(std::span<const double> numbers, std::size_t max_bins,
                                     BinSpacing spacing) {
    // The bins only steer the search, so a sample is enough and the tree does not depend on it.
    std::vector<double> sample;
    const std::size_t step = numbers.size() / (16 * max_bins) | 1;
    for (std::size_t row = 0; row < numbers.size(); row += step) {
        if (!std::isnan(numbers[row])) sample.push_back(numbers[row]);
    }
    std::ranges::sort(sample);

    std::vector<double> edges{-infinity};
    for (std::size_t bin = 1; bin < max_bins && !sample.empty(); ++bin) {
        const double quantile = sample[start_of(bin, max_bins, sample.size(), spacing)];
        if (quantile > edges.back()) {
            edges.push_back(quantile);
        } else if (quantile == edges.back()) {
            edges.push_back(just_above(quantile));
        }
    }
    return edges;
}

BinFinder::BinFinder(std::span<const double> edges) : missing_(static_cast<std::uint8_t>(edges.size())) {
    edges_.fill(infinity);
    std::ranges::copy(edges, edges_.begin());
    if (edges.size() > 2) {
        origin_ = edges[1];
        cells_in_a_unit_ =
            std::min((cells - 1) / (edges.back() - origin_), std::numeric_limits<double>::max());
    }
    std::array<std::size_t, cells> edges_in{};
    for (const double edge : edges.subspan(1)) ++edges_in[cell_of(edge)];
    for (std::size_t cell = 1; cell < cells; ++cell)
        first_bins_[cell] = static_cast<std::uint8_t>(first_bins_[cell - 1] + edges_in[cell - 1]);
    longest_step_ = std::bit_floor(std::ranges::max(edges_in));
}

// The cell never falls as the number rises, which is all that `assign` needs. What overflows to NaN gets 0.
std::size_t BinFinder::cell_of(double number) const {
    const double place = std::max(0.0, (number - origin_) * cells_in_a_unit_);
    return static_cast<std::size_t>(static_cast<int>(std::min(place, double{cells - 1})));
}

void BinFinder::assign(std::span<const double> numbers, std::uint8_t* into, std::size_t stride) const {
    // A step at a time for many numbers, so that their loads overlap.
    std::array<std::uint32_t, 128> bins{};
    for (; !numbers.empty(); into += bins.size() * stride) {
        const std::size_t count = std::min(bins.size(), numbers.size());
        for (std::size_t i = 0; i < count; ++i) bins[i] = first_bins_[cell_of(numbers[i])];
        for (std::size_t step = longest_step_; step > 0; step /= 2) {
            for (std::size_t i = 0; i < count; ++i)
                bins[i] += static_cast<std::uint32_t>(step) *
                           static_cast<std::uint32_t>(numbers[i] >= edges_[bins[i] + step]);
        }
        for (std::size_t i = 0; i < count; ++i)
            into[i * stride] = std::isnan(numbers[i]) ? missing_ : static_cast<std::uint8_t>(bins[i]);
        numbers = numbers.subspan(count);
    }
}

namespace {

static_assert(limits::classes <= UINT16_MAX);

// A block's part of the matrix stays in the cache while each column is written across it.
constexpr std::size_t block_rows = 1024;

// The MDL penalty for moving missing cells needs log2(4), however small the table is.
constexpr std::size_t min_logs = 4;

Feature ranked(std::span<const double> numbers) {
    std::vector<NumberedRow> sorted;
    sorted.reserve(numbers.size());
    for (RowId row = 0; row < numbers.size(); ++row) {
        if (!std::isnan(numbers[row])) sorted.push_back({numbers[row], row});
    }
    sort_by_number(sorted);

    Feature feature{.kind = Feature::Kind::ranks, .wide_codes = Buffer<Code>(numbers.size(), missing_code)};
    for (const auto& [number, row] : sorted) {
        if (feature.edges.empty() || feature.edges.back() < number) feature.edges.push_back(number);
        feature.wide_codes[row] = static_cast<Code>(feature.edges.size() - 1);
    }
    feature.missing = static_cast<Code>(feature.edges.size());
    std::ranges::replace(feature.wide_codes, missing_code, feature.missing);
    return feature;
}

Feature binned(std::span<const double> numbers, BinningOptions binning) {
    Feature feature{.kind = Feature::Kind::bins,
                    .edges = choose_bin_edges(numbers, binning.max_bins, binning.spacing)};
    feature.missing = static_cast<Code>(feature.edges.size());
    return feature;
}

// Copies the codes of categories or ranks, from row `first` on. Even cut to a byte, missing_code is the
// highest.
template <typename Stored>
void copy_codes(const Feature& feature, const Column& cells, std::size_t first, std::span<Stored> into) {
    const auto copy_from = [&](auto code_at) {
        // Copied to locals, so that the compiler knows that no store of a byte can change them.
        const auto missing = static_cast<Stored>(feature.missing);
        for (std::size_t row = first; Stored & code : into)
            code = std::min(static_cast<Stored>(code_at(row++)), missing);
    };
    if (feature.kind == Feature::Kind::categories) return cells.codes.with_reader(copy_from);
    copy_from([codes = feature.wide_codes.data()](std::size_t row) { return codes[row]; });
}

}  // namespace

Features::Features(const Dataset& data, BinningOptions binning, std::optional<ClassId> one_vs_rest,
                   Rounding rounding, Constraints constraints)
    : data_(&data),
      one_vs_rest_(one_vs_rest),
      rounding_(rounding),
      constraints_(std::move(constraints)),
      features_(data.schema.columns.size()) {
    const std::size_t rows = data.cells.rows;
    tbb::parallel_invoke(
        [&] {
            logs_.emplace(std::max({rows, features_.size(), min_logs}));
        },
        [&] {
            describe_columns(binning);
            assign_slots();
            fill_all_rows();
        });
    for (Feature& feature : features_) {
        if (feature.slot) feature.wide_codes = Buffer<Code>();
    }
}

void Features::describe_columns(BinningOptions binning) {
    const std::size_t rows = data_->cells.rows;
    tbb::parallel_for(ColumnId{0}, size(), [&](ColumnId column) {
        const ColumnInfo& info = data_->schema.columns[column];
        const std::span<const double> numbers = data_->cells.columns[column].numbers;
        const std::optional<Direction> direction = constraints_.direction_of(column);
        if (info.is_numeric()) {
            // The bounds that spare most bins a closer look take no account of a direction.
            features_[column] =
                rows <= binning.max_rows_to_rank || direction ? ranked(numbers) : binned(numbers, binning);
            features_[column].rounding = info.is(DatePart::hour) ? Rounding::roundest : rounding_;
            if (info.is(DatePart::moment)) features_[column].rounding = Rounding::calendar;
        } else {
            features_[column].missing = static_cast<Code>(info.values.size());
        }
        features_[column].direction = direction;
    });
}

void Features::assign_slots() {
    const auto assign = [&](Feature& feature) {
        feature.slot = slots();
        slot_starts_.push_back(slot_starts_.back() + feature.missing + 1);
    };
    const auto is_narrow = [](const Feature& each) {
        return each.kind != Feature::Kind::bins && each.missing < 16;
    };
    pairs_ = static_cast<std::size_t>(std::ranges::count_if(features_, is_narrow)) / 2;
    for (Feature& feature : features_) {
        if (is_narrow(feature) && slots() < 2 * pairs_) assign(feature);
    }
    for (Feature& feature : features_) {
        if (!feature.slot && feature.missing <= UINT8_MAX) assign(feature);
        if (!feature.slot) feature.wide_codes.resize(data_->cells.rows);
    }
}

void Features::fill_all_rows() {
    const std::size_t rows = data_->cells.rows;
    std::vector<std::unique_ptr<BinFinder>> finders(size());
    for (ColumnId column = 0; column < size(); ++column) {
        if (features_[column].kind == Feature::Kind::bins)
            finders[column] = std::make_unique<BinFinder>(features_[column].edges);
    }
    matrix_.resize(rows * row_bytes());
    labels_.resize(rows);
    tbb::parallel_for(std::size_t{0}, rows, block_rows, [&](std::size_t first) {
        const std::size_t end = std::min(first + block_rows, rows);
        fill_labels(first, end);
        fill_rows(first, end, finders);
    });
}

void Features::fill_labels(std::size_t first, std::size_t end) {
    std::uint16_t* const labels = labels_.data();
    if (data_->schema.target.is_numeric()) return std::fill(labels + first, labels + end, 0);
    data_->cells.target.codes.with_reader([=](auto label_at) {
        for (std::size_t row = first; row < end; ++row)
            labels[row] = static_cast<std::uint16_t>(label_at(row));
    });
    for (std::size_t row = first; one_vs_rest_ && row < end; ++row)
        labels[row] = labels[row] == one_vs_rest_ ? 1 : 0;
}

void Features::fill_rows(std::size_t first, std::size_t end,
                         std::span<const std::unique_ptr<BinFinder>> finders) {
    const std::size_t count = end - first;
    const std::size_t stride = row_bytes();
    // Bytes are put together here first, where the loops can be vectorised.
    std::array<std::uint8_t, block_rows> own{};
    std::array<std::uint8_t, block_rows> low_halves{};
    for (ColumnId column = 0; column < size(); ++column) {
        Feature& feature = features_[column];
        const Column& cells = data_->cells.columns[column];
        if (!feature.slot) {
            if (feature.kind == Feature::Kind::categories)
                copy_codes(feature, cells, first, std::span(feature.wide_codes).subspan(first, count));
            continue;
        }
        const Place place = place_of(*feature.slot);
        std::uint8_t* const bytes = matrix_.data() + first * stride + place.byte;
        if (feature.kind == Feature::Kind::bins) {
            finders[column]->assign(std::span(cells.numbers).subspan(first, count), bytes, stride);
            continue;
        }
        const bool is_low_half = place.byte < pairs_ && place.shift == 0;
        copy_codes(feature, cells, first, std::span(is_low_half ? low_halves : own).first(count));
        if (is_low_half) continue;
        for (std::size_t i = 0; place.shift > 0 && i < block_rows; ++i)
            own[i] = static_cast<std::uint8_t>(16 * own[i] + low_halves[i]);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) bytes[i * stride] = own[i];
    }
}

namespace {

// `route` calls its argument with each of the node's rows and its branch. There is no branch instruction
// here, since it would be mispredicted for every other row.
template <typename Route>
std::vector<RowSlice> partition_in_two(const Route& route, RowSlice node) {
    RowId* first = node.rows.data();
    RowId* second = node.spare.data();
    route([&](RowId row, std::size_t branch) {
        *first = *second = row;
        first += 1 - branch;
        second += branch;
    });
    const auto firsts = static_cast<std::size_t>(first - node.rows.data());
    const std::size_t seconds = node.rows.size() - firsts;
    // The second branch stays where it was written, and takes the rest of `rows` as its spare.
    return {{node.rows.first(firsts), node.spare.last(firsts)},
            {node.spare.first(seconds), node.rows.last(seconds)}};
}

template <typename Route>
[[gnu::flatten]] std::vector<RowSlice> partition_by(const Route& route, BranchId branches, RowSlice node) {
    if (branches == 2) return partition_in_two(route, node);
    std::vector<std::size_t> next(branches);
    route([&](RowId /*row*/, BranchId branch) { ++next[branch]; });
    std::vector<RowSlice> slices(branches);
    for (std::size_t branch = 0, start = 0; branch < branches; start += slices[branch++].rows.size()) {
        slices[branch] = {node.spare.subspan(start, next[branch]), node.rows.subspan(start, next[branch])};
        next[branch] = start;
    }
    route([&](RowId row, BranchId branch) { node.spare[next[branch]++] = row; });
    return slices;
}

// In a table of branches by code, this marks the bin that holds the threshold, whose rows go both ways.
constexpr BranchId divided = std::numeric_limits<BranchId>::max();

std::vector<BranchId> branches_by_code(const Split& split, const Feature& feature) {
    const bool is_numeric = feature.kind != Feature::Kind::categories;
    std::vector<BranchId> branches(feature.missing + 1, split.missing_branch.value_or(0));
    for (Code code = 0; code < feature.missing; ++code)
        branches[code] =
            (is_numeric ? branch_of(split, feature.edges[code]) : branch_of(split, code)).value_or(0);
    if (feature.kind == Feature::Kind::bins) {
        const auto bins_up_to =
            std::ranges::upper_bound(feature.edges, split.threshold) - feature.edges.begin();
        branches[static_cast<std::size_t>(bins_up_to - 1)] = divided;
    }
    return branches;
}

}  // namespace

std::vector<RowSlice> partition(const Split& split, const Features& features, RowSlice node) {
    const Feature& feature = features[split.column];
    const auto by_cell = [&](RowId row) { return branch_of(split, features.data().cells, row).value_or(0); };
    const auto route_cells = [&](const auto& take) {
        for (const RowId row : node.rows) take(row, by_cell(row));
    };
    if (node.rows.size() < feature.missing) return partition_by(route_cells, split.branches(), node);

    // Each code is routed once. The search has had the rows' codes in the cache, but not their cells.
    const std::vector<BranchId> branches = branches_by_code(split, feature);
    const auto route_codes = [&](const auto& take) {
        features.for_each_code(feature, node.rows, [&, table = branches.data()](RowId row, Code code) {
            take(row, table[code] == divided ? by_cell(row) : table[code]);
        });
    };
    return partition_by(route_codes, split.branches(), node);
}

}  // namespace id3
