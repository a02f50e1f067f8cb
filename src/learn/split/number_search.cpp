#include "learn/split/number_search.hpp"

namespace id3 {

NumberSearch::NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options)
    : features_(features),
      selection_(selection),
      by_row_(selection.cells().rows),
      statistic_(by_row_),
      search_(features, statistic_, options) {}

template <typename Ask>
auto NumberSearch::at_node(Rows rows, std::span<const double> numbers, const Spread& spread, const Ask& ask) {
    std::array<ClassSum<Moments>, 1> node{};
    for (const RowId row : rows) {
        const double share = selection_.amount_of(row).weight / spread.amount.weight;
        by_row_[row] =
            Moments::of_number(selection_.copies_of(row), share, spread.standardised(numbers[row]));
        node.front().sum += by_row_[row];
    }
    std::optional<Histogram<Moments>> histogram;
    if (Histogram<Moments>::pays_for(features_, rows.size())) histogram.emplace(features_, statistic_, rows);
    return ask(NodeRows<Moments>{rows, node, histogram ? &*histogram : nullptr});
}

NumberCandidates NumberSearch::candidates(Rows rows, std::span<const double> numbers, const Spread& spread) {
    return at_node(rows, numbers, spread, [&](const NodeRows<Moments>& node) {
        return NumberCandidates{search_.candidates(node), Moments::tolerance(node.classes.front().sum)};
    });
}

std::vector<Candidate> NumberSearch::leading(Rows rows, std::span<const double> numbers, const Spread& spread,
                                             std::size_t count) {
    return at_node(rows, numbers, spread,
                   [&](const NodeRows<Moments>& node) { return search_.leading(node, count); });
}

}  // namespace id3
