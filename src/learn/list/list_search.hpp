// Local search for the rule list with the least loss plus a penalty on its length.
#pragma once

#include <stop_token>

#include "learn/list/working_list.hpp"
#include "learn/search/condition_search.hpp"
#include "table/limits.hpp"

namespace id3 {

struct ListLimits {
    std::size_t max_rules = limits::learned_rules;  // including the default rule
    std::size_t max_conditions = limits::learned_conditions;
    std::size_t min_rows = 1;
    std::stop_token stop{};
};

// A place in a list at which a rule is tried, with the rows that reach it.
struct InsertionPoint {
    InsertionPoint(const WorkingList& working_list, std::size_t place, double length_penalty)
        : list(working_list), reaching(working_list.reaching(place)), penalty(length_penalty) {}

    // What each of the rows would gain from that answer. Rows that would gain nothing are left out.
    [[nodiscard]] std::vector<RowGain> gains(const RowSet& rows, const RowLoss& answer) const;

    const WorkingList& list;
    RowSet reaching;
    double penalty;
};

struct ScoredRule {
    WorkingRule rule{};
    double net_saving = -HUGE_VAL;  // its saving less its length's penalty; this low if it breaks a limit

    [[nodiscard]] bool beats(double other) const {
        return !std::isinf(net_saving) && (std::isinf(other) || is_fewer(other, net_saving));
    }
};

// Finds the best rule for one place in a list.
class RuleSearch {
public:
    // The features and the leaf loss must outlive it.
    RuleSearch(const Features& features, LeafLoss& leaf_loss, ListLimits limits)
        : cells_(features.data().cells),
          leaf_loss_(leaf_loss),
          limits_(std::move(limits)),
          conditions_(features) {}

    // The rule, with the best answer for the rows that it would take.
    ScoredRule scored(WorkingRule rule, const InsertionPoint& position);

    // Adds conditions by FOIL's gain to isolate the rows that would gain from `objective`, keeps the best of
    // the rules on the way, and refits it.
    ScoredRule grow(const RowLoss& objective, const InsertionPoint& position);

    // Drops, replaces and adds conditions, one at a time, while that pays.
    ScoredRule refit(ScoredRule best, const InsertionPoint& position);

    [[nodiscard]] std::size_t work() const { return conditions_.work(); }

private:
    std::optional<WorkingRule> with_best_clause(const WorkingRule& rule, std::size_t index,
                                                const InsertionPoint& position);

    const Cells& cells_;
    LeafLoss& leaf_loss_;
    ListLimits limits_;
    ConditionSearch conditions_;
};

// Makes any change that lowers the loss plus the penalty, until it finds none. The features, the loss and the
// selection must outlive it.
class ListSearch {
public:
    ListSearch(const Features& features, const Selection& rows, const Objective& objective, const Loss& loss,
               const ListLimits& limits, const RuleList& start = RuleList());

    // Continues from its present list, as a warm start. That works best after a slightly higher penalty.
    void improve(double penalty);

    // Only refits, moves and drops the rules that it has.
    void refit_rules(double penalty);

    [[nodiscard]] const WorkingList& working_list() const { return list_; }
    WorkingList& working_list() { return list_; }

private:
    // Where rules for one class are still sought.
    struct OpenEnds {
        bool top = true;
        bool bottom = true;
    };

    void descend();
    void add_rules();
    void add(const WorkingRule& rule);
    [[nodiscard]] std::optional<ScoredRule> propose(const RowLoss& objective, OpenEnds& open);
    void drop_weakest();
    void revise();
    void join_rules();
    bool try_joining(std::size_t first, std::size_t second);
    [[nodiscard]] std::vector<double> lengths_by_target() const;
    void try_as_default(std::size_t target);
    void refit_answers();

    [[nodiscard]] std::size_t target_of(const WorkingRule& rule) const;
    [[nodiscard]] double total() const { return list_.loss() + penalty_ * list_.length(); }
    [[nodiscard]] bool is_out_of_budget() const;

    // A class that a rule may be grown for.
    struct Target {
        RowLoss answer;  // the best answer for its rows alone
        RowId example;
        double example_weight;
        int lost_trials = 0;  // as the default, since it last won one
    };

    const Dataset& data_;
    std::unique_ptr<LeafLoss> leaf_loss_;
    ListLimits limits_;
    RuleSearch rules_;
    RowLoss overall_;
    std::vector<Target> targets_;  // the largest first
    WorkingList list_;
    double penalty_ = 0;
    std::optional<std::size_t> default_target_;  // a class on trial as the default, which gets no rule
};

}  // namespace id3
