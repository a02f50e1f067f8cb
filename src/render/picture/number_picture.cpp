#include "render/picture/number_picture.hpp"

#include <fmt/format.h>

#include <numeric>

#include "model/shape/case.hpp"
#include "render/picture/mean_levels.hpp"
#include "render/words/number_wording.hpp"

#include "text/phrase.hpp"
#include "text/rounding.hpp"

namespace id3 {
namespace {

constexpr int legend_steps = 4;

// A fallback's formula would outweigh the question, and is left to the rules.
void fill_question(Card& card, const RegressionTree& model) {
    const NumberAnswer& answer = model.answers[card.node];
    const std::string mean = format_number(answer.mean);
    card.facts = {count_of(answer.amount.rows, "row")};
    if (can_answer(model.shape, card.node)) {
        card.fallback = answer.formula.summands.empty() ? "else " + mean : "else a formula";
        if (answer.formula.summands.empty()) return;
    }
    card.facts.push_back("mean " + mean);
}

void fill_answer(Card& card, const RegressionTree& model) {
    const NumberAnswer& answer = model.answers[card.node];
    const bool is_whole = card.kind == CardKind::answer;
    const bool has_terms = !answer.formula.summands.empty();
    card.title = {is_whole && !has_terms ? format_number(answer.formula.intercept)
                                         : "mean " + format_number(answer.mean)};
    if (is_whole && has_terms) card.formula = formula_parts(model.schema, answer.formula);
    card.facts = {describe_rows(model, card.node)};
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
    const MeanLevels levels(model);
    const auto fill_in = [&](Card& card) {
        const double level = levels.of(model.answers[card.node].mean);
        const double length = levels.bar_of(model.answers[card.node].mean);
        card.bar = {{{palette::heat(level)}, length}, {{std::string(palette::faint_line)}, 1 - length}};
        card.share = share_of(model.answers[card.node].amount, model.answers[overall_answer].amount);
        card.colouring = {palette::heat(level), palette::heat_tint(level)};
        card.kind == CardKind::question ? fill_question(card, model) : fill_answer(card, model);
    };
    Picture picture =
        picture_of(model.schema, model.shape, model.answers.rows(overall_answer), max_depth, fill_in);
    picture.legend = legend_of_means(levels.means());
    if (!picture.legend.empty()) picture.legend_title = "mean";
    return picture;
}

}  // namespace id3
