#include "model/file/number_file.hpp"

#include "model/file/shape_file.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

void write_formula_arrays(JsonWriter& json, const RegressionTree& model) {
    const auto per_formula = [&](const char* key, const auto& write) {
        write_per_node(json, key, model.shape, [&](NodeId node) { write(model.answers[node].formula); });
    };
    const auto per_summand = [&](const char* key, const auto& write) {
        per_formula(key, [&](const Formula& formula) { std::ranges::for_each(formula.summands, write); });
    };
    write_per_node(json, "rmses", model.shape, [&](NodeId node) { json.value(model.answers[node].rmse); });
    per_formula("intercepts", [&](const Formula& formula) { json.value(formula.intercept); });
    per_formula("least", [&](const Formula& formula) { json.value(formula.bounds.least); });
    per_formula("most", [&](const Formula& formula) { json.value(formula.bounds.most); });
    per_formula("term_lengths", [&](const Formula& formula) { json.value(formula.summands.size()); });
    per_summand("term_columns", [&](const Summand& summand) { json.value(summand.term.column); });
    per_summand("term_values", [&](const Summand& summand) {
        if (summand.term.kind == Term::Kind::indicator) json.value(summand.term.value);
    });
    per_summand("coefficients", [&](const Summand& summand) { json.value(summand.coefficient); });

    std::vector<std::optional<double>> stand_ins(model.schema.columns.size());
    for (const auto& [column, number] : model.answers.stand_ins()) stand_ins[column] = number;
    json.field("stand_ins", stand_ins);
}

class FormulaReader {
public:
    FormulaReader(const Json& arrays, const Schema& schema)
        : schema_(schema),
          stand_ins_(array_of(arrays, "stand_ins")),
          rmses_(arrays, "rmses"),
          intercepts_(arrays, "intercepts"),
          least_(arrays, "least"),
          most_(arrays, "most"),
          lengths_(arrays, "term_lengths"),
          columns_(arrays, "term_columns"),
          values_(arrays, "term_values"),
          coefficients_(arrays, "coefficients") {
        require(stand_ins_.size() == schema.columns.size(),
                "\"stand_ins\" must have an item for each column");
    }

    void complete(NumberAnswer& answer) {
        answer.rmse = rmses_.next_number();
        Formula& formula = answer.formula;
        formula = {intercepts_.next_number(), {}, {least_.next_number(), most_.next_number()}};
        formula.summands.resize(lengths_.next_below(limits::formula_terms + 1));
        for (Summand& summand : formula.summands) summand = next_summand();

        const auto is_out_of_order = [](const Summand& first, const Summand& second) {
            return std::pair(first.term.column, first.term.value) >=
                   std::pair(second.term.column, second.term.value);
        };
        require(std::ranges::adjacent_find(formula.summands, is_out_of_order) == formula.summands.end(),
                "a formula's terms are out of order");
        require(formula.bounds.least <= formula.bounds.most, R"(a "least" is above its "most")");
        // A formula without terms is printed without its bounds.
        const Extent& bounds = formula.bounds;
        require(!formula.summands.empty() ||
                    (bounds.least <= formula.intercept && formula.intercept <= bounds.most),
                "a formula without terms lies outside its bounds");
    }

    void require_all_used() const {
        for (const Items* items :
             {&rmses_, &intercepts_, &least_, &most_, &lengths_, &columns_, &values_, &coefficients_})
            items->require_all_used();
    }

private:
    Summand next_summand() {
        const ColumnId column = columns_.next_below(schema_.columns.size());
        const ColumnInfo& info = schema_.columns[column];
        const double coefficient = coefficients_.next_number();
        if (info.is_numeric())
            return {
                {Term::Kind::power, column, 1}, coefficient, finite_number(stand_ins_[column], "stand_ins")};
        return {{Term::Kind::indicator, column, 0, values_.next_below(info.values.size())}, coefficient};
    }

    const Schema& schema_;
    const Json::array_t& stand_ins_;
    Items rmses_, intercepts_, least_, most_, lengths_, columns_, values_, coefficients_;
};

void require_rows_add_up(const NumberTree& tree) {
    for (NodeId node = 0; node < tree.shape.size(); ++node) {
        std::size_t below = 0;
        for (const NodeId child : tree.shape.children(node)) below += tree.answers.rows(child);
        require(tree.shape.is_leaf(node) || below == tree.answers.rows(node),
                "a node's rows are not the sum of its branches'");
    }
}

}  // namespace

void write_number_arrays(JsonWriter& json, const RegressionTree& model) {
    const auto per_answer = [&](const char* key, const auto& part_of) {
        write_per_node(json, key, model.shape,
                       [&](NodeId node) { json.value(part_of(model.answers[node])); });
    };
    write_kinds(json, model.shape);
    per_answer("rows", [](const NumberAnswer& answer) { return answer.amount.rows; });
    if (model.schema.is_weighted())
        per_answer("weights", [](const NumberAnswer& answer) { return answer.amount.weight; });
    per_answer("means", [](const NumberAnswer& answer) { return answer.mean; });
    per_answer("sds", [](const NumberAnswer& answer) { return answer.sd; });
    if (model.answers.has_formulas()) write_formula_arrays(json, model);
    write_splits(json, model.shape);
}

NumberTree read_number_arrays(const Json& arrays, const Schema& schema, Leaves leaves) {
    require(schema.target.is_numeric(), "a regression tree's target must be numeric");
    NumberTree tree{read_shape(arrays, schema), NumberAnswers(leaves)};
    Items rows(arrays, "rows");
    Items means(arrays, "means");
    Items sds(arrays, "sds");
    std::optional<Items> weights;
    if (schema.is_weighted()) weights.emplace(arrays, "weights");
    std::optional<FormulaReader> formulas;
    if (tree.answers.has_formulas()) formulas.emplace(arrays, schema);
    require(!formulas || tree.shape.depth() <= limits::formula_depth,
            "the tree is too deep to have formulas");

    for (NodeId node = 0; node < tree.shape.size(); ++node) {
        const RowCount count = rows.next_below(limits::rows + 1);
        NumberAnswer answer{
            {count, weights ? weights->next_number() : count}, means.next_number(), sds.next_number()};
        if (formulas) formulas->complete(answer);
        require(count > 0 && answer.amount.weight > 0, "a node has no rows");
        require(answer.sd >= 0 && answer.rmse >= 0, "a node has a negative error");
        tree.answers.add(std::move(answer));
    }
    for (const Items* items : {&rows, &means, &sds}) items->require_all_used();
    if (weights) weights->require_all_used();
    if (formulas) formulas->require_all_used();
    require_rows_add_up(tree);
    return tree;
}

}  // namespace id3
