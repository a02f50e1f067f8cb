#include "model/file/answers_file.hpp"

#include <utility>

#include "model/file/shape_file.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

double read_cost(const Json& json) {
    const double cost = finite_number(json, "costs");
    require(cost >= 0, "a cost is negative");
    return cost;
}

Costs read_costs(const Json& json, std::size_t classes) {
    std::vector<double> by_class;
    for (const Json& cost : array_of(json, "by_class")) by_class.push_back(read_cost(cost));
    require(classes > 0 && by_class.size() == classes, "\"by_class\" must have a cost for each class");
    Costs::Pairs pairs;
    for (const Json& pair : array_of(json, "pairs")) {
        const auto label = [&](const char* key) {
            return whole_number_below(field_of(pair, key), classes, key);
        };
        const std::pair both{label("actual"), label("predicted")};
        require(pairs.emplace(both, read_cost(field_of(pair, "cost"))).second,
                "a pair of classes has two costs");
    }
    return Costs(std::move(by_class), std::move(pairs));
}

class CountReader {
public:
    CountReader(const Json& arrays, const Schema& schema, bool states_classes)
        : schema_(schema),
          class_lengths_(arrays, "class_lengths"),
          classes_(arrays, "classes"),
          class_rows_(arrays, "class_rows") {
        if (schema.is_weighted()) class_weights_.emplace(arrays, "class_weights");
        if (states_classes || arrays.contains("answers")) answers_.emplace(arrays, "answers");
        if (arrays.contains("shares")) shares_.emplace(arrays, "shares");
    }

    std::vector<ClassCount> next_counts() {
        std::vector<ClassCount> counts(class_lengths_.next_below(schema_.target.values.size() + 1));

        std::size_t total = 0;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            counts[i] = {classes_.next_below(schema_.target.values.size()),
                         class_rows_.next_below(limits::rows + 1)};
            require(i == 0 || counts[i - 1].label < counts[i].label, "a node's classes are out of order");
            total += counts[i].rows;
            require(counts[i].rows > 0 && total <= limits::rows, "a node has an impossible number of rows");
            if (class_weights_) counts[i].weight = class_weights_->next_number();
            require(counts[i].weight > 0, "a class has no weight");
        }
        require(std::isfinite(total_weight(counts)), "a node has an impossible weight");
        return counts;
    }

    std::optional<ClassId> next_answer() {
        return answers_ ? std::optional(answers_->next_below(schema_.target.values.size())) : std::nullopt;
    }

    std::vector<ClassShare> next_shares() {
        require(shares_.has_value(), R"(a rule has neither rows nor "shares")");
        return read_shares(schema_.target.values.size(), [&] { return shares_.value().next_number(); });
    }

    void require_all_used() const {
        for (const Items* items : {&class_lengths_, &classes_, &class_rows_}) items->require_all_used();
        if (class_weights_) class_weights_->require_all_used();
        if (answers_) answers_->require_all_used();
        if (shares_) shares_->require_all_used();
    }

private:
    const Schema& schema_;
    Items class_lengths_, classes_, class_rows_;
    std::optional<Items> class_weights_, answers_, shares_;
};

// By node: the rows that took its fallback. Only a refitted tree has any, and the file lists them only then.
std::vector<std::size_t> read_fallback_rows(const Json& arrays, const Shape& shape) {
    std::vector<std::size_t> rows(shape.size());
    if (!arrays.contains("fallback_rows")) return rows;
    Items items(arrays, "fallback_rows");
    for (AnswerId node = 0; node < shape.size(); ++node)
        rows[node] = items.next_below(shape.can_answer(node) && !shape.is_leaf(node) ? limits::rows + 1 : 1);
    items.require_all_used();
    return rows;
}

void write_fallback_rows(JsonWriter& json, const RuleSet& model) {
    std::vector<std::size_t> rows(model.shape.size());
    for (AnswerId node = 0; node < rows.size(); ++node)
        rows[node] = model.shape.is_leaf(node) ? 0 : amount_ending_at(model.shape, model.answers, node).rows;
    if (std::ranges::max(rows) > 0) json.field("fallback_rows", rows);
}

void require_counts_add_up(std::span<const std::optional<AnswerId>> parents, const Answers& answers,
                           std::span<const std::size_t> fallback_rows, std::size_t classes) {
    constexpr double rounding = 1e-9;
    Buffer<AnswerId> children = all_rows(answers.size());
    std::ranges::stable_sort(children, {}, [&](AnswerId child) { return parents[child]; });
    std::vector<Amount> below(classes);
    for (auto child = children.begin() + 1; child != children.end();) {
        const AnswerId parent = parents[*child].value_or(overall_answer);
        std::uint64_t rows_below = 0;
        for (; child != children.end() && parents[*child] == parent; ++child) {
            rows_below += answers.rows(*child);
            for (const ClassCount& count : answers.counts(*child))
                below[count.label] += {count.rows, count.weight};
        }
        bool adds_up = rows_below + fallback_rows[parent] == answers.rows(parent);
        for (const ClassCount& count : answers.counts(parent)) {
            const Amount sum = std::exchange(below[count.label], {});
            const double excess = (sum.weight - count.weight) / count.weight;
            adds_up &=
                sum.rows <= count.rows && (sum.rows < count.rows ? excess : std::abs(excess)) <= rounding;
            rows_below -= sum.rows;
        }
        require(adds_up && rows_below == 0, "a node's counts are not the sum of its branches'");
    }
}

void write_formula_arrays(JsonWriter& json, const RuleSet& model) {
    const auto per_formula = [&](const char* key, const auto& write) {
        write_per_node(json, key, model.shape, [&](NodeId node) { write(model.answers.formula(node)); });
    };
    const auto per_summand = [&](const char* key, const auto& write) {
        per_formula(key, [&](const Formula& formula) { std::ranges::for_each(formula.summands, write); });
    };
    per_formula("intercepts", [&](const Formula& formula) { json.value(formula.intercept); });
    per_formula("least", [&](const Formula& formula) { json.value(formula.bounds.least); });
    per_formula("most", [&](const Formula& formula) { json.value(formula.bounds.most); });
    per_formula("term_lengths", [&](const Formula& formula) { json.value(formula.summands.size()); });
    per_summand("term_columns", [&](const Summand& summand) { json.value(summand.term.column); });
    per_summand("term_values", [&](const Summand& summand) {
        if (summand.term.kind == Term::Kind::indicator) json.value(summand.term.value);
    });
    per_summand("coefficients", [&](const Summand& summand) { json.value(summand.coefficient); });

    std::vector<std::optional<double>> imputed(model.schema.columns.size());
    for (const auto& [column, number] : model.answers.imputed_values()) imputed[column] = number;
    json.field("stand_ins", imputed);
}

class FormulaReader {
public:
    FormulaReader(const Json& arrays, const Schema& schema)
        : schema_(schema),
          imputed_(array_of(arrays, "stand_ins")),
          intercepts_(arrays, "intercepts"),
          least_(arrays, "least"),
          most_(arrays, "most"),
          lengths_(arrays, "term_lengths"),
          columns_(arrays, "term_columns"),
          values_(arrays, "term_values"),
          coefficients_(arrays, "coefficients") {
        require(imputed_.size() == schema.columns.size(), "\"stand_ins\" must have an item for each column");
    }

    void complete(NumberAnswer& answer) {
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
             {&intercepts_, &least_, &most_, &lengths_, &columns_, &values_, &coefficients_})
            items->require_all_used();
    }

private:
    Summand next_summand() {
        const ColumnId column = columns_.next_below(schema_.columns.size());
        const ColumnInfo& info = schema_.columns[column];
        const double coefficient = coefficients_.next_number();
        if (info.is_numeric())
            return {
                {Term::Kind::power, column, 1}, coefficient, finite_number(imputed_[column], "stand_ins")};
        return {{Term::Kind::indicator, column, 0, values_.next_below(info.values.size())}, coefficient};
    }

    const Schema& schema_;
    const Json::array_t& imputed_;
    Items intercepts_, least_, most_, lengths_, columns_, values_, coefficients_;
};

// A reader works a class out from the counts, unless the file states it.
bool must_state_classes(const RuleSet& model) {
    const Answers& answers = model.answers;
    if (answers.objective().has_unequal_costs()) return true;
    for (AnswerId answer = 0; const std::optional<AnswerId> parent : model.shape.parents()) {
        const auto parent_label = parent ? std::optional(answers.label(*parent)) : std::nullopt;
        if (answers.rows(answer) == 0 ||
            answers.label(answer) != answers.objective().decide(answers.counts(answer), parent_label))
            return true;
        ++answer;
    }
    return false;
}

void write_class_arrays(JsonWriter& json, const RuleSet& model) {
    const Answers& answers = model.answers;
    const auto per_count = [&](const char* key, auto member) {
        write_per_node(json, key, model.shape, [&](NodeId node) {
            for (const ClassCount& count : answers.counts(node)) json.value(count.*member);
        });
    };
    write_per_node(json, "class_lengths", model.shape,
                   [&](NodeId node) { json.value(answers.counts(node).size()); });
    per_count("classes", &ClassCount::label);
    per_count("class_rows", &ClassCount::rows);
    if (model.schema.is_weighted()) per_count("class_weights", &ClassCount::weight);
    if (model.curve) return;
    if (must_state_classes(model))
        write_per_node(json, "answers", model.shape, [&](NodeId node) { json.value(answers.label(node)); });

    std::vector<double> shares;
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        if (answers.rows(answer) > 0) continue;
        std::ranges::copy(answers.all_shares(answer, model.schema.target.values.size()),
                          std::back_inserter(shares));
    }
    if (!shares.empty()) json.field("shares", shares);
}

// A rule that was written or refitted may have no rows.
void require_rows(AnswerId answer, bool has_rows) {
    require(has_rows || answer != overall_answer, "a node has no rows");
}

void read_class_arrays(const Json& arrays, RuleSet& model) {
    const std::size_t classes = model.schema.target.values.size();
    require(classes <= limits::classes, "it has too many classes");
    Answers& answers = model.answers;
    CountReader reader(arrays, model.schema, answers.objective().has_unequal_costs() && !model.curve);
    const std::vector<std::optional<AnswerId>> parents = model.shape.parents();
    for (const std::optional<AnswerId> parent : parents) {
        const std::vector<ClassCount> counts = reader.next_counts();
        require_rows(answers.size(), !counts.empty());
        const std::optional<ClassId> label = reader.next_answer();
        if (model.curve) {
            add_answer_by_curve(model, counts);
        } else if (counts.empty()) {
            require(label.has_value(), R"(a rule has neither rows nor "answers")");
            answers.add(label.value(), {}, reader.next_shares());
        } else {
            label ? answers.add(*label, counts) : answers.add_decided(counts, parent);
        }
    }
    reader.require_all_used();
    require_counts_add_up(parents, answers, read_fallback_rows(arrays, model.shape), classes);
    require(!answers.positive() || answers.rate(overall_answer) > 0, "the positive class has no rows");
}

// The error of a mean is the standard deviation.
bool has_own_errors(const RuleSet& model) {
    return model.answers.has_formulas() || model.shape.is_card();
}

void write_number_arrays(JsonWriter& json, const RuleSet& model) {
    const auto per_answer = [&](const char* key, const auto& part_of) {
        write_per_node(json, key, model.shape,
                       [&](NodeId node) { json.value(part_of(model.answers.number(node))); });
    };
    per_answer("rows", [](const NumberAnswer& answer) { return answer.amount.rows; });
    if (model.schema.is_weighted())
        per_answer("weights", [](const NumberAnswer& answer) { return answer.amount.weight; });
    per_answer("means", [](const NumberAnswer& answer) { return answer.mean; });
    per_answer("sds", [](const NumberAnswer& answer) { return answer.sd; });
    if (has_own_errors(model)) per_answer("rmses", [](const NumberAnswer& answer) { return answer.rmse; });
    if (model.answers.has_formulas()) write_formula_arrays(json, model);
}

void require_rows_add_up(const Json& arrays, const RuleSet& model) {
    std::vector<std::size_t> below = read_fallback_rows(arrays, model.shape);
    for (AnswerId answer = 0; const std::optional<AnswerId> parent : model.shape.parents()) {
        if (parent) below[*parent] += model.answers.rows(answer);
        ++answer;
    }
    for (AnswerId answer = 0; answer < below.size(); ++answer) {
        require(model.shape.is_leaf(answer) || below[answer] == model.answers.rows(answer),
                "a node's rows are not the sum of its branches'");
    }
}

void read_number_arrays(const Json& arrays, RuleSet& model) {
    Items rows(arrays, "rows");
    Items means(arrays, "means");
    Items sds(arrays, "sds");
    std::optional<Items> weights;
    if (model.schema.is_weighted()) weights.emplace(arrays, "weights");
    std::optional<Items> rmses;
    if (has_own_errors(model)) rmses.emplace(arrays, "rmses");
    std::optional<FormulaReader> formulas;
    if (model.answers.has_formulas()) formulas.emplace(arrays, model.schema);
    require(!formulas || model.shape.depth() <= limits::formula_depth,
            "the tree is too deep to have formulas");

    for (AnswerId id = 0; id < model.shape.size(); ++id) {
        const RowCount count = rows.next_below(limits::rows + 1);
        NumberAnswer answer{
            {count, weights ? weights->next_number() : count}, means.next_number(), sds.next_number()};
        if (rmses) answer.rmse = rmses->next_number();
        if (formulas) formulas->complete(answer);
        require(count > 0 ? answer.amount.weight > 0 : answer.amount.weight == 0, "a node has no rows");
        require_rows(id, count > 0);
        require(answer.sd >= 0 && answer.rmse >= 0, "a node has a negative error");
        model.answers.add(std::move(answer));
    }
    for (const Items* items : {&rows, &means, &sds}) items->require_all_used();
    if (weights) weights->require_all_used();
    if (rmses) rmses->require_all_used();
    if (formulas) formulas->require_all_used();
    require_rows_add_up(arrays, model);
}

}  // namespace

std::vector<ClassShare> read_shares(std::size_t classes, const std::function<double()>& next_share) {
    std::vector<ClassShare> shares;
    double total = 0;
    for (ClassId label = 0; label < classes; ++label) {
        const double share = next_share();
        require(share >= 0 && share <= 1, "a share is not from 0 to 1");
        if (share > 0) shares.push_back({label, share});
        total += share;
    }
    require(std::abs(total - 1) < 1e-6, "a rule's shares do not add up to 1");
    return shares;
}

void write_objective(JsonWriter& json, const Objective& objective) {
    if (objective.positive) json.field("positive", *objective.positive);
    if (!objective.costs) return;
    json.key("costs").object([&] {
        json.field("by_class", objective.costs->by_class());
        json.key("pairs").array([&] {
            for (const auto& listed : objective.costs->pairs()) {
                json.object([&] {
                    json.field("actual", listed.first.first);
                    json.field("predicted", listed.first.second);
                    json.field("cost", listed.second);
                });
            }
        });
    });
}

Objective read_objective(const Json& model, std::size_t classes) {
    Objective objective;
    if (model.contains("positive"))
        objective.positive = whole_number_below(field_of(model, "positive"), classes, "positive");
    if (model.contains("costs")) objective.costs = read_costs(field_of(model, "costs"), classes);
    return objective;
}

void write_answers(JsonWriter& json, const RuleSet& model) {
    model.has_classes() ? write_class_arrays(json, model) : write_number_arrays(json, model);
    write_fallback_rows(json, model);
}

void read_answers(const Json& arrays, RuleSet& model) {
    model.has_classes() ? read_class_arrays(arrays, model) : read_number_arrays(arrays, model);
}

}  // namespace id3
