#include "learn/search/condition_search.hpp"

#include <numeric>

#include "learn/prune/node_errors.hpp"
#include "learn/tally/rounding.hpp"

namespace id3 {
namespace {

constexpr double length_of_or_missing = 0.5;

bool is_empty(Balance balance) {
    return balance.gain + balance.harm == 0;
}

// The rows that have one number, or that lie in the bin which starts there.
struct Level {
    double number = 0;
    Balance balance{};
};

// The best of the conditions that it is shown.
template <typename Merit>
class Contest {
public:
    struct Leader {
        Condition condition;  // a bound's digits are left for later, since choosing them is slow
        double low = 0;       // the levels on either side of that bound
        double high = 0;
        double merit = 0;
    };

    Contest(const Merit& merit, double price, Balance all) : merit_(merit), price_(price), all_(all) {}

    [[nodiscard]] const std::optional<Leader>& leader() const { return leader_; }
    void forget_leader() { leader_.reset(); }

    void start_column(ColumnId column, Balance missing) {
        column_ = column;
        missing_ = missing;
        filled_ = all_ - missing;
        if (is_empty(missing)) return;
        if (leads(missing, 1))
            leader_->condition = {.column = column, .test = Test::none, .or_missing = true};
        if (leads(filled_, 1)) leader_->condition = {.column = column, .test = Test::any};
    }

    // `below` are the rows before the first level. A best cut has a gain on its inside and a harm outside.
    void try_cuts(std::span<const Level> levels, Balance below = {}) {
        for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
            const auto& [low, lower] = levels[i];
            const auto& [high, upper] = levels[i + 1];
            below += lower;
            const bool keeps_lower = lower.gain > 0 && upper.harm > 0 && enter(below, Test::range, 1);
            const bool keeps_upper =
                lower.harm > 0 && upper.gain > 0 && enter(filled_ - below, Test::range, 1);
            if (!keeps_lower && !keeps_upper) continue;
            (keeps_upper ? leader_->condition.above : leader_->condition.up_to) = low;
            leader_->low = low;
            leader_->high = high;
        }
    }

    void try_categories(std::span<const Balance> by_code) {
        std::vector<Code> codes;
        for (Code code = 0; code < by_code.size(); ++code) {
            if (!is_empty(by_code[code])) codes.push_back(code);
        }
        for (const Code code : codes) {
            if (enter(by_code[code], Test::equals, 1)) leader_->condition.values = {code};
        }
        if (by_code.size() <= 2) return;  // "not the one" is then said more plainly as "the other"
        for (const Code code : codes) {
            if (enter(filled_ - by_code[code], Test::none_of, 1)) leader_->condition.values = {code};
        }
        try_sets(by_code, codes, Test::one_of);
        try_sets(by_code, codes, Test::none_of);
    }

    // Each cut is said by its shorter end.
    void try_order(std::span<const Balance> by_code) {
        const auto all = static_cast<Code>(by_code.size());
        Balance below;
        for (Code cut = 1; cut < all; ++cut) {
            below += by_code[cut - 1];
            const bool lists_lower = 2 * cut <= all;
            const Code length = lists_lower ? cut : all - cut;
            const Balance listed = lists_lower ? below : filled_ - below;
            const bool takes_listed = enter(listed, length == 1 ? Test::equals : Test::one_of, length);
            if (!enter(filled_ - listed, Test::none_of, length) && !takes_listed) continue;
            std::vector<Code>& values = leader_->condition.values;
            values.resize(length);
            std::iota(values.begin(), values.end(), lists_lower ? 0 : cut);
        }
    }

private:
    // A set lists the values that are richest in what it is after: gains to take in, or harms to keep out.
    void try_sets(std::span<const Balance> by_code, std::vector<Code> codes, Test test) {
        std::ranges::stable_sort(codes, std::greater{}, [&](Code code) {
            const auto [gain, harm] = by_code[code];
            constexpr double even_odds = 0.01;  // so that of two pure values, the larger comes first
            return std::round(0x1p32 * ((test == Test::one_of ? gain : harm) + even_odds) /
                              (gain + harm + 2 * even_odds));
        });
        Balance listed;
        std::size_t best_length = 0;
        for (std::size_t length = 1; length < codes.size(); ++length) {
            listed += by_code[codes[length - 1]];
            const Balance taken = test == Test::one_of ? listed : filled_ - listed;
            if (length > 1 && enter(taken, test, static_cast<double>(length))) best_length = length;
        }
        if (best_length == 0) return;
        codes.resize(best_length);
        std::ranges::sort(codes);
        leader_->condition.values = std::move(codes);
    }

    // Whether a test that takes these filled cells is the new leader, with or without the missing ones.
    bool enter(Balance taken, Test test, double length) {
        const bool alone = leads(taken, length);
        const bool or_missing = missing_.gain > 0 && leads(taken + missing_, length + length_of_or_missing);
        if (alone || or_missing)
            leader_->condition = {.column = column_, .test = test, .or_missing = or_missing};
        return alone || or_missing;
    }

    bool leads(Balance taken, double length) {
        if (!is_fewer(0, taken.gain)) return false;
        const double merit = merit_(taken) - price_ * length;
        if (leader_ && !is_fewer(leader_->merit, merit)) return false;
        leader_ = Leader{.condition = {}, .merit = merit};
        return true;
    }

    const Merit& merit_;
    double price_;
    Balance all_;
    ColumnId column_ = 0;
    Balance missing_;
    Balance filled_;
    std::optional<Leader> leader_;
};

// Tries every cut within the two bins on either side of the leader's.
template <typename Merit>
void open_bins(Contest<Merit>& contest, Stakes stakes, const Features& features) {
    const ColumnId column = contest.leader()->condition.column;
    const std::vector<double>& floors = features[column].floors;
    const auto next_floor = std::ranges::upper_bound(floors, contest.leader()->high);
    const double start = contest.leader()->low;
    const double end = next_floor == floors.end() ? HUGE_VAL : *next_floor;

    Balance missing;
    Balance below;
    std::vector<Level> cells;
    for (const Stake& stake : stakes) {
        const double number = features.data().cells.columns[column].numbers[stake.row];
        if (std::isnan(number)) missing += stake.balance();
        if (number < start) below += stake.balance();
        if (number >= start && number < end) cells.push_back({number, stake.balance()});
    }
    std::ranges::stable_sort(cells, {}, &Level::number);
    std::vector<Level> levels;
    for (const Level& cell : cells) {
        if (levels.empty() || levels.back().number < cell.number) levels.push_back({cell.number});
        levels.back().balance += cell.balance;
    }
    contest.forget_leader();
    contest.start_column(column, missing);
    contest.try_cuts(levels, below);
}

}  // namespace

Balance balance_of(Stakes stakes) {
    Balance all;
    for (const Stake& stake : stakes) all += stake.balance();
    return all;
}

double length_of(const Condition& condition) {
    if (condition.operands() == 0) return 1;
    return static_cast<double>(condition.operands()) + (condition.or_missing ? length_of_or_missing : 0);
}

std::optional<FoundCondition> ConditionSearch::most_gainful(Stakes stakes, double price, double to_beat,
                                                            std::optional<ColumnId> except) {
    return best(
        stakes, [](Balance taken) { return taken.gain - taken.harm; }, price, to_beat, except);
}

std::optional<FoundCondition> ConditionSearch::most_enriching(Stakes stakes, double price) {
    const auto purity = [](Balance rows) { return rows.gain / (rows.gain + rows.harm); };
    const double before = purity(balance_of(stakes));
    const auto foil_gain = [&](Balance taken) {
        return purity(taken) > before ? taken.gain * std::log(purity(taken) / before) : 0;
    };
    return best(stakes, foil_gain, price, 0, std::nullopt);
}

template <typename Merit>
std::optional<FoundCondition> ConditionSearch::best(Stakes stakes, const Merit& merit, double price,
                                                    double to_beat, std::optional<ColumnId> except) {
    add_up_slots(stakes);
    Contest contest(merit, price, balance_of(stakes));
    std::vector<Level> levels;
    for (ColumnId column = 0; column < features_->size(); ++column) {
        const Feature& feature = (*features_)[column];
        if (column == except || features_->info(column).values.size() > most_values_) continue;
        const std::span<const Balance> balances = by_code(stakes, feature);
        work_ += stakes.size() + 4 * balances.size();
        contest.start_column(column, balances[feature.missing]);
        if (feature.kind == Feature::Kind::categories) {
            features_->info(column).is_ordered ? contest.try_order(balances.first(feature.missing))
                                               : contest.try_categories(balances.first(feature.missing));
            continue;
        }
        levels.clear();
        for (Code code = 0; code < feature.missing; ++code) {
            if (!is_empty(balances[code])) levels.push_back({feature.floors[code], balances[code]});
        }
        contest.try_cuts(levels);
    }
    const auto& leader = contest.leader();
    if (leader && leader->condition.test == Test::range &&
        (*features_)[leader->condition.column].kind == Feature::Kind::bins)
        open_bins(contest, stakes, *features_);
    if (!leader || !is_fewer(to_beat, leader->merit)) return std::nullopt;

    FoundCondition found{leader->condition, leader->merit};
    for (std::optional<double>* bound : {&found.condition.above, &found.condition.up_to}) {
        if (*bound)
            *bound =
                threshold_between(leader->low, leader->high, (*features_)[found.condition.column].rounding);
    }
    return found;
}

void ConditionSearch::add_up_slots(Stakes stakes) {
    by_slot_code_.assign(features_->slot_starts().back(), {});
    const auto read_slots = features_->slot_reader();
    constexpr std::size_t ahead = 16;
    for (std::size_t i = 0; i < stakes.size(); ++i) {
        if (i + ahead < stakes.size())
            prefetch(features_->matrix() + stakes[i + ahead].row * features_->row_bytes());
        const Balance own = stakes[i].balance();
        read_slots(stakes[i].row, [own, all = by_slot_code_.data()](std::size_t code) { all[code] += own; });
    }
}

std::span<const Balance> ConditionSearch::by_code(Stakes stakes, const Feature& feature) {
    if (feature.slot)
        return std::span(by_slot_code_).subspan(features_->slot_starts()[*feature.slot], feature.missing + 1);
    by_wide_code_.assign(feature.missing + 1, {});
    for (const Stake& stake : stakes) by_wide_code_[feature.wide_codes[stake.row]] += stake.balance();
    return by_wide_code_;
}

}  // namespace id3
