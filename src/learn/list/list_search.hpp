// Looks for the list whose loss, plus the price of its length, is least. It makes any change that lowers
// that sum, until it finds none.
#pragma once

#include "learn/list/rule_search.hpp"

namespace id3 {

// It refers to the features, the loss and the selection.
class ListSearch {
public:
    ListSearch(const Features& features, const Selection& rows, const Aim& aim, const Loss& loss,
               ListLimits limits, const RuleList& start = RuleList());

    // Goes on from the list that it has, which is best left by a price that was a little higher.
    void improve(double price);

    // Only refits, moves and drops the rules that it has.
    void tidy(double price);

    [[nodiscard]] const DraftList& draft() const { return list_; }

private:
    enum class Revision { refit, also_regrow };

    void settle();
    void add_rules();
    void add(const DraftRule& rule);
    [[nodiscard]] std::optional<ValuedRule> propose(const RowLoss& aim);
    void drop_weakest();
    void revise(Revision revision);
    void join_rules();
    bool try_joining(std::size_t first, std::size_t second);
    [[nodiscard]] std::vector<double> lengths_by_target() const;
    void try_leaving_to_last(std::size_t target);
    void answer_anew();

    [[nodiscard]] std::size_t aim_of(const DraftRule& rule) const;
    [[nodiscard]] double total() const { return list_.loss() + price_ * list_.length(); }
    [[nodiscard]] bool is_spent() const;

    // A class that a rule may go after.
    struct Target {
        RowLoss answer;  // for its rows alone
        RowId example;
        double example_weight;
    };

    const Dataset& data_;
    std::unique_ptr<Referee> referee_;
    ListLimits limits_;
    RuleSearch rules_;
    RowLoss overall_;
    std::vector<Target> targets_;  // the largest first
    DraftList list_;
    double price_ = 0;
    std::optional<std::size_t>
        left_to_last_;  // a target that is on trial as the last answer, and gets no rule
};

}  // namespace id3
