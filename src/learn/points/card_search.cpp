#include "learn/points/card_search.hpp"

namespace id3 {
namespace {

// In units of the dispersion, this is a difference in deviance that chance gives one time in twenty.
constexpr double chi_square_95 = 3.84;

// A place between two neighbouring numbers, and the deviance with a threshold there, less a constant.
struct ScoredGap {
    double low = 0;
    double high = 0;
    double deviance = 0;
};

// It refers to its arguments.
class CardSearch {
public:
    CardSearch(const SearchedTable& table, const Selection& rows, const Responses& responses,
               CardLimits limits)
        : table_(table),
          rows_(rows),
          responses_(responses),
          limits_(limits),
          fit_(responses),
          null_deviance_(fit_.deviance()) {}

    [[nodiscard]] SearchStep state() const {
        return {premises_, fit_.estimates().coefficients, fit_.deviance(), fit_.dispersion()};
    }

    // None if no rule improves the fit.
    std::optional<SearchStep> step() {
        // A promise can fail, above all where another rule must make room.
        constexpr std::size_t most_tries = 3;
        const std::vector<RuleGain> ranked = ranked_candidates();
        const AdditiveFit fit_before = fit_;
        const std::vector<Premise> premises_before = premises_;
        for (std::size_t tries = 0; tries < std::min(ranked.size(), most_tries); ++tries) {
            if (std::optional<SearchStep> made = add_first_of(std::span(ranked).subspan(tries))) return made;
            fit_ = fit_before;
            premises_ = premises_before;
        }
        return std::nullopt;
    }

private:
    // Akaike's price for a coefficient, and in any case a ten-thousandth of all the deviance.
    [[nodiscard]] double least_gain() const { return std::max(2 * fit_.dispersion(), 1e-4 * null_deviance_); }

    std::optional<SearchStep> add_first_of(std::span<const RuleGain> ranked) {
        const RuleGain& best = ranked.front();
        const double before = fit_.deviance();
        premises_.push_back(best.premise);
        fit_.add_rule(rows_fitting(best.premise));
        fit_.solve();
        std::vector<Premise> moved = move_thresholds();
        // Half the gain at most is given back, as in Zhang's forward-backward selection, so the search ends.
        std::vector<Premise> dropped = drop_rules((before - fit_.deviance()) / length_of(best.premise) / 2);
        if (before - fit_.deviance() < least_gain() / 4) return std::nullopt;

        SearchStep made = state();
        made.added = best;
        made.moved = std::move(moved);
        made.dropped = std::move(dropped);
        const auto other = std::ranges::find_if(ranked, [&](const RuleGain& each) {
            return columns_tested_by({&each.premise, 1}) != columns_tested_by({&best.premise, 1});
        });
        if (other != ranked.end()) made.runner_up = *other;
        return made;
    }

    [[nodiscard]] Buffer<RowId> rows_fitting(const Premise& premise) const {
        return rows_meeting(premise, table_.cells, rows_.rows());
    }

    // A pair that fits most rows is an OR in disguise, which is hard to read.
    [[nodiscard]] bool suits(const Premise& premise, Rows fitting) const {
        std::size_t copies = 0;
        for (const RowId row : fitting) copies += rows_.copies_of(row);
        return copies >= limits_.min_rows && (premise.size() == 1 || 3 * copies <= 2 * rows_.size());
    }

    // By their gain for their length, from the best down.
    [[nodiscard]] std::vector<RuleGain> ranked_candidates() const {
        std::vector<RuleGain> ranked;
        for (Premise& premise : promising_rules(table_, rows_, fit_, premises_, limits_)) {
            const Buffer<RowId> fitting = rows_fitting(premise);
            const auto [coefficient, gain] = fit_.try_adding(fitting);
            if (gain >= least_gain() && suits(premise, fitting) &&
                table_.constraints.allows(premise, coefficient))
                ranked.push_back({std::move(premise), gain});
        }
        std::ranges::stable_sort(ranked, std::greater{},
                                 [](const RuleGain& each) { return each.gain / length_of(each.premise); });
        return ranked;
    }

    // Drops the weakest rule, for as long as it is worth less than `price` for its length, it breaks a
    // constraint, or the card is too long.
    std::vector<Premise> drop_rules(double price) {
        const auto worth = [&](std::size_t rule) {
            if (!table_.constraints.allows(premises_[rule], fit_.coefficient(rule))) return -1.0;
            return fit_.cost_of_removing(rule) / length_of(premises_[rule]);
        };
        std::vector<Premise> dropped;
        while (!premises_.empty()) {
            const RowId weakest = std::ranges::min(all_rows(premises_.size()), {}, worth);
            const bool must_go = worth(weakest) < 0 || premises_.size() > limits_.max_rules ||
                                 count_conditions(premises_) > limits_.max_conditions();
            if (!must_go && worth(weakest) >= price) break;
            AdditiveFit without = fit_;
            without.remove_rule(weakest);
            without.solve();
            // Wald's statistic understates the worth of a rule that has nearly one class.
            if (!must_go && without.deviance() - fit_.deviance() >= price * length_of(premises_[weakest]))
                break;
            fit_ = std::move(without);
            dropped.push_back(std::move(premises_[weakest]));
            premises_.erase(premises_.begin() + weakest);
        }
        return dropped;
    }

    // A threshold was chosen between bins, and before the later rules were known. Returns the rules that
    // changed.
    std::vector<Premise> move_thresholds() {
        std::vector<Premise> wanted = premises_;
        for (std::size_t rule = 0; rule < wanted.size(); ++rule) {
            for (std::size_t index = 0; index < wanted[rule].size(); ++index) {
                Condition& condition = wanted[rule][index];
                if (condition.test == Test::range)
                    (condition.above ? condition.above : condition.up_to) = best_threshold(rule, index);
            }
        }
        std::vector<Premise> moved;
        for (std::size_t rule = 0; rule < wanted.size(); ++rule) {
            if (wanted[rule] == premises_[rule]) continue;
            const Buffer<RowId> fitting = rows_fitting(wanted[rule]);
            if (!suits(wanted[rule], fitting)) continue;
            moved.push_back(premises_[rule] = wanted[rule]);
            fit_.set_rows(rule, fitting);
        }
        if (!moved.empty()) fit_.solve();
        return moved;
    }

    // The roundest number among the nearby thresholds that fit within chance of the best.
    [[nodiscard]] double best_threshold(std::size_t rule, std::size_t index) const {
        const Condition& condition = premises_[rule][index];
        const std::vector<ScoredGap> gaps = gaps_near(rule, index);
        if (gaps.empty()) return condition.above ? *condition.above : condition.up_to.value();
        const double most =
            std::ranges::min(gaps, {}, &ScoredGap::deviance).deviance + chi_square_95 * fit_.dispersion();
        const auto is_good = [&](const ScoredGap& gap) { return gap.deviance <= most; };
        return threshold_between(std::ranges::find_if(gaps, is_good)->low,
                                 std::find_if(gaps.rbegin(), gaps.rend(), is_good)->high,
                                 table_.columns[condition.column].rounding);
    }

    [[nodiscard]] std::vector<ScoredGap> gaps_near(std::size_t rule, std::size_t index) const {
        const Condition& condition = premises_[rule][index];
        const Buffer<double>& numbers = table_.cells.columns[condition.column].numbers;
        const double threshold = condition.above ? *condition.above : condition.up_to.value();
        const Buffer<RowId> near = rows_near(rule, index, threshold);
        std::vector<ScoredGap> gaps;
        double deviance = 0;
        for (std::size_t i = 0; i + 1 < near.size(); ++i) {
            const double number = numbers[near[i]];
            const double cost_of_crossing = fit_.cost_of_shifting(
                near[i], passes(condition, number) ? -fit_.coefficient(rule) : fit_.coefficient(rule));
            deviance += number > threshold ? cost_of_crossing : -cost_of_crossing;
            if (number < numbers[near[i + 1]]) gaps.push_back({number, numbers[near[i + 1]], deviance});
        }
        return gaps;
    }

    // About a bin of rows on either side of the threshold, ascending, that meet the rule's other condition.
    [[nodiscard]] Buffer<RowId> rows_near(std::size_t rule, std::size_t index, double threshold) const {
        Premise others = premises_[rule];
        const ColumnId column = others[index].column;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
        const Buffer<RowId>& sorted = table_.columns[column].sorted;
        const auto higher = std::ranges::upper_bound(
            sorted, threshold, {}, [&](RowId row) { return table_.cells.columns[column].numbers[row]; });
        const std::size_t reach = rows_.rows().size() / 32 + 5;
        Buffer<RowId> near;
        const auto take = [&](auto row, const auto& end) {
            const std::size_t first = near.size();
            for (; row != end && near.size() < first + reach + limits_.min_rows; ++row) {
                if (responses_.weights[*row] > 0 && meets(others, table_.cells, *row)) near.push_back(*row);
            }
            // No threshold may leave under the least rows on one side.
            for (std::size_t beyond = 0; near.size() > first + 1; near.pop_back()) {
                if ((beyond += rows_.copies_of(near.back())) >= limits_.min_rows) break;
            }
        };
        take(std::make_reverse_iterator(higher), sorted.rend());
        std::ranges::reverse(near);
        take(higher, sorted.end());
        return near;
    }

    const SearchedTable& table_;
    const Selection& rows_;
    const Responses& responses_;
    CardLimits limits_;
    AdditiveFit fit_;
    double null_deviance_;
    std::vector<Premise> premises_;
};

}  // namespace

std::vector<SearchStep> search_rules(const SearchedTable& table, const Selection& rows,
                                     const Responses& responses, CardLimits limits,
                                     const std::stop_token& stop) {
    const std::size_t most_steps = 3 * limits.max_rules + 5;
    CardSearch search(table, rows, responses, limits);
    std::vector<SearchStep> steps{search.state()};
    while (steps.size() < most_steps && !stop.stop_requested()) {
        std::optional<SearchStep> next = search.step();
        if (!next) break;
        steps.push_back(*std::move(next));
    }
    return steps;
}

std::size_t best_step_within(std::span<const SearchStep> steps, std::size_t conditions) {
    std::size_t index = steps.size() - 1;
    while (steps[index].conditions() > conditions) --index;
    return index;
}

}  // namespace id3
