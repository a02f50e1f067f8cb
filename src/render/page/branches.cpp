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

// `fill_in` gets each line with its node, and adds the answer, the rows and the length.
using FillIn = std::function<void(doc::Outline::Line&)>;

std::vector<doc::Outline::Line> tests_in(const Tree& tree, BriefWording& brief) {
    std::vector<doc::Outline::Line> lines;
    walk(tree, [&](const Visit& visit) {
        if (visit.depth > most_levels_outlined) return;
        const bool is_last = tree.is_leaf(visit.node) || visit.depth == most_levels_outlined;
        lines.push_back(
            {visit.node, visit.depth,
             visit.edge != nullptr ? brief.without_names(brief.shortened_edge(visit)) : "all rows",
             is_last ? rule_numbers(tree, visit.node) : ""});
    });
    return lines;
}

std::vector<doc::Outline::Line> tests_in(const RuleList& list, BriefWording& brief) {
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

doc::Outline filled_outline(const Schema& schema, const Shape& shape, const FillIn& fill_in) {
    BriefWording brief(schema);
    doc::Outline outline{.lines = shape.visit([&](const auto& kind) { return tests_in(kind, brief); }),
                         .footnote = brief.footnote(),
                         .is_ordered = shape.is_list()};
    std::vector<double> next_start{0};  // by depth
    for (doc::Outline::Line& line : outline.lines) {
        fill_in(line);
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

doc::Outline outline_of(const Classifier& model) {
    const ClassAnswers& answers = model.answers;
    const auto positive = answers.aim().positive;
    doc::Outline outline = filled_outline(model.schema, model.shape, [&](doc::Outline::Line& line) {
        line.rows = count_of(answers.rows(line.node), "row");
        line.length = answers.coverage(line.node);
        if (positive) {
            const double rate = answers.share(line.node, *positive);
            line.answer = short_percent(rate);
            line.slices = {{colour_of_class(answers.aim(), *positive), rate}, {colour_of_others(), 1 - rate}};
            return;
        }
        if (model.shape.is_leaf(line.node)) line.answer = printable(model.class_name(line.node));
        for (const ClassCount& count : answers.counts(line.node))
            line.slices.push_back(
                {colour_of_class(answers.aim(), count.label), answers.share(line.node, count.label)});
    });
    outline.legend = legend_of_classes(model);
    return outline;
}

doc::Outline outline_of(const RegressionTree& model) {
    const MeanLevels levels(model);
    doc::Outline outline = filled_outline(model.schema, model.shape, [&](doc::Outline::Line& line) {
        const NumberAnswer& own = model.answers[line.node];
        line.answer = (own.formula.summands.empty() ? "" : "mean ") + format_number(own.mean);
        line.rows = count_of(own.amount.rows, "row");
        line.length = share_of(own.amount, model.answers[overall_answer].amount);
        line.slices = {{palette::heat(levels.of(own.mean)), 1}};
    });
    if (const auto [least, most] = levels.means(); least < most)
        outline.legend = {{palette::heat(0), "a mean of " + format_number(least)},
                          {palette::heat(1), "a mean of " + format_number(most)}};
    return outline;
}

}  // namespace id3
