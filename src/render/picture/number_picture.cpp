#include "render/picture/number_picture.hpp"

#include <fmt/format.h>

#include <numeric>

#include "model/shape/case.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/rounding.hpp"

namespace id3 {
namespace {

constexpr int legend_steps = 4;
constexpr double shortest_bar = 0.04;  // so that the lowest mean shows its colour

double level_in(Extent means, double mean) {
    const double half_range = means.most / 2 - means.least / 2;
    return half_range > 0 ? std::clamp((mean / 2 - means.least / 2) / half_range, 0.0, 1.0) : 0.5;
}

void add_formula(Card& card, const Schema& schema, const Formula& formula) {
    for (const std::string& part : formula_parts(schema, formula)) card.add_detail(part);
}

// A fallback's formula would outweigh the question, and is left to the rules.
void fill_question(Card& card, const RegressionTree& model) {
    const NumberAnswer& answer = model.answers[card.node];
    std::string mean = "mean " + format_number(answer.mean);
    if (can_answer(model.shape, card.node))
        mean = answer.formula.summands.empty() ? "else " + format_number(answer.mean)
                                               : mean + " · else a formula";
    card.details = {count_of(answer.amount.rows, "row"), mean};
}

void fill_answer(Card& card, const RegressionTree& model) {
    const NumberAnswer& answer = model.answers[card.node];
    const bool is_whole = card.kind == CardKind::answer;
    const bool has_terms = !answer.formula.summands.empty();
    card.title = {is_whole && !has_terms ? format_number(answer.formula.intercept)
                                         : "mean " + format_number(answer.mean)};
    if (is_whole && has_terms) add_formula(card, model.schema, answer.formula);
    card.details.push_back(rule_numbers(model.shape, card.node));
    card.add_detail(describe_rows(model, card.node));
}

std::vector<LegendEntry> legend_of_means(Extent means) {
    if (means.least == means.most) return {};
    std::vector<LegendEntry> legend;
    for (int step = 0; step <= legend_steps; ++step) {
        const double level = static_cast<double>(step) / legend_steps;
        const double mean = std::lerp(means.least, means.most, level);
        legend.push_back({{palette::heat(level)},
                          format_number(rounded_within(mean, means.most / 100 - means.least / 100))});
    }
    return legend;
}

}  // namespace

Picture picture_of(const RegressionTree& model, std::optional<std::size_t> max_depth) {
    Extent means;
    for (const NodeId leaf : model.shape.leaves()) means.include(model.answers[leaf].mean);
    const auto fill_in = [&](Card& card) {
        const double level = level_in(means, model.answers[card.node].mean);
        card.bar = {{{palette::heat(level)}, shortest_bar + level},
                    {{std::string(palette::faint_line)}, 1 - level}};
        if (card.kind == CardKind::question) return fill_question(card, model);
        fill_answer(card, model);
        card.border = palette::heat(level);
        card.fill = palette::heat_tint(level);
    };
    Picture picture =
        picture_of(model.schema, model.shape, model.answers.rows(overall_answer), max_depth, fill_in);
    picture.subtitle += " · colours and bars show the mean";
    picture.legend = legend_of_means(means);
    return picture;
}

}  // namespace id3
