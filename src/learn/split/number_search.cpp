#include "learn/split/number_search.hpp"

namespace id3 {

NumberSearch::NumberSearch(const Features& features, const Selection& selection, const GrowOptions& options)
    : features_(features),
      selection_(selection),
      stated_{Buffer<double>(selection.cells().rows),
              Buffer<double>(selection.is_plain() ? 0 : selection.cells().rows)},
      statistic_(stated_, selection),
      search_(features, statistic_, options) {}

NumberSums NumberSearch::state(Rows rows, std::span<const double> numbers, const Spread& spread) {
    NumberSums sums;
    for (const RowId row : rows) {
        stated_.standardised[row] = spread.standardised(numbers[row]);
        if (!selection_.is_plain())
            stated_.masses[row] =
                selection_.amount_of(row).weight / spread.amount.weight * StatedNumbers::whole;
        sums.stated += statistic_.of_row(row);
    }
    sums.all.front().sum = sums.stated;
    if (Histogram<Moments>::pays_for(features_, rows.size()))
        sums.histogram.emplace(features_, statistic_, rows);
    return sums;
}

// Counts the smaller children. What is then left of the parent's histogram is the largest's.
std::vector<std::optional<NumberSums>> NumberSearch::hand_down(NumberSums parent,
                                                               std::span<const Rows> children) const {
    std::vector<std::optional<NumberSums>> sums(children.size());
    const auto largest =
        static_cast<std::size_t>(std::ranges::max_element(children, {}, &Rows::size) - children.begin());
    constexpr std::size_t most_children = 16;  // whose histograms are all held at once
    if (children.size() > most_children) return sums;
    if (!parent.histogram || !Histogram<Moments>::pays_for(features_, children[largest].size())) return sums;

    const auto keep_if_precise = [&](std::size_t child, Histogram<Moments> histogram) {
        const MomentSums total = histogram.sum_classes().front().sum;
        if (Moments::is_precise(total, parent.stated))
            sums[child] = {{{{0, total}}}, std::move(histogram), parent.stated};
    };
    for (std::size_t child = 0; child < children.size(); ++child) {
        if (child == largest) continue;
        if (!Histogram<Moments>::pays_for(features_, children[child].size())) {
            parent.histogram->subtract(children[child]);
            continue;
        }
        Histogram<Moments> own(features_, statistic_, children[child]);
        parent.histogram->subtract(own);
        keep_if_precise(child, std::move(own));
    }
    keep_if_precise(largest, std::move(*parent.histogram));
    return sums;
}

}  // namespace id3
