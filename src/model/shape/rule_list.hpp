// The shape of an ordered list of rules, in which the first that fits answers.
#pragma once

#include "model/shape/answer_id.hpp"
#include "model/shape/condition.hpp"

namespace id3 {

// A rule's number is also that of its answer. The overall answer comes before them, and no row gets it.
class RuleList {
public:
    using Premise = std::vector<Condition>;  // one at least, and one at most for each column

    // A last rule is added to these, which has no conditions.
    explicit RuleList(std::vector<Premise> premises = {});

    [[nodiscard]] AnswerId size() const { return last_rule() + 1; }
    [[nodiscard]] AnswerId last_rule() const { return static_cast<AnswerId>(premises_.size()); }
    [[nodiscard]] std::span<const Condition> premise(AnswerId rule) const { return premises_[rule - 1]; }

    [[nodiscard]] AnswerId route(const Cells& cells, std::size_t row) const;

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> tested_columns() const;

    // A range is two, and a set one for each value that it lists.
    [[nodiscard]] std::size_t condition_count() const;

    bool operator==(const RuleList&) const = default;

private:
    std::vector<Premise> premises_;
};

}  // namespace id3
