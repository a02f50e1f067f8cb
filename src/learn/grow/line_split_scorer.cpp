#include "learn/grow/line_split_scorer.hpp"

#include <numbers>
#include <utility>

#include "table/rounding.hpp"
#include "table/sorting.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::size_t max_sampled_rows = 4000;
constexpr double max_ridge_penalty = 10;  // in rows; shrinks a branch's line towards its node's
constexpr double min_trial_noise = 1e-6;
constexpr double min_weight = 1e-6;  // less is what rounding leaves of a branch with no sampled row
constexpr int cut_grid = 8;          // each pass divides a range into this many parts
constexpr int max_cut_passes = 40;   // near ties could otherwise pass a cut back and forth

// The sample takes one of every `stride` rows, at a place that varies, since many files repeat a pattern.
std::size_t sampled_among_first(std::size_t rows, std::size_t stride) {
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    const std::size_t place = ((rows / stride * golden) >> 32) * stride >> 32;
    return rows / stride + (place < rows % stride ? 1 : 0);
}

}  // namespace

struct LineSplitScorer::Ordered {
    std::vector<NumberedRow> filled;  // each `row` is a place in the sample
    CrossProducts missing;
    std::vector<double> rows_so_far{};  // up to and with each filled cell

    [[nodiscard]] double rows() const { return filled.empty() ? 0 : rows_so_far.back(); }

    // The first cell that makes so many rows.
    [[nodiscard]] std::size_t reaching(double rows) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(rows_so_far, rows) - rows_so_far.begin());
    }

    // How many of the cells are no greater.
    [[nodiscard]] std::size_t up_to(double number) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(filled, number, {}, &NumberedRow::number) -
                                        filled.begin());
    }
};

LineSplitScorer::LineSplitScorer(const Features& features, const Selection& selection, Rows rows,
                                 const Line& line, std::span<const double> residuals, std::size_t min_rows)
    : features_(features),
      cells_(selection.cells()),
      min_rows_(min_rows),
      width_(line.basis.size() + 2),
      stride_((line.residuals.amount.rows - 1) / max_sampled_rows + 1),
      whole_(width_) {
    // It counts copies, so that a table with frequencies gives the sample of one with its rows repeated.
    const Amount all = line.residuals.amount;
    const double mean_weight = all.weight / static_cast<double>(all.rows);
    std::size_t passed = 0;
    for (const RowId row : rows) {
        const Amount own = selection.amount_of(row);
        const auto copies = static_cast<RowCount>(sampled_among_first(passed + own.rows, stride_) -
                                                  sampled_among_first(passed, stride_));
        passed += own.rows;
        if (copies == 0) continue;
        rows_.push_back(row);
        sample_.push_back({copies, copies * (own.weight / static_cast<double>(own.rows) / mean_weight)});
    }
    variables_ = DesignMatrix(line.basis, cells_, rows_, width_);
    for (std::size_t i = 0; i < sample_.size(); ++i)
        variables_[i].back() = line.residuals.standardised(residuals[rows_[i]]);
    whole_.add_all(sample_.size(), [&](std::size_t i) { return row_at(i); });
    whole_squares_ = static_cast<double>(sampled_among_first(all.rows, stride_));
    whole_cost_ = cost_of(whole_);
}

WeightedRow LineSplitScorer::row_at(std::size_t place) const {
    return {variables_[place].data(), sample_[place].weight};
}

// Minus twice the log marginal likelihood of a ridge regression: its squared error, plus a penalty for its
// degrees of freedom.
double LineSplitScorer::cost_of(CrossProducts products, double noise) const {
    const std::size_t last = width_ - 1;
    const double ridge_penalty = std::min(static_cast<double>(last), max_ridge_penalty) * noise;
    if (products(0, 0) < min_weight) return 0;
    WideFloat freedom = 1 + products(0, 0) / ridge_penalty;
    products.eliminate(0);
    for (std::size_t i = 1; i < last; ++i) {
        products(i, i) += ridge_penalty;
        freedom *= products(i, i) / ridge_penalty;
        products.eliminate(i);
    }
    return products(last, last) + noise * static_cast<double>(std::log(freedom));
}

// An MDL penalty of one bit for each value's side. Without it, a column of many values would win by chance.
// A wide column is cross-fitted instead.
double LineSplitScorer::grouping_penalty(ColumnId column) const {
    if (features_.info(column).is_ordered) return 0;
    std::vector<std::uint8_t> is_seen(features_[column].missing + 1);
    features_.for_each_code(features_[column], rows_, [&](RowId /*row*/, Code code) { is_seen[code] = 1; });
    const auto values = static_cast<std::size_t>(std::ranges::count(is_seen, 1));
    if (values > max_narrow_values) return 0;
    return 2 * std::numbers::ln2 * std::max(static_cast<double>(values) - 2, 0.0);
}

double LineSplitScorer::cost_as_it_is(const Split& split) const {
    std::vector<std::vector<RowId>> by_branch;
    for_each_branch(split, features_, rows_,
                    [&](Rows branch) { by_branch.emplace_back(branch.begin(), branch.end()); });
    // The largest branch's cross products are found by subtracting the others' from the node's.
    const auto largest = std::ranges::max_element(by_branch, {}, &std::vector<RowId>::size);
    CrossProducts rest = whole_;
    double cost = split.kind == SplitKind::group ? grouping_penalty(split.column) : 0;
    for (const std::vector<RowId>& branch : by_branch) {
        if (branch.empty() || &branch == &*largest) continue;
        CrossProducts products(width_);
        // A branch's rows ascend, as the sample's do.
        products.add_all(branch.size(), [&, place = std::size_t{0}](std::size_t i) mutable {
            while (rows_[place] != branch[i]) ++place;
            return row_at(place);
        });
        rest -= products;
        cost += cost_of(std::move(products));
    }
    return cost + cost_of(std::move(rest));
}

LineSplitScorer::Ordered LineSplitScorer::ordered_by(ColumnId column) const {
    Ordered ordered{{}, CrossProducts(width_)};
    ordered.filled.resize(sample_.size());
    for (RowId place = 0; place < sample_.size(); ++place)
        ordered.filled[place] = {cells_.columns[column].numbers[rows_[place]], place};
    const auto is_missing = [](const NumberedRow& cell) { return std::isnan(cell.number); };
    std::vector<NumberedRow> missing;
    std::ranges::copy_if(ordered.filled, std::back_inserter(missing), is_missing);
    ordered.missing.add_all(missing.size(), [&](std::size_t i) { return row_at(missing[i].row); });
    std::erase_if(ordered.filled, is_missing);
    sort_by_number(ordered.filled);
    ordered.rows_so_far.resize(ordered.filled.size());
    double rows = 0;
    for (std::size_t i = 0; i < ordered.filled.size(); ++i)
        ordered.rows_so_far[i] = rows += sample_[ordered.filled[i].row].copies;
    return ordered;
}

// Compares the split's own cut with an even grid of cuts over that range of the ordered rows.
LineSplitScorer::Costed LineSplitScorer::best_between(const Split& split, const Ordered& ordered, Extent rows,
                                                      double noise) const {
    const std::vector<NumberedRow>& cells = ordered.filled;
    const std::size_t own = ordered.up_to(split.threshold);
    std::vector<std::size_t> cuts{own};
    for (int part = 1; part < cut_grid; ++part) {
        const std::size_t cell = ordered.reaching(rows.least + (rows.most - rows.least) * part / cut_grid);
        if (cell == cells.size()) break;
        const std::size_t cut = ordered.up_to(cells[cell].number);
        const double below = ordered.rows_so_far[cut - 1];
        if (std::min(below, ordered.rows() - below) >= static_cast<double>(min_rows_)) cuts.push_back(cut);
    }
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

    CrossProducts below = split.missing_branch == 0 ? ordered.missing : CrossProducts(width_);
    CrossProducts both = whole_;
    double apart = 0;
    if (split.branches() > 2) {
        both -= ordered.missing;
        apart = cost_of(ordered.missing, noise);
    }
    Costed best{split, HUGE_VAL};
    std::size_t best_cut = own;
    for (std::size_t added = 0; const std::size_t cut : cuts) {
        below.add_all(cut - added, [&](std::size_t i) { return row_at(cells[added + i].row); });
        added = cut;
        CrossProducts above = both;
        const double cost = cost_of(below, noise) + cost_of(std::move(above -= below), noise) + apart;
        if (cost >= best.cost - TriedSplit::tie * whole_squares_) continue;
        best.cost = cost;
        best_cut = cut;
    }
    if (best_cut != own)
        best.split.threshold = threshold_between(cells[best_cut - 1].number, cells[best_cut].number,
                                                 features_[split.column].rounding);
    return best;
}

TriedSplit LineSplitScorer::coarse_search(const Split& split) const {
    const auto tried = [&](const Split& best, double cost) {
        return TriedSplit{best, (whole_cost_ - cost) / whole_squares_};
    };
    if (split.kind != SplitKind::threshold) return tried(split, cost_as_it_is(split));
    const Ordered ordered = ordered_by(split.column);
    const auto [best, cost] = best_between(split, ordered, {0, ordered.rows()}, 1);
    return tried(best, cost);
}

// The ridge penalty would draw a cut away from a clean bend, so it is lowered as the estimated noise falls.
Split LineSplitScorer::fine_search(Split split) const {
    if (split.kind != SplitKind::threshold) return split;
    const Ordered ordered = ordered_by(split.column);
    double noise = 1;
    double reach = ordered.rows() / cut_grid;
    for (int pass = 0; pass < max_cut_passes && reach > 1; ++pass) {
        const std::size_t cut = ordered.up_to(split.threshold);
        const double middle = cut == 0 ? 0 : ordered.rows_so_far[cut - 1];
        const auto [best, cost] = best_between(split, ordered, {middle - reach, middle + reach}, noise);
        const double noise_left = std::max(cost / whole_squares_, min_trial_noise);
        if (noise_left < noise / 2) {
            noise = noise_left;
        } else if (best == split) {
            reach /= cut_grid / 2.0;
        }
        split = best;
    }
    return split;
}

}  // namespace id3
