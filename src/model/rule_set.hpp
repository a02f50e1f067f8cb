// A model: what every learner makes, and all that scoring and the writers see.
#pragma once

#include "model/answers.hpp"
#include "model/column_bins.hpp"
#include "model/constraints.hpp"
#include "model/equation.hpp"

namespace id3 {

// A linear model's one answer. Its terms are centred and scaled for accuracy, as a rule's formula is not.
struct LinearAnswer {
    explicit LinearAnswer(Equation fitted) : equation(std::move(fitted)), predictor(equation) {}

    Equation equation;
    Predictor predictor;
};

// The training rows of a rule that meet its condition on a column only by lacking the cell.
struct MissingCount {
    AnswerId rule = overall_answer;
    ColumnId column = 0;
    RowCount rows = 0;

    auto operator<=>(const MissingCount&) const = default;
};

struct RuleSet {
    Schema schema{};                       // the columns that it reads
    Shape shape{};                         // how its rules combine, which leads each row to an AnswerId
    Answers answers{};                     // what is answered there
    std::optional<LinearAnswer> linear{};  // of a linear model, in place of the formula of its only rule
    std::optional<LogisticCurve> curve{};  // of a scorecard for classes, whose answers follow from it

    // A model of format 1 or 2 has none of these.
    std::vector<ColumnBins> bins{};       // by tested column
    std::vector<MissingCount> missing{};  // ascending, and only those with rows
    std::vector<double> term_shares{};  // by column: its share of how the terms or the points vary; or empty
    std::vector<RowCount> rule_rows{};  // by rule of a scorecard: the training rows that fit it
    // For each rule of a list that has no rows, and goes by those that meet its conditions: how many they
    // are.
    std::map<AnswerId, RowCount> borrowed_rows{};
    Constraints constraints{};  // that it was trained to keep

    [[nodiscard]] std::span<const MissingCount> missing_in(AnswerId rule) const;

    // The training rows that an answer's figures tell of.
    [[nodiscard]] RowCount rows_behind(AnswerId answer) const {
        return borrowed_rows.contains(answer) ? borrowed_rows.at(answer) : answers.rows(answer);
    }

    // Whether a row's answer is added up from parts, so that no one rule gives it.
    [[nodiscard]] bool is_sum() const { return linear || shape.is_card(); }

    [[nodiscard]] bool has_classes() const { return answers.has_classes(); }
    [[nodiscard]] std::size_t training_rows() const { return answers.rows(overall_answer); }
    [[nodiscard]] double training_mean() const { return answers.number(overall_answer).mean; }

    [[nodiscard]] const std::string& class_name(AnswerId answer) const {
        return schema.target.values[answers.label(answer)];
    }

    // Only a linear model's estimate can overflow, and so fail to be finite.
    [[nodiscard]] double estimate(AnswerId answer, const Cells& cells, std::size_t row) const {
        if (shape.is_card()) return shape.card().amount_of(shape.card().total(cells, row));
        return linear ? linear->predictor.estimate(cells, row) : answers.formula(answer).estimate(cells, row);
    }

    // The total that has this answer, in a scorecard for classes.
    [[nodiscard]] double total_at(AnswerId answer) const {
        return shape.card().amount_of(shape.card().top_of(answer));
    }

    // The terms of the equation, or of every formula that some row could reach. No intercept is among them.
    [[nodiscard]] std::vector<Term> terms() const;

    // Those in a test or a term, ascending and without repeats.
    [[nodiscard]] std::vector<ColumnId> used_columns() const;
};

RuleSet linear_model(Schema schema, Equation equation);

// Adds the next answer of a scorecard for classes, which has its curve: the overall one, and then each
// total's.
void add_answer_by_curve(RuleSet& model, ClassCounts counts);

// One if-then rule. A large tree's rules are never held all at once, so they come as a stream of these.
struct RuleView {
    std::optional<std::size_t> number;  // none for a fallback
    std::span<const Condition> all_of;  // one for each column, and valid only during the call
    AnswerId answer = overall_answer;
    std::optional<double> points{};  // in a scorecard, in place of an answer
};

using RuleVisitor = std::function<void(const RuleView&)>;

// A tree that has a positive class is printed from its highest rate down. Any other model keeps its order.
enum class RuleOrder { by_number, as_printed };

std::vector<AnswerId> in_printed_order(const RuleSet& model, std::vector<AnswerId> rules);

// A row takes the first rule that fits. In a tree, it fits one at most, and in a scorecard it takes all that
// fit.
void for_each_rule(const RuleSet& model, const RuleVisitor& use, RuleOrder order = RuleOrder::by_number);

// A fallback is `distinct` unless the next wider one would give the same answer.
enum class Fallbacks { distinct, all };

// A row that fits no rule takes the first of these that fits. Only a tree has any.
void for_each_fallback(const RuleSet& model, const RuleVisitor& use, Fallbacks which = Fallbacks::distinct);

}  // namespace id3
