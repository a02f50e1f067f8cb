#include "render/page/branches.hpp"

#include "model/shape/walk.hpp"
#include "render/picture/mean_levels.hpp"
#include "render/picture/palette.hpp"
#include "render/tables/rule_columns.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/brief_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Browsers nest elements only so deep. A node at this depth stands for all its rules.
constexpr std::size_t most_levels_outlined = 60;
constexpr std::size_t most_classes_in_legend = 30;

// What a kind of model says of its nodes.
struct NodeFigures {
    std::function<Amount(NodeId)> amount_of;
    std::function<void(doc::Outline::Line&)> add_answer;  // and the slices
};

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

std::vector<doc::Outline::Line> tests_in(const Tree& tree, const Disclosure& disclosure,
                                         BriefWording& brief) {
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

std::vector<doc::Outline::Line> tests_in(const RuleList& list, const Disclosure& /*disclosure*/,
                                         BriefWording& brief) {
    std::vector<doc::Outline::Line> lines{{.node = overall_answer, .test = "all rows"}};
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule) {
        std::string test;
        for (const Condition& condition : list.premise(rule))
            test += (test.empty() ? "" : " AND ") + brief.without_names(brief.shortened(condition));
        lines.push_back({rule, 1, test.empty() ? "otherwise" : (rule == 1 ? "if " : "else if ") + test,
                         answer_note(rule)});
    }
    return lines;
}

doc::Outline filled_outline(const Schema& schema, const Shape& shape, const Disclosure& disclosure,
                            const NodeFigures& figures) {
    BriefWording brief(schema);
    doc::Outline outline{
        .lines = shape.visit([&](const auto& kind) { return tests_in(kind, disclosure, brief); }),
        .footnote = brief.footnote(),
        .is_ordered = shape.is_list()};
    std::vector<Amount> amounts(shape.size());  // by line
    for (NodeId node = 0; node < shape.size(); ++node)
        amounts[disclosure.line_of(node)] += figures.amount_of(node);
    std::vector<double> next_start{0};  // by depth
    for (doc::Outline::Line& line : outline.lines) {
        line.rows = count_of(amounts[line.node].rows, "row");
        line.length = share_of(amounts[line.node], amounts[overall_answer]);
        if (disclosure.shows_figures(line.node)) {
            figures.add_answer(line);
        } else {
            line.answer = line.rule.empty() ? "" : folded_answer;
            line.slices = {{std::string(palette::faint_line), 1}};
        }
        next_start.resize(line.depth + 1);
        line.start = next_start.back();
        next_start.back() += line.length;
        next_start.push_back(line.start);
    }
    return outline;
}

std::vector<doc::Swatch> legend_of_classes(const Classifier& model) {
    const Aim& aim = model.answers.aim();
    const std::vector<std::string>& classes = model.schema.target.values;
    if (const auto positive = aim.positive)
        return {{colour_of_class(aim, *positive), shown_positive(model)}, {colour_of_others(), "all others"}};
    std::vector<doc::Swatch> legend;
    for (ClassId label = 0; label < classes.size() && classes.size() <= most_classes_in_legend; ++label)
        legend.push_back({colour_of_class(aim, label), printable(classes[label])});
    return legend;
}

}  // namespace

doc::Outline outline_of(const Classifier& model, const Disclosure& disclosure) {
    const ClassAnswers& answers = model.answers;
    const auto positive = answers.aim().positive;
    const auto amount_of = [&](NodeId node) { return Amount{answers.rows(node), answers.weight(node)}; };
    const auto add_answer = [&](doc::Outline::Line& line) {
        if (positive) {
            const double rate = answers.share(line.node, *positive);
            line.answer = short_percent(rate);
            line.slices = {{colour_of_class(answers.aim(), *positive), rate}, {colour_of_others(), 1 - rate}};
            return;
        }
        if (model.shape.is_leaf(line.node)) line.answer = printable(model.class_name(line.node));
        if (disclosure.of(line.node) == Shown::as_pool) line.answer = answer_of_pool(model, line.node);
        for (const ClassCount& count : answers.counts(line.node))
            line.slices.push_back(
                {colour_of_class(answers.aim(), count.label), answers.share(line.node, count.label)});
    };
    doc::Outline outline = filled_outline(model.schema, model.shape, disclosure, {amount_of, add_answer});
    outline.legend = legend_of_classes(model);
    return outline;
}

doc::Outline outline_of(const RegressionTree& model, const Disclosure& disclosure) {
    const MeanLevels levels(model, disclosure.rules_and_pools(model.shape));
    const auto amount_of = [&](NodeId node) { return model.answers[node].amount; };
    const auto add_answer = [&](doc::Outline::Line& line) {
        const NumberAnswer& own = model.answers[line.node];
        const bool is_answer = own.formula.summands.empty() && disclosure.of(line.node) != Shown::as_pool;
        line.answer = (is_answer ? "" : "mean ") + format_number(own.mean);
        line.slices = {{palette::heat(levels.of(own.mean)), 1}};
    };
    doc::Outline outline = filled_outline(model.schema, model.shape, disclosure, {amount_of, add_answer});
    if (const auto [least, most] = levels.means(); least < most)
        outline.legend = {{palette::heat(0), "a mean of " + format_number(least)},
                          {palette::heat(1), "a mean of " + format_number(most)}};
    return outline;
}

}  // namespace id3
