#include "learn/points/card_size.hpp"

#include "learn/points/card_model.hpp"

namespace id3 {
namespace {

// Each fold standardises a number by its own rows.
double rescaled(double predictor, const Responses& from, const Responses& to) {
    if (!from.spread || !to.spread || to.spread->sd == 0) return predictor;
    return to.spread->standardised(from.spread->mean) + predictor * (from.spread->sd / to.spread->sd);
}

// The steps that no later one betters with as few conditions, from the smallest up.
std::vector<std::size_t> best_of_each_size(std::span<const SearchStep> steps) {
    std::vector<std::size_t> best;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (best_step_within(steps, steps[index].conditions()) == index) best.push_back(index);
    }
    return best;
}

// Whether one of those steps gains several times as much for each condition as any later one, and chance
// could explain those.
bool is_elbow(std::span<const SearchStep> steps, std::span<const std::size_t> sizes, std::size_t place) {
    constexpr double ratio = 3;
    constexpr double most_by_chance = 20;  // which the best of a thousand rules of noise seldom gains
    const auto gain_at = [&](std::size_t own) {
        const SearchStep& smaller = steps[sizes[own - 1]];
        const SearchStep& step = steps[sizes[own]];
        return (smaller.deviance - step.deviance) /
               static_cast<double>(step.conditions() - smaller.conditions());
    };
    for (std::size_t later = place + 1; later < sizes.size(); ++later) {
        if (gain_at(later) >
            std::min(gain_at(place) / ratio, most_by_chance * steps[sizes[later]].dispersion))
            return false;
    }
    return true;
}

}  // namespace

HeldOutDeviance::HeldOutDeviance(const Selection& test, std::span<const SearchStep> steps,
                                 const Responses& training, const Responses& all,
                                 std::size_t max_conditions) {
    for (const RowId row : test.rows())
        rows_.push_back({test.cells().group_of(row), test.copies_of(row),
                         all.weights[row] / test.cells().copies_of(row)});
    for (std::size_t size = 0; size <= max_conditions; ++size) {
        const SearchStep& step = steps[best_step_within(steps, size)];
        const Points unrounded{step.coefficients.front(),
                               {step.coefficients.begin() + 1, step.coefficients.end()}};
        const Buffer<double> predictors = totals_of(step.premises, unrounded, test);
        std::vector<double>& own = by_size_.emplace_back();
        for (const RowId row : test.rows())
            own.push_back(all.deviance(all.values[row], rescaled(predictors[row], training, all)));
    }
}

void HeldOutDeviance::add(const HeldOutDeviance& more) {
    rows_.insert(rows_.end(), more.rows_.begin(), more.rows_.end());
    by_size_.resize(more.by_size_.size());
    for (std::size_t size = 0; size < by_size_.size(); ++size)
        std::ranges::copy(more.by_size_[size], std::back_inserter(by_size_[size]));
}

double HeldOutDeviance::mean(std::size_t size) const {
    double sum = 0;
    double weight = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        sum += rows_[i].copies * rows_[i].weight * by_size_[size][i];
        weight += rows_[i].copies * rows_[i].weight;
    }
    return sum / weight;
}

double HeldOutDeviance::lead_in_standard_errors(std::size_t better, std::size_t worse) const {
    const double lead = mean(worse) - mean(better);
    double total = 0;
    double variance = 0;
    std::map<GroupKey, double> by_group;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const auto& [group, copies, weight] = rows_[i];
        const double surplus = weight * (by_size_[worse][i] - by_size_[better][i] - lead);
        total += copies * weight * lead;
        if (group == no_group) {
            variance += copies * surplus * surplus;
        } else {
            by_group[group] += copies * surplus;
        }
    }
    for (const auto& [group, surplus] : by_group) variance += surplus * surplus;
    return total > 0 ? total / std::sqrt(variance) : 0;
}

std::size_t chosen_step(std::span<const SearchStep> steps, const HeldOutDeviance& held_out) {
    const std::vector<std::size_t> sizes = best_of_each_size(steps);
    const std::size_t best = std::ranges::min(
        sizes, {}, [&](std::size_t step) { return held_out.mean(steps[step].conditions()); });
    std::size_t chosen = best;
    for (std::size_t place = 0; place < sizes.size(); ++place) {
        const double lead =
            held_out.lead_in_standard_errors(steps[best].conditions(), steps[sizes[place]].conditions());
        if (lead <= 2 && (place == 0 || is_elbow(steps, sizes, place))) return sizes[place];
        if (lead <= 1) chosen = sizes[place];
    }
    return chosen;
}

SizeTable size_table(std::span<const SearchStep> steps, const HeldOutDeviance& held_out,
                     const Selection& rows, std::size_t chosen) {
    const bool has_classes = rows.cells().target.numbers.empty();
    const auto as_figure = [&](double deviance) { return has_classes ? deviance / 2 : 1 - deviance; };
    SizeTable table{.figure = has_classes ? Tuning::Figure::log_loss : Tuning::Figure::r2};
    for (const std::size_t index : best_of_each_size(steps)) {
        const SearchStep& step = steps[index];
        table.add({step.premises.size(), step.conditions(),
                   as_figure(step.deviance / static_cast<double>(rows.size())),
                   as_figure(held_out.mean(step.conditions())), index == chosen});
    }
    return table;
}

}  // namespace id3
