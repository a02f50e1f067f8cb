#include "render/sql/sql_outputs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/equation.hpp"
#include "model/formula.hpp"
#include "model/shape.hpp"
#include "render/code/source_code.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// SQL engines limit the depth of an expression, to which each + of a plain sum adds one.
constexpr std::size_t parts_in_a_group = 50;

// A straight line gets the slope that the equation prints. A scale is a power of two, so no bit changes.
std::string curve_part(const Curve& curve, const std::string& cell) {
    const double slope = curve.coefficients.front() / curve.scaling.scale;
    if (curve.coefficients.size() == 1 && std::isnormal(slope)) {
        const double mean = curve.scaling.mean;
        return fmt::format("{} * COALESCE({} {} {}, 0)", sql_double(slope), cell, mean < 0 ? '+' : '-',
                           sql_double(std::abs(mean)));
    }
    const std::string scaled = scaled_expression(cell, curve.scaling, sql_double);
    return horner_expression(curve, fmt::format("COALESCE({}, 0)", scaled), sql_double);
}

std::vector<std::string> parts_of(const Predictor& sum, SqlRow& row, std::string_view new_line) {
    std::vector<std::string> parts{sql_double(sum.base)};
    for (const Curve& curve : sum.curves) parts.push_back(curve_part(curve, row.number(curve.column)));
    for (const Offsets& offsets : sum.offsets) {
        const std::vector<Code> values = values_with_offset(offsets);
        if (values.empty()) continue;
        std::string arms;
        for (const Code value : values) {
            arms += fmt::format("      WHEN {} THEN {}{}", row.test(has_value(offsets.column, value)),
                                sql_double(offsets.at(value)), new_line);
        }
        parts.push_back(fmt::format("CASE{0}{1}      ELSE 0{0}    END", new_line, arms));
    }
    return parts;
}

// Returns the sum in brackets, or as several sums in brackets, with a part on each line.
std::string sum_of(std::span<const std::string> parts, std::string_view new_line) {
    std::string text = fmt::format("({0}  {1}{0}", new_line, parts.front());
    for (std::size_t i = 1; i < parts.size(); ++i) {
        if (i % parts_in_a_group == 0) {
            text += fmt::format(") + ({}  {}", new_line, parts[i]);
        } else {
            text += parts[i].starts_with('-') ? "  - " + parts[i].substr(1) : "  + " + parts[i];
        }
        text += new_line;
    }
    return text + ')';
}

// Each line of the equation but the first starts with `margin`. Every product has a double in it, so that a
// column of integers or decimals neither overflows nor rounds.
std::string sql_sum(const Predictor& sum, SqlRow& row, std::string_view margin) {
    const std::string new_line = fmt::format("\n{}", margin);
    return sum_of(parts_of(sum, row, new_line), new_line);
}

// Returns a formula as one expression, which is a bare number if the formula has no terms.
std::string sql_formula(const Formula& formula, const SqlSyntax& syntax, SqlRow& row,
                        std::string_view margin) {
    if (formula.summands.empty()) return syntax.result(formula.intercept);
    const auto factor = [&](const Summand& summand) {
        const Term& term = summand.term;
        if (term.kind == Term::Kind::indicator)
            return fmt::format("CASE WHEN {} THEN 1e0 ELSE 0e0 END",
                               row.test(has_value(term.column, term.value)));
        return fmt::format("COALESCE({}, {})", row.number(term.column), sql_double(summand.imputed));
    };
    const std::string new_line = fmt::format("\n{}", margin);
    const std::string sum =
        formula_expression(formula, factor, new_line + (syntax.is_spark() ? " " : "   "), sql_number);
    const std::string least = sql_number(formula.bounds.least);
    const std::string most = sql_number(formula.bounds.most);
    if (syntax.is_spark()) return fmt::format("LEAST({}, GREATEST({}, {}))", most, least, sum);
    // SQLite has no LEAST, and naming the sum would take a subquery, which costs DuckDB a join for each rule.
    return fmt::format(
        "CASE{0}  WHEN {1}{0}    > {3}{0}  THEN {3}{0}  WHEN {1}{0}    > {2}{0}  THEN {1}{0}  ELSE {2}{0}END",
        new_line, sum, least, most);
}

// Classes that differ only in letter case would name two share columns that most engines cannot tell apart.
void refuse_clashing_classes(std::span<const std::string> classes) {
    std::map<std::string, std::string_view> first_by_letters;
    for (const std::string& name : classes) {
        const auto [first, is_new] = first_by_letters.emplace(case_folded(name), name);
        if (is_new) continue;
        throw usage_error(
            "{}: the classes {} and {} differ only in letter case, and SQL would confuse their columns; "
            "rename one, and train again",
            option::sql_shares, in_quotes(first->second), in_quotes(name));
    }
}

// A scorecard always gives its total, and other rules their number only beside the shares.
void add_basis(std::vector<SqlOutput>& outputs, const RuleSet& model, const SqlOptions& options) {
    const bool is_total = model.shape.is_card();
    if (!is_total && !options.with_shares) return;
    const auto basis = [&model](AnswerId answer, SqlRow&, std::string_view) {
        const std::optional<double> number = basis_of(model, answer);
        return number ? sql_number(*number) : "NULL";
    };
    outputs.push_back(
        {.name = std::string(name_of_basis(model).value()), .value = basis, .is_total = is_total});
}

std::vector<SqlOutput> number_outputs(const RuleSet& model, const SqlOptions& options,
                                      const SqlSyntax& syntax) {
    if (model.is_sum() && options.with_shares)
        throw usage_error("{} applies to classes and to the rules of a tree, and this is {}",
                          option::sql_shares, model.linear ? "a linear model" : "a scorecard for a number");
    const auto estimate = [&](AnswerId answer, SqlRow& row, std::string_view margin) {
        return model.linear ? sql_sum(model.linear->predictor, row, margin)
                            : sql_formula(model.answers.formula(answer), syntax, row, margin);
    };
    std::vector<SqlOutput> outputs{{.name = "predicted",
                                    .value = estimate,
                                    .reads_cells = model.is_sum() || has_term(model),
                                    .is_total = model.shape.is_card()}};
    add_basis(outputs, model, options);
    return outputs;
}

std::vector<SqlOutput> class_outputs(const RuleSet& model, const SqlOptions& options,
                                     const SqlSyntax& syntax) {
    const auto share = [&](ClassId label) {
        return [&model, &syntax, label](AnswerId answer, SqlRow&, std::string_view) {
            return syntax.result(model.answers.share(answer, label));
        };
    };
    std::vector<SqlOutput> outputs{{"predicted", [&](AnswerId answer, SqlRow&, std::string_view) {
                                        return syntax.literal(model.class_name(answer));
                                    }}};
    add_basis(outputs, model, options);
    if (const auto positive = model.answers.positive()) outputs.push_back({"probability", share(*positive)});
    const std::vector<std::string>& classes = model.schema.target.values;
    if (options.with_shares) refuse_clashing_classes(classes);
    for (ClassId label = 0; options.with_shares && label < classes.size(); ++label)
        outputs.push_back({.name = "share_" + classes[label], .value = share(label), .is_share = true});
    return outputs;
}

// The table to score is likely to have the columns of the training file, whose names are therefore taken.
void avoid_taken_names(std::span<SqlOutput> outputs, const Schema& schema) {
    std::set<std::string> taken{case_folded(schema.target.name)};
    for (const ColumnInfo& column : schema.columns) taken.insert(case_folded(column.name));
    for (const std::string& name : schema.taken_names) taken.insert(case_folded(name));
    if (schema.weighting) taken.insert(case_folded(schema.weighting->column));
    const auto is_taken = [&](const SqlOutput& output) { return taken.contains(case_folded(output.name)); };
    while (std::ranges::any_of(outputs, is_taken)) {
        for (SqlOutput& output : outputs) output.name.insert(0, "id3_");
    }
}

// SQLite 3.40's parser overflows at 19, and the tests themselves and a caller's own query need some of those.
constexpr std::size_t most_nested_cases = 8;

// For each node, how many CASEs lie inside one another when its subtree is flattened.
std::vector<std::size_t> flattened_nesting(const Shape& shape) {
    std::vector<std::size_t> nesting(shape.size());
    if (!shape.is_tree()) return nesting;
    const Tree& tree = shape.tree();
    for (NodeId node = tree.size(); node-- > 0;) {
        if (tree.is_leaf(node)) continue;
        std::size_t deepest = 0;
        std::size_t second = 0;
        for (const NodeId child : tree.children(node)) {
            second = std::max(second, std::min(deepest, nesting[child]));
            deepest = std::max(deepest, nesting[child]);
        }
        nesting[node] = std::max(deepest, second + 1);
    }
    return nesting;
}

class CaseWriter {
public:
    CaseWriter(const RuleSet& model, SqlRow& row, const SqlOutput& output)
        : model_(model),
          shape_(model.shape),
          row_(row),
          output_(output),
          nesting_(flattened_nesting(shape_)) {}

    std::string text() && {
        write_case(Tree::root, 1);
        return std::move(text_);
    }

private:
    // Where arms go. The guard joins the tests of branches that were too deep for a CASE of their own.
    struct Place {
        std::size_t level = 0;
        std::string guard{};
    };

    void write_case(NodeId node, std::size_t level) {
        text_ += "CASE\n";
        write_arms(node, {.level = level + 1});
        text_ += margin(level) + "END";
    }

    void write_arms(NodeId node, const Place& place) {
        const Case choice = case_of(shape_, node);
        const Case::Arm* last = last_arm(choice);
        for (const Case::Arm& arm : choice.arms) {
            if (&arm != last) write_branch(arm.then, narrowed(place, arm.when));
        }
        if (const auto& otherwise = choice.otherwise)
            write_answer(otherwise->answer, last != nullptr ? narrowed(place, {&otherwise->when, 1}) : place);
        if (last == nullptr) return;
        shape_.is_leaf(last->then) ? write_answer(last->then, place) : write_arms(last->then, place);
    }

    void write_branch(NodeId node, const Place& place) {
        if (shape_.is_leaf(node)) {
            write_answer(node, place);
        } else if (place.level / 2 + nesting_[node] > most_nested_cases) {
            write_arms(node, place);
        } else {
            write_line(place.level, opening(place));
            text_ += margin(place.level + 1);
            write_case(node, place.level + 1);
            text_ += '\n';
        }
    }

    void write_answer(AnswerId answer, const Place& place) {
        const std::string value = output_.value(answer, row_, margin(place.level + 1));
        const std::string note = answer_note(model_.shape.rule_number(answer));
        if (output_.reads_cells) {
            write_line(place.level, fmt::format("{}  -- {}", opening(place), note));
            write_line(place.level + 1, value);
        } else {
            write_line(place.level, fmt::format("{} {}  -- {}", opening(place), value, note));
        }
    }

    void write_line(std::size_t level, std::string_view line) {
        text_ += fmt::format("{}{}\n", margin(level), line);
    }

    static std::string margin(std::size_t level) { return fmt::format("{:{}}", "", 2 * level); }

    [[nodiscard]] bool is_flattened() const { return shape_.depth() > most_nested_cases; }

    // The arm that needs no test, because it comes after all other rows have been taken. May be null.
    [[nodiscard]] const Case::Arm* last_arm(const Case& choice) const {
        const std::vector<Case::Arm>& arms = choice.arms;
        const auto deepest =
            std::ranges::max_element(arms, {}, [&](const Case::Arm& arm) { return nesting_[arm.then]; });
        if (is_flattened() && !shape_.is_leaf(deepest->then)) return &*deepest;
        if (choice.otherwise) return nullptr;
        if (arms.back().when.empty()) return &arms.back();
        // Where a split's arms leave nothing over, one of them takes the missing cells.
        return &*std::ranges::find_if(arms, [](const Case::Arm& arm) { return arm.when.front().or_missing; });
    }

    static std::string opening(const Place& place) {
        return place.guard.empty() ? "ELSE" : fmt::format("WHEN {} THEN", place.guard);
    }

    [[nodiscard]] Place narrowed(Place place, std::span<const Condition> conditions) const {
        for (const Condition& condition : conditions)
            place.guard += (place.guard.empty() ? "" : " AND ") + row_.test(condition);
        return place;
    }

    const RuleSet& model_;
    const Shape& shape_;
    SqlRow& row_;
    const SqlOutput& output_;
    std::vector<std::size_t> nesting_;
    std::string text_;
};

// The totals that share the value of the lowest are left to ELSE.
std::string case_on_total(const RuleSet& model, SqlRow& row, const SqlOutput& output) {
    const std::vector<AnswerId> answers = model.shape.leaves();
    const std::string of_lowest = output.value(answers.front(), row, "");
    std::string arms;
    for (const AnswerId answer : answers) {
        if (const std::string value = output.value(answer, row, ""); value != of_lowest)
            arms +=
                fmt::format("    WHEN {} THEN {}\n", format_number(model.shape.card().top_of(answer)), value);
    }
    return arms.empty()
               ? of_lowest
               : fmt::format("CASE {}\n{}    ELSE {}\n  END", sql_total(model, row), arms, of_lowest);
}

}  // namespace

std::vector<SqlOutput> sql_outputs(const RuleSet& model, const SqlOptions& options, const SqlSyntax& syntax) {
    std::vector<SqlOutput> outputs =
        model.has_classes() ? class_outputs(model, options, syntax) : number_outputs(model, options, syntax);
    for (SqlOutput& output : outputs) output.name.insert(0, options.prefix);
    avoid_taken_names(outputs, model.schema);
    for (SqlOutput& output : outputs) {
        if (!needs_no_quotes(output.name)) output.name = syntax.identifier(output.name);
    }
    return outputs;
}

std::string sql_total(const RuleSet& model, SqlRow& row) {
    const Points& points = model.shape.card().points();
    // Amounts are doubles, since they can overflow an integer.
    const NumberLiteral literal = model.has_classes() ? format_number : sql_double;
    std::vector<std::string> parts{literal(points.base)};
    for (const Premise& premise : model.shape.premises()) {
        std::vector<std::string> tests;
        for (const Condition& condition : premise) tests.push_back(row.test(condition));
        parts.push_back(fmt::format("CASE WHEN {} THEN {} ELSE 0 END", fmt::join(tests, " AND "),
                                    literal(points.by_rule[parts.size() - 1])));
    }
    return sum_of(parts, "\n  ");
}

std::string sql_expression(const RuleSet& model, SqlRow& row, const SqlOutput& output) {
    if (output.is_total) {
        const Points& points = model.shape.card().points();
        return points.decimals == 0
                   ? sql_total(model, row)
                   : fmt::format("({}) / {}", sql_total(model, row), sql_double(points.divisor()));
    }
    if (model.shape.is_card()) return case_on_total(model, row, output);
    if (model.shape.rule_count() == 1) return output.value(model.shape.leaves().front(), row, "  ");
    return CaseWriter(model, row, output).text();
}

}  // namespace id3
