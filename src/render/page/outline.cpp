// A tree or a list as an outline, with the rows of each node.
#include "render/page/sections.hpp"

#include "model/tree.hpp"
#include "render/picture/cards.hpp"
#include "render/picture/palette.hpp"
#include "render/rules/rule_table.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/short_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Browsers nest elements only so deep. A node at this depth stands for all its rules.
constexpr std::size_t most_levels_outlined = 60;
constexpr std::size_t most_classes_in_legend = 30;

// The line of a fork's first small branch also stands for its others.
void take_in_small_siblings(doc::Outline::Line& line, const Tree& tree, NodeId fork,
                            const Disclosure& disclosure) {
    std::size_t branches = 0;
    std::size_t rules = 0;
    for (const NodeId child : tree.children(fork)) {
        if (disclosure.line_of(child) != line.node) continue;
        const auto [first, last] = rules_under(tree, child);
        ++branches;
        rules += last - first + 1;
    }
    if (branches == 1) return;
    line.test = count_of(branches, "small branch");
    line.rule = count_of(rules, "rule");
}

std::vector<doc::Outline::Line> tests_in_tree(const Tree& tree, const Disclosure& disclosure,
                                              ShortWording& brief) {
    std::vector<doc::Outline::Line> lines;
    walk(tree, [&](const Visit& visit) {
        if (visit.depth > most_levels_outlined || disclosure.of(visit.node) == Shown::not_at_all) return;
        const bool is_last = tree.is_leaf(visit.node) || visit.depth == most_levels_outlined ||
                             !disclosure.shows_branches(visit.node);
        lines.push_back(
            {visit.node, visit.depth,
             visit.edge != nullptr ? brief.without_names(brief.shortened_edge(visit)) : "all rows",
             is_last ? rule_numbers(tree, visit.node) : ""});
        if (disclosure.of(visit.node) == Shown::as_folded)
            take_in_small_siblings(lines.back(), tree, visit.parent.value(), disclosure);
    });
    return lines;
}

std::vector<doc::Outline::Line> tests_in_list(const RuleSet& model, ShortWording& wording) {
    std::vector<doc::Outline::Line> lines{{.node = overall_answer, .test = "all rows"}};
    for_each_rule(model, [&](const RuleView& rule) {
        std::string test;
        for (const Condition& condition : rule.all_of)
            test += (test.empty() ? "" : " AND ") + wording.without_names(wording.shortened(condition));
        lines.push_back({rule.answer, 1,
                         test.empty() ? "otherwise" : (rule.number == 1 ? "if " : "else if ") + test,
                         answer_note(rule.number)});
    });
    return lines;
}

void add_class_answer(doc::Outline::Line& line, const RuleSet& model, bool is_pool) {
    const Answers& answers = model.answers;
    if (const auto positive = answers.positive()) {
        const double rate = answers.rate(line.node);
        line.answer = short_percent(rate);
        line.slices = {{colour_of_class(answers, *positive), rate}, {colour_of_others(), 1 - rate}};
        return;
    }
    if (model.shape.is_leaf(line.node)) line.answer = printable(model.class_name(line.node));
    if (is_pool) line.answer = answer_of_pool(model, line.node);
    for (const auto& [label, share] : answers.shares(line.node))
        line.slices.push_back({colour_of_class(answers, label), share});
}

void add_number_answer(doc::Outline::Line& line, const NumberAnswer& own, const MeanLevels& levels,
                       bool is_pool) {
    const bool is_constant = own.formula.summands.empty() && !is_pool;
    line.answer = is_constant ? format_number(own.formula.intercept) : "mean " + format_number(own.mean);
    line.slices = {{palette::heat(levels.of(own.mean)), 1}};
}

std::vector<doc::Swatch> class_legend(const RuleSet& model) {
    const Answers& answers = model.answers;
    const std::vector<std::string>& classes = model.schema.target.values;
    if (const auto positive = answers.positive())
        return {{colour_of_class(answers, *positive), shown_positive(model)},
                {colour_of_others(), "all others"}};
    std::vector<doc::Swatch> legend;
    for (ClassId label = 0; label < classes.size() && classes.size() <= most_classes_in_legend; ++label)
        legend.push_back({colour_of_class(answers, label), printable(classes[label])});
    return legend;
}

std::vector<doc::Swatch> mean_legend(Extent means) {
    if (!(means.least < means.most)) return {};
    return {{palette::heat(0), "a mean of " + format_number(means.least)},
            {palette::heat(1), "a mean of " + format_number(means.most)}};
}

}  // namespace

doc::Outline outline_of(const RuleSet& model, const Disclosure& disclosure) {
    const Shape& shape = model.shape;
    std::optional<MeanLevels> levels;
    if (!model.has_classes()) levels.emplace(model.answers, disclosure.rules_and_pools(shape));
    ShortWording wording(model.schema);
    doc::Outline outline{.lines = shape.is_list() ? tests_in_list(model, wording)
                                                  : tests_in_tree(shape.tree(), disclosure, wording),
                         .legend = levels ? mean_legend(levels->means()) : class_legend(model),
                         .footnote = wording.footnote(),
                         .is_ordered = shape.is_list()};

    std::vector<Amount> amounts(shape.size());  // by line
    for (NodeId node = 0; node < shape.size(); ++node)
        amounts[disclosure.line_of(node)] += model.answers.amount(node);
    std::vector<double> next_start{0};  // by depth
    for (doc::Outline::Line& line : outline.lines) {
        line.rows = count_of(amounts[line.node].rows, "row");
        line.length = share_of(amounts[line.node], amounts[overall_answer]);
        const bool is_pool = disclosure.of(line.node) == Shown::as_pool;
        if (!disclosure.shows_figures(line.node)) {
            line.answer = line.rule.empty() ? "" : folded_answer;
            line.slices = {{std::string(palette::faint_line), 1}};
        } else if (levels) {
            add_number_answer(line, model.answers.number(line.node), *levels, is_pool);
        } else {
            add_class_answer(line, model, is_pool);
        }
        next_start.resize(line.depth + 1);
        line.start = next_start.back();
        next_start.back() += line.length;
        next_start.push_back(line.start);
    }
    return outline;
}

}  // namespace id3
