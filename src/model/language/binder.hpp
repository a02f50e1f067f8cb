// Gives the words of written rules their meaning in a table: its columns, its codes and its kinds.
#pragma once

#include <map>

#include "model/class_counts.hpp"
#include "model/formula.hpp"
#include "model/language/syntax.hpp"
#include "model/shape.hpp"
#include "table/value_matcher.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Disjunctive normal form: a row must meet all the conditions of any one alternative.
using Alternatives = std::vector<Premise>;

// It refers to its arguments.
class Binder {
public:
    // The schema starts as that of the table. It gains each value that a rule names and the table lacks,
    // with a warning.
    Binder(Schema& schema, const Dataset& table, const Locator& locator, const Feedback& feedback);

    [[nodiscard]] ColumnId column_of(const Token& name) const;
    [[nodiscard]] std::optional<Code> find_value(ColumnId column, const std::string& value);
    [[nodiscard]] ClassId class_of(const Token& label) const;

    // Each alternative is one condition.
    Alternatives alternatives_of(const Predicate& predicate);

    // For the premise of the rule at that position. Throws if no row could meet it.
    Alternatives alternatives_of(const Expression& expression, std::size_t position);

    // The same rows, of which each meets just one alternative, so that it gets a rule's points once.
    Alternatives without_overlaps(const Alternatives& alternatives);

    Formula formula_of(const WrittenFormula& written, std::size_t position,
                       const std::function<double(ColumnId)>& imputed_value);

private:
    [[nodiscard]] Error error_at(const Token& token, const Message& problem) const {
        return locator_.error_at(token.position, problem);
    }
    [[nodiscard]] Error no_such_column(const Token& name) const;
    [[nodiscard]] Condition span_of(ColumnId column, const Token& value) const;
    Code code_of(ColumnId column, const Token& value);
    [[nodiscard]] Alternatives test_of_numbers(ColumnId column, const Predicate& predicate) const;
    Condition test_of_categories(ColumnId column, const Predicate& predicate);
    Condition test_of_order(ColumnId column, const Predicate& predicate);

    Alternatives expanded(const Expression& expression);
    Alternatives all_of(std::span<const Expression> parts);
    Alternatives any_of(std::span<const Expression> parts);
    Alternatives without(const Premise& premise, const Premise& other);
    bool narrow(Premise& premise, std::span<const Condition> more);
    [[nodiscard]] bool widen(Condition& condition, const Condition& other) const;
    void add_alternative(Alternatives& found, Premise premise) const;
    void count_work(std::span<const Condition> made);

    Schema& schema_;
    const Dataset& table_;
    const Locator& locator_;
    const Feedback& feedback_;
    NameIndex names_;
    ValueMatcher classes_;
    std::map<ColumnId, ValueMatcher> matchers_;
    std::map<std::pair<ColumnId, std::string>, Code> added_values_;
    std::size_t rule_position_ = 0;  // of the rule that is being expanded
    std::size_t work_ = 0;           // conditions and values that expanding has made
};

}  // namespace id3
