#include "api/given_rules.hpp"

#include "model/language/binder.hpp"
#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// What a missing number counts as, if the rules do not say.
double mean_of_filled(const Cells& cells, ColumnId column) {
    const Buffer<double>& numbers = cells.columns[column].numbers;
    const Selection filled = Selection(cells).where([&](RowId row) { return !std::isnan(numbers[row]); });
    if (filled.size() == 0) return 0;
    return mean_answer(spread_of(filled, filled.rows(), [&](RowId row) { return numbers[row]; })).mean;
}

// It refers to its arguments.
class RuleMaker {
public:
    RuleMaker(const WrittenRules& written, Schema& schema, const Dataset& table, const Feedback& feedback)
        : written_(written),
          schema_(schema),
          table_(table),
          feedback_(feedback),
          binder_(schema, table, written.locator, feedback) {}

    GivenRules make() && {
        for (const auto& [name, number] : written_.imputations) {
            if (given_.imputed.try_emplace(binder_.column_of(name), number).first->second != number)
                throw error_at(name.position, in_quotes(name.text) + " has another imputed value already");
        }
        for (const WrittenRule& rule : written_.rules) add(rule);
        given_.shape = written_.is_scorecard ? Shape(scorecard()) : Shape(RuleList(std::move(premises_)));
        return std::move(given_);
    }

private:
    [[nodiscard]] Error error_at(std::size_t position, const Message& problem) const {
        return written_.locator.error_at(position, problem);
    }

    void add(const WrittenRule& rule) {
        const auto first = static_cast<AnswerId>(premises_.size() + 1);
        Alternatives alternatives =
            rule.premise ? binder_.alternatives_of(*rule.premise, rule.position) : Alternatives();
        if (written_.is_scorecard) alternatives = binder_.without_overlaps(alternatives);
        premises_.insert(premises_.end(), alternatives.begin(), alternatives.end());
        // A list has a last rule besides.
        if (written_.is_scorecard ? premises_.size() > limits::card_rules
                                  : premises_.size() >= limits::list_rules)
            throw error_at(
                rule.position,
                "this is over the limit of " +
                    count_of(written_.is_scorecard ? limits::card_rules : limits::list_rules, "rule"));
        if (alternatives.size() > 1 && !std::exchange(has_split_a_rule_, true))
            feedback_.note(Note::Code::output,
                           "{}: a rule becomes one for each alternative, so this one is rules {} to {}",
                           written_.locator.place(rule.position), first, premises_.size());
        if (written_.is_scorecard) return add_points(rule);
        for (AnswerId id = first; id < first + std::max<std::size_t>(alternatives.size(), 1); ++id)
            schema_.target.is_numeric() ? add_number(rule, id) : add_class(rule, id);
    }

    void add_points(const WrittenRule& rule) {
        given_.points.by_rule.resize(premises_.size(), rule.points);
        if (given_.points.open_rules() > limits::learned_points)
            throw error_at(rule.position, "the rows can decide the points of " +
                                              count_of(limits::learned_points, "rule") + " at most");
    }

    // For a class, the curve does the work of a base that is left open.
    Scorecard scorecard() {
        given_.points.base = written_.base;
        if (!decimals_of(given_.points))
            throw error_at(written_.rules.empty() ? 0 : written_.rules.front().position,
                           "the points have too many digits to add up exactly; round them to 15");
        return {std::move(premises_), {}, {}};
    }

    void add_class(const WrittenRule& rule, AnswerId id) {
        if (rule.formula)
            throw error_at(rule.position, "this rule has a formula, and " + in_quotes(schema_.target.name) +
                                              " holds classes");
        if (rule.label) given_.labels[id] = binder_.class_of(*rule.label);
    }

    void add_number(const WrittenRule& rule, AnswerId id) {
        if (rule.label && !rule.label->number)
            throw error_at(
                rule.label->position,
                fmt::format("expected a number, ? or a formula such as 10 + 2 × area, but found {}",
                            in_quotes(rule.label->text)));
        if (rule.label) given_.formulas[id] = {rule.label->number.value()};
        if (!rule.formula) return;
        given_.formulas[id] = binder_.formula_of(*rule.formula, rule.position, [&](ColumnId column) {
            if (!given_.imputed.contains(column))
                given_.imputed[column] = mean_of_filled(table_.cells, column);
            return given_.imputed.at(column);
        });
    }

    const WrittenRules& written_;
    const Schema& schema_;
    const Dataset& table_;
    const Feedback& feedback_;
    Binder binder_;
    GivenRules given_;
    std::vector<Premise> premises_;
    bool has_split_a_rule_ = false;
};

// The model's values come first, whether the table has them or not, and each cell is matched as in scoring.
void take_codes(const ColumnInfo& known, ColumnInfo& info, Column& column) {
    const ValueMatcher matcher(known);
    std::vector<std::string> values = known.values;
    std::vector<Code> new_codes;
    for (std::string& value : info.values) {
        std::optional<Code> code = matcher.exactly(value);
        if (!code) code = matcher.nearly(value);
        new_codes.push_back(code.value_or(static_cast<Code>(values.size())));
        if (!code) values.push_back(value);
        for (auto& [written, meant] : info.notation.variants) {
            if (meant == value) meant = values[new_codes.back()];
        }
    }
    info.values = std::move(values);
    const Codes old = std::exchange(column.codes, {});
    for (std::size_t row = 0; row < old.size(); ++row)
        column.codes.push_back(old[row] == missing_code ? missing_code : new_codes[old[row]]);
}

ColumnId same_column_in(const Dataset& table, const ColumnInfo& known) {
    const std::optional<std::size_t> found = find_name(table.schema.column_names(), known.name);
    const auto source = static_cast<ColumnId>(found.value_or(0));
    const std::optional<ColumnId> column = !found ? std::nullopt
                                           : known.is_date_part()
                                               ? find_date_part(table.schema, source, known.date.value().part)
                                               : source;
    if (!column || table.is_time(*column))
        throw usage_error("the model tests {}, so it cannot be left out, or be the weight, group or time",
                          in_quotes(known.name));
    const ColumnInfo& own = table.schema.columns[*column];
    if (own.kind != known.kind || own.date.has_value() != known.date.has_value())
        throw usage_error("the model reads {} as {}, so it cannot be read otherwise", in_quotes(known.name),
                          known.date           ? "dates"
                          : known.is_numeric() ? "numbers"
                                               : "categories");
    return *column;
}

}  // namespace

GivenRules given_rules(const WrittenRules& written, Schema& schema, const Dataset& table,
                       const Feedback& feedback) {
    return RuleMaker(written, schema, table, feedback).make();
}

GivenRules given_rules(const RuleSet& model, Dataset& table) {
    std::map<ColumnId, ColumnId> new_columns;
    GivenRules given;
    for (const ColumnId tested : model.shape.tested_columns()) {
        const ColumnInfo& known = model.schema.columns[tested];
        const ColumnId column = new_columns[tested] = same_column_in(table, known);
        if (!known.is_numeric()) take_codes(known, table.schema.columns[column], table.cells.columns[column]);
        if (const auto direction = model.constraints.direction_of(tested))
            given.constraints.monotone[column] = *direction;
        if (model.constraints.first == model.schema.source_of(tested))
            given.constraints.first = table.schema.source_of(column);
    }
    if (model.shape.is_card()) given.points = open_points_of(model);
    if (given.points.open_rules() > limits::learned_points)
        throw data_error(
            "the rows can decide the points of {} at most; to keep the model's points, refit its text",
            count_of(limits::learned_points, "rule"));
    given.shape = model.shape.with_tests(
        [&](ColumnId& column, std::span<Code> /*values*/) { column = new_columns.at(column); });
    return given;
}

}  // namespace id3
