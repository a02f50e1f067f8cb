#include "learn/tally/features.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "table/limits.hpp"

namespace id3 {
namespace {

static_assert(limits::classes <= UINT16_MAX);

// Its part of the matrix stays in cache while each column is written across it.
constexpr std::size_t block_rows = 1024;

// Even the smallest table is charged for choices.
constexpr std::size_t least_logs = 4;

Feature ranked(std::span<const double> numbers) {
    std::vector<std::pair<double, RowId>> sorted;
    sorted.reserve(numbers.size());
    for (RowId row = 0; row < numbers.size(); ++row) {
        if (!std::isnan(numbers[row])) sorted.emplace_back(numbers[row], row);
    }
    std::ranges::sort(sorted, {}, &std::pair<double, RowId>::first);

    Feature feature{.kind = Feature::Kind::ranks, .wide_codes = Buffer<Code>(numbers.size(), missing_code)};
    for (const auto& [number, row] : sorted) {
        if (feature.floors.empty() || feature.floors.back() < number) feature.floors.push_back(number);
        feature.wide_codes[row] = static_cast<Code>(feature.floors.size() - 1);
    }
    feature.missing = static_cast<Code>(feature.floors.size());
    std::ranges::replace(feature.wide_codes, missing_code, feature.missing);
    return feature;
}

Feature binned(std::span<const double> numbers, FeatureTuning tuning) {
    Feature feature{.kind = Feature::Kind::bins,
                    .floors = choose_bin_floors(numbers, tuning.most_bins, tuning.spacing)};
    feature.missing = static_cast<Code>(feature.floors.size());
    return feature;
}

// Of categories or ranks, from that row on. Even cut down to a byte, missing_code is above all others.
template <typename Stored>
void copy_codes(const Feature& feature, const Column& cells, std::size_t first, std::span<Stored> into) {
    const auto copy_from = [&](auto code_at) {
        // Locals, which the compiler knows that no store of a byte can change.
        const auto missing = static_cast<Stored>(feature.missing);
        for (std::size_t row = first; Stored & code : into)
            code = std::min(static_cast<Stored>(code_at(row++)), missing);
    };
    if (feature.kind == Feature::Kind::categories) return cells.codes.with_reader(copy_from);
    copy_from([codes = feature.wide_codes.data()](std::size_t row) { return codes[row]; });
}

}  // namespace

Features::Features(const Dataset& data, FeatureTuning tuning, std::optional<ClassId> singled_out,
                   Rounding rounding)
    : data_(&data), singled_out_(singled_out), rounding_(rounding), features_(data.schema.columns.size()) {
    const std::size_t rows = data.cells.rows;
    tbb::parallel_invoke(
        [&] {
            logs_.emplace(std::max({rows, features_.size(), least_logs}));
        },
        [&] {
            describe_columns(tuning);
            deal_slots();
            fill_all_rows();
        });
    for (Feature& feature : features_) {
        if (feature.slot) feature.wide_codes = Buffer<Code>();
    }
}

void Features::describe_columns(FeatureTuning tuning) {
    const std::size_t rows = data_->cells.rows;
    tbb::parallel_for(ColumnId{0}, size(), [&](ColumnId column) {
        const ColumnInfo& info = data_->schema.columns[column];
        const std::span<const double> numbers = data_->cells.columns[column].numbers;
        if (info.is_numeric()) {
            features_[column] = rows <= tuning.most_rows_to_rank ? ranked(numbers) : binned(numbers, tuning);
            features_[column].rounding = info.is(DatePart::hour) ? Rounding::roundest : rounding_;
            if (info.is(DatePart::moment)) features_[column].rounding = Rounding::calendar;
        } else {
            features_[column].missing = static_cast<Code>(info.values.size());
        }
    });
}

void Features::deal_slots() {
    const auto deal = [&](Feature& feature) {
        feature.slot = slots();
        slot_starts_.push_back(slot_starts_.back() + feature.missing + 1);
    };
    const auto is_narrow = [](const Feature& each) {
        return each.kind != Feature::Kind::bins && each.missing < 16;
    };
    pairs_ = static_cast<std::size_t>(std::ranges::count_if(features_, is_narrow)) / 2;
    for (Feature& feature : features_) {
        if (is_narrow(feature) && slots() < 2 * pairs_) deal(feature);
    }
    for (Feature& feature : features_) {
        if (!feature.slot && feature.missing <= UINT8_MAX) deal(feature);
        if (!feature.slot) feature.wide_codes.resize(data_->cells.rows);
    }
}

void Features::fill_all_rows() {
    const std::size_t rows = data_->cells.rows;
    std::vector<std::unique_ptr<BinFinder>> finders(size());
    for (ColumnId column = 0; column < size(); ++column) {
        if (features_[column].kind == Feature::Kind::bins)
            finders[column] = std::make_unique<BinFinder>(features_[column].floors);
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
    for (std::size_t row = first; singled_out_ && row < end; ++row)
        labels[row] = labels[row] == singled_out_ ? 1 : 0;
}

void Features::fill_rows(std::size_t first, std::size_t end,
                         std::span<const std::unique_ptr<BinFinder>> finders) {
    const std::size_t count = end - first;
    const std::size_t stride = row_bytes();
    // Bytes are put together here first, where the loops can be vectors.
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

}  // namespace id3
