#include "learn/grow/line_split_scorer.hpp"

#include <array>
#include <numbers>
#include <set>
#include <utility>

#include "table/rounding.hpp"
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
    struct Cell {
        double number;
        std::size_t sampled;
        double rows_so_far = 0;  // including this cell's
    };

    std::vector<Cell> filled;
    CrossProducts missing;
    std::vector<std::size_t> sampled{};  // of each filled cell

    [[nodiscard]] double rows() const { return filled.empty() ? 0 : filled.back().rows_so_far; }

    // How many of the cells are no greater.
    [[nodiscard]] std::size_t up_to(double number) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(filled, number, {}, &Cell::number) -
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
        sample_.push_back({row, copies, copies * (own.weight / static_cast<double>(own.rows) / mean_weight)});
    }
    std::vector<RowId> sampled_rows(sample_.size());
    std::ranges::transform(sample_, sampled_rows.begin(), &SampledRow::row);
    values_.resize(sample_.size() * width_, 1);
    if (!sample_.empty()) read_rows(line.basis, cells_, sampled_rows, std::span(values_).subspan(1), width_);
    std::vector<std::size_t> every(sample_.size());
    for (std::size_t i = 0; i < sample_.size(); ++i) {
        values_[(i + 1) * width_ - 1] = line.residuals.standardised(residuals[sampled_rows[i]]);
        every[i] = i;
    }
    add_rows(whole_, every);
    whole_squares_ = static_cast<double>(sampled_among_first(all.rows, stride_));
    whole_cost_ = cost_of(whole_);
}

void LineSplitScorer::add_rows(CrossProducts& products, std::span<const std::size_t> sampled) const {
    products.add_all(sampled.size(), [&](std::size_t i) {
        return CrossProducts::Row{&values_[sampled[i] * width_], sample_[sampled[i]].weight};
    });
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
    std::set<Code> values;
    for (const SampledRow& sampled : sample_) values.insert(cells_.columns[column].codes[sampled.row]);
    if (values.size() > max_narrow_values) return 0;
    return 2 * std::numbers::ln2 * std::max(static_cast<double>(values.size()) - 2, 0.0);
}

double LineSplitScorer::cost_as_it_is(const Split& split) const {
    std::vector<std::vector<std::size_t>> by_branch(split.branches());
    for (std::size_t i = 0; i < sample_.size(); ++i)
        by_branch[branch_of(split, cells_, sample_[i].row).value()].push_back(i);
    // The largest branch's cross products are found by subtracting the others' from the node's.
    const auto largest = std::ranges::max_element(by_branch, {}, &std::vector<std::size_t>::size);
    CrossProducts rest = whole_;
    double cost = split.kind == SplitKind::group ? grouping_penalty(split.column) : 0;
    for (const std::vector<std::size_t>& branch : by_branch) {
        if (branch.empty() || &branch == &*largest) continue;
        CrossProducts products(width_);
        add_rows(products, branch);
        rest -= products;
        cost += cost_of(std::move(products));
    }
    return cost + cost_of(std::move(rest));
}

LineSplitScorer::Ordered LineSplitScorer::ordered_by(ColumnId column) const {
    Ordered ordered{{}, CrossProducts(width_)};
    for (std::size_t i = 0; i < sample_.size(); ++i) {
        if (const double number = cells_.columns[column].numbers[sample_[i].row]; !std::isnan(number)) {
            ordered.filled.push_back({number, i});
        } else {
            add_rows(ordered.missing, std::array{i});
        }
    }
    std::ranges::stable_sort(ordered.filled, {}, &Ordered::Cell::number);
    for (const Ordered::Cell& cell : ordered.filled) ordered.sampled.push_back(cell.sampled);
    for (double rows = 0; Ordered::Cell & cell : ordered.filled)
        cell.rows_so_far = rows += sample_[cell.sampled].copies;
    return ordered;
}

// Compares the split's own cut with an even grid of cuts over that range of the ordered rows.
LineSplitScorer::Costed LineSplitScorer::best_between(const Split& split, const Ordered& ordered, Extent rows,
                                                      double noise) const {
    const std::vector<Ordered::Cell>& cells = ordered.filled;
    const std::size_t own = ordered.up_to(split.threshold);
    std::vector<std::size_t> cuts{own};
    for (int part = 1; part < cut_grid; ++part) {
        const auto cell = std::ranges::lower_bound(
            cells, rows.least + (rows.most - rows.least) * part / cut_grid, {}, &Ordered::Cell::rows_so_far);
        if (cell == cells.end()) break;
        const std::size_t cut = ordered.up_to(cell->number);
        const double below = cells[cut - 1].rows_so_far;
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
        add_rows(below, std::span(ordered.sampled).first(cut).subspan(std::exchange(added, cut)));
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
        const double middle = cut == 0 ? 0 : ordered.filled[cut - 1].rows_so_far;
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
