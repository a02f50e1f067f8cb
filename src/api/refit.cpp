#include <id3/refit.hpp>

#include "api/call.hpp"
#include "api/fitting.hpp"
#include "api/given_rules.hpp"
#include "api/internals.hpp"
#include "api/objective.hpp"
#include "io/text_input.hpp"
#include "model/file/model_file.hpp"
#include "model/language/parser.hpp"
#include "read/content.hpp"
#include "read/needed_columns.hpp"
#include "table/limits.hpp"
#include "table/number_patterns.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Of all that training takes, what is left to choose when the tests are given.
RuleOptions rule_options_in(const RefitOptions& options, bool has_points, const Checks& checks,
                            const Context& context) {
    if (checks.steps) throw Error(Error::Kind::usage, "Checks::steps does not apply to rules that are given");
    RuleOptions own{{.seed = options.seed, .leaves = options.leaves, .points = has_points},
                    options.positive,
                    options.costs,
                    options.balanced_costs,
                    options.costs_file};
    validate_rules(own, checks, context);
    return own;
}

// The rules say which columns hold dates, so no others are looked for.
TableOptions table_options_in(RuleOptions options, TableOptions table) {
    options.train.points = false;
    return table_options_for(options, std::move(table));
}

// The rules name the target, and an option may only agree.
void name_target(TableOptions& table, const std::string& name) {
    if (table.target && !find_name({&name, 1}, *table.target))
        throw usage_error("{} names {}, and the rules predict {}", option::target, in_quotes(*table.target),
                          in_quotes(name));
    table.target = name;
}

Fit fit_given(GivenRules given, Internals::TableState table, const RuleOptions& options, const Checks& checks,
              const Context& context) {
    given.fits_formulas = options.train.leaves == Leaves::linear;
    table.data.has_given_rules = true;
    const auto make_learner = [&](const Dataset& data, const Feedback& feedback) {
        return refit_learner(data, given, options, checks, feedback);
    };
    return fit_with(make_learner, Internals::wrap<Table>(std::move(table)),
                    {options.train.seed, checks.folds || checks.holdout}, checks, context);
}

// A formula or a fraction is no class, unless the rules or the options say so.
bool answers_with_amounts(const WrittenRules& written) {
    return std::ranges::any_of(written.rules, [](const WrittenRule& rule) {
        return rule.formula || (rule.label && !is_whole(rule.label->number.value_or(0)));
    });
}

ColumnNeeds needs_of(const WrittenRules& written, bool makes_target) {
    ColumnNeeds needs;
    const Locator& locator = written.locator;
    for (const Token& name : written.dates) needs.add(name, Declared::dates, locator);
    for (const Token& name : written.categorical) needs.add(name, Declared::categories, locator);
    for (const WrittenRule& rule : written.rules) {
        if (rule.premise)
            for_each_predicate(*rule.premise, [&](const Predicate& each) { needs.add(each, locator); });
        for (const WrittenTerm& term :
             rule.formula ? std::span(rule.formula->terms) : std::span<const WrittenTerm>())
            needs.add(term.column, term.value ? Declared::categories : Declared::numbers, locator);
    }
    if (written.target && !makes_target) needs.add(*written.target, Declared::nothing, locator);
    return needs;
}

Fit refit_written(const WrittenRules& written, const Input& data, RefitOptions options, const Checks& checks,
                  const Context& context) {
    if (!options.positive && written.positive) options.positive = written.positive->text;
    if (!options.leaves) options.leaves = written.leaves;
    RuleOptions own = rule_options_in(options, written.is_scorecard, checks, context);
    if (!options.leaves && !has_objective(own) && answers_with_amounts(written))
        own.train.leaves = Leaves::mean;
    if (!own.train.leaves && has_objective(own)) own.train.leaves = Leaves::label;

    Call call(context, Notes::keep);
    TableOptions reading = table_options_in(own, options.table);
    const ColumnNeeds needs = call.run([&] {
        if (written.target) name_target(reading, written.target->text);
        return needs_of(written, reading.target_if.has_value());
    });
    for (const Token& name : written.categorical) {
        const auto is_named = [&](const OrderedColumn& each) {
            return find_name({&each.name, 1}, name.text).has_value();
        };
        if (std::ranges::none_of(reading.ordered, is_named)) reading.categorical.push_back(name.text);
    }
    Internals::TableState table = read_table_state(data, reading, {needs.list()}, context);
    GivenRules given =
        call.run([&] { return given_rules(written, table.data.schema, table.data, call.feedback()); });
    table.notes.insert(table.notes.end(), call.notes().begin(), call.notes().end());
    return fit_given(std::move(given), std::move(table), own, checks, context);
}

// The options that read a table as the model's own was read, where the user gives no others.
TableOptions reading_like(const RuleSet& model, TableOptions table, ColumnNeeds& needs) {
    const Schema& schema = model.schema;
    name_target(table, schema.target.name);
    if (!table.target_if && schema.target_if) {
        table.target_if = schema.target_if->text;
        for (const ColumnInfo& column : schema.target_if->columns) needs.add(column);
    }
    if (need_declaring(schema.target.values, true)) table.categorical.push_back(schema.target.name);
    for (const ColumnInfo& known : schema.columns) needs.add(known);
    for (const ColumnId column : model.used_columns()) {
        const ColumnInfo& known = schema.columns[column];
        needs.add(known).error = [](const Message& problem) { return data_error("{}", problem); };
        if (known.is_declared || (!known.is_ordered && need_declaring(known.values, false)))
            table.categorical.push_back(known.name);
    }
    return table;
}

// Of the columns that the source has, the model's weight and group keep their roles. Those that training left
// out stay out, since they may give the target away.
void take_roles(const Schema& model, std::span<const std::string> names, TableOptions& table) {
    const NameIndex there(names);
    if (!table.frequency && !table.weight && model.weighting && there.find(model.weighting->column))
        (model.is_weighted() ? table.weight : table.frequency) = model.weighting->column;
    if (!table.group && table.find_groups && model.group && there.find(*model.group))
        table.group = model.group;
    if (!table.use.empty()) return;
    const std::vector<std::string> ignored = std::exchange(table.ignore, {});
    table.use = {table.target.value()};
    std::ranges::copy_if(model.column_names(), std::back_inserter(table.use), [&](const std::string& name) {
        return there.find(name) && !find_name(ignored, name);
    });
}

// The costs and the positive class of a model hold for those of its classes that the table has.
void inherit_objective(const RuleSet& model, const ColumnInfo& target, RuleOptions& options) {
    const Objective& objective = model.answers.objective();
    const std::vector<std::string>& classes = model.schema.target.values;
    if (!options.positive && objective.positive) options.positive = classes[*objective.positive];
    if (!objective.costs || options.balanced_costs || options.costs_file || !options.costs.empty()) return;
    std::ranges::copy_if(objective.costs->listed(classes), std::back_inserter(options.costs),
                         [&](const Cost& cost) {
                             return find_name(target.values, cost.actual) &&
                                    find_name(target.values, cost.predicted.value_or(cost.actual));
                         });
}

// Points count towards the positive class, so the directions must be those of its rate.
void follow_positive_class(Constraints& constraints, const ColumnInfo& target, const std::string& positive) {
    const ClassId label = class_called(target, positive, option::positive);
    if (constraints.monotone.empty() || label == constraints.rated) return;
    if (target.values.size() > 2)
        throw usage_error("the model holds the rate of {} in order, so {} cannot name another class",
                          in_quotes(target.values[constraints.rated]), option::positive);
    constraints.rated = label;
    for (auto& [column, direction] : constraints.monotone)
        direction = direction == Direction::rising ? Direction::falling : Direction::rising;
}

std::variant<RuleSet, WrittenRules> read_rules_or_model(const Input& input) {
    const Content content = open_content(input, Passes::one, {});
    TextInput file(content.bytes, content.name, input.csv.encoding);
    std::vector<char> block(std::size_t{1} << 16);
    const auto next_part = [&] { return std::string_view(block.data(), file.read(block)); };
    std::string_view part = next_part();
    const bool is_model = trimmed(part).starts_with('{');  // which no rule starts with
    const std::size_t most =
        is_model ? file.size().value_or(limits::unverified_model_bytes) : limits::rule_file_bytes;
    std::string text;
    for (; !part.empty(); part = next_part()) {
        if (std::max(text.append(part).size(), file.size().value_or(0)) > most)
            throw data_error("{}: this is over the limit of {} MiB for rules", file.name(),
                             with_commas(most >> 20));
    }
    if (is_model) return parse_model(text, file.name());
    return parse_rules(std::move(text), file.name());
}

}  // namespace

Fit refit(const Input& rules, const Input& data, const RefitOptions& options, const Checks& checks,
          const Context& context) {
    const auto source = Call(context).run([&] { return read_rules_or_model(rules); });
    if (const auto* const written = std::get_if<WrittenRules>(&source))
        return refit_written(*written, data, options, checks, context);
    return refit(Internals::wrap(std::get<RuleSet>(source)), data, options, checks, context);
}

Fit refit(const Model& model, const Input& data, const RefitOptions& options, const Checks& checks,
          const Context& context) {
    const RuleSet& old = Internals::of(model);
    RefitOptions settled = options;
    settled.leaves = options.leaves.value_or(old.answers.leaves());
    RuleOptions own = rule_options_in(settled, old.shape.is_card(), checks, context);
    ColumnNeeds needs;
    const TableOptions reading = Call(context).run([&] {
        if (old.linear)
            throw usage_error("a linear model has no rules to keep; fit it again with {}",
                              option::regressing);
        if (old.has_classes() != (settled.leaves == Leaves::label) ||
            (settled.leaves == Leaves::linear && !old.constraints.monotone.empty()))
            throw usage_error("{} cannot give this model that kind of answer", option::leaves);
        return table_options_in(own, reading_like(old, options.table, needs));
    });
    Input rows = data;
    std::ranges::copy(old.schema.missing.spellings(), std::back_inserter(rows.csv.missing));
    Internals::TableState table = read_table_state(
        rows, reading, {needs.list(), std::bind_front(take_roles, std::cref(old.schema))}, context);

    const ColumnInfo& target = table.data.schema.target;
    inherit_objective(old, target, own);
    GivenRules given = Call(context).run([&] {
        GivenRules kept = given_rules(old, table.data);
        if (old.has_classes() && !kept.constraints.monotone.empty())
            kept.constraints.rated =
                class_called(target, old.schema.target.values[old.constraints.rated], option::rising);
        if (old.curve) follow_positive_class(kept.constraints, target, own.positive.value());
        return kept;
    });
    return fit_given(std::move(given), std::move(table), own, checks, context);
}

}  // namespace id3
