#include "render/rules/rule_printer.hpp"

#include "text/output.hpp"

namespace id3 {
namespace {

constexpr std::size_t continuation_indent = 8;
constexpr std::string_view otherwise = "OTHERWISE";
constexpr std::string_view before_if = "ELSE ";

// Of "IF a AND b".
std::size_t premise_width(Phrases conditions) {
    std::size_t width = 0;
    for (const Phrase& condition : conditions) width += (width == 0 ? 3 : 5) + condition.width;
    return width;
}

// Up to the first comma that is not inside quotes, and so is followed by a space and another value.
std::string_view first_item(std::string_view text) {
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == ',' && !quoted) return text.substr(0, i + 1);
        if (text[i] == '"') quoted = !quoted;
        if (text[i] == '\\' && quoted) ++i;
    }
    return text;
}

}  // namespace

void write_flowing(Output& out, std::span<const std::string> parts, std::size_t margin) {
    std::size_t column = margin;
    for (const std::string& part : parts) {
        const std::size_t width = display_width(part);
        if (column > margin) {
            const bool fits = column + 1 + width <= page_width;
            out.print("{}{:{}}", fits ? "" : "\n", "", fits ? 1 : margin);
            column = fits ? column + 1 : margin;
        }
        out.write(column == margin && part.starts_with(' ') ? part.substr(1) : part);
        column += width;
    }
    out.write("\n");
}

void write_notes(Output& out, const ShortWording& wording) {
    if (const std::string footnote = wording.footnote(); !footnote.empty()) out.print("{}\n", footnote);
    const std::vector<std::vector<std::string>> definitions = wording.lists().definitions();
    if (!definitions.empty()) out.write("\n");
    for (const std::span<const std::string> parts : definitions) {
        out.print("{} ", parts.front());
        write_flowing(out, parts.subspan(1), parts.front().size() + 1);
    }
}

RulePrinter::RulePrinter(Output& out, const Shape& shape, ConditionWording wording, std::size_t outcome_width)
    : out_(out),
      phrases_(
          [wording = std::move(wording)](const Condition& condition) { return Phrase(wording(condition)); }),
      number_width_(fmt::formatted_size("{}", shape.rule_count())),
      else_width_(shape.is_list() && shape.rule_count() > 2 ? before_if.size() : 0),
      is_list_(shape.is_list()),
      outcome_width_(outcome_width) {}

void RulePrinter::measure(const RuleView& rule) {
    if (!aligned_ && rule.number)
        return;  // a fallback's marks must still reach the notes, which come before it
    const std::size_t width = else_width_ + premise_width(phrases_.of(rule.all_of));
    if (width <= premise_width_) return;
    premise_width_ = width;
    aligned_ = aligned_ && number_width_ + premise_width_ + outcome_width_ + 9 <= page_width;
}

void RulePrinter::begin(const RuleView& rule) {
    const Phrases conditions = phrases_.of(rule.all_of);
    out_.print("{:>{}}  ", rule.number ? fmt::format_int(*rule.number).c_str() : "", number_width_);
    if (conditions.empty()) {
        const bool is_alone = rule.number && (!is_list_ || rule.number == 1);
        out_.write(is_alone ? "ALWAYS " : padded(otherwise, aligned_ ? premise_width_ + 6 : 0) + " ");
    } else {
        write_premise(conditions, rule.number == 1);
    }
}

void RulePrinter::write_premise(Phrases conditions, bool is_first_rule) {
    out_.print("{:{}}", is_first_rule ? "" : before_if.substr(0, else_width_), else_width_);
    const std::size_t margin = this->margin() + else_width_;
    std::size_t column = margin;
    for (const Phrase& condition : conditions) {
        std::string_view joint = column == margin ? "IF " : " AND ";
        if (!aligned_ && column > margin && column + joint.size() + condition.width > page_width) {
            out_.print("\n{:{}}", "", margin);
            column = margin;
            joint = "   AND ";
        }
        out_.write(joint);
        column += joint.size();
        if (aligned_ || column + condition.width <= page_width) {
            out_.write(condition.text);
            column += condition.width;
        } else {
            column = write_wrapped(condition.text, column, margin + continuation_indent);
        }
    }
    out_.print("{}{:{}}THEN ", aligned_ ? "" : "\n", "",
               aligned_ ? margin - else_width_ + premise_width_ + 2 - column : margin);
}

// Breaks between the values of a long set, and returns the column at which it ends.
std::size_t RulePrinter::write_wrapped(std::string_view text, std::size_t column, std::size_t indent) {
    for (bool is_first = true; !text.empty(); is_first = false) {
        const std::string_view item = first_item(text);
        if (!is_first) {
            const bool fits = column + 1 + display_width(item) <= page_width;
            out_.print("{}{:{}}", fits ? "" : "\n", "", fits ? 1 : indent);
            column = fits ? column + 1 : indent;
        }
        out_.write(item);
        column += display_width(item);
        text.remove_prefix(std::min(text.size(), item.size() + 1));
    }
    return column;
}

}  // namespace id3
