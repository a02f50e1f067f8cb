#include "render/code/function_body.hpp"

#include <algorithm>

#include "model/shape.hpp"
#include "render/code/source_code.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_nested_ifs = 50;      // Python stops at 100 levels, and C99 promises 63 nested ifs
constexpr std::size_t most_rules_as_ifs = 2000;  // compilers slow down sharply on one huge function
static_assert(limits::formula_depth <= most_nested_ifs);

class BodyWriter {
public:
    BodyWriter(Output& out, const RuleSet& model, const Variables& variables, const Language& language)
        : out_(out), model_(model), variables_(variables), language_(language) {}

    void write_node(NodeId node) {
        if (model_.shape.is_leaf(node)) return write_return(node);

        const Case choice = case_of(model_.shape, node);
        for (const Case::Arm& arm : choice.arms) {
            // Every block ends in a return, so an arm that takes all remaining rows can do without a test.
            const bool takes_the_rest = &arm == &choice.arms.back() && !choice.otherwise;
            takes_the_rest ? write_node(arm.then) : write_if(arm);
        }
        if (choice.otherwise) write_return(choice.otherwise->answer);
    }

    void write_card(const Scorecard& card) {
        const Points& points = card.points();
        if (points.decimals > 0)
            write_line(fmt::format("{} {}", language_.comment, remark_on_whole_points(points)));
        start_total(points.base);
        for (std::size_t rule = 0; rule < card.rule_count(); ++rule)
            add_if(test_of_all(card.premises()[rule]), points.by_rule[rule]);
        if (!model_.has_classes())
            return write_line(statement(points.decimals == 0
                                            ? "return _total"
                                            : "return _total / " + double_literal(points.divisor())));
        const double to_answer = 1 - points.totals().least;
        write_line(statement(fmt::format(
            fmt::runtime(language_.return_answer),
            fmt::format("_total {} {}", to_answer < 0 ? '-' : '+', double_literal(std::abs(to_answer))))));
    }

private:
    static constexpr std::string_view indent = "    ";

    void write_if(const Case::Arm& arm) {
        write_line(fmt::format(fmt::runtime(language_.open_if), test_of_all(arm.when)));
        margin_ += indent;
        write_node(arm.then);
        margin_.resize(margin_.size() - indent.size());
        if (!language_.close_if.empty()) write_line(language_.close_if);
    }

    void write_return(AnswerId answer) {
        if (model_.has_classes()) return write_line(language_.return_class(model_, answer));
        if (!model_.linear) return write_number(answer);
        write_sum(model_.linear->predictor);
        write_line(statement("return _total"));
    }

    void write_number(AnswerId answer) {
        const auto rule = model_.shape.rule_number(answer);
        const std::string result =
            fmt::format(fmt::runtime(language_.return_number), expression_of(model_.answers.formula(answer)),
                        rule ? std::to_string(*rule) : std::string(language_.no_rule));
        write_line(fmt::format("{}  {} {}", statement(result), language_.comment,
                               answer_note(model_.shape.rule_number(answer))));
    }

    [[nodiscard]] std::string expression_of(const Formula& formula) const {
        if (formula.summands.empty()) return double_literal(formula.intercept);
        const auto factor = [&](const Summand& summand) {
            const Term& term = summand.term;
            if (term.kind == Term::Kind::indicator)
                return fmt::format("({})", test_of(has_value(term.column, term.value)));
            return fmt::format(fmt::runtime(language_.or_imputed), variables_.at(term.column),
                               double_literal(summand.imputed));
        };
        const std::string gap = fmt::format("\n{}{}", margin_, indent.substr(1));
        return fmt::format(fmt::runtime(language_.within), double_literal(formula.bounds.least),
                           double_literal(formula.bounds.most),
                           gap + " " + formula_expression(formula, factor, gap, double_literal));
    }

    // It is called _total, since no column's variable begins with an underscore.
    void start_total(double base) {
        write_line(statement(fmt::format("{}_total = {}", language_.number_type, double_literal(base))));
    }

    void add_if(const std::string& test, double amount) {
        write_line(fmt::format(fmt::runtime(language_.short_if), test,
                               statement("_total += " + double_literal(amount)), margin_));
    }

    void write_sum(const Predictor& sum) {
        start_total(sum.base);
        for (const Curve& curve : sum.curves) add_curve(curve);
        for (const Offsets& offsets : sum.offsets) add_offsets(offsets);
    }

    void add_curve(const Curve& curve) {
        const std::string& name = variables_.at(curve.column);
        const std::string scaled = scaled_expression(name, curve.scaling, double_literal);
        write_line(statement(name + " = " + fmt::format(fmt::runtime(language_.or_zero), name, scaled)));
        write_line(statement("_total += " + horner_expression(curve, name, double_literal)));
    }

    void add_offsets(const Offsets& offsets) {
        const std::vector<Code> values = values_with_offset(offsets);
        if (values.empty())
            write_line(fmt::format(fmt::runtime(language_.leave_unused), variables_.at(offsets.column)));
        for (const Code value : values) add_if(test_of(has_value(offsets.column, value)), offsets.at(value));
    }

    [[nodiscard]] std::string test_of(const Condition& condition) const {
        return language_.test(model_.schema.columns[condition.column], variables_.at(condition.column),
                              condition);
    }

    [[nodiscard]] std::string test_of_all(std::span<const Condition> conditions) const {
        std::string all;
        for (const Condition& condition : conditions) {
            const std::string test = test_of(condition);
            const bool needs_brackets =
                conditions.size() > 1 && test.find(language_.either) != std::string::npos;
            all.append(all.empty() ? "" : language_.both).append(needs_brackets ? "(" + test + ")" : test);
        }
        return all;
    }

    [[nodiscard]] std::string statement(std::string text) const { return text += language_.end_of_statement; }

    void write_line(std::string_view text) { out_.print("{}{}\n", margin_, text); }

    Output& out_;
    const RuleSet& model_;
    const Variables& variables_;
    const Language& language_;
    std::string margin_{indent};
};

class JumpTableMaker {
public:
    explicit JumpTableMaker(const Tree& tree)
        : tree_(tree), columns_(tree.tested_columns()), entries_(tree.size()) {}

    // From the leaves up, so that a step can name the steps that it leads to.
    JumpTable make() && {
        for (NodeId node = tree_.size(); node-- > 0;) {
            entries_[node] = tree_.is_leaf(node) ? answer_of(node) : add_split(node);
        }
        return {std::move(steps_), entries_[Tree::root]};
    }

private:
    [[nodiscard]] static Jump answer_of(NodeId node) { return -1 - Jump{node}; }

    [[nodiscard]] Jump jump(NodeId node, std::optional<BranchId> branch) const {
        return branch ? entries_[tree_.children(node)[*branch]] : answer_of(node);
    }

    Jump add_step(NodeId node, double limit, Jump if_up_to, Jump if_above) {
        const Split& split = tree_.split(node);
        const auto cell = std::ranges::lower_bound(columns_, split.column) - columns_.begin();
        steps_.push_back(
            {static_cast<std::size_t>(cell), limit, if_up_to, if_above, jump(node, split.missing_branch)});
        return std::ssize(steps_) - 1;
    }

    Jump add_split(NodeId node) {
        const Split& split = tree_.split(node);
        if (split.values.empty()) {
            return add_step(node, split.threshold, jump(node, 0), jump(node, split.filled_branches() - 1));
        }
        // A chain of rising limits: one at each listed code, and one at the end of each gap before it.
        const auto jump_of = [&](Code code) { return jump(node, branch_of(split, code)); };
        Jump higher = jump_of(split.values.back() + 1);
        for (std::size_t i = split.values.size(); i-- > 0;) {
            const Code code = split.values[i];
            higher = add_step(node, code, jump_of(code), higher);
            const Code gap_start = i == 0 ? 0 : split.values[i - 1] + 1;
            if (gap_start < code) higher = add_step(node, code - 1, jump_of(gap_start), higher);
        }
        return higher;
    }

    const Tree& tree_;
    std::vector<ColumnId> columns_;
    std::vector<Jump> entries_;  // by node
    std::vector<Step> steps_;
};

}  // namespace

bool fits_nested_ifs(const RuleSet& model) {
    const Shape& shape = model.shape;
    return (shape.depth() <= most_nested_ifs && shape.rule_count() <= most_rules_as_ifs) || has_term(model) ||
           !shape.is_tree();
}

void write_function_body(Output& out, const RuleSet& model, const Variables& variables,
                         const Language& language) {
    BodyWriter writer(out, model, variables, language);
    model.shape.is_card() ? writer.write_card(model.shape.card()) : writer.write_node(Tree::root);
}

JumpTable jump_table_of(const Tree& tree) {
    return JumpTableMaker(tree).make();
}

}  // namespace id3
