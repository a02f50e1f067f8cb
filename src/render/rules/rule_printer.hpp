// Lays rules out as text, whatever they conclude. Short ones align in columns, and long ones wrap.
#pragma once

#include "model/rule_set.hpp"
#include "render/words/short_wording.hpp"
#include "text/output.hpp"
#include "text/unicode.hpp"

namespace id3 {

// While every rule fits this, each takes one line and they align. Otherwise they wrap at it.
constexpr std::size_t page_width = 110;

struct Phrase {
    std::string text;
    std::size_t width;

    explicit Phrase(std::string words) : text(std::move(words)), width(display_width(text)) {}
};

using Phrases = std::span<const Phrase>;

// From the column `margin` on, with spaces between the parts, and then a line end. Further lines start there
// too.
void write_flowing(Output& out, std::span<const std::string> parts, std::size_t margin);

// Below the rules: the footnote to their marks, and the lists that they name.
void write_notes(Output& out, const ShortWording& wording);

class RulePrinter {
public:
    // `outcome_width` is the most that follows THEN.
    RulePrinter(Output& out, const Shape& shape, ConditionWording wording, std::size_t outcome_width);

    // Every rule must be measured before any is begun.
    void measure(const RuleView& rule);
    [[nodiscard]] bool is_aligned() const { return aligned_; }

    // Where a rule starts, after its number.
    [[nodiscard]] std::size_t margin() const { return number_width_ + 2; }

    // Writes up to where the outcome goes.
    void begin(const RuleView& rule);

    // The column at which it goes, if the rules are not aligned or this one has no conditions.
    [[nodiscard]] std::size_t outcome_margin(const RuleView& rule) const {
        return margin() + std::string_view(rule.all_of.empty() ? "ALWAYS " : "THEN ").size();
    }

private:
    void write_premise(Phrases conditions, bool is_first_rule);
    std::size_t write_wrapped(std::string_view text, std::size_t column, std::size_t indent);

    Output& out_;
    WordedConditions<Phrase> phrases_;
    std::size_t number_width_;
    std::size_t else_width_;  // before the IF of a list
    bool is_list_;
    std::size_t outcome_width_;
    std::size_t premise_width_ = 0;
    bool aligned_ = true;
};

}  // namespace id3
