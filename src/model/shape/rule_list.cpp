#include "model/shape/rule_list.hpp"

#include <set>

namespace id3 {

RuleList::RuleList(std::vector<Premise> premises) : premises_(std::move(premises)) {
    premises_.emplace_back();
}

AnswerId RuleList::route(const Cells& cells, std::size_t row) const {
    const auto is_met = [&](const Condition& condition) { return passes(condition, cells, row); };
    AnswerId rule = 1;
    while (!std::ranges::all_of(premise(rule), is_met)) ++rule;
    return rule;
}

std::vector<ColumnId> RuleList::tested_columns() const {
    std::set<ColumnId> columns;
    for (const Premise& premise : premises_) {
        for (const Condition& condition : premise) columns.insert(condition.column);
    }
    return {columns.begin(), columns.end()};
}

std::size_t RuleList::condition_count() const {
    std::size_t count = 0;
    for (const Premise& premise : premises_) {
        for (const Condition& condition : premise) count += std::max<std::size_t>(condition.operands(), 1);
    }
    return count;
}

}  // namespace id3
