#include "learn/search/condition_search.hpp"

#include <numeric>

#include "learn/prune/prune.hpp"
#include "table/rounding.hpp"

namespace id3 {
namespace {

constexpr double length_of_or_missing = 0.5;

bool is_empty(GainSums sums) {
    return sums.gain + sums.harm == 0;
}

// The rows that have one number, or that lie in the bin which starts there.
struct Level {
    double number = 0;
    GainSums sums{};
};

// Keeps the best of the conditions that it is shown, which is the incumbent.
template <typename Merit>
class BestCondition {
public:
    struct Incumbent {
        Condition condition;  // a bound's digits are left for later, since choosing them is slow
        double low = 0;       // the levels on either side of that bound
        double high = 0;
        double merit = 0;
    };

    BestCondition(const Merit& merit, double penalty, GainSums all)
        : merit_(merit), penalty_(penalty), all_(all) {}

    [[nodiscard]] const std::optional<Incumbent>& incumbent() const { return incumbent_; }
    void forget_incumbent() { incumbent_.reset(); }

    void start_column(ColumnId column, GainSums missing) {
        column_ = column;
        missing_ = missing;
        filled_ = all_ - missing;
        if (is_empty(missing)) return;
        if (improves(missing, 1))
            incumbent_->condition = {.column = column, .test = Test::none, .or_missing = true};
        if (improves(filled_, 1)) incumbent_->condition = {.column = column, .test = Test::any};
    }

    // `below` are the rows before the first level. Only a boundary point can be best: a cut with a gain on
    // its inside and a harm on its outside.
    void try_cuts(std::span<const Level> levels, GainSums below = {}) {
        for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
            const auto& [low, lower] = levels[i];
            const auto& [high, upper] = levels[i + 1];
            below += lower;
            const bool keeps_lower = lower.gain > 0 && upper.harm > 0 && enter(below, Test::range, 1);
            const bool keeps_upper =
                lower.harm > 0 && upper.gain > 0 && enter(filled_ - below, Test::range, 1);
            if (!keeps_lower && !keeps_upper) continue;
            (keeps_upper ? incumbent_->condition.above : incumbent_->condition.up_to) = low;
            incumbent_->low = low;
            incumbent_->high = high;
        }
    }

    void try_categories(std::span<const GainSums> by_code) {
        if (!may_improve(by_code)) return;
        std::vector<Code> codes;
        for (Code code = 0; code < by_code.size(); ++code) {
            if (!is_empty(by_code[code])) codes.push_back(code);
        }
        for (const Code code : codes) {
            if (enter(by_code[code], Test::equals, 1)) incumbent_->condition.values = {code};
        }
        if (by_code.size() <= 2) return;  // with two values, "= the other" is plainer than "not this"
        for (const Code code : codes) {
            if (enter(filled_ - by_code[code], Test::none_of, 1)) incumbent_->condition.values = {code};
        }
        try_sets(by_code, codes, Test::one_of);
        try_sets(by_code, codes, Test::none_of);
    }

    // For an ordered column. A condition lists the values on the shorter side of its cut.
    void try_order(std::span<const GainSums> by_code) {
        const auto all = static_cast<Code>(by_code.size());
        GainSums below;
        for (Code cut = 1; cut < all; ++cut) {
            below += by_code[cut - 1];
            const bool lists_lower = 2 * cut <= all;
            const Code length = lists_lower ? cut : all - cut;
            const GainSums listed = lists_lower ? below : filled_ - below;
            const bool takes_listed = enter(listed, length == 1 ? Test::equals : Test::one_of, length);
            if (!enter(filled_ - listed, Test::none_of, length) && !takes_listed) continue;
            std::vector<Code>& values = incumbent_->condition.values;
            values.resize(length);
            std::iota(values.begin(), values.end(), lists_lower ? 0 : cut);
        }
    }

private:
    // Both merits are convex, so no set of values has more than the sum of what each has by itself.
    [[nodiscard]] bool may_improve(std::span<const GainSums> by_code) const {
        double most = std::max(merit_(missing_), 0.0) - penalty_;
        for (const GainSums own : by_code) most += std::max(merit_(own), 0.0);
        return !incumbent_ || most >= incumbent_->merit;
    }

    // Sorts the values by their share of gain (to take in) or of harm (to keep out), and tries each prefix as
    // a set.
    void try_sets(std::span<const GainSums> by_code, std::vector<Code> codes, Test test) {
        std::ranges::stable_sort(codes, std::greater{}, [&](Code code) {
            const auto [gain, harm] = by_code[code];
            constexpr double even_odds = 0.01;  // so that of two pure values, the larger comes first
            return std::round(0x1p32 * ((test == Test::one_of ? gain : harm) + even_odds) /
                              (gain + harm + 2 * even_odds));
        });
        GainSums listed;
        std::size_t best_length = 0;
        for (std::size_t length = 1; length < codes.size(); ++length) {
            listed += by_code[codes[length - 1]];
            const GainSums taken = test == Test::one_of ? listed : filled_ - listed;
            if (length > 1 && enter(taken, test, static_cast<double>(length))) best_length = length;
        }
        if (best_length == 0) return;
        codes.resize(best_length);
        std::ranges::sort(codes);
        incumbent_->condition.values = std::move(codes);
    }

    // Whether a test that takes these filled cells, with or without the missing ones, is the new incumbent.
    bool enter(GainSums taken, Test test, double length) {
        const bool alone = improves(taken, length);
        const bool or_missing =
            missing_.gain > 0 && improves(taken + missing_, length + length_of_or_missing);
        if (alone || or_missing)
            incumbent_->condition = {.column = column_, .test = test, .or_missing = or_missing};
        return alone || or_missing;
    }

    bool improves(GainSums taken, double length) {
        if (!is_fewer(0, taken.gain)) return false;
        const double merit = merit_(taken) - penalty_ * length;
        if (incumbent_ && !is_fewer(incumbent_->merit, merit)) return false;
        incumbent_ = Incumbent{.condition = {}, .merit = merit};
        return true;
    }

    const Merit& merit_;
    double penalty_;
    GainSums all_;
    ColumnId column_ = 0;
    GainSums missing_;
    GainSums filled_;
    std::optional<Incumbent> incumbent_;
};

// Tries every cut within the two bins on either side of the incumbent's.
template <typename Merit>
void open_bins(BestCondition<Merit>& best_condition, RowGains gains, const Features& features) {
    const ColumnId column = best_condition.incumbent()->condition.column;
    const std::vector<double>& edges = features[column].edges;
    const auto next_edge = std::ranges::upper_bound(edges, best_condition.incumbent()->high);
    const double start = best_condition.incumbent()->low;
    const double end = next_edge == edges.end() ? HUGE_VAL : *next_edge;

    GainSums missing;
    GainSums below;
    std::vector<Level> cells;
    for (const RowGain& row_gain : gains) {
        const double number = features.data().cells.columns[column].numbers[row_gain.row];
        if (std::isnan(number)) missing += row_gain.sums();
        // Without a branch instruction, which would be mispredicted for every other row.
        below += RowGain{.gain = static_cast<double>(number < start) * row_gain.gain}.sums();
        if (static_cast<int>(number >= start) + static_cast<int>(number < end) == 2)
            cells.push_back({number, row_gain.sums()});
    }
    std::ranges::stable_sort(cells, {}, &Level::number);
    std::vector<Level> levels;
    for (const Level& cell : cells) {
        if (levels.empty() || levels.back().number < cell.number) levels.push_back({cell.number});
        levels.back().sums += cell.sums;
    }
    best_condition.forget_incumbent();
    best_condition.start_column(column, missing);
    best_condition.try_cuts(levels, below);
}

}  // namespace

GainSums sum_gains(RowGains gains) {
    GainSums all;
    for (const RowGain& row_gain : gains) all += row_gain.sums();
    return all;
}

double length_of(const Condition& condition) {
    if (condition.operands() == 0) return 1;
    return static_cast<double>(condition.operands()) + (condition.or_missing ? length_of_or_missing : 0);
}

std::optional<FoundCondition> ConditionSearch::best_by_net_gain(RowGains gains, double penalty,
                                                                double to_beat,
                                                                std::optional<ColumnId> except) {
    return best(
        gains, [](GainSums taken) { return taken.gain - taken.harm; }, penalty, to_beat, except);
}

std::optional<FoundCondition> ConditionSearch::best_by_foil_gain(RowGains gains, double penalty) {
    const auto purity = [](GainSums rows) { return rows.gain / (rows.gain + rows.harm); };
    const double before = purity(sum_gains(gains));
    const auto foil_gain = [&](GainSums taken) {
        return purity(taken) > before ? taken.gain * std::log(purity(taken) / before) : 0;
    };
    return best(gains, foil_gain, penalty, 0, std::nullopt);
}

template <typename Merit>
std::optional<FoundCondition> ConditionSearch::best(RowGains gains, const Merit& merit, double penalty,
                                                    double to_beat, std::optional<ColumnId> except) {
    add_up_slots(gains);
    BestCondition best_condition(merit, penalty, sum_gains(gains));
    std::vector<Level> levels;
    for (ColumnId column = 0; column < features_->size(); ++column) {
        const Feature& feature = (*features_)[column];
        if (column == except || features_->info(column).values.size() > max_values_) continue;
        const std::span<const GainSums> code_sums = by_code(gains, feature);
        work_ += gains.size() + 4 * code_sums.size();
        best_condition.start_column(column, code_sums[feature.missing]);
        if (feature.kind == Feature::Kind::categories) {
            features_->info(column).is_ordered
                ? best_condition.try_order(code_sums.first(feature.missing))
                : best_condition.try_categories(code_sums.first(feature.missing));
            continue;
        }
        levels.resize(std::max<std::size_t>(levels.size(), feature.missing));
        std::size_t filled = 0;
        for (Code code = 0; code < feature.missing; ++code) {
            levels[filled] = {feature.edges[code], code_sums[code]};
            filled += is_empty(code_sums[code]) ? 0 : 1;
        }
        best_condition.try_cuts(std::span(levels).first(filled));
    }
    const auto& incumbent = best_condition.incumbent();
    if (incumbent && incumbent->condition.test == Test::range &&
        (*features_)[incumbent->condition.column].kind == Feature::Kind::bins)
        open_bins(best_condition, gains, *features_);
    if (!incumbent || !is_fewer(to_beat, incumbent->merit)) return std::nullopt;

    FoundCondition found{incumbent->condition, incumbent->merit};
    for (std::optional<double>* bound : {&found.condition.above, &found.condition.up_to}) {
        if (*bound)
            *bound = threshold_between(incumbent->low, incumbent->high,
                                       (*features_)[found.condition.column].rounding);
    }
    return found;
}

void ConditionSearch::add_up_slots(RowGains gains) {
    by_slot_code_.assign(features_->slot_starts().back(), {});
    const auto read_slots = features_->slot_reader();
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < gains.size(); ++i) {
        if (i + ahead < gains.size())
            prefetch(features_->matrix() + gains[i + ahead].row * features_->row_bytes());
        const GainSums own = gains[i].sums();
        read_slots(gains[i].row, [own, all = by_slot_code_.data()](std::size_t code) { all[code] += own; });
    }
}

std::span<const GainSums> ConditionSearch::by_code(RowGains gains, const Feature& feature) {
    if (feature.slot)
        return std::span(by_slot_code_).subspan(features_->slot_starts()[*feature.slot], feature.missing + 1);
    by_wide_code_.assign(feature.missing + 1, {});
    for (const RowGain& row_gain : gains) by_wide_code_[feature.wide_codes[row_gain.row]] += row_gain.sums();
    return by_wide_code_;
}

}  // namespace id3
