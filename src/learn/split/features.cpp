#include "learn/split/features.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "learn/split/bins.hpp"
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

Feature binned(std::span<const double> numbers, std::size_t most_bins) {
    Feature feature{.kind = Feature::Kind::bins, .floors = choose_bin_floors(numbers, most_bins)};
    feature.missing = static_cast<Code>(feature.floors.size());
    return feature;
}

}  // namespace

Features::Features(const Dataset& data, FeatureTuning tuning, std::optional<ClassId> singled_out,
                   Rounding rounding)
    : data_(&data), singled_out_(singled_out), rounding_(rounding), features_(data.schema.columns.size()) {
    const std::size_t rows = data.cells.rows;
    tbb::parallel_invoke([&] { logs_.emplace(std::max(rows, least_logs)); },
                         [&] {
                             describe_columns(tuning);
                             matrix_.resize(rows * slots());
                             labels_.resize(rows);
                             tbb::parallel_for(std::size_t{0}, rows, block_rows, [&](std::size_t first) {
                                 fill_rows(first, std::min(first + block_rows, rows));
                             });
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
            features_[column] =
                rows <= tuning.most_rows_to_rank ? ranked(numbers) : binned(numbers, tuning.most_bins);
            features_[column].rounding = info.is(DatePart::hour) ? Rounding::roundest : rounding_;
            if (info.is(DatePart::moment)) features_[column].rounding = Rounding::calendar;
        } else {
            features_[column].missing = static_cast<Code>(info.values.size());
        }
    });
    for (Feature& feature : features_) {
        if (feature.missing <= UINT8_MAX) {
            feature.slot = slots();
            slot_starts_.push_back(slot_starts_.back() + feature.missing + 1);
        } else {
            feature.wide_codes.resize(rows);
        }
    }
}

void Features::fill_rows(std::size_t first, std::size_t end) {
    const std::size_t stride = slots();
    const auto copy_codes = [first, end]<typename Stored>(auto code_at, Code missing, Stored* into,
                                                          std::size_t step) {
        for (std::size_t row = first; row < end; ++row)
            into[row * step] = static_cast<Stored>(std::min(code_at(row), missing));
    };
    if (data_->schema.target.is_numeric()) {
        std::fill(labels_.data() + first, labels_.data() + end, 0);
    } else {
        data_->cells.target.codes.with_reader(
            [&](auto label_at) { copy_codes(label_at, missing_code, labels_.data(), 1); });
    }
    for (std::size_t row = first; singled_out_ && row < end; ++row)
        labels_[row] = labels_[row] == singled_out_ ? 1 : 0;
    for (ColumnId column = 0; column < size(); ++column) {
        Feature& feature = features_[column];
        const Column& cells = data_->cells.columns[column];
        std::uint8_t* const bytes = matrix_.data() + feature.slot.value_or(0);
        if (feature.kind == Feature::Kind::bins) {
            assign_bins(feature.floors, std::span(cells.numbers).subspan(first, end - first),
                        bytes + first * stride, stride);
        } else if (feature.kind == Feature::Kind::categories) {
            cells.codes.with_reader([&](auto code_at) {
                feature.slot ? copy_codes(code_at, feature.missing, bytes, stride)
                             : copy_codes(code_at, feature.missing, feature.wide_codes.data(), 1);
            });
        } else if (feature.slot) {
            copy_codes([&](std::size_t row) { return feature.wide_codes[row]; }, feature.missing, bytes,
                       stride);
        }
    }
}

}  // namespace id3
