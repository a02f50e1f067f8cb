#include "model/needed_values.hpp"

#include <algorithm>
#include <set>

#include "table/limits.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// By column, and then by code.
using ValueFlags = std::vector<std::vector<bool>>;
using NewCodes = std::vector<std::vector<Code>>;

void mark_tested(const Tree& tree, ValueFlags& is_named) {
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (tree.is_leaf(node)) continue;
        for (const Code value : tree.split(node).values) is_named[tree.split(node).column][value] = true;
    }
}

void mark_tested(std::span<const Premise> premises, ValueFlags& is_named) {
    for (const Premise& premise : premises) {
        for (const Condition& condition : premise) {
            for (const Code value : condition.values) is_named[condition.column][value] = true;
        }
    }
}

// By a test, by a term, or as the reference of a column's terms.
ValueFlags named_values(const RuleSet& model) {
    ValueFlags is_named;
    for (const ColumnInfo& column : model.schema.columns) is_named.emplace_back(column.values.size());
    const Shape& shape = model.shape;
    shape.is_tree() ? mark_tested(shape.tree(), is_named) : mark_tested(shape.premises(), is_named);
    const auto mark = [&](const Term& term) {
        if (term.kind != Term::Kind::indicator) return;
        is_named[term.column][term.value] = true;
        if (model.linear)
            is_named[term.column][model.linear->equation.design.encodings[term.column].reference] = true;
    };
    if (model.linear) std::ranges::for_each(model.terms(), mark);
    for (AnswerId answer = 0; model.answers.has_formulas() && answer < model.answers.size(); ++answer)
        std::ranges::for_each(model.answers.formula(answer).summands, mark, &Summand::term);
    return is_named;
}

// Equal for values that scoring would take for one another if the model had only one of them.
std::string matching_key(const std::string& value) {
    const auto number = parse_number(value);
    return number ? format_number(*number) : loosely_folded(value);
}

// Turns the flags of the values that are named into those of the values that are needed.
void add_needed(const ColumnInfo& column, std::vector<bool>& flags) {
    const auto named = static_cast<std::size_t>(std::ranges::count(flags, true));
    // A printed rule names the other values where they are fewer, as in "sex = male" for "sex ≠ female".
    if (column.date || column.is_ordered || flags.size() - named <= std::min(named, limits::values_in_a_rule))
        return flags.assign(flags.size(), true);
    std::set<std::string> keys;
    for (Code code = 0; code < flags.size(); ++code) {
        if (flags[code]) keys.insert(matching_key(column.values[code]));
    }
    for (Code code = 0; named > 0 && code < flags.size(); ++code)
        flags[code] = keys.contains(matching_key(column.values[code]));
}

// Returns the new code of each value that stays, by its old one.
std::vector<Code> keep_values(ColumnInfo& column, const std::vector<bool>& is_needed) {
    std::vector<Code> new_codes;
    std::vector<std::string> kept;
    for (Code code = 0; code < is_needed.size(); ++code) {
        new_codes.push_back(is_needed[code] ? static_cast<Code>(kept.size()) : 0);
        if (is_needed[code]) kept.push_back(std::move(column.values[code]));
    }
    column.unlisted_values += column.values.size() - kept.size();
    column.values = std::move(kept);
    const std::set<std::string_view> values(column.values.begin(), column.values.end());
    std::erase_if(column.notation.variants,
                  [&](const auto& variant) { return !values.contains(variant.second); });
    return new_codes;
}

void recode(Term& term, const NewCodes& codes) {
    if (term.kind == Term::Kind::indicator) term.value = codes[term.column][term.value];
}

Answers recoded(const Answers& answers, const NewCodes& codes) {
    if (!answers.has_formulas()) return answers;
    Answers result(answers.leaves());
    for (AnswerId id = 0; id < answers.size(); ++id) {
        NumberAnswer answer = answers.number(id);
        for (Summand& summand : answer.formula.summands) recode(summand.term, codes);
        result.add(std::move(answer));
    }
    return result;
}

LinearAnswer recoded(const LinearAnswer& answer, const NewCodes& codes) {
    Equation equation = answer.equation;
    for (Term& term : equation.design.terms) recode(term, codes);
    for (ColumnId column = 0; Encoding & encoding : equation.design.encodings) {
        const std::vector<Code>& of_column = codes[column++];
        if (!of_column.empty()) encoding.reference = of_column[encoding.reference];
    }
    return LinearAnswer(std::move(equation));
}

}  // namespace

std::optional<RuleSet> without_needless_values(const RuleSet& model) {
    ValueFlags is_needed = named_values(model);
    bool needs_all = true;
    for (ColumnId column = 0; column < is_needed.size(); ++column) {
        add_needed(model.schema.columns[column], is_needed[column]);
        needs_all = needs_all && std::ranges::count(is_needed[column], false) == 0;
    }
    if (needs_all) return std::nullopt;

    RuleSet result{model.schema};
    NewCodes codes;
    for (ColumnInfo& column : result.schema.columns)
        codes.push_back(keep_values(column, is_needed[codes.size()]));
    result.shape = model.shape.with_tests([&](const ColumnId& column, std::span<Code> values) {
        for (Code& value : values) value = codes[column][value];
    });
    result.constraints = model.constraints;
    result.answers = recoded(model.answers, codes);
    if (model.linear) result.linear = recoded(*model.linear, codes);
    result.borrowed_rows = model.borrowed_rows;
    result.curve = model.curve;
    result.rule_rows = model.rule_rows;
    result.missing = model.missing;
    result.term_shares = model.term_shares;
    result.bins = model.bins;
    for (ColumnBins& bins : result.bins) {
        for (std::vector<Code>& set : bins.sets)
            std::ranges::transform(set, set.begin(), [&](Code value) { return codes[bins.column][value]; });
    }
    return result;
}

}  // namespace id3
