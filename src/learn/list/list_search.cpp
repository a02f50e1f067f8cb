#include "learn/list/list_search.hpp"

#include <array>
#include <utility>

#include "table/threads.hpp"

namespace id3 {

std::vector<RowGain> InsertionPoint::gains(const RowSet& rows, const RowLoss& answer) const {
    // Without a branch instruction, which would be mispredicted for every other row.
    std::vector<RowGain> gains(rows.size());
    std::size_t count = 0;
    rows.for_each([&](RowId row) {
        const double gain = list.loss_on(row) - answer(row);
        gains[count] = {row, gain};
        count += is_fewer(0, std::abs(gain)) ? 1 : 0;
    });
    gains.resize(count);
    return gains;
}

namespace {

// FOIL's gain only steers a rule that is refitted later, so a sample of the rows will do. A row is drawn with
// a chance in proportion to its share of the gains, or of the harms, so a rare class or a heavy row stays.
std::vector<RowGain> thinned(RowGains gains, GainSums all) {
    constexpr std::size_t most_of_each = 500;
    if (gains.size() <= 2 * most_of_each) return {gains.begin(), gains.end()};
    const std::array sure_from{all.harm / most_of_each, all.gain / most_of_each};
    std::vector<RowGain> sample;
    sample.reserve(3 * most_of_each);
    for (const auto [row, gain] : gains) {
        // Multiples of the golden ratio spread the sample evenly, whatever period the file has.
        constexpr std::uint32_t golden = 0x9E3779B9;
        const double sure = sure_from[static_cast<std::size_t>(gain > 0)];
        if (0x1p-32 * (row * golden) * sure < std::abs(gain))
            sample.push_back({row, std::copysign(std::max(std::abs(gain), sure), gain)});
    }
    return sample;
}

}  // namespace

ScoredRule RuleSearch::scored(WorkingRule rule, const InsertionPoint& position) {
    const Buffer<RowId> taken = rule.fitting(position.reaching).rows();
    LeafFit fit = taken.empty() ? LeafFit{} : leaf_loss_.answer(taken);
    if (fit.rows < limits_.min_rows) return {std::move(rule)};
    double net_saving = -fit.loss - position.penalty * rule.length();
    for (const RowId row : taken) net_saving += position.list.loss_on(row);
    rule.loss = std::move(fit.of_row);
    return {std::move(rule), net_saving};
}

ScoredRule RuleSearch::grow(const RowLoss& objective, const InsertionPoint& position) {
    // FOIL's gain is in a smaller unit than a saving, and its penalty only has to discourage long lists of
    // values.
    constexpr double saving_per_foil_gain = 5;
    const double penalty = position.penalty / saving_per_foil_gain;
    std::vector<RowGain> gains = position.gains(position.reaching, objective);
    // If taking every row would pay, refitting would lead to a rule that says nothing. Harms are then
    // weighted up just enough to make that rule worthless, and the result is not refitted.
    const GainSums all = sum_gains(gains);
    const double more_harm = all.harm > 0 && is_fewer(all.harm, all.gain) ? all.gain / all.harm - 1 : 0;

    ScoredRule best;
    double best_merit = -HUGE_VAL;
    GainSums left = all;  // of the rows that pass the rule so far
    for (WorkingRule rule; rule.clauses.size() < limits_.max_conditions;) {
        const double max_merit = left.gain - position.penalty * (rule.length() + 1);
        if (!is_fewer(std::max(best_merit, 0.0), max_merit)) break;
        const auto found = conditions_.best_by_foil_gain(thinned(gains, left), penalty);
        if (!found) break;
        const RowSet& passing = *rule.clauses.emplace_back(found->condition, cells_).passing;
        std::erase_if(gains, [&](const RowGain& row_gain) { return !passing.holds(row_gain.row); });
        ScoredRule longer = scored(rule, position);
        left = sum_gains(gains);
        const double extra_harm = more_harm * left.harm;
        if (!longer.beats(best_merit + extra_harm)) continue;
        best_merit = longer.net_saving - extra_harm;
        best = std::move(longer);
    }
    return more_harm > 0 ? best : refit(std::move(best), position);
}

ScoredRule RuleSearch::refit(ScoredRule best, const InsertionPoint& position) {
    constexpr int max_passes = 3;
    if (std::isinf(best.net_saving)) return best;
    const auto places = [&] { return std::min(best.rule.clauses.size() + 1, limits_.max_conditions); };
    std::size_t settled = 0;  // the places in a row at which no further change pays
    for (int pass = 0; pass < max_passes; ++pass) {
        for (std::size_t index = 0; index < places() && settled++ < places(); ++index) {
            std::optional<WorkingRule> other = with_best_clause(best.rule, index, position);
            ScoredRule changed = other ? scored(std::move(*other), position) : ScoredRule{};
            if (!changed.beats(best.net_saving)) continue;
            settled = changed.rule.clauses.size() < best.rule.clauses.size() ? 0 : 1;
            best = std::move(changed);
        }
    }
    return best;
}

// The rule with its clause at `index` replaced by a better one, or dropped. An index past the last adds a
// clause. Empty if no change pays.
std::optional<WorkingRule> RuleSearch::with_best_clause(const WorkingRule& rule, std::size_t index,
                                                        const InsertionPoint& position) {
    const std::vector<RowGain> gains = position.gains(rule.fitting(position.reaching, index), rule.loss);
    const GainSums all = sum_gains(gains);
    const double with_none = all.gain - all.harm;
    double as_it_is = with_none;
    if (index < rule.clauses.size()) {
        const Clause& clause = rule.clauses[index];
        as_it_is = -position.penalty * length_of(clause.condition);
        for (const RowGain& row_gain : gains)
            as_it_is += clause.passing->holds(row_gain.row) ? row_gain.gain : 0;
    }
    const bool may_drop = rule.clauses.size() > 1 && is_fewer(as_it_is, with_none);
    const double to_beat = may_drop ? with_none : as_it_is;
    const auto found = is_fewer(to_beat, all.gain - position.penalty)
                           ? conditions_.best_by_net_gain(gains, position.penalty, to_beat)
                           : std::nullopt;
    if (!found && !may_drop) return std::nullopt;

    WorkingRule changed = rule;
    auto place = changed.clauses.begin() + static_cast<std::ptrdiff_t>(index);
    if (index < rule.clauses.size()) place = changed.clauses.erase(place);
    if (found) changed.clauses.emplace(place, found->condition, cells_);
    return changed;
}

ListSearch::ListSearch(const Features& features, const Selection& rows, const Objective& objective,
                       const Loss& loss, const ListLimits& limits, const RuleList& start)
    : data_(features.data()),
      leaf_loss_(leaf_loss_for(loss, objective, features, rows)),
      limits_(limits),
      rules_(features, *leaf_loss_, limits),
      overall_(leaf_loss_->answer(rows.rows()).of_row),
      list_(rows, overall_) {
    std::vector<Buffer<RowId>> by_class(features.classes());
    for (const RowId row : rows.rows()) by_class[features.labels()[row]].push_back(row);
    std::ranges::stable_sort(by_class, std::greater{}, &Buffer<RowId>::size);
    constexpr std::size_t max_targets = 200;
    for (const Rows own : by_class) {
        if (!own.empty() && targets_.size() < max_targets)
            targets_.push_back(
                {leaf_loss_->answer(own).of_row, own.front(), rows.scaled_weight(own.front())});
    }

    std::vector<WorkingRule> given(start.last_rule() - 1, {.loss = overall_});
    for_each_part(given.size(), given.size() * rows.cells().rows, [&](std::size_t place) {
        for (const Condition& condition : start.premise(static_cast<AnswerId>(place + 1))) {
            // Each bound of a range is refitted by itself.
            for (Condition& part : with_bounds_apart(condition))
                given[place].clauses.emplace_back(std::move(part), rows.cells());
        }
    });
    for (WorkingRule& rule : given) list_.insert(list_.size(), std::move(rule));
    refit_answers();
}

// Descends to a local optimum, and then tries to escape it by changing the default class.
void ListSearch::improve(double penalty) {
    penalty_ = penalty;
    descend();
    // The class with the longest rules may be the best default, however few rows it has. The present default
    // may also do without its own rules.
    std::vector<double> lengths = lengths_by_target();
    const std::size_t last = target_of(list_[list_.size()]);
    if (std::exchange(lengths[last], 0) > 0) try_as_default(last);
    const auto hardest = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
    if (lengths[hardest] > 0) try_as_default(hardest);
}

void ListSearch::refit_rules(double penalty) {
    constexpr int max_rounds = 3;
    constexpr std::size_t max_work = 500'000'000;  // later rounds gain little, and on a large table are slow
    penalty_ = penalty;
    for (int round = 0; round < max_rounds; ++round) {
        const double before = total();
        revise();
        if (!is_fewer(total(), before) || rules_.work() > max_work) return;
    }
}

void ListSearch::descend() {
    constexpr int max_rounds = 2;  // the next penalty carries on from wherever these stop
    for (int round = 0; round < max_rounds && !is_out_of_budget(); ++round) {
        add_rules();
        const double before = total();
        revise();
        if (!is_fewer(total(), before)) return;
    }
}

// Each class proposes a rule. Those that save most for their length go in first.
void ListSearch::add_rules() {
    std::vector<OpenEnds> open(targets_.size());
    while (!is_out_of_budget()) {
        std::vector<ScoredRule> proposals;
        for (std::size_t target = 0; target < targets_.size(); ++target) {
            if (target == default_target_) continue;
            if (auto proposal = propose(targets_[target].answer, open[target]))
                proposals.push_back(std::move(*proposal));
        }
        std::ranges::stable_sort(proposals, std::greater{}, [](const ScoredRule& proposal) {
            return std::round(0x1p20 * proposal.net_saving / proposal.rule.length());
        });
        const double before = total();
        for (const ScoredRule& proposal : proposals) add(proposal.rule);
        refit_answers();
        if (!is_fewer(total(), before)) return;
    }
}

// The better of two new rules: one grown for the top of the list, and one for the rows that reach its end.
// An end that gives no rule that pays is closed.
std::optional<ScoredRule> ListSearch::propose(const RowLoss& objective, OpenEnds& open) {
    ScoredRule best;
    const auto pays_at = [&](std::size_t place) {
        ScoredRule grown = rules_.grow(objective, {list_, place, penalty_});
        if (std::isinf(grown.net_saving)) return false;
        const InsertionPoint position(list_, list_.best_place_for(grown.rule), penalty_);
        grown = rules_.scored(std::move(grown.rule), position);
        const bool pays = grown.beats(0);
        if (grown.beats(best.net_saving)) best = std::move(grown);
        return pays;
    };
    open.top = open.top && pays_at(0);
    if (list_.size() > 0) open.bottom = open.bottom && pays_at(list_.size());
    return best.beats(0) ? std::optional(std::move(best)) : std::nullopt;
}

// Inserts the rule if it still pays. In a full list, the weakest rule is then dropped.
void ListSearch::add(const WorkingRule& rule) {
    const std::size_t place = list_.best_place_for(rule);
    ScoredRule placed = rules_.scored(rule, {list_, place, penalty_});
    if (!placed.beats(0)) return;
    list_.insert(place, std::move(placed.rule));
    if (list_.size() >= limits_.max_rules) drop_weakest();
}

void ListSearch::drop_weakest() {
    std::size_t weakest = 0;
    double least = HUGE_VAL;
    for (std::size_t place = 0; place < list_.size(); ++place) {
        const WorkingRule rule = list_.take_out(place);
        const double net_saving =
            list_.saving(rule.fitting(list_.reaching(place)), rule.loss) - penalty_ * rule.length();
        list_.insert(place, rule);
        if (place > 0 && !is_fewer(net_saving, least)) continue;
        least = net_saving;
        weakest = place;
    }
    list_.take_out(weakest);
}

// Coordinate descent: each rule is taken out, refitted at its best place, and put back if it pays.
void ListSearch::revise() {
    join_rules();
    for (std::size_t next = 0; next < list_.size() && !limits_.stop.stop_requested();) {
        WorkingRule rule = list_.take_out(next);
        const std::size_t place = list_.best_place_for(rule);
        const InsertionPoint position(list_, place, penalty_);
        ScoredRule best = rules_.refit(rules_.scored(std::move(rule), position), position);
        if (!best.beats(0)) continue;
        list_.insert(place, std::move(best.rule));
        ++next;
    }
    refit_answers();
}

// Merges rules that differ only in one set of values. Refitting one at a time cannot, since neither gains
// from taking the other's values while the other stands.
void ListSearch::join_rules() {
    for (std::size_t first = 0; first < list_.size(); ++first) {
        for (std::size_t second = first + 1; second < list_.size();)
            second += try_joining(first, second) ? 0 : 1;
    }
}

bool ListSearch::try_joining(std::size_t first, std::size_t second) {
    const std::optional<WorkingRule> both = joined(list_[first], list_[second], data_);
    if (!both || target_of(list_[first]) != target_of(list_[second])) return false;
    const double to_beat = total();
    WorkingList kept = list_;
    list_.take_out(second);
    list_.take_out(first);
    add(*both);
    if (is_fewer(total(), to_beat)) return true;
    list_ = std::move(kept);
    return false;
}

std::vector<double> ListSearch::lengths_by_target() const {
    std::vector<double> lengths(targets_.size());
    for (std::size_t place = 0; place < list_.size(); ++place)
        lengths[target_of(list_[place])] += list_[place].length();
    return lengths;
}

void ListSearch::try_as_default(std::size_t target) {
    // A trial learns most of a list anew, and a class that has lost twice running seldom wins later.
    constexpr int max_lost_trials = 2;
    int& lost_trials = targets_[target].lost_trials;
    if (lost_trials == max_lost_trials || is_out_of_budget()) return;
    const double to_beat = total();
    WorkingList kept = list_;
    for (std::size_t place = list_.size(); place-- > 0;) {
        if (target_of(list_[place]) == target) list_.take_out(place);
    }
    list_.set_answer(list_.size(), targets_[target].answer);
    default_target_ = target;
    revise();
    add_rules();
    default_target_.reset();
    revise();
    lost_trials = is_fewer(total(), to_beat) ? 0 : lost_trials + 1;
    if (lost_trials > 0) list_ = std::move(kept);
}

// Gives each rule the best answer for the rows that it now takes, and drops any that takes too few.
void ListSearch::refit_answers() {
    for (std::size_t place = 0; place < list_.size();) {
        const Buffer<RowId> taken = list_.taken_at(place).rows();
        LeafFit fit = taken.empty() ? LeafFit{} : leaf_loss_->answer(taken);
        if (fit.rows < limits_.min_rows) {
            list_.take_out(place);
        } else {
            list_.set_answer(place++, std::move(fit.of_row));
        }
    }
    if (default_target_) return;
    if (list_.taken_at(list_.size()).is_empty()) list_.take_out(list_.size() - 1);
    list_.set_answer(list_.size(), leaf_loss_->answer(list_.taken_at(list_.size()).rows()).of_row);
}

// The class that gains most from the rule's answer against the overall answer; of equals, the one that loses
// least.
std::size_t ListSearch::target_of(const WorkingRule& rule) const {
    const auto rank_of = [&](const Target& target) {
        const auto coarse = [&](double loss) { return std::round(0x1p20 * loss / target.example_weight); };
        const double own = rule.loss(target.example);
        return std::pair(coarse(own - overall_(target.example)), coarse(own));
    };
    return static_cast<std::size_t>(std::ranges::min_element(targets_, {}, rank_of) - targets_.begin());
}

bool ListSearch::is_out_of_budget() const {
    constexpr std::size_t max_work = 2'000'000'000;
    return rules_.work() > max_work || limits_.stop.stop_requested();
}

}  // namespace id3
