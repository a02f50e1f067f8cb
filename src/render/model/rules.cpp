#include "render/model/rules.hpp"

#include "evaluate/importance.hpp"
#include "model/shape/rule.hpp"
#include "render/words/worded_conditions.hpp"
#include "render/words/wording.hpp"
#include "text/grid.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// While every rule fits this, each takes one line and they align. Otherwise they wrap at it.
constexpr std::size_t page_width = 110;
constexpr std::size_t continuation_indent = 8;
constexpr std::string_view otherwise = "OTHERWISE";

struct Phrase {
    std::string text;
    std::size_t width;

    explicit Phrase(std::string words) : text(std::move(words)), width(display_width(text)) {}
};

using Phrases = std::span<const Phrase>;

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

class RulePrinter {
public:
    RulePrinter(Output& out, const Classifier& model)
        : out_(out),
          answers_(model.answers),
          phrases_([&schema = model.schema](const Condition& condition) {
              return Phrase(describe(schema, condition));
          }),
          number_width_(fmt::formatted_size("{}", model.shape.rule_count())) {
        for (const std::string& label : model.schema.target.values) {
            outcomes_.emplace_back(shown(model.schema.target.name) + " = " + shown(label));
        }
        for (AnswerId answer = 0; answer < model.shape.size(); ++answer)
            outcome_width_ = std::max(outcome_width_, outcomes_[answers_.label(answer)].width);

        const auto make_room = [this](const Rule& rule) { measure(rule); };
        for_each_rule(model.shape, make_room);
        if (aligned_) for_each_fallback(model.shape, answers_.alike(), make_room);
    }

    void write(const Rule& rule) {
        const Phrases conditions = phrases_.of(rule.all_of);
        const Phrase& outcome = outcomes_[answers_.label(rule.answer)];
        out_.print("{:>{}}  ", rule.number ? fmt::format_int(*rule.number).c_str() : "", number_width_);
        if (conditions.empty()) {
            out_.write(rule.number ? "ALWAYS " : padded(otherwise, aligned_ ? premise_width_ + 6 : 0) + " ");
        } else {
            write_premise(conditions);
        }
        out_.write(aligned_ ? padded(outcome.text, outcome_width_) : outcome.text);
        out_.print("  ({}/{})\n", answers_.correct(rule.answer), answers_.rows(rule.answer));
    }

private:
    [[nodiscard]] bool fits_page() const {
        const std::size_t counts_width = 3 + 2 * fmt::formatted_size("{}", answers_.rows(overall_answer));
        return number_width_ + premise_width_ + outcome_width_ + counts_width + 11 <= page_width;
    }

    void measure(const Rule& rule) {
        if (!aligned_) return;
        const std::size_t width = premise_width(phrases_.of(rule.all_of));
        if (width <= premise_width_) return;
        premise_width_ = width;
        aligned_ = fits_page();
    }

    void write_premise(Phrases conditions) {
        const std::size_t margin = number_width_ + 2;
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
                   aligned_ ? margin + premise_width_ + 2 - column : margin);
    }

    // Breaks between the values of a long set, and returns the column at which it ends.
    std::size_t write_wrapped(std::string_view text, std::size_t column, std::size_t indent) {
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

    Output& out_;
    const ClassAnswers& answers_;
    WordedConditions<Phrase> phrases_;
    std::vector<Phrase> outcomes_;  // by class
    std::size_t number_width_;
    std::size_t premise_width_ = 0;
    std::size_t outcome_width_ = 0;
    bool aligned_ = true;
};

void write_importances(Output& out, const Classifier& model) {
    std::vector<std::string> shares;
    for (const auto& [column, share] : importances(model.shape, model.answers)) {
        const std::string name = shown(model.schema.columns[column].name);
        shares.push_back(100 * share <= 0.5 && share > 0 ? name + " <1%"
                                                         : fmt::format("{} {:.0f}%", name, 100 * share));
    }
    if (!shares.empty()) out.print("\nShare of the gain: {}\n", list_of(shares, 8));
}

}  // namespace

void write_rules(Output& out, const Classifier& model) {
    RulePrinter printer(out, model);
    const auto print = [&](const Rule& rule) { printer.write(rule); };
    for_each_rule(model.shape, print);
    if (model.shape.size() == 1) return;
    out.write("\nFor values that no rule covers:\n");
    for_each_fallback(model.shape, model.answers.alike(), print);
    write_importances(out, model);
}

}  // namespace id3
