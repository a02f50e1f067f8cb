#include "render/model/rules.hpp"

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
        : answers_(model.answers), is_weighted_(model.schema.is_weighted()) {
        for (const std::string& label : model.schema.target.values)
            phrases_.emplace_back(shown(model.schema.target.name) + " = " + shown(label));
        for (AnswerId answer = 0; answer < answers_.size(); ++answer)
            phrase_width_ = std::max(phrase_width_, phrases_[answers_.label(answer)].width);
    }

    [[nodiscard]] std::size_t width() const {
        const std::size_t counts_width = 3 + 2 * fmt::formatted_size("{}", answers_.rows(overall_answer));
        return phrase_width_ + 2 + counts_width + (is_weighted_ ? by_weight(overall_answer).size() : 0);
    }

    void write(Output& out, AnswerId answer, bool aligned) const {
        const Phrase& phrase = phrases_[answers_.label(answer)];
        out.write(aligned ? padded(phrase.text, phrase_width_) : phrase.text);
        out.print("  ({}/{}{})\n", answers_.correct(answer), answers_.rows(answer),
                  is_weighted_ ? by_weight(answer) : "");
    }

private:
    [[nodiscard]] std::string by_weight(AnswerId answer) const {
        return fmt::format("; {} right, on {} of the weight", short_percent(answers_.confidence(answer)),
                           short_percent(answers_.coverage(answer)));
    }

    const ClassAnswers& answers_;
    bool is_weighted_;
    std::vector<Phrase> phrases_;  // by class
    std::size_t phrase_width_ = 0;
};

void write_rules_in_order(Output& out, const Classifier& model) {
    const ClassOutcomes outcomes(model);
    const auto wording = [&](const Condition& condition) { return describe(model.schema, condition); };
    const Shape& shape = model.shape;
    RulePrinter printer(out, wording, shape.rule_count(), outcomes.width(), order_of(shape));
    const bool has_fallbacks = !shape.is_list() && shape.size() > 1;
    const auto measure = [&](const Rule& rule) { printer.measure(rule); };
    for_each_rule(shape, measure);
    if (has_fallbacks && printer.is_aligned())
        for_each_fallback(shape.tree(), model.answers.alike(), measure);

    const auto print = [&](const Rule& rule) {
        printer.begin(rule);
        outcomes.write(out, rule.answer, printer.is_aligned());
    };
    for_each_rule(shape, print);
    if (shape.is_list() && shape.rule_count() > 1) out.print("\n{}\n", how_to_read_a_list);
    if (!has_fallbacks) return;
    out.write("\nFor values that no rule covers:\n");
    for_each_fallback(shape.tree(), model.answers.alike(), print);
}

}  // namespace

void write_importances(Output& out, const Schema& schema, std::span<const Importance> importances,
                       std::string_view of_what) {
    std::vector<std::string> shares;
    for (const auto& [column, share] : importances) {
        const std::string name = shown(schema.columns[column].name);
        shares.push_back(100 * share <= 0.5 && share > 0 ? name + " <1%"
                                                         : fmt::format("{} {:.0f}%", name, 100 * share));
    }
    if (!shares.empty()) out.print("\nShare of {}: {}\n", of_what, list_of(shares, 8));
}

void write_rules(Output& out, const Classifier& model, std::span<const RuleOutcome> unseen) {
    const Aim& aim = model.answers.aim();
    aim.positive ? write_ranked_rules(out, model, unseen) : write_rules_in_order(out, model);
    if (aim.costs && !aim.costs->are_equal())
        out.print("\nEach answer is the cheapest, where {}.\n", describe(model.schema, *aim.costs));
    write_importances(out, model.schema, importances(model.shape, model.answers),
                      model.shape.is_list() ? "the gain, split evenly within each rule" : "the gain");
}

}  // namespace id3
