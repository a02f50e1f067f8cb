#include "render/picture/class_picture.hpp"

#include <fmt/format.h>

#include "model/shape/case.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Paint paint_of_class(std::size_t label) {
    return {palette::colour(label), palette::texture(label)};
}

// A bare number would read as a count.
std::string answer_of(const Classifier& model, NodeId node) {
    const std::string& label = model.class_name(node);
    return parse_number(label) ? model.schema.target.name + " = " + label : label;
}

void paint_by_class(Card& card, ClassCounts counts, ClassId label) {
    for (const ClassCount& count : counts) card.bar.push_back({paint_of_class(count.label), count.weight});
    card.colouring = {palette::colour(label), palette::tint(label)};
}

void fill_question(Card& card, const Classifier& model) {
    card.facts = {count_of(model.answers.rows(card.node), "row")};
    if (model.answers.aim().positive) card.facts.push_back(describe_rate(model, card.node));
    if (can_answer(model.shape.tree(), card.node)) card.fallback = "else " + model.class_name(card.node);
}

void fill_rate(Card& card, const Classifier& model) {
    card.title = {describe_rate(model, card.node)};
    card.facts = {count_of(model.answers.rows(card.node), "row")};
    if (card.kind == CardKind::answer) card.facts.push_back("predicts " + answer_of(model, card.node));
}

void fill_class(Card& card, const Classifier& model, const CountWording& counts) {
    const RowCount rows = model.answers.rows(card.node);
    const RowCount correct = model.answers.correct(card.node);
    const std::string hedge = model.answers.aim().has_unequal_costs() ? "at least cost " : "most often ";
    card.title = {(card.kind == CardKind::folded ? hedge : "") + answer_of(model, card.node)};
    card.facts = {correct < rows ? counts.of(correct, rows, " of ") + " rows" : count_of(rows, "row")};
    if (model.schema.is_weighted())
        card.facts.push_back(short_percent(model.answers.confidence(card.node)) + " by weight");
}

// From none to a round rate that no rule is above, so that the rules of a rare class still differ in colour.
class RateScale {
public:
    RateScale(const Classifier& model, ClassId positive) : positive_(positive) {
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
        const double rate = total > 0 ? count_of_class(counts, positive_).weight / total : 0;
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

}  // namespace

Picture picture_of(const Classifier& model, std::optional<std::size_t> max_depth) {
    const CountWording wording(model);
    std::optional<RateScale> rates;
    if (const auto positive = model.answers.aim().positive) rates.emplace(model, *positive);
    const auto paint = [&](Card& card, ClassCounts counts) {
        card.share = total_weight(counts) / model.answers.weight(overall_answer);
        rates ? rates->paint(card, counts) : paint_by_class(card, counts, model.answers.label(card.node));
    };
    const auto fill_in = [&](Card& card) {
        if (card.kind != CardKind::question) {
            rates ? fill_rate(card, model) : fill_class(card, model, wording);
        } else if (model.shape.is_list()) {
            const std::vector<ClassCount> reaching = counts_reaching(model.answers, card.node);
            card.facts = {count_of(total_rows(reaching), "row") + (card.depth == 0 ? "" : " left")};
            paint(card, reaching);
            // The rows that are left have no class yet.
            if (!rates) card.colouring = {};
            return;
        } else {
            fill_question(card, model);
        }
        paint(card, model.answers.counts(card.node));
    };
    const std::size_t rows = model.answers.rows(overall_answer);
    Picture picture = model.shape.is_list()
                          ? picture_of(model.schema, model.shape.list(), rows, fill_in)
                          : picture_of(model.schema, model.shape.tree(), rows, max_depth, fill_in);
    if (rates) {
        picture.legend_title = "rate of " + shown_positive(model);
        picture.legend = rates->legend();
        return picture;
    }
    for (const std::string& name : model.schema.target.values)
        picture.legend.push_back({paint_of_class(picture.legend.size()), name});
    return picture;
}

}  // namespace id3
