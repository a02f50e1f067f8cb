// A rule list while it is being worked on. It knows which rule takes each row, and what the row loses there.
#pragma once

#include "learn/list/row_set.hpp"
#include "learn/search/referee.hpp"
#include "model/answer/class_list.hpp"
#include "model/shape/rule_list.hpp"

namespace id3 {

struct Clause {
    Clause(Condition test, const Cells& cells)
        : condition(std::move(test)), passing(std::make_shared<RowSet>(RowSet::passing(condition, cells))) {}

    Condition condition;
    std::shared_ptr<const RowSet> passing;  // shared, since drafts are often copied
};

struct DraftRule {
    std::vector<Clause> clauses{};
    RowLoss loss{};  // of its answer

    // `skipped` is a clause to leave out of account.
    [[nodiscard]] RowSet fitting(RowSet among, std::optional<std::size_t> skipped = {}) const;

    // That of its conditions, and ½ for being a rule.
    [[nodiscard]] double length() const;
};

// One rule for the rows of both, if they differ only in the values that they list for one column. Ordered
// values must then be neighbours.
std::optional<DraftRule> joined(const DraftRule& first, const DraftRule& second, const Dataset& data);

class DraftList {
public:
    // It starts with only the last rule, which has no conditions and is never taken out.
    DraftList(const Selection& rows, RowLoss otherwise);

    // Of the rules before the last, which is at this place.
    [[nodiscard]] std::size_t size() const { return entries_.size() - 1; }
    [[nodiscard]] const DraftRule& operator[](std::size_t place) const { return entries_[place].rule; }
    [[nodiscard]] const RowSet& taken_at(std::size_t place) const { return entries_[place].taken; }
    [[nodiscard]] RowSet reaching(std::size_t place) const;

    [[nodiscard]] double loss_on(RowId row) const { return losses_[row]; }
    [[nodiscard]] double loss() const;
    [[nodiscard]] double length() const;

    // By how much those rows would lose less if they got that answer.
    [[nodiscard]] double saving(const RowSet& rows, const RowLoss& answer) const;

    void insert(std::size_t place, DraftRule rule);
    DraftRule take_out(std::size_t place);
    void set_answer(std::size_t place, RowLoss answer);

    // Where it would save most, and of such places the last.
    [[nodiscard]] std::size_t best_place_for(const DraftRule& rule) const;

    [[nodiscard]] RuleList as_list() const;

    // Each rule must take a row. `rows` are those that it was made with.
    [[nodiscard]] ClassList with_answers(const Selection& rows, const Aim& aim) const;

private:
    struct Entry {
        DraftRule rule;
        RowSet fitting;
        RowSet taken;  // those of them that no earlier rule takes
    };

    void charge(const RowSet& rows, const RowLoss& answer);

    RowSet all_;
    std::vector<Entry> entries_;
    std::vector<double> losses_;  // by row of the table
};

}  // namespace id3
