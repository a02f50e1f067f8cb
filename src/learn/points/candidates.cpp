#include "learn/points/candidates.hpp"

#include <tbb/parallel_for.h>

#include <array>
#include <numeric>

#include "table/sorting.hpp"

namespace id3 {
namespace {

constexpr double bins_in_order = 40;
constexpr std::size_t most_binned_values = 250;  // with two more bins, they fit a byte
constexpr std::size_t most_values_in_a_set = 6;
constexpr std::size_t most_columns_in_pairs = 24;
constexpr std::size_t shortlisted = 6;  // of single conditions, and again of pairs

// Bins are finer towards the ends, where a few rows can differ greatly from the rest.
void bin_in_order(SearchedColumn& binned, const Column& column) {
    std::vector<NumberedRow> sorted;
    for (RowId row = 0; row < binned.bins.size(); ++row) {
        if (!column.is_missing(row)) sorted.push_back({column.sort_key(row), row});
    }
    sort_by_number(sorted);
    double next_start = 0;
    double bins_begun = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const auto [number, row] = sorted[i];
        const double share = static_cast<double>(i) / static_cast<double>(sorted.size());
        if (share >= next_start && (i == 0 || number > sorted[i - 1].number)) {
            if (i > 0)
                binned.cuts.push_back(threshold_between(sorted[i - 1].number, number, binned.rounding));
            while (next_start <= share) {
                const double evenly = ++bins_begun / bins_in_order;
                next_start = evenly * evenly * (3 - 2 * evenly);
            }
        }
        binned.bins[row] = static_cast<std::uint8_t>(binned.cuts.size());
        binned.sorted.push_back(row);
    }
    if (!sorted.empty()) binned.median = sorted[sorted.size() / 2].number;
}

void bin_by_value(SearchedColumn& binned, const Column& column, std::size_t values) {
    std::vector<std::size_t> rows(values);
    for (RowId row = 0; row < binned.bins.size(); ++row) {
        if (!column.is_missing(row)) ++rows[column.codes[row]];
    }
    Buffer<Code> commonest = all_rows(values);
    std::ranges::stable_sort(commonest, std::greater{}, [&](Code value) { return rows[value]; });
    commonest.resize(std::min(values, most_binned_values));
    binned.values.assign(commonest.begin(), commonest.end());
    std::vector<std::uint8_t> bin_of(values, static_cast<std::uint8_t>(commonest.size()));
    for (std::uint8_t bin = 0; const Code value : commonest) bin_of[value] = bin++;
    for (RowId row = 0; row < binned.bins.size(); ++row) {
        if (!column.is_missing(row)) binned.bins[row] = bin_of[column.codes[row]];
    }
}

SearchedColumn binned_column(ColumnId id, const ColumnInfo& info, const Cells& cells) {
    const Column& column = cells.columns[id];
    SearchedColumn binned{.column = id,
                          .is_in_order = info.is_numeric() || info.is_ordered,
                          .rounding = info.is(DatePart::moment) ? Rounding::calendar : Rounding::roundest,
                          .bins = Buffer<std::uint8_t>(cells.rows, 0)};
    binned.is_in_order ? bin_in_order(binned, column) : bin_by_value(binned, column, info.values.size());
    for (RowId row = 0; row < cells.rows; ++row) {
        if (!column.is_missing(row)) continue;
        binned.has_missing = true;
        binned.bins[row] = static_cast<std::uint8_t>(binned.missing_bin());
    }
    return binned;
}

struct BinSums {
    double gradient = 0;
    double hessian = 0;
    double rows = 0;

    BinSums operator+(const BinSums& more) const {
        return {gradient + more.gradient, hessian + more.hessian, rows + more.rows};
    }
    BinSums operator-(const BinSums& less) const {
        return {gradient - less.gradient, hessian - less.hessian, rows - less.rows};
    }
};

using BinnedSums = std::vector<BinSums>;  // by bin of one column

struct RuleProposal {
    Premise premise{};
    double merit = 0;  // its gain over its length
};

std::optional<double> threshold_in(const Condition& condition) {
    return condition.above ? condition.above : condition.up_to;
}

// It refers to its arguments.
class RuleProposer {
public:
    RuleProposer(const SearchedTable& table, const Selection& rows, const AdditiveFit& fit,
                 std::span<const Premise> chosen, CardLimits limits)
        : table_(table),
          rows_(rows.rows()),
          chosen_(chosen),
          limits_(limits),
          ridge_(fit.ridge()),
          by_row_(table.cells.rows) {
        for (const RowId row : rows_)
            by_row_[row] = {fit.gradient(row), fit.hessian(row), static_cast<double>(rows.copies_of(row))};
    }

    std::vector<Premise> shortlist() {
        std::vector<RuleProposal> singles;
        of_all_rows_ = sums_of(all_rows(table_.columns.size()), rows_);
        for (const SearchedColumn& column : table_.columns)
            singles.push_back(best_in(column, of_all_rows_[column.column], {}));
        std::vector<Premise> found;
        for (Premise& pair : best_few(limits_.allows_pairs ? pairs_on(columns_for_pairs(singles))
                                                           : std::vector<RuleProposal>())) {
            found.push_back({pair.front(), opposite_of(pair.back())});
            found.push_back(std::move(pair));
        }
        std::ranges::move(best_few(std::move(singles)), std::inserter(found, found.begin()));
        return found;
    }

private:
    static std::vector<Premise> best_few(std::vector<RuleProposal> proposals) {
        std::ranges::stable_sort(proposals, std::greater{}, &RuleProposal::merit);
        std::vector<Premise> best;
        for (RuleProposal& proposal : proposals) {
            if (proposal.merit > 0 && best.size() < shortlisted) best.push_back(std::move(proposal.premise));
        }
        return best;
    }

    // Those that are tested already, and then those that promise the most alone.
    [[nodiscard]] Buffer<ColumnId> columns_for_pairs(std::span<const RuleProposal> singles) const {
        const std::vector<ColumnId> tested = columns_tested_by(chosen_);
        Buffer<ColumnId> columns = all_rows(singles.size());
        std::ranges::stable_sort(columns, std::greater{}, [&](ColumnId column) {
            return std::pair(std::ranges::binary_search(tested, column), singles[column].merit);
        });
        columns.resize(std::min(columns.size(), most_columns_in_pairs));
        return columns;
    }

    // The opposite of each chosen condition is tried too, by histogram subtraction.
    [[nodiscard]] std::vector<RuleProposal> pairs_on(std::span<const ColumnId> columns) const {
        std::vector<Condition> tried;
        std::vector<RuleProposal> pairs;
        for (const Premise& premise : chosen_) {
            for (const Condition& first : premise) {
                if (std::ranges::count(tried, first) > 0) continue;
                const Condition opposite = opposite_of(first);
                tried.insert(tried.end(), {first, opposite});
                std::vector<BinnedSums> by_column =
                    sums_of(columns, rows_meeting({first}, table_.cells, rows_));
                for (std::size_t place = 0; const ColumnId id : columns) {
                    BinnedSums& sums = by_column[place++];
                    if (id == first.column) continue;
                    pairs.push_back(best_in(table_.columns[id], sums, {first}));
                    std::ranges::transform(of_all_rows_[id], sums, sums.begin(), std::minus{});
                    pairs.push_back(best_in(table_.columns[id], sums, {opposite}));
                }
            }
        }
        return pairs;
    }

    // It says nothing of missing cells where training has none.
    [[nodiscard]] Condition opposite_of(const Condition& condition) const {
        Condition opposite = complement_of(condition).front();
        opposite.or_missing = opposite.or_missing && table_.columns[condition.column].has_missing;
        return opposite;
    }

    // Several columns take turns, so that the rows of a column with few bins need not wait for each other.
    [[nodiscard]] std::vector<BinnedSums> sums_of(std::span<const ColumnId> columns, Rows rows) const {
        std::vector<BinnedSums> all;
        all.reserve(columns.size());
        for (const ColumnId id : columns) all.emplace_back(table_.columns[id].missing_bin() + 1);
        constexpr std::size_t turns = 4;
        BinnedSums unused(UINT8_MAX + 1);  // for the turns that the last columns leave over
        for (std::size_t first = 0; first < columns.size(); first += turns) {
            std::array<const std::uint8_t*, turns> bins{};
            std::array<BinSums*, turns> sums{};
            for (std::size_t turn = 0; turn < turns; ++turn) {
                bins[turn] = table_.columns[columns[std::min(first + turn, columns.size() - 1)]].bins.data();
                sums[turn] = first + turn < columns.size() ? all[first + turn].data() : unused.data();
            }
            for (const RowId row : rows) {
                const BinSums own = by_row_[row];
                for (std::size_t turn = 0; turn < turns; ++turn) {
                    BinSums& in_bin = sums[turn][bins[turn][row]];
                    in_bin = in_bin + own;
                }
            }
        }
        return all;
    }

    [[nodiscard]] double mean_of(const BinSums& sums) const {
        return sums.gradient / (sums.hessian + ridge_);
    }

    // The fall in deviance, if a part of some rows and the rest of them each got a Newton step of their own.
    [[nodiscard]] double gain_of(const BinSums& part, const BinSums& whole) const {
        const BinSums rest = whole - part;
        if (std::min(part.rows, rest.rows) < static_cast<double>(limits_.min_rows)) return 0;
        return part.gradient * mean_of(part) + rest.gradient * mean_of(rest) -
               whole.gradient * mean_of(whole);
    }

    // The best condition on the column, for the rows that meet `context`.
    [[nodiscard]] RuleProposal best_in(const SearchedColumn& column, const BinnedSums& sums,
                                       const Premise& context) const {
        const BinSums whole = std::accumulate(sums.begin(), sums.end(), BinSums());
        RuleProposal best;
        const auto consider = [&](double gain, const auto& make_condition) {
            if (gain <= best.merit) return;
            Premise premise = context;
            premise.push_back(make_condition());
            if (const double merit = gain / length_of(premise); merit > best.merit)
                best = {std::move(premise), merit};
        };
        consider(gain_of(sums.back(), whole),
                 [&] { return Condition{.column = column.column, .test = Test::none, .or_missing = true}; });
        if (column.is_in_order) {
            const auto [gain, cut] = best_cut(column, sums, context.empty());
            consider(gain, [&, own = cut] { return condition_at(column, own, context.empty()); });
        } else {
            for_each_set(column, sums, whole, consider);
        }
        return best;
    }

    // A single condition is judged within the band that the column's other cuts leave for it.
    [[nodiscard]] std::pair<double, std::size_t> best_cut(const SearchedColumn& column,
                                                          const BinnedSums& sums, bool is_single) const {
        const std::optional<Direction> direction = table_.constraints.direction_of(column.column);
        std::pair<double, std::size_t> best{};
        std::size_t first = 0;
        for (const std::size_t last : is_single ? ends_of_bands(column) : std::vector{column.cuts.size()}) {
            const std::span band = std::span(sums).subspan(first, last + 1 - first);
            const BinSums whole = std::accumulate(band.begin(), band.end(), BinSums());
            BinSums lower;
            for (std::size_t cut = first; cut < last; ++cut) {
                lower = lower + sums[cut];
                const double gain = gain_of(lower, whole);
                if (gain > best.first &&
                    (!direction || follows(*direction, mean_of(lower), mean_of(whole - lower))))
                    best = {gain, cut};
            }
            first = last + 1;
        }
        return best;
    }

    // The last bin of each, ascending.
    [[nodiscard]] std::vector<std::size_t> ends_of_bands(const SearchedColumn& column) const {
        std::vector<std::size_t> ends{column.cuts.size()};
        for (const Premise& premise : chosen_) {
            const Condition& only = premise.front();
            if (premise.size() > 1 || only.column != column.column || only.operands() == 0) continue;
            const bool takes_lowest = passes(only, table_.cells, column.sorted.front());
            const auto higher = std::ranges::partition_point(
                column.sorted, [&](RowId row) { return passes(only, table_.cells, row) == takes_lowest; });
            ends.push_back(column.bins[*std::prev(higher)]);
        }
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
        return ends;
    }

    // The side of the cut that lacks the median, so that a typical row, and one whose cell is missing, gets
    // no points from the column. A pair takes a threshold of the chosen rules, if one lies as near as the
    // next cut.
    [[nodiscard]] Condition condition_at(const SearchedColumn& column, std::size_t cut,
                                         bool is_single) const {
        double threshold = column.cuts[cut];
        const double lower = cut == 0 ? -HUGE_VAL : column.cuts[cut - 1];
        const double higher = cut + 1 == column.cuts.size() ? HUGE_VAL : column.cuts[cut + 1];
        for (const Premise& premise : is_single ? std::span<const Premise>() : chosen_) {
            const auto own = std::ranges::find(premise, column.column, &Condition::column);
            const std::optional<double> used = own == premise.end() ? std::nullopt : threshold_in(*own);
            if (used && *used > lower && *used < higher) threshold = *used;
        }
        const bool takes_higher = threshold >= column.median;
        const ColumnInfo& info = table_.schema.columns[column.column];
        Condition condition{column.column, Test::range};
        (takes_higher ? condition.above : condition.up_to) = threshold;
        if (info.is_numeric()) return condition;
        std::vector<Code> values;
        for (Code value = 0; value < info.values.size(); ++value) {
            if ((value > threshold) == takes_higher) values.push_back(value);
        }
        return has_one_of(column.column, std::move(values));
    }

    static Condition has_one_of(ColumnId column, std::vector<Code> values) {
        std::ranges::sort(values);
        return {column, values.size() == 1 ? Test::equals : Test::one_of, std::move(values)};
    }

    // Each value alone, and the first few values from either end of the order of their Newton steps.
    template <typename Consider>
    void for_each_set(const SearchedColumn& column, const BinnedSums& sums, const BinSums& whole,
                      const Consider& consider) const {
        std::vector<std::size_t> order;
        for (std::size_t bin = 0; bin < column.values.size(); ++bin) {
            if (sums[bin].rows >= static_cast<double>(limits_.min_rows)) order.push_back(bin);
        }
        const auto consider_set = [&](std::span<const std::size_t> bins) {
            BinSums part;
            for (const std::size_t bin : bins) part = part + sums[bin];
            // The other values would say the same, and be the less typical side.
            if (2 * part.rows > whole.rows && 2 * bins.size() >= column.values.size()) return;
            consider(gain_of(part, whole), [&] {
                std::vector<Code> values;
                for (const std::size_t bin : bins) values.push_back(column.values[bin]);
                return has_one_of(column.column, std::move(values));
            });
        };
        for (const std::size_t& bin : order) consider_set({&bin, 1});
        std::ranges::stable_sort(order, {}, [&](std::size_t bin) { return mean_of(sums[bin]); });
        for (std::size_t size = 2; size < order.size() && size <= most_values_in_a_set; ++size) {
            consider_set(std::span(order).first(size));
            consider_set(std::span(order).last(size));
        }
    }

    const SearchedTable& table_;
    Rows rows_;
    std::span<const Premise> chosen_;
    CardLimits limits_;
    double ridge_;
    std::vector<BinSums> by_row_;
    std::vector<BinnedSums> of_all_rows_;  // by column
};

}  // namespace

SearchedTable::SearchedTable(const Schema& table_schema, const Cells& table_cells,
                             const Constraints& table_constraints)
    : schema(table_schema),
      cells(table_cells),
      constraints(table_constraints),
      columns(schema.columns.size()) {
    tbb::parallel_for(ColumnId{0}, static_cast<ColumnId>(columns.size()),
                      [&](ColumnId id) { columns[id] = binned_column(id, schema.columns[id], cells); });
}

std::vector<Premise> promising_rules(const SearchedTable& table, const Selection& rows,
                                     const AdditiveFit& fit, std::span<const Premise> chosen,
                                     CardLimits limits) {
    return RuleProposer(table, rows, fit, chosen, limits).shortlist();
}

}  // namespace id3
