#include "model/column_bins.hpp"

#include <tbb/parallel_for_each.h>

#include <map>
#include <numeric>
#include <random>
#include <set>

namespace id3 {
namespace {

// By column, and from the one that the most rows meet.
using TestsByColumn = std::map<ColumnId, std::vector<Condition>>;

TestsByColumn tests_of(const Tree& tree, const Answers& answers) {
    constexpr std::size_t most_splits = 100;  // of each column, since a full tree can have very many
    std::map<ColumnId, std::vector<std::pair<RowCount, NodeId>>> splits;
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (!tree.is_leaf(node)) splits[tree.split(node).column].emplace_back(answers.rows(node), node);
    }
    TestsByColumn tests;
    for (auto& [column, nodes] : splits) {
        const std::span largest = std::span(nodes).first(std::min(nodes.size(), most_splits));
        std::ranges::partial_sort(nodes, nodes.begin() + std::ssize(largest), std::greater{});
        for (const auto& [rows, node] : largest) {
            for (BranchId branch = 0; branch < tree.split(node).filled_branches(); ++branch)
                tests[column].push_back(condition_of(tree.split(node), branch));
        }
    }
    return tests;
}

TestsByColumn tests_of(std::span<const Premise> premises) {
    TestsByColumn tests;
    for (const Premise& premise : premises) {
        for (const Condition& condition : premise) tests[condition.column].push_back(condition);
    }
    return tests;
}

std::vector<double> cuts_of(std::span<const Condition> tests) {
    std::set<double> cuts;
    for (const Condition& test : tests) {
        for (const std::optional<double>& bound : {test.above, test.up_to}) {
            if (bound && cuts.size() < ColumnBins::most_bounds) cuts.insert(*bound);
        }
    }
    return {cuts.begin(), cuts.end()};
}

// Values share a set if no test tells them apart.
std::vector<std::vector<Code>> sets_of(std::span<const Condition> tests) {
    std::map<Code, std::vector<std::size_t>> named_by;
    for (std::size_t test = 0; test < tests.size(); ++test) {
        for (const Code value : tests[test].values) named_by[value].push_back(test);
    }
    std::map<std::vector<std::size_t>, std::size_t> places;
    std::vector<std::vector<Code>> sets;
    for (const auto& [value, names] : named_by) {
        const auto [place, is_new] = places.try_emplace(names, sets.size());
        (is_new ? sets.emplace_back() : sets[place->second]).push_back(value);
    }
    return sets;
}

void keep_largest_sets(ColumnBins& bins, std::span<const double> weights) {
    Buffer<RowId> kept = all_rows(bins.sets.size());
    std::ranges::stable_sort(kept, std::greater{}, [&](RowId set) { return weights[set]; });
    kept.resize(ColumnBins::most_bounds);
    std::ranges::sort(kept);
    std::vector<std::vector<Code>> sets;
    for (const RowId set : kept) sets.push_back(std::move(bins.sets[set]));
    bins.sets = std::move(sets);
}

// One row at random from each stretch of the table, so that no period in its order can mislead.
Buffer<RowId> rows_to_count(std::size_t rows) {
    constexpr std::size_t most_rows = 40'000;  // a share's standard error is then at most 0.0025
    if (rows <= most_rows) return all_rows(rows);
    std::mt19937_64 random(1);
    Buffer<RowId> sample(most_rows);
    for (std::size_t i = 0; i < most_rows; ++i)
        sample[i] = static_cast<RowId>((i * rows + random() % rows) / most_rows);
    return sample;
}

}  // namespace

Condition ColumnBins::condition_of(std::size_t bin) const {
    if (bin + 1 == size()) return {.column = column, .test = Test::none, .or_missing = true};
    if (bin < sets.size()) return {column, sets[bin].size() == 1 ? Test::equals : Test::one_of, sets[bin]};
    if (cuts.empty()) {
        Condition others{column, sets.empty() ? Test::any : Test::none_of};
        for (const std::vector<Code>& set : sets)
            others.values.insert(others.values.end(), set.begin(), set.end());
        std::ranges::sort(others.values);
        return others;
    }
    Condition range{.column = column, .test = Test::range};
    if (bin > 0) range.above = cuts[bin - 1];
    if (bin < cuts.size()) range.up_to = cuts[bin];
    // The cut of a written `>= 2` lies just below 2, and so reads better by the number above it.
    const auto has_shorter_neighbour = [](double cut) {
        return format_number(std::nextafter(cut, HUGE_VAL)).size() + 2 < format_number(cut).size();
    };
    range.is_written_from = range.above && has_shorter_neighbour(*range.above);
    range.is_written_below = range.up_to && has_shorter_neighbour(*range.up_to);
    return range;
}

Buffer<std::uint32_t> ColumnBins::bins_of(const Cells& cells, Rows rows) const {
    Buffer<std::uint32_t> bins(rows.size());
    const auto of_missing = static_cast<std::uint32_t>(size() - 1);
    const Column& own = cells.columns[column];
    if (!own.numbers.empty()) {
        std::ranges::transform(rows, bins.begin(), [&](RowId row) {
            const double number = own.numbers[row];
            const auto below = std::ranges::count_if(cuts, [number](double cut) { return cut < number; });
            return std::isnan(number) ? of_missing : static_cast<std::uint32_t>(below);
        });
        return bins;
    }
    const auto of_others = static_cast<std::uint32_t>(sets.size());
    std::vector<std::uint32_t> bin_of;  // by code
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        bin_of.resize(std::max<std::size_t>(bin_of.size(), sets[set].back() + 1), of_others);
        for (const Code value : sets[set]) bin_of[value] = set;
    }
    own.codes.with_reader([&](auto code_at) {
        std::ranges::transform(rows, bins.begin(), [&](RowId row) {
            const Code code = code_at(row);
            return code < bin_of.size() ? bin_of[code] : (code == missing_code ? of_missing : of_others);
        });
    });
    return bins;
}

std::vector<double> ColumnBins::weights_of(const Cells& cells, Rows rows) const {
    std::vector<double> weights(size());
    const Buffer<std::uint32_t> bins = bins_of(cells, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) weights[bins[i]] += cells.amount_of(rows[i]).weight;
    return weights;
}

std::vector<ColumnBins> bins_of_tested_columns(const Shape& shape, const Answers& answers,
                                               const Dataset& training) {
    std::vector<ColumnBins> found;
    for (const auto& [column, tests] :
         shape.is_tree() ? tests_of(shape.tree(), answers) : tests_of(shape.premises()))
        found.push_back({column, cuts_of(tests), sets_of(tests)});
    const Buffer<RowId> rows = rows_to_count(training.cells.rows);
    tbb::parallel_for_each(found, [&](ColumnBins& bins) {
        if (bins.sets.size() > ColumnBins::most_bounds)
            keep_largest_sets(bins, bins.weights_of(training.cells, rows));
        bins.shares = as_shares(bins.weights_of(training.cells, rows));
    });
    return found;
}

std::vector<double> as_shares(std::vector<double> weights) {
    const double all = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight = rounded_to_digits(weight / all, 12);
    return weights;
}

}  // namespace id3
