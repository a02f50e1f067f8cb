#include "learn/split/number_search.hpp"

namespace id3 {

NumberSearch::NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options)
    : features_(features),
      selection_(selection),
      by_row_(selection.cells().rows),
      statistic_(by_row_),
      search_(features, statistic_, options) {}

NumberCandidates NumberSearch::candidates(Rows rows, std::span<const double> numbers, const Spread& spread) {
    std::array<ClassSum<Moments>, 1> node{};
    for (const RowId row : rows) {
        const double share = selection_.amount_of(row).weight / spread.amount.weight;
        by_row_[row] =
            Moments::of_number(selection_.copies_of(row), share, spread.standardised(numbers[row]));
        node.front().sum += by_row_[row];
    }
    std::optional<Histogram<Moments>> histogram;
    if (Histogram<Moments>::pays_for(features_, rows.size())) histogram.emplace(features_, statistic_, rows);
    return {search_.candidates({rows, node, histogram ? &*histogram : nullptr}),
            Moments::tolerance(node.front().sum)};
}

}  // namespace id3
