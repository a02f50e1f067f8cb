// Rules and conditions as a person wrote them, before any table says what their words mean.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "table/dataset.hpp"
#include "text/message.hpp"

namespace id3 {

// Turns a position into the start of a message, such as "policy.txt:3:14".
struct Locator {
    std::function<Message(std::size_t position)> place{};
    Error::Kind kind = Error::Kind::data;

    [[nodiscard]] Error error_at(std::size_t position, const Message& problem) const {
        return message("{}: {}", place(position), problem).as_error(kind);
    }
};

// A name or a value.
struct Token {
    std::string text{};
    std::size_t position = 0;
    std::optional<double> number{};  // if the text is one
    std::optional<DatePart> part{};  // as in weekday(pickup), whose text is "pickup"
};

enum class Comparator { equal, unequal, less, at_most, greater, at_least, is_missing, is_not_missing };

constexpr bool compares_order(Comparator comparator) {
    return comparator >= Comparator::less && comparator <= Comparator::at_least;
}

// For a comparator that has an operand.
constexpr bool holds(Comparator comparator, double left, double right) {
    if (left < right)
        return comparator == Comparator::less || comparator == Comparator::at_most ||
               comparator == Comparator::unequal;
    if (left > right)
        return comparator == Comparator::greater || comparator == Comparator::at_least ||
               comparator == Comparator::unequal;
    return comparator == Comparator::equal || comparator == Comparator::at_most ||
           comparator == Comparator::at_least;
}

// IN and NOT IN are `equal` and `unequal` with any number of operands.
struct Predicate {
    Token column{};
    Comparator comparator = Comparator::equal;
    std::vector<Token> operands{};
    bool is_starred = false;      // values that the table lacks count as listed
    std::optional<Token> list{};  // the name of the list that the operands are from
};

// The parser moves each NOT down into the comparisons, so a missing cell fails under it too.
struct Expression {
    enum class Kind { predicate, all_of, any_of };

    Kind kind = Kind::all_of;
    Predicate predicate{};
    std::vector<Expression> parts{};
};

// `AnyExpression` is an Expression, const or not.
template <typename AnyExpression, typename Visit>
void for_each_predicate(AnyExpression& expression, const Visit& visit) {
    if (expression.kind == Expression::Kind::predicate) visit(expression.predicate);
    for (auto& part : expression.parts) for_each_predicate(part, visit);
}

struct WrittenTerm {
    double coefficient = 0;
    Token column{};
    std::optional<Token> value{};  // of an indicator
};

struct WrittenFormula {
    double intercept = 0;
    std::vector<WrittenTerm> terms{};
    std::optional<Extent> bounds{};
};

// An answer has a label, a formula, or neither if the data are to decide. A lone number is a label, since
// only the target can tell a class from an amount.
struct WrittenRule {
    std::size_t position = 0;
    std::optional<Expression> premise{};  // none for OTHERWISE
    std::optional<Token> label{};
    std::optional<WrittenFormula> formula{};
    std::optional<double> points{};  // in a scorecard, in place of all those; unset if the data are to decide
};

struct Imputation {
    Token column{};
    double number = 0;
};

struct WrittenRules {
    Locator locator{};
    std::vector<WrittenRule> rules{};
    std::vector<Imputation> imputations{};
    bool is_scorecard = false;
    std::optional<double> base{};  // of a scorecard; unset if the data are to decide

    // Each of these stands for the option of its name.
    std::optional<Token> target{};  // which a rule with an answer also names
    std::optional<Token> positive{};
    std::optional<Leaves> leaves{};
    std::vector<Token> dates{};
    std::vector<Token> categorical{};
};

}  // namespace id3
