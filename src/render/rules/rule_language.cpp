#include "render/rules/rule_language.hpp"

#include <fmt/ranges.h>

#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/short_wording.hpp"
#include "table/number_patterns.hpp"
#include "table/value_matcher.hpp"
#include "text/option.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

void write_comment(Output& out, std::string_view text) {
    for (const std::string_view line : doc::lines_of(text)) {
        if (!line.empty()) out.print("# {}\n", line);
    }
}

// Whether these categories would not come back as they are from the cells alone.
bool must_be_declared(const ColumnInfo& column) {
    const auto numbers = std::ranges::count_if(column.values, reads_as_number);
    const auto is_period = [](const std::string& value) { return parse_period(value).has_value(); };
    return column.is_declared || (numbers > 0 && 2 * numbers >= std::ssize(column.values)) ||
           std::ranges::any_of(column.values, is_period) || need_declaring(column.values, false);
}

// Only what a reader of the rules and the table could not tell.
void write_settings(Output& out, const RuleSet& model) {
    const Schema& schema = model.schema;
    const std::vector<std::string>& classes = schema.target.values;
    const bool could_be_amounts = std::ranges::any_of(classes, [&](const std::string& label) {
        const std::optional<double> number = parse_number(label);
        return reads_as_number(label) && (classes.size() > 2 || !number || !is_whole(*number));
    });
    if (model.shape.is_card()) out.print("TARGET {}\n", shown(schema.target.name));
    if (!model.has_classes() || could_be_amounts)
        out.print("LEAVES {}\n", name_in(leaves_names, model.answers.leaves()));
    if (const auto positive = model.answers.positive()) out.print("POSITIVE {}\n", shown(classes[*positive]));
    if (need_declaring(classes, true)) out.print("CATEGORICAL {}\n", shown(schema.target.name));

    const std::vector<ColumnId> used = model.used_columns();
    for (const ColumnId source : schema.sources_of(used)) {
        const ColumnInfo& column = schema.columns[source];
        if (column.date || must_be_declared(column))
            out.print("{} {}\n", column.date ? "DATES" : "CATEGORICAL", shown(column.name));
    }
    for (const auto& [column, number] : model.answers.imputed_values()) {
        if (std::ranges::binary_search(used, column))
            out.print("IMPUTE {} = {}\n", shown_variable(schema.columns[column]), format_number(number));
    }
}

// The options of training that the language cannot say, and that refit needs for the same figures.
std::string remark_on_options(const Schema& schema) {
    std::vector<std::string> flags;
    if (schema.target_if)
        flags.push_back(fmt::format("{} {}", option::target_if.flag, double_quoted(schema.target_if->text)));
    if (schema.weighting)
        flags.push_back(
            fmt::format("--{} {}", schema.weighting->word(), double_quoted(schema.weighting->column)));
    for (const std::string& marker :
         std::span(schema.missing.spellings()).subspan(MissingMarkers().spellings().size()))
        flags.push_back(fmt::format("{} {}", option::missing.flag, double_quoted(marker)));
    return flags.empty() ? "" : fmt::format("Give refit what training had: {}", fmt::join(flags, " "));
}

// It refers to its arguments.
class RuleWriter {
public:
    RuleWriter(Output& out, const RuleSet& model)
        : out_(out),
          model_(model),
          words_([&](const Condition& condition) { return describe(model.schema, condition); }) {}

    void write(const RuleView& rule) {
        const std::string premise =
            rule.all_of.empty() ? "OTHERWISE"
                                : fmt::format("IF {} THEN", fmt::join(words_.of(rule.all_of), " AND "));
        out_.print("{} {}{}\n", premise, conclusion_of(rule), rule.number ? "  # " + figures_of(rule) : "");
    }

    // A fallback is needed if a row can end there, and would get another answer from the next one that fits.
    void write_fallbacks() {
        const Tree& tree = model_.shape.tree();
        std::vector<bool> is_reachable(tree.size());
        for (const Fallback& fallback : fallbacks_of(model_)) is_reachable[fallback.node] = true;
        std::vector<NodeId> answered_by(tree.size(), Tree::root);
        const AnswersAlike alike = model_.answers.alike();
        const auto decide = [&](const Visit& visit) {
            const NodeId wider = answered_by[visit.parent.value_or(Tree::root)];
            answered_by[visit.node] =
                is_reachable[visit.node] && !alike(wider, visit.node) ? visit.node : wider;
        };
        walk(tree, decide, [&](const Visit& visit) {
            if (answered_by[visit.node] == visit.node) write({std::nullopt, visit.path, visit.node});
        });
    }

private:
    [[nodiscard]] std::string conclusion_of(const RuleView& rule) const {
        if (rule.points) return shown_points(*rule.points);
        if (!model_.has_classes()) return describe(model_.schema, model_.answers.formula(rule.answer));
        return shown(model_.schema.target.name) + " = " + shown(model_.class_name(rule.answer));
    }

    [[nodiscard]] std::string figures_of(const RuleView& view) const {
        if (view.points) return count_of(model_.rule_rows[view.number.value() - 1], "row");
        const AnswerId rule = view.answer;
        const Answers& answers = model_.answers;
        if (!model_.has_classes()) return describe_rows(model_, rule);
        if (answers.positive() && answers.rows(rule) > 0)
            return describe_rate(model_, rule) + ", " + count_of(answers.rows(rule), "row");
        return counts_.of(answers.correct(rule), answers.rows(rule));
    }

    Output& out_;
    const RuleSet& model_;
    WordedConditions<std::string> words_;
    CountWording counts_{model_};
};

}  // namespace

void write_rule_language(Output& out, const RuleSet& model) {
    const Shape& shape = model.shape;
    write_comment(out, title_of(model) + (shape.is_card() ? ". Every rule that fits adds its points."
                                                          : ". The first rule that fits answers."));
    write_comment(out, remark_on_options(model.schema));
    write_comment(out, remark_on_costs(model));
    write_settings(out, model);
    out.write("\n");
    if (shape.is_card()) out.print("BASE {}\n", format_number(shape.card().base_amount()));
    RuleWriter writer(out, model);
    for_each_rule(model, [&](const RuleView& rule) { writer.write(rule); });
    if (!shape.is_tree() || shape.rule_count() == 1) return;
    out.print("\n# {}:\n", fallback_heading);
    writer.write_fallbacks();
}

}  // namespace id3
