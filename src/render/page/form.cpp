// The form in which a reader tries a row: a field for each column that the model uses.
#include "render/page/sections.hpp"

#include <map>
#include <set>

#include "model/shape.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Of more, the form lists only those that the model tells from a new value.
constexpr std::size_t most_choices_in_full = 100;

// What the model's tests and terms single out in a column.
struct Mentions {
    std::set<Code> values;
    bool needs_time = false;
};

std::map<ColumnId, Mentions> mentions_in(const RuleSet& model, const Disclosure& disclosure) {
    std::map<ColumnId, Mentions> mentions;
    const auto add_condition = [&](const Condition& condition) {
        Mentions& own = mentions[condition.column];
        own.values.insert(condition.values.begin(), condition.values.end());
        if (!model.schema.columns[condition.column].is(DatePart::moment)) return;
        for (const auto& bound : {condition.above, condition.up_to})
            own.needs_time = own.needs_time || (bound && format_bound(*bound).find(' ') != std::string::npos);
    };
    const auto add_term = [&](const Term& term) {
        if (term.kind == Term::Kind::indicator) mentions[term.column].values.insert(term.value);
    };

    for (AnswerId node = 0; node < model.shape.size(); ++node) {
        if (!disclosure.shows_branches(node)) continue;
        for (const Case::Arm& arm : arms_at(model.shape, node))
            std::ranges::for_each(arm.when, add_condition);
        if (model.has_classes()) continue;
        for (const Summand& summand : model.answers.formula(node).summands) add_term(summand.term);
    }
    if (model.shape.is_card()) for_each_condition(model.shape, add_condition);
    if (const auto& linear = model.linear) {
        for (const Term& term : linear->equation.design.terms) {
            add_term(term);
            if (term.kind == Term::Kind::indicator)
                mentions[term.column].values.insert(linear->equation.design.encodings[term.column].reference);
        }
    }
    return mentions;
}

doc::Form::Field field_of(const Schema& schema, ColumnId id, const Mentions& mentions) {
    const ColumnInfo& column = schema.columns[id];
    using Entry = doc::Form::Entry;
    doc::Form::Field field{id, printable(column.name), column.is_numeric() ? Entry::number : Entry::choice};
    if (column.date)
        field.entry = mentions.needs_time || has_times(schema, id) ? Entry::date_and_time : Entry::date;
    if (column.is_numeric()) return field;
    const auto count = static_cast<Code>(column.values.size());
    for (Code code = 0; code < count; ++code) {
        if (count <= most_choices_in_full || mentions.values.contains(code))
            field.choices.push_back({code, printable(column.values[code])});
    }
    field.choices.push_back({count, "(any other value)"});
    return field;
}

}  // namespace

doc::Form form_of(const RuleSet& model, const Disclosure& disclosure) {
    doc::Form form{.heading = {"Try a row", "try"},
                   .help = "A blank is a missing value. Nothing that you enter leaves this page.",
                   .model = script_model(model, disclosure)};
    std::map<ColumnId, Mentions> mentions = mentions_in(model, disclosure);
    for (const ColumnId column : model.schema.sources_of(model.used_columns()))
        form.fields.push_back(field_of(model.schema, column, mentions[column]));
    return form;
}

}  // namespace id3
