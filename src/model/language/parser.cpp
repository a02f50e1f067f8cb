// A recursive descent parser for this grammar:
//
//   rule        = [number] ([ELSE] IF either THEN | OTHERWISE | ELSE | ALWAYS) name "=" answer
//               | [number] IF either THEN points
//   points      = "?" | ["+" | "-"] number [POINTS]
//   either      = both {OR both}
//   both        = primary {AND primary}
//   primary     = [NOT] "(" either ")" | predicate
//   predicate   = name IS [NOT] MISSING | name [NOT] IN values ["*"] | name comparator value ["*"]
//               | value comparator name [comparator value]
//   values      = "{" value {"," value} "}" | LIST name
//   answer      = "?" | label | product {("+" | "-") product} [[","] WITHIN number TO number]
//   product     = number ["×" (name | "[" name "=" value "]")]
#include "model/language/parser.hpp"

#include <map>
#include <memory>
#include <set>
#include <utility>

#include "model/language/scanner.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Each is in the order of Comparator.
constexpr std::array opposites{Comparator::unequal,        Comparator::equal,     Comparator::at_least,
                               Comparator::greater,        Comparator::at_most,   Comparator::less,
                               Comparator::is_not_missing, Comparator::is_missing};
constexpr std::array mirror_images{Comparator::equal,    Comparator::unequal, Comparator::greater,
                                   Comparator::at_least, Comparator::less,    Comparator::at_most};

Expression expression_of(Predicate predicate) {
    return {Expression::Kind::predicate, std::move(predicate)};
}

// By De Morgan's laws.
void negate(Expression& expression) {
    using enum Expression::Kind;
    Comparator& comparator = expression.predicate.comparator;
    comparator = opposites.at(static_cast<std::size_t>(comparator));
    if (expression.kind != predicate) expression.kind = expression.kind == all_of ? any_of : all_of;
    std::ranges::for_each(expression.parts, negate);
}

std::size_t characters_in(std::string_view text) {
    if (text.starts_with("\uFEFF")) text.remove_prefix(std::string_view("\uFEFF").size());
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

// "3:14"
std::string line_and_column(std::string_view before) {
    const auto lines = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    return fmt::format("{}:{}", lines + 1, characters_in(before.substr(before.find_last_of("\r\n") + 1)) + 1);
}

// What a scorecard adds: an amount, or none if the data are to decide.
struct WrittenPoints {
    std::optional<double> amount{};
};

// It may take some words even if it finds no points.
std::optional<WrittenPoints> scan_points(RuleScanner& in) {
    WrittenPoints points;
    if (!in.accept("?")) {
        const bool is_negative = in.accept("-") || in.accept("−") || in.accept("–");
        if (!is_negative) in.accept("+");
        points.amount = in.sees("-") ? std::nullopt : in.accept_number();
        if (!points.amount) return std::nullopt;
        if (is_negative) points.amount = 0 - *points.amount;
        if (!in.starts_a_line() && !in.accept("points")) in.accept("point");
    }
    const bool ends_here = in.is_at_end() || in.starts_a_line() || in.sees("(") || in.sees("if");
    return ends_here ? std::optional(points) : std::nullopt;
}

// It refers to its arguments.
class RuleParser {
public:
    RuleParser(std::string_view text, const Locator& locator, Comments comments)
        : in_(text, locator, comments), locator_(locator) {}

    Expression whole_condition() {
        Expression condition = either(0);
        if (!in_.is_at_end()) throw in_.unexpected("AND or OR");
        fill_in_lists(condition);
        return condition;
    }

    WrittenRules whole_file() {
        WrittenRules file{locator_};
        while (!in_.is_at_end()) {
            if (accept_setting(file)) continue;
            const std::size_t start = in_.position();
            const bool is_too_late = !file.rules.empty() && !file.rules.back().premise;
            file.rules.push_back(rule(file));
            if (is_too_late)
                throw locator_.error_at(start, "no row can reach this rule, since OTHERWISE comes before it");
            if (file.rules.size() > limits::list_rules)
                throw locator_.error_at(start,
                                        "this is over the limit of " + count_of(limits::list_rules, "rule"));
        }
        if (file.rules.empty() && !file.is_scorecard) throw in_.unexpected(a_rule);
        for (WrittenRule& each : file.rules) {
            if (each.premise) fill_in_lists(*each.premise);
        }
        return file;
    }

private:
    static constexpr std::string_view a_rule = "a rule, which starts with IF or OTHERWISE";
    static constexpr std::string_view a_column = "the name of a column";
    static constexpr std::string_view some_points = "points, as a plain number such as +6 or -1500";

    std::optional<WrittenPoints> accept_points() {
        RuleScanner ahead = in_;
        return scan_points(ahead) ? scan_points(in_) : std::nullopt;
    }

    void settle_kind(WrittenRules& file, bool has_points, std::size_t position) const {
        if (has_points != file.is_scorecard && (file.is_scorecard || !file.rules.empty()))
            throw locator_.error_at(position,
                                    "points and answers cannot be mixed; give every rule points, or none");
        file.is_scorecard = has_points;
    }

    void name_target(WrittenRules& file, const Token& name) const {
        if (!file.target) file.target = name;
        if (!find_name({&file.target->text, 1}, name.text) || name.part)
            throw locator_.error_at(name.position,
                                    fmt::format("expected the target {}, as named before, but found {}",
                                                in_quotes(file.target->text), in_quotes(name.text)));
    }

    bool accept_setting(WrittenRules& file) {
        const std::size_t start = in_.position();
        if (in_.accept("target")) {
            name_target(file, in_.expect_token(WordKind::label, "the name of the target"));
        } else if (in_.accept("base")) {
            const std::optional<WrittenPoints> base = accept_points();
            if (!base) throw in_.unexpected(some_points);
            if (std::exchange(has_base_, true)) throw locator_.error_at(start, "there is already a BASE");
            settle_kind(file, true, start);
            file.base = base->amount;
        } else if (in_.accept("positive")) {
            file.positive = in_.expect_token(WordKind::label, "a class");
        } else if (in_.accept("leaves")) {
            const auto* const name =
                std::ranges::find_if(leaves_names, [&](auto each) { return in_.accept(each); });
            if (name == leaves_names.end()) throw in_.unexpected("class, mean or linear");
            file.leaves = static_cast<Leaves>(name - leaves_names.begin());
        } else if (in_.accept("dates")) {
            std::ranges::move(items(a_column), std::back_inserter(file.dates));
        } else if (in_.accept("categorical")) {
            std::ranges::move(items(a_column), std::back_inserter(file.categorical));
        } else if (in_.accept("impute")) {
            Token column = in_.expect_token(WordKind::name, a_column);
            in_.expect("=", "\"=\"");
            file.imputations.push_back({std::move(column), number()});
        } else if (in_.accept("list")) {
            define_list();
        } else if (in_.sees("missing:") || in_.sees("* or any value") ||
                   in_.sees("for values that no rule covers:")) {
            in_.skip_line();  // these stand among printed rules
        } else {
            return false;
        }
        return true;
    }

    WrittenRule rule(WrittenRules& file) {
        WrittenRule written{in_.position()};
        in_.accept_number();  // a printed rule has its number in front
        const bool has_else = in_.accept("else");
        if (in_.accept("if")) {
            written.premise = either(0);
            in_.expect("then", "AND, OR or THEN");
        } else if (!has_else && !in_.accept("otherwise") && !in_.accept("always")) {
            throw in_.unexpected(a_rule);
        }
        if (const std::optional<WrittenPoints> points = accept_points()) {
            if (has_else || !written.premise)
                throw locator_.error_at(written.position,
                                        "every rule that fits adds its points, so each starts with IF; write "
                                        "the points of all rows as BASE 10");
            settle_kind(file, true, written.position);
            written.points = points->amount;
            in_.skip_figures();
            return written;
        }
        const Token target = in_.expect_token(WordKind::name, "the name of the target");
        if (!in_.sees("=") &&
            (file.is_scorecard || target.text.starts_with('+') || target.text.starts_with('-')))
            throw locator_.error_at(target.position, fmt::format("expected {}, but found {}", some_points,
                                                                 in_quotes(target.text)));
        in_.expect("=", fmt::format("\"=\" and an answer after the target {}", in_quotes(target.text)));
        settle_kind(file, false, written.position);
        name_target(file, target);
        if (in_.sees_formula()) {
            written.formula = formula();
        } else {
            const bool may_be_open = in_.sees("?");  // and is not in quotes
            written.label = in_.expect_token(WordKind::label, "an answer, or ? to let the data decide");
            if (may_be_open && written.label->text == "?") written.label.reset();
        }
        in_.skip_figures();
        return written;
    }

    Expression either(std::size_t depth) {
        Expression any{Expression::Kind::any_of};
        do {
            Expression all{Expression::Kind::all_of};
            do all.parts.push_back(primary(depth));
            while (in_.accept("and"));
            any.parts.push_back(all.parts.size() == 1 ? std::move(all.parts.front()) : std::move(all));
        } while (in_.accept("or"));
        return any.parts.size() == 1 ? std::move(any.parts.front()) : std::move(any);
    }

    Expression primary(std::size_t depth) {
        const std::size_t start = in_.position();
        const bool is_negated = in_.accept("not (");
        if (!is_negated && !in_.accept("(")) return predicate();
        if (depth == limits::nested_brackets)
            throw locator_.error_at(start, fmt::format("brackets may be nested {} deep at most", depth));
        Expression inner = either(depth + 1);
        in_.expect(")", "AND, OR or \")\"");
        if (is_negated) negate(inner);
        return inner;
    }

    Expression predicate() {
        count_operands(1);
        Token left = in_.expect_token(WordKind::name, a_column);
        if (in_.accept("is missing")) return expression_of({std::move(left), Comparator::is_missing});
        if (in_.accept("is not missing")) return expression_of({std::move(left), Comparator::is_not_missing});
        if (in_.accept("in")) return membership({std::move(left), Comparator::equal});
        if (in_.accept("not in")) return membership({std::move(left), Comparator::unequal});

        const std::optional<Comparator> first = in_.accept_comparator();
        if (!first)
            throw in_.unexpected(fmt::format("=, !=, <, <=, >, >=, IN {{…}} or \"is missing\" after {}",
                                             in_quotes(left.text)));
        Token right = in_.expect_token(WordKind::value, "a value");
        if (!compares_order(*first))
            return expression_of({std::move(left), *first, {std::move(right)}, in_.accept("*")});

        const std::size_t third = in_.position();
        const std::optional<Comparator> second = in_.accept_comparator();
        if (second && !compares_order(*second))
            throw locator_.error_at(third, "expected AND, OR or THEN before this comparison");
        if (!second && (!left.number || right.number))
            return expression_of({std::move(left), *first, {std::move(right)}});
        Expression mirrored =
            expression_of({right, mirror_images.at(static_cast<std::size_t>(*first)), {std::move(left)}});
        if (!second) return mirrored;
        return {.parts = {std::move(mirrored),
                          expression_of(
                              {std::move(right), *second, {in_.expect_token(WordKind::value, "a value")}})}};
    }

    Expression membership(Predicate test) {
        if (in_.accept("list")) {
            test.list = list_name();
        } else {
            test.operands = values();
        }
        test.is_starred = in_.accept("*");
        return expression_of(std::move(test));
    }

    std::vector<Token> items(std::string_view description) {
        std::vector<Token> found;
        do {
            count_operands(1);
            found.push_back(in_.expect_token(WordKind::item, description));
        } while (in_.accept(","));
        return found;
    }

    std::vector<Token> values() {
        const bool is_round = in_.accept("(");
        if (!is_round) in_.expect("{", "\"{\" and a list of values");
        std::vector<Token> found = items("a value");
        is_round ? in_.expect(")", "a comma or \")\"") : in_.expect("}", "a comma or \"}\"");
        return found;
    }

    Token list_name() { return in_.expect_letters("the name of a list, such as A"); }

    // list B = list A with {c} without {a}
    void define_list() {
        const Token name = list_name();
        in_.expect("=", "\"=\"");
        std::vector<Token> list = in_.accept("list") ? values_of(list_name()) : values();
        if (in_.accept("with")) std::ranges::move(values(), std::back_inserter(list));
        if (in_.accept("without")) {
            std::set<std::string> removed;
            for (Token& value : values()) removed.insert(std::move(value.text));
            std::erase_if(list, [&](const Token& value) { return removed.contains(value.text); });
        }
        if (list.empty()) throw locator_.error_at(name.position, "this list has no values");
        if (!lists_.emplace(name.text, std::move(list)).second)
            throw locator_.error_at(name.position, "there is already a list " + in_quotes(name.text));
    }

    const std::vector<Token>& values_of(const Token& name) {
        const auto found = lists_.find(name.text);
        if (found == lists_.end())
            throw locator_.error_at(
                name.position,
                fmt::format("no line defines list {0}; add one such as: list {0} = {{a, b}}", name.text));
        count_operands(found->second.size());
        return found->second;
    }

    // Printed rules have their lists below them, so this waits until the end.
    void fill_in_lists(Expression& expression) {
        for_each_predicate(expression, [&](Predicate& each) {
            if (each.list) each.operands = values_of(*each.list);
        });
    }

    void count_operands(std::size_t more) {
        operands_ += more;
        if (operands_ > limits::rule_operands)
            throw locator_.error_at(in_.position(),
                                    fmt::format("this is over the limit of {} comparisons and listed values",
                                                with_commas(limits::rule_operands)));
    }

    double number() {
        const std::optional<double> found = in_.accept_number();
        if (!found) throw in_.unexpected("a number");
        return *found;
    }

    WrittenFormula formula() {
        WrittenFormula written;
        for (double sign = 1;;) {
            const double coefficient = sign * number() + 0.0;  // the sum turns -0 into 0
            if (in_.accept("×") || in_.accept("*")) {
                written.terms.push_back(term(coefficient));
            } else {
                written.intercept += coefficient;
            }
            sign = in_.accept("-") || in_.accept("−") ? -1 : 1;
            if (sign > 0 && !in_.accept("+")) break;
        }
        if (!in_.accept(", within") && !in_.accept("within")) return written;
        const double least = number();
        in_.expect("to", "\"to\" and the highest estimate");
        written.bounds = {least, number()};
        return written;
    }

    WrittenTerm term(double coefficient) {
        count_operands(1);
        const bool is_indicator = in_.accept("[");
        WrittenTerm written{coefficient,
                            in_.expect_token(is_indicator ? WordKind::name : WordKind::variable, a_column)};
        if (!is_indicator) return written;
        in_.expect("=", "\"=\"");
        written.value = in_.expect_token(WordKind::item, "a value");
        in_.expect("]", "\"]\"");
        return written;
    }

    RuleScanner in_;
    const Locator& locator_;
    std::map<std::string, std::vector<Token>> lists_;
    std::size_t operands_ = 0;
    bool has_base_ = false;
};

}  // namespace

WrittenRules parse_rules(std::string text, const std::string& file_name) {
    const auto kept = std::make_shared<const std::string>(std::move(text));
    const Locator locator{[kept, file_name](std::size_t position) {
        return Message(file_name + ":" + line_and_column(std::string_view(*kept).substr(0, position)));
    }};
    return RuleParser(*kept, locator, Comments::to_line_end).whole_file();
}

WrittenCondition parse_condition(std::string text, Option option) {
    const auto kept = std::make_shared<const std::string>(std::move(text));
    const auto place = [kept, option](std::size_t position) {
        return message("{}, at character {}", option, characters_in(kept->substr(0, position)) + 1);
    };
    const Locator locator{place, Error::Kind::usage};
    return {locator, RuleParser(*kept, locator, Comments::none).whole_condition()};
}

}  // namespace id3
