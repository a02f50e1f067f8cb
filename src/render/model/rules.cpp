#include "render/model/rules.hpp"

#include <functional>

#include "render/model/fallbacks.hpp"
#include "render/model/gain_shares.hpp"
#include "render/model/ranked_rules.hpp"
#include "render/model/rule_printer.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// "Play = Yes  (9/14)"
class ClassOutcomes {
public:
    explicit ClassOutcomes(const Classifier& model)
        : answers_(model.answers), is_weighted_(model.schema.is_weighted()), counts_(model) {
        for (const std::string& label : model.schema.target.values)
            phrases_.emplace_back(shown(model.schema.target.name) + " = " + shown(label));
        for (AnswerId answer = 0; answer < answers_.size(); ++answer)
            phrase_width_ = std::max(phrase_width_, phrases_[answers_.label(answer)].width);
    }

    [[nodiscard]] std::size_t width() const {
        const RowCount rows = answers_.rows(overall_answer);
        const std::size_t counts_width = 2 + counts_.of(rows, rows).size();
        return phrase_width_ + 2 + counts_width + (is_weighted_ ? by_weight(overall_answer).size() : 0);
    }

    void write(Output& out, AnswerId answer, bool aligned) const {
        const Phrase& phrase = phrases_[answers_.label(answer)];
        out.write(aligned ? padded(phrase.text, phrase_width_) : phrase.text);
        out.print("  ({}{})\n", counts_.of(answers_.correct(answer), answers_.rows(answer)),
                  is_weighted_ ? by_weight(answer) : "");
    }

private:
    [[nodiscard]] std::string by_weight(AnswerId answer) const {
        return fmt::format("; {} right, on {} of the weight", short_percent(answers_.confidence(answer)),
                           short_percent(answers_.coverage(answer)));
    }

    const ClassAnswers& answers_;
    bool is_weighted_;
    CountWording counts_;
    std::vector<Phrase> phrases_;  // by class
    std::size_t phrase_width_ = 0;
};

// Fallbacks read best as rules, while they are few and have one condition each.
bool has_plain_fallbacks(const Classifier& model) {
    constexpr std::size_t most_rules = 20;
    if (model.shape.rule_count() > most_rules) return false;
    std::size_t count = 0;
    bool are_short = true;
    for_each_fallback(model.shape.tree(), model.answers.alike(), [&](const RuleView& rule) {
        ++count;
        are_short = are_short && rule.all_of.size() <= 1;
    });
    return count == 1 || (are_short && 2 * count < model.shape.rule_count());
}

void write_rules_in_order(Output& out, const Classifier& model) {
    const ClassOutcomes outcomes(model);
    const Shape& shape = model.shape;
    BriefWording brief(model.schema, shape);
    RulePrinter printer(out, std::ref(brief), shape.rule_count(), outcomes.width(), order_of(shape));
    const std::vector<Stop> stops =
        shape.is_list() ? std::vector<Stop>() : stops_of(model.schema, shape.tree());
    const bool are_as_rules = !stops.empty() && has_plain_fallbacks(model);
    const auto measure = [&](const RuleView& rule) { printer.measure(rule); };
    for_each_rule(shape, measure);
    if (are_as_rules) for_each_fallback(shape.tree(), model.answers.alike(), measure);

    const auto print = [&](const RuleView& rule) {
        printer.begin(rule);
        outcomes.write(out, rule.answer, printer.is_aligned());
    };
    for_each_rule(shape, print);
    write_notes(out, brief);
    if (shape.is_list() && shape.rule_count() > 1) out.print("\n{}\n", how_to_read_a_list);
    if (stops.empty()) return;
    out.print("\n{}:\n", fallback_heading);
    are_as_rules ? for_each_fallback(shape.tree(), model.answers.alike(), print)
                 : write_stops_by_class(out, model, stops, printer.margin());
}

}  // namespace

std::string_view name_of_gain(const Classifier& model) {
    return model.shape.is_list() ? "the gain, split evenly within each rule" : "the gain";
}

std::string describe_costs(const Classifier& model) {
    return fmt::format("Each answer is the cheapest, where {}.",
                       describe(model.schema, model.answers.aim().costs.value()));
}

void write_rules(Output& out, const Classifier& model, std::span<const RuleOutcome> unseen) {
    const Aim& aim = model.answers.aim();
    aim.positive ? write_ranked_rules(out, model, unseen) : write_rules_in_order(out, model);
    if (aim.has_unequal_costs()) out.print("\n{}\n", describe_costs(model));
    write_importances(out, model.schema, importances(model.shape, model.answers), name_of_gain(model));
}

}  // namespace id3
