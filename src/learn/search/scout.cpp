#include "learn/search/scout.hpp"

#include <memory>

#include "learn/split/number_search.hpp"
#include "learn/tally/class_masses.hpp"
#include "learn/tally/class_rows.hpp"

namespace id3 {
namespace {

// `unit` is what one of a candidate's gain is worth.
std::vector<Offer> offers_of(std::span<const Candidate> candidates, double unit) {
    std::vector<Offer> offers;
    for (const Candidate& candidate : candidates)
        offers.push_back({candidate.split(), unit * static_cast<double>(candidate.score.gain)});
    return offers;
}

template <Statistic S>
class ClassScout {
public:
    ClassScout(const Features& features, const S& statistic, const GrowOptions& options)
        : features_(features), statistic_(statistic), search_(features, statistic_, options) {}

    std::vector<Offer> operator()(Rows rows, std::size_t count) {
        const std::vector<ClassSum<S>> classes = search_.sum_classes(rows);
        if (classes.size() < 2) return {};
        std::optional<Histogram<S>> histogram;
        if (Histogram<S>::pays_for(features_, rows.size())) histogram.emplace(features_, statistic_, rows);
        return offers_of(search_.leading({rows, classes, histogram ? &*histogram : nullptr}, count), 1);
    }

private:
    const Features& features_;
    S statistic_;
    SplitSearch<S> search_;
};

Scout scout_for_means(const Features& features, const Selection& selection, const GrowOptions& options) {
    const long double overall = spread_of_target(selection, selection.rows()).squared_error();
    return [&selection, overall, search = std::make_shared<NumberSearch>(features, selection, options)](
               Rows rows, std::size_t count) {
        const Spread spread = spread_of_target(selection, rows);
        if (spread.sd == 0) return std::vector<Offer>();
        const NumberSums sums = search->state(rows, selection.cells().target.numbers, spread);
        return offers_of(search->splits().leading(sums.of(rows), count),
                         static_cast<double>(spread.squared_error() / overall / sums.squared_error() *
                                             StatedNumbers::whole));
    };
}

}  // namespace

Scout scout_for(const Features& features, const Selection& selection, const GrowOptions& options) {
    if (options.leaves == Leaves::mean) return scout_for_means(features, selection, options);
    if (selection.is_plain()) {
        const ClassRows statistic(features.logs(), options.criterion);
        return [scout = std::make_shared<ClassScout<ClassRows>>(features, statistic, options)](
                   Rows rows, std::size_t count) { return (*scout)(rows, count); };
    }
    const auto masses = std::make_shared<RowMasses>(selection, std::span<const double>());
    const ClassMasses statistic(*masses, options.criterion);
    return [masses, scout = std::make_shared<ClassScout<ClassMasses>>(features, statistic, options)](
               Rows rows, std::size_t count) { return (*scout)(rows, count); };
}

}  // namespace id3
