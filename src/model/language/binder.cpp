#include "model/language/binder.hpp"

#include <set>
#include <utility>

#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/date.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_warnings_of_values = 20;

std::string quoted_label(const ColumnInfo& column) {
    return in_quotes(label_of(column, column.name));
}

// A hint at the nearest, or else a list of them.
std::string hint_among(std::span<const std::string> values, std::string_view typed) {
    const std::string hint = did_you_mean(typed, values);
    return hint.empty() ? "; it has " + quoted_list(values, 12) : hint;
}

// The numbers on one side of a span, with or without those inside it.
Condition side_of(const Condition& span, Comparator comparator) {
    const bool is_upper = comparator == Comparator::less || comparator == Comparator::at_most;
    const bool cuts_below = comparator == Comparator::less || comparator == Comparator::at_least;
    Condition side{.column = span.column, .test = Test::range};
    (is_upper ? side.up_to : side.above) = cuts_below ? span.above : span.up_to;
    (is_upper ? side.is_written_below : side.is_written_from) = cuts_below && span.is_written_from;
    return side;
}

}  // namespace

Binder::Binder(Schema& schema, const Dataset& table, const Locator& locator, const Feedback& feedback)
    : schema_(schema),
      table_(table),
      locator_(locator),
      feedback_(feedback),
      names_(schema.column_names()),
      classes_(schema.target) {}

Error Binder::no_such_column(const Token& name) const {
    const std::string quoted = in_quotes(name.text);
    const auto is = [&](const std::string& other) { return find_name({&other, 1}, name.text).has_value(); };
    if (is(schema_.target.name)) return error_at(name, quoted + " is the target, so no rule can use it");
    if ((schema_.weighting && is(schema_.weighting->column)) || std::ranges::any_of(table_.left_out, is))
        return error_at(name,
                        quoted + " is left out, or is the weight, group or time, so no rule can use it");
    return error_at(name, "the table has no column " + quoted + name_hint(schema_.column_names(), name.text));
}

ColumnId Binder::column_of(const Token& name) const {
    const std::optional<std::size_t> found = names_.find(name.text);
    if (!found) throw no_such_column(name);
    const auto source = static_cast<ColumnId>(*found);
    const ColumnInfo& info = schema_.columns[source];
    if (name.part && !info.date) throw error_at(name, in_quotes(info.name) + " does not hold dates");
    if (name.part.value_or(DatePart::moment) == DatePart::moment) {
        if (!table_.is_time(source)) return source;
        throw error_at(name,
                       message("{} is the column of {}, so a rule can use only its weekday, month or hour",
                               in_quotes(info.name), option::time));
    }
    const std::optional<ColumnId> part = find_date_part(schema_, source, *name.part);
    if (!part) throw error_at(name, "the table has no such part of " + in_quotes(info.name));
    return *part;
}

std::optional<Code> Binder::find_value(ColumnId column, const std::string& value) {
    const ValueMatcher& matcher = matchers_.try_emplace(column, schema_.columns[column]).first->second;
    const std::optional<Code> code = matcher.exactly(value);
    return code ? code : matcher.nearly(value);
}

ClassId Binder::class_of(const Token& label) const {
    if (const auto code = classes_.exactly(label.text)) return *code;
    if (const auto code = classes_.nearly(label.text)) return *code;
    throw error_at(label, fmt::format("{} has no class {}{}", in_quotes(schema_.target.name),
                                      in_quotes(label.text), hint_among(schema_.target.values, label.text)));
}

Code Binder::code_of(ColumnId column, const Token& value) {
    const std::string text =
        value.part ? fmt::format("{}({})", name_of(*value.part), value.text) : value.text;
    if (const auto code = find_value(column, text)) return *code;
    ColumnInfo& info = schema_.columns[column];
    if (schema_.missing.contains(text))
        throw error_at(value,
                       in_quotes(text) + " stands for a missing cell; test for that with \"is missing\"");
    const auto [added, is_new] =
        added_values_.try_emplace({column, text}, static_cast<Code>(info.values.size()));
    if (!is_new) return added->second;

    const auto problem = [&] {
        return fmt::format("{} has no value {}", quoted_label(info), in_quotes(text));
    };
    if (info.date || info.is_ordered) throw error_at(value, problem() + hint_among(info.values, text));
    if (added_values_.size() <= most_warnings_of_values)
        feedback_.warn({Note::Code::new_value, info.name}, "{}: {} in these rows{}",
                       locator_.place(value.position), problem(), did_you_mean(text, info.values));
    if (added_values_.size() == most_warnings_of_values + 1)
        feedback_.warn(Note::Code::new_value,
                       "{}: this and perhaps further values are not in these rows either",
                       locator_.place(value.position));
    info.values.push_back(text);
    return added->second;
}

// All that a value stands for: one number, a whole hour, or every second of a day or a minute.
Condition Binder::span_of(ColumnId column, const Token& value) const {
    const ColumnInfo& info = schema_.columns[column];
    const auto expected = [&](std::string_view what) {
        return error_at(value, fmt::format("expected {} to compare {} with, but found {}", what,
                                           quoted_label(info), in_quotes(value.text)));
    };
    Condition span{.column = column, .test = Test::range, .up_to = value.number};
    if (info.is(DatePart::moment)) {
        // A program gives a moment as its number, with no text.
        if (value.number && value.text.empty())
            return {column, Test::range, {}, just_below(*value.number), value.number};
        const std::optional<Period> period = parse_period(value.text);
        if (!period) throw expected("a date such as 2024-06-30 or 2024-06-30 14:05");
        span.above = period->before;
        span.up_to = period->last;
    } else if (!value.number || !std::isfinite(just_below(*value.number))) {
        throw expected("a plain number, such as 6000 or 2.5,");
    } else if (info.is(DatePart::hour)) {
        if (std::floor(*value.number) != *value.number || std::abs(*value.number) > 24)
            throw expected("a whole hour");
        span.above = *value.number - 1;
    } else {
        span.above = just_below(*value.number);
        span.is_written_from = true;
    }
    return span;
}

Alternatives Binder::test_of_numbers(ColumnId column, const Predicate& predicate) const {
    std::vector<Condition> spans;
    for (const Token& value : predicate.operands) spans.push_back(span_of(column, value));
    if (compares_order(predicate.comparator)) return {{side_of(spans.front(), predicate.comparator)}};
    std::ranges::sort(spans, {}, &Condition::above);

    Alternatives found;
    Condition rest{column};  // the numbers above all the spans so far
    for (Condition& span : spans) {
        // As printed rules have it, a fraction counts as the next whole number up.
        if (const double number = span.up_to.value(); predicate.is_starred && span.is_written_from) {
            span = {column, Test::range, {}, std::min(number - 1, just_below(number)), number};
            if (schema_.columns[column].numbers == Numbers::zero_and_one && (number == 0 || number == 1))
                (number == 1 ? span.up_to : span.above).reset();
        }
        if (predicate.comparator == Comparator::equal) {
            found.push_back({intersection(rest, span)});
        } else if (span.above) {
            found.push_back({intersection(rest, side_of(span, Comparator::less))});
        }
        rest = span.up_to ? intersection(rest, side_of(span, Comparator::greater))
                          : Condition{column, Test::none};
    }
    if (predicate.comparator == Comparator::unequal) found.push_back({rest});
    return found;
}

Condition Binder::test_of_order(ColumnId column, const Predicate& predicate) {
    const ColumnInfo& info = schema_.columns[column];
    if (!info.is_ordered && !info.date)
        throw error_at(predicate.column,
                       message("{} holds categories, which have no order; give them one with {}, or read "
                               "them as numbers with {}",
                               quoted_label(info), option::ordered, option::numeric));
    const Code bound = code_of(column, predicate.operands.front());
    Condition condition{column, Test::one_of};
    for (Code code = 0; code < info.values.size(); ++code) {
        if (holds(predicate.comparator, code, bound)) condition.values.push_back(code);
    }
    return condition.values.empty() ? Condition{column, Test::none} : condition;
}

Condition Binder::test_of_categories(ColumnId column, const Predicate& predicate) {
    if (compares_order(predicate.comparator)) return test_of_order(column, predicate);
    const ColumnInfo& info = schema_.columns[column];
    const Token& first = predicate.operands.front();
    const bool is_equal = predicate.comparator == Comparator::equal;
    Condition condition{column, is_equal ? Test::one_of : Test::none_of};

    // A value may itself end in a star, as a hotel's 5* does.
    const auto starred = predicate.is_starred && predicate.operands.size() == 1
                             ? find_value(column, first.text + "*")
                             : std::nullopt;
    std::set<Code> listed;
    for (const Token& value : predicate.operands) listed.insert(starred ? *starred : code_of(column, value));
    if (!predicate.is_starred || starred) {
        condition.values.assign(listed.begin(), listed.end());
    } else {
        condition.test = is_equal ? Test::none_of : Test::one_of;
        for (Code code = 0; code < info.values.size(); ++code) {
            if (!listed.contains(code)) condition.values.push_back(code);
        }
    }
    if (condition.values.empty()) return {column, is_equal ? Test::any : Test::none};
    if (condition.test == Test::one_of && condition.values.size() == 1) condition.test = Test::equals;
    return condition;
}

Alternatives Binder::alternatives_of(const Predicate& predicate) {
    const ColumnId column = column_of(predicate.column);
    if (predicate.comparator == Comparator::is_missing)
        return {{{.column = column, .test = Test::none, .or_missing = true}}};
    if (predicate.comparator == Comparator::is_not_missing) return {{{column, Test::any}}};
    Alternatives found = schema_.columns[column].is_numeric()
                             ? test_of_numbers(column, predicate)
                             : Alternatives{{test_of_categories(column, predicate)}};
    std::erase_if(found, [](const Premise& each) { return each.front().is_impossible(); });
    return found;
}

// Makes one condition of two that OR joins, where that is possible.
bool Binder::widen(Condition& condition, const Condition& other) const {
    if (schema_.source_of(condition.column) != schema_.source_of(other.column)) return false;
    const auto lists = [](const Condition& each) {
        return each.test == Test::equals || each.test == Test::one_of;
    };
    if (condition.test == Test::none && other.operands() > 0) {
        condition = other;
        condition.or_missing = true;
    } else if (other.test == Test::none && condition.operands() > 0) {
        condition.or_missing = true;
    } else if (condition.column == other.column && lists(condition) && lists(other)) {
        std::vector<Code> values;
        std::ranges::set_union(condition.values, other.values, std::back_inserter(values));
        condition = {.column = other.column,
                     .test = Test::one_of,
                     .values = std::move(values),
                     .or_missing = condition.or_missing || other.or_missing};
    } else {
        return false;
    }
    return true;
}

void Binder::count_work(std::span<const Condition> made) {
    for (const Condition& condition : made) work_ += 1 + condition.values.size();
    if (work_ > limits::expanded_operands)
        throw locator_.error_at(
            rule_position_,
            fmt::format(
                "once each OR is multiplied out, the rules are over the limit of {} conditions and values",
                with_commas(limits::expanded_operands)));
}

void Binder::add_alternative(Alternatives& found, Premise premise) const {
    if (found.size() == limits::alternatives)
        throw locator_.error_at(rule_position_,
                                "once each OR is multiplied out, this rule is over the limit of " +
                                    count_of(limits::alternatives, "alternative"));
    found.push_back(std::move(premise));
}

// False if no row can meet both.
bool Binder::narrow(Premise& premise, std::span<const Condition> more) {
    for (const Condition& condition : more) {
        const auto earlier = std::ranges::find(premise, condition.column, &Condition::column);
        const Condition& both = earlier == premise.end() ? premise.emplace_back(condition)
                                                         : * earlier = intersection(*earlier, condition);
        count_work({&both, 1});
        if (both.is_impossible()) return false;
    }
    return true;
}

Alternatives Binder::all_of(std::span<const Expression> parts) {
    Alternatives found(1);
    for (const Expression& part : parts) {
        const Alternatives more = expanded(part);
        for (Premise& earlier : std::exchange(found, {})) {
            if (more.size() == 1) {
                if (narrow(earlier, more.front())) found.push_back(std::move(earlier));
                continue;
            }
            for (const Premise& later : more) {
                count_work(earlier);
                if (Premise both = earlier; narrow(both, later)) add_alternative(found, std::move(both));
            }
        }
    }
    return found;
}

Alternatives Binder::any_of(std::span<const Expression> parts) {
    Alternatives found;
    for (const Expression& part : parts) {
        for (Premise& premise : expanded(part)) {
            const bool are_single = !found.empty() && found.back().size() == 1 && premise.size() == 1;
            if (!are_single || !widen(found.back().front(), premise.front()))
                add_alternative(found, std::move(premise));
            count_work(found.back());
        }
    }
    return found;
}

Alternatives Binder::expanded(const Expression& expression) {
    if (expression.kind == Expression::Kind::all_of) return all_of(expression.parts);
    if (expression.kind == Expression::Kind::any_of) return any_of(expression.parts);
    Alternatives found;
    for (Premise& premise : alternatives_of(expression.predicate)) {
        count_work(premise);
        add_alternative(found, std::move(premise));
    }
    return found;
}

Alternatives Binder::alternatives_of(const Expression& expression, std::size_t position) {
    rule_position_ = position;
    Alternatives found = expanded(expression);
    if (found.empty()) throw locator_.error_at(position, "no row can meet all the conditions of this rule");
    if (std::ranges::any_of(found, [](const Premise& each) { return each.size() > limits::rule_conditions; }))
        throw locator_.error_at(position,
                                "this rule tests over " + count_of(limits::rule_conditions, "column"));
    return found;
}

Alternatives Binder::without(const Premise& premise, const Premise& other) {
    if (Premise both = premise; !narrow(both, other)) return {premise};
    Alternatives parts;
    Premise rest = premise;
    for (const Condition& condition : other) {
        for (const Condition& opposite : complement_of(condition)) {
            if (Premise part = rest; narrow(part, {&opposite, 1})) parts.push_back(std::move(part));
        }
        narrow(rest, {&condition, 1});
    }
    return parts;
}

Alternatives Binder::without_overlaps(const Alternatives& alternatives) {
    Alternatives found;
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
        Alternatives parts{alternatives[index]};
        for (const Premise& earlier : std::span(alternatives).first(index)) {
            for (const Premise& part : std::exchange(parts, {}))
                std::ranges::move(without(part, earlier), std::back_inserter(parts));
            if (found.size() + parts.size() > limits::alternatives)
                throw locator_.error_at(
                    rule_position_, "this rule has over " + count_of(limits::alternatives, "alternative"));
        }
        std::ranges::move(parts, std::back_inserter(found));
    }
    if (std::ranges::any_of(found, [](const Premise& each) { return each.size() > limits::rule_conditions; }))
        throw locator_.error_at(rule_position_,
                                "this rule tests over " + count_of(limits::rule_conditions, "column"));
    return found;
}

Formula Binder::formula_of(const WrittenFormula& written, std::size_t position,
                           const std::function<double(ColumnId)>& imputed_value) {
    const auto require = [&](bool is_met, const std::string& problem) {
        if (!is_met) throw locator_.error_at(position, "the formula of this rule " + problem);
    };
    Formula formula{written.intercept, {}, written.bounds.value_or(Formula::unbounded)};
    require(std::isfinite(formula.intercept), "has a number that is too large");
    require(written.terms.size() <= limits::formula_terms,
            "has over " + count_of(limits::formula_terms, "term"));
    require(formula.bounds.least <= formula.bounds.most, "has its lowest estimate above its highest");
    if (written.terms.empty()) {
        require(!written.bounds || std::clamp(formula.intercept, formula.bounds.least, formula.bounds.most) ==
                                       formula.intercept,
                "is a number outside its own bounds");
        return {formula.intercept};
    }
    for (const auto& [coefficient, name, value] : written.terms) {
        const ColumnId column = column_of(name);
        const ColumnInfo& info = schema_.columns[column];
        if (info.is_numeric() == value.has_value())
            throw error_at(name,
                           quoted_label(info) +
                               (value ? " holds numbers, so it takes no [ = ]"
                                      : " holds categories; name one of them, as in 2 × [size = large]"));
        formula.summands.push_back(
            value ? Summand{{Term::Kind::indicator, column, 0, code_of(column, *value)}, coefficient}
                  : Summand{{Term::Kind::power, column, 1}, coefficient, imputed_value(column)});
    }
    const auto place = [](const Summand& summand) {
        return std::pair(summand.term.column, summand.term.value);
    };
    std::ranges::sort(formula.summands, {}, place);
    require(std::ranges::adjacent_find(formula.summands, {}, place) == formula.summands.end(),
            "has a term twice");
    return formula;
}

}  // namespace id3
