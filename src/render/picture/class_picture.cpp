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

void fill_bar(Card& card, ClassCounts counts) {
    for (const ClassCount& count : counts) card.bar.push_back({paint_of_class(count.label), count.weight});
}

void fill_question_of_list(Card& card, const Classifier& model) {
    const std::vector<ClassCount> reaching = counts_reaching(model.answers, card.node);
    card.add_detail(count_of(total_rows(reaching), "row") + (card.depth == 0 ? "" : " left"));
    fill_bar(card, reaching);
}

void fill_question(Card& card, const Classifier& model) {
    std::string details = count_of(model.answers.rows(card.node), "row");
    if (can_answer(model.shape.tree(), card.node)) details += " · else " + model.class_name(card.node);
    card.add_detail(details);
    if (model.answers.aim().positive) card.add_detail(describe_rate(model, card.node));
}

void fill_answer(Card& card, const Classifier& model, const CountWording& counts) {
    const NodeId node = card.node;
    std::string rows = count_of(model.answers.rows(node), "row");
    const Aim& aim = model.answers.aim();
    if (!aim.positive && model.answers.correct(node) < model.answers.rows(node))
        rows = counts.of(model.answers.correct(node), model.answers.rows(node), " of ") + " rows";
    const bool folded = card.kind == CardKind::folded;
    const std::string hedge = aim.has_unequal_costs() ? "at least cost " : "most often ";
    const std::string answer = (folded ? hedge : "") + answer_of(model, node);
    card.title = wrapped(aim.positive ? describe_rate(model, node) : answer);
    const std::string rules =
        folded ? rule_numbers(model.shape.tree(), node) : answer_note(model.shape.rule_number(node));
    card.details = {fmt::format("{} · {}", rules, rows)};
    if (!aim.positive && model.schema.is_weighted())
        card.details.push_back(short_percent(model.answers.confidence(node)) + " by weight");
    if (aim.positive && !folded) card.add_detail("predicts " + answer);
    card.border = palette::colour(model.answers.label(node));
    card.fill = palette::tint(model.answers.label(node));
}

}  // namespace

Picture picture_of(const Classifier& model, std::optional<std::size_t> max_depth) {
    const CountWording counts(model);
    const auto fill_in = [&](Card& card) {
        const bool is_question = card.kind == CardKind::question;
        if (is_question && model.shape.is_list()) return fill_question_of_list(card, model);
        is_question ? fill_question(card, model) : fill_answer(card, model, counts);
        fill_bar(card, model.answers.counts(card.node));
    };
    const std::size_t rows = model.answers.rows(overall_answer);
    Picture picture = model.shape.is_list()
                          ? picture_of(model.schema, model.shape.list(), rows, fill_in)
                          : picture_of(model.schema, model.shape.tree(), rows, max_depth, fill_in);
    for (const std::string& name : model.schema.target.values)
        picture.legend.push_back({paint_of_class(picture.legend.size()), name});
    return picture;
}

}  // namespace id3
