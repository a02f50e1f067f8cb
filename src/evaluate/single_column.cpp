#include "evaluate/single_column.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "evaluate/ranking.hpp"
#include "table/rounding.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_bins = 10;

// Adds a cut in each gap between neighbours, and returns false if there are too many gaps.
bool cut_every_gap(std::span<const double> sorted, Rounding rounding, std::set<double>& cuts) {
    for (auto next = sorted.begin(); next != sorted.end() && cuts.size() < most_bins;) {
        const double value = *next;
        next = std::upper_bound(next, sorted.end(), value);
        if (next != sorted.end()) cuts.insert(threshold_between(value, *next, rounding));
    }
    return cuts.size() < most_bins;
}

// A cut may move by a quarter of a bin, to be rounder. A value that fills that stretch gets a bin of its own.
std::set<double> cuts_at_quantiles(std::span<const double> sorted, Rounding rounding) {
    constexpr std::size_t least_rows_in_a_bin = 30;
    const std::size_t bins = std::clamp<std::size_t>(sorted.size() / least_rows_in_a_bin, 2, most_bins);
    std::set<double> cuts;
    for (std::size_t bin = 1; bin < bins; ++bin) {
        const double low = sorted[(4 * bin - 1) * sorted.size() / (4 * bins)];
        const double high = sorted[(4 * bin + 1) * sorted.size() / (4 * bins)];
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), low);
        if (low < high) cuts.insert(threshold_between(low, high, rounding));
        if (low == high && first != sorted.begin()) cuts.insert(threshold_between(first[-1], low, rounding));
        if (low == high && end != sorted.end()) cuts.insert(threshold_between(low, *end, rounding));
    }
    return cuts;
}

// At the multiples of 1, 2 or 5 times a power of ten. The outer hundredths do not widen the bins.
std::set<double> cuts_at_even_steps(std::span<const double> sorted, bool are_dates) {
    const double low = sorted[sorted.size() / 100];
    const double high = sorted[sorted.size() - 1 - (sorted.size() / 100)];
    const double least_step = (high / most_bins) - (low / most_bins);
    if (!std::isnormal(least_step)) return {};
    const double power = std::pow(10, std::floor(std::log10(least_step)));
    const double step = power * (least_step <= 2 * power ? 2 : least_step <= 5 * power ? 5 : 10);
    std::set<double> cuts;
    for (std::size_t bin = 0; bin < most_bins; ++bin) {
        const double cut =
            rounded_to_digits((std::floor(low / step) + 1 + static_cast<double>(bin)) * step, 15);
        if (cut < high)
            cuts.insert(are_dates ? threshold_between(cut - step / 4, cut, Rounding::calendar) : cut);
    }
    return cuts;
}

// Each bin's mean over some rows, drawn towards the mean of all by a few imagined rows.
struct BinMeans {
    double overall = 0;
    std::vector<double> by_bin{};

    template <typename OutcomeOf>
    BinMeans(const Selection& rows, std::span<const std::uint32_t> bin_by_row, std::size_t bins,
             const OutcomeOf& outcome_of) {
        constexpr double imagined_rows = 2;
        std::vector<double> weights(bins);
        by_bin.resize(bins);
        for (const RowId row : rows.rows()) {
            const double weight = rows.scaled_weight(row);
            weights[bin_by_row[row]] += weight;
            by_bin[bin_by_row[row]] += weight * outcome_of(row);
        }
        overall = std::accumulate(by_bin.begin(), by_bin.end(), 0.0) / static_cast<double>(rows.size());
        for (std::size_t bin = 0; bin < bins; ++bin)
            by_bin[bin] = (by_bin[bin] + imagined_rows * overall) / (weights[bin] + imagined_rows);
    }
};

}  // namespace

ColumnBins bins_of_numbers(ColumnId column, std::span<const double> sorted, Binning binning, bool are_dates) {
    const Rounding rounding = are_dates ? Rounding::calendar : Rounding::roundest;
    std::set<double> cuts;
    if (!cut_every_gap(sorted, rounding, cuts))
        cuts = binning == Binning::equal_rows ? cuts_at_quantiles(sorted, rounding)
                                              : cuts_at_even_steps(sorted, are_dates);
    return {column, {cuts.begin(), cuts.end()}};
}

ColumnBins bins_of_categories(ColumnId column, std::span<const std::size_t> rows_by_value) {
    constexpr std::size_t small_table = 100;
    constexpr std::size_t rare = 5;
    const bool is_small =
        std::accumulate(rows_by_value.begin(), rows_by_value.end(), std::size_t{0}) < small_table;
    Buffer<RowId> values = all_rows(rows_by_value.size());
    std::erase_if(values, [&](Code value) { return rows_by_value[value] < (is_small ? 1 : rare); });
    std::ranges::stable_sort(values, std::greater{}, [&](Code value) { return rows_by_value[value]; });
    values.resize(std::min(values.size(), most_bins));
    std::ranges::sort(values);
    ColumnBins bins{column};
    for (const Code value : values) bins.sets.push_back({value});
    return bins;
}

StrengthMeter::StrengthMeter(const Selection& rows, std::optional<ClassId> positive) : rows_(rows) {
    constexpr std::size_t most_folds = 5;
    constexpr std::size_t most_classes = 10;
    if (rows.size() < 2) return;
    const Folds folds(rows, most_folds, 1);
    for (std::size_t index = 0; index < folds.size(); ++index) {
        if (Fold fold = folds[index]; fold.train.size() > 0 && fold.test.size() > 0)
            folds_.push_back(std::move(fold));
    }

    Extent extent;
    for (const double target : rows.cells().target.numbers) extent.include(target);
    const double half_range = (extent.most / 2) - (extent.least / 2);
    for (const double target : rows.cells().target.numbers)
        targets_.push_back(half_range > 0 ? (target - std::midpoint(extent.least, extent.most)) / half_range
                                          : 0);
    if (!targets_.empty()) return;
    classes_ = count_classes(rows, rows.rows());
    std::erase_if(classes_,
                  [&](const ClassCount& count) { return count.label != positive.value_or(count.label); });
    std::ranges::stable_sort(classes_, std::greater{}, &ClassCount::rows);
    classes_.resize(std::min(classes_.size(), most_classes));
}

std::optional<double> StrengthMeter::strength_of(std::span<const std::uint32_t> bin_by_row,
                                                 std::size_t bins) const {
    if (!targets_.empty()) return r2_of(bin_by_row, bins);
    double sum = 0;
    double rows = 0;
    for (const ClassCount& count : classes_) {
        const std::optional<double> auc = auc_of(count.label, bin_by_row, bins);
        sum += auc.value_or(0) * count.rows;
        rows += auc ? count.rows : 0;
    }
    return rows > 0 ? std::optional(sum / rows) : std::nullopt;
}

// Pairs are counted within each fold, since the folds' own averages would otherwise rank the rows backwards.
std::optional<double> StrengthMeter::auc_of(ClassId label, std::span<const std::uint32_t> bin_by_row,
                                            std::size_t bins) const {
    const auto outcome_of = [&](RowId row) { return rows_.class_of(row) == label ? 1 : 0; };
    PairCount pairs;
    for (const auto& [train, test] : folds_) {
        const BinMeans means(train, bin_by_row, bins, outcome_of);
        std::vector<RiskGroup> groups(bins);
        for (std::size_t bin = 0; bin < bins; ++bin) groups[bin].probability = means.by_bin[bin];
        for (const RowId row : test.rows()) {
            groups[bin_by_row[row]].all += test.amount_of(row);
            if (outcome_of(row) == 1) groups[bin_by_row[row]].positives += test.amount_of(row);
        }
        const PairCount own = Ranking(std::move(groups)).pairs();
        pairs = {pairs.all + own.all, pairs.in_order + own.in_order};
    }
    return pairs.auc();
}

// Against always answering the mean of the fold's training rows.
std::optional<double> StrengthMeter::r2_of(std::span<const std::uint32_t> bin_by_row,
                                           std::size_t bins) const {
    double errors = 0;
    double baseline_errors = 0;
    for (const auto& [train, test] : folds_) {
        const BinMeans means(train, bin_by_row, bins, [&](RowId row) { return targets_[row]; });
        for (const RowId row : test.rows()) {
            const double weight = test.amount_of(row).weight / rows_.mean_weight();
            const double error = targets_[row] - means.by_bin[bin_by_row[row]];
            const double baseline_error = targets_[row] - means.overall;
            errors += weight * error * error;
            baseline_errors += weight * baseline_error * baseline_error;
        }
    }
    return baseline_errors > 0 ? std::optional(1 - (errors / baseline_errors)) : std::nullopt;
}

}  // namespace id3
