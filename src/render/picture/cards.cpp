#include "render/picture/cards.hpp"

#include <fmt/format.h>

#include <numeric>

#include "model/shape.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Paint paint_of_class(std::size_t label) {
    return {palette::colour(label), palette::texture(label)};
}

// A bare number would read as a count.
std::string answer_of(const RuleSet& model, NodeId node) {
    const std::string& label = model.class_name(node);
    return parse_number(label) ? model.schema.target.name + " = " + label : label;
}

void paint_by_class(Card& card, ClassCounts counts, ClassId label) {
    for (const ClassCount& count : counts) card.bar.push_back({paint_of_class(count.label), count.weight});
    card.colouring = {palette::colour(label), palette::tint(label)};
}

void fill_class_question(Card& card, const RuleSet& model) {
    card.facts = {count_of(model.answers.rows(card.node), "row")};
    if (model.answers.positive()) card.facts.push_back(describe_rate(model, card.node));
    if (model.shape.can_answer(card.node)) card.fallback = "else " + model.class_name(card.node);
}

void fill_rate(Card& card, const RuleSet& model) {
    card.title = {describe_rate(model, card.node)};
    card.facts = {count_of(model.answers.rows(card.node), "row")};
    if (card.kind == CardKind::answer) card.facts.push_back("predicts " + answer_of(model, card.node));
}

void fill_class(Card& card, const RuleSet& model, const CountWording& counts) {
    const RowCount rows = model.answers.rows(card.node);
    const RowCount correct = model.answers.correct(card.node);
    const std::string hedge =
        model.answers.objective().has_unequal_costs() ? "at least cost " : "most often ";
    card.title = {(card.kind == CardKind::folded ? hedge : "") + answer_of(model, card.node)};
    card.facts = {correct < rows ? counts.of(correct, rows, " of ") + " rows" : count_of(rows, "row")};
    if (model.schema.is_weighted())
        card.facts.push_back(short_percent(model.answers.accuracy(card.node)) + " by weight");
}

// From none to a round rate that no rule is above, so that the rules of a rare class still differ in colour.
class RateScale {
public:
    RateScale(const RuleSet& model, ClassId positive) : positive_(positive) {
        double highest = 0;
        for (const AnswerId leaf : model.shape.leaves())
            highest = std::max(highest, model.answers.share(leaf, positive));
        for (const int step : {1, 2, 5, 10, 20, 50, 100, 200}) {
            step_ = step;
            if (highest <= rate_at(most_steps)) break;
        }
        while (rate_at(steps_) < highest && steps_ < most_steps) ++steps_;
    }

    void paint(Card& card, ClassCounts counts) const {
        const double total = total_weight(counts);
        paint(card, total > 0 ? count_of_class(counts, positive_).weight / total : 0);
    }

    void paint(Card& card, double rate) const {
        card.colouring = colouring_of(rate);
        card.bar = {{{palette::risk(1)}, rate},
                    {{palette::halfway(palette::faint_line, palette::paper)}, 1 - rate}};
    }

    [[nodiscard]] std::vector<LegendEntry> legend() const {
        std::vector<LegendEntry> entries;
        for (int step = 0; step <= steps_; ++step) {
            const Colouring colouring = colouring_of(rate_at(step));
            entries.push_back({{colouring.pale}, format_number(step * step_ / 10.0) + "%", colouring.strong});
        }
        return entries;
    }

private:
    static constexpr int most_steps = 5;

    [[nodiscard]] double rate_at(int step) const { return step * step_ / 1000.0; }

    [[nodiscard]] Colouring colouring_of(double rate) const {
        const double level = rate / rate_at(steps_);
        return {palette::risk(level), palette::risk_tint(level)};
    }

    ClassId positive_;
    int step_ = 1;  // in tenths of a percent
    int steps_ = 1;
};

constexpr int legend_steps = 4;

// A fallback's formula would outweigh the question, and is left to the rules.
void fill_number_question(Card& card, const RuleSet& model) {
    const NumberAnswer& answer = model.answers.number(card.node);
    const std::string mean = format_number(answer.mean);
    card.facts = {count_of(answer.amount.rows, "row")};
    if (model.shape.can_answer(card.node)) {
        card.fallback = answer.formula.summands.empty() ? "else " + mean : "else a formula";
        if (answer.formula.summands.empty()) return;
    }
    card.facts.push_back("mean " + mean);
}

void fill_number(Card& card, const RuleSet& model) {
    const NumberAnswer& answer = model.answers.number(card.node);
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

Picture picture_with(const RuleSet& model, std::optional<std::size_t> max_depth,
                     const std::function<void(Card&)>& fill_in) {
    const Shape& shape = model.shape;
    return shape.is_list()
               ? picture_of(model.schema, shape.list(), model.training_rows(), fill_in)
               : picture_of(model.schema, shape.tree(), model.training_rows(), max_depth, fill_in);
}

// A question of a list is put to the rows that no earlier rule has taken.
std::string rows_left(const Card& card, std::size_t rows) {
    return count_of(rows, "row") + (card.depth == 0 ? "" : " left");
}

Picture class_picture(const RuleSet& model, std::optional<std::size_t> max_depth) {
    const CountWording wording(model);
    std::optional<RateScale> rates;
    if (const auto positive = model.answers.positive()) rates.emplace(model, *positive);
    const auto paint = [&](Card& card, ClassCounts counts) {
        card.share = total_weight(counts) / model.answers.weight(overall_answer);
        rates ? rates->paint(card, counts) : paint_by_class(card, counts, model.answers.label(card.node));
    };
    const auto left =
        model.shape.is_list() ? counts_reaching(model.answers) : std::vector<std::vector<ClassCount>>();
    Picture picture = picture_with(model, max_depth, [&](Card& card) {
        if (card.kind != CardKind::question) {
            rates ? fill_rate(card, model) : fill_class(card, model, wording);
        } else if (model.shape.is_list()) {
            const ClassCounts reaching = left[card.node];
            card.facts = {rows_left(card, total_rows(reaching))};
            paint(card, reaching);
            // The rows that are left have no class yet.
            if (!rates) card.colouring = {};
            return;
        } else {
            fill_class_question(card, model);
        }
        paint(card, model.answers.counts(card.node));
        if (rates && (model.answers.is_pooled(card.node) || model.answers.rows(card.node) == 0))
            rates->paint(card, model.answers.rate(card.node));
    });
    if (rates) {
        picture.legend_title = "rate of " + shown_positive(model);
        picture.legend = rates->legend();
        return picture;
    }
    for (const std::string& name : model.schema.target.values)
        picture.legend.push_back({paint_of_class(picture.legend.size()), name});
    return picture;
}

Picture number_picture(const RuleSet& model, std::optional<std::size_t> max_depth) {
    const MeanLevels levels(model.answers, model.shape.leaves());
    const auto paint = [&](Card& card, const NumberAnswer& rows) {
        const double level = levels.of(rows.mean);
        const double length = levels.bar_of(rows.mean);
        card.bar = {{{palette::heat(level)}, length}, {{std::string(palette::faint_line)}, 1 - length}};
        card.share = share_of(rows.amount, model.answers.amount(overall_answer));
        card.colouring = {palette::heat(level), palette::heat_tint(level)};
    };
    const auto left = model.shape.is_list() ? numbers_reaching(model.answers) : std::vector<NumberAnswer>();
    Picture picture = picture_with(model, max_depth, [&](Card& card) {
        if (card.kind == CardKind::question && model.shape.is_list()) {
            const NumberAnswer& reaching = left[card.node];
            card.facts = {rows_left(card, reaching.amount.rows)};
            return paint(card, reaching);
        }
        card.kind == CardKind::question ? fill_number_question(card, model) : fill_number(card, model);
        paint(card, model.answers.number(card.node));
    });
    picture.legend = legend_of_means(levels.means());
    if (!picture.legend.empty()) picture.legend_title = "mean";
    return picture;
}

}  // namespace

Picture picture_of(const RuleSet& model, std::optional<std::size_t> max_depth) {
    return model.has_classes() ? class_picture(model, max_depth) : number_picture(model, max_depth);
}

}  // namespace id3
