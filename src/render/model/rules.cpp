#include "render/model/rules.hpp"

#include "model/answer/entropy.hpp"
#include "render/words/worded_walk.hpp"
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

using Phrases = std::vector<Phrase>;

// Of "IF a AND b".
std::size_t premise_width(const Phrases& conditions) {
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
    RulePrinter(Output& out, const TreeModel& model)
        : out_(out),
          model_(model),
          tree_(model.tree),
          number_width_(fmt::formatted_size("{}", tree_.rule_count())) {
        for (const std::string& label : model.schema.target.values) {
            outcomes_.emplace_back(shown(model.schema.target.name) + " = " + shown(label));
        }
        for (NodeId node = 0; node < tree_.size(); ++node)
            outcome_width_ = std::max(outcome_width_, outcomes_[tree_.label(node)].width);
        for (const Entries entries : {Entries::rules, Entries::fallbacks}) measure(entries);
    }

    void write(Entries entries) {
        for_each_worded(
            tree_, entries,
            [&](const Condition& condition) { return Phrase(describe(model_.schema, condition)); },
            [&](NodeId node, const Phrases& conditions) { write_entry(node, conditions); });
    }

private:
    [[nodiscard]] bool fits_page() const {
        const std::size_t counts_width = 3 + 2 * fmt::formatted_size("{}", tree_.rows(Tree::root));
        return number_width_ + premise_width_ + outcome_width_ + counts_width + 11 <= page_width;
    }

    void measure(Entries entries) {
        if (!aligned_) return;
        for_each_worded(
            tree_, entries,
            [&](const Condition& condition) {
                return Phrase(aligned_ ? describe(model_.schema, condition) : "");
            },
            [&](NodeId, const Phrases& conditions) {
                if (premise_width(conditions) <= premise_width_) return;
                premise_width_ = premise_width(conditions);
                aligned_ = fits_page();
            });
    }

    void write_entry(NodeId node, const Phrases& conditions) {
        const Phrase& outcome = outcomes_[tree_.label(node)];
        const auto number = tree_.rule_number(node);
        out_.print("{:>{}}  ", number ? fmt::format_int(*number).c_str() : "", number_width_);
        if (conditions.empty()) {
            out_.write(number ? "ALWAYS " : padded(otherwise, aligned_ ? premise_width_ + 6 : 0) + " ");
        } else {
            write_premise(conditions);
        }
        out_.write(aligned_ ? padded(outcome.text, outcome_width_) : outcome.text);
        out_.print("  ({}/{})\n", tree_.correct(node), tree_.rows(node));
    }

    void write_premise(const Phrases& conditions) {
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
    const TreeModel& model_;
    const Tree& tree_;
    Phrases outcomes_;  // by class
    std::size_t number_width_;
    std::size_t premise_width_ = 0;
    std::size_t outcome_width_ = 0;
    bool aligned_ = true;
};

void write_importances(Output& out, const TreeModel& model) {
    std::vector<std::string> shares;
    for (const auto& [column, share] : importances(model.tree)) {
        const std::string name = shown(model.schema.columns[column].name);
        shares.push_back(100 * share <= 0.5 && share > 0 ? name + " <1%"
                                                         : fmt::format("{} {:.0f}%", name, 100 * share));
    }
    if (!shares.empty()) out.print("\nShare of the gain: {}\n", list_of(shares, 8));
}

}  // namespace

void write_title(Output& out, const Schema& schema, std::size_t rows) {
    out.print("{} from {}, {}\n\n", shown(schema.target.name), count_of(schema.columns.size(), "column"),
              count_of(rows, "row"));
}

void write_rules(Output& out, const TreeModel& model) {
    RulePrinter printer(out, model);
    printer.write(Entries::rules);
    if (model.tree.size() == 1) return;
    out.write("\nFor values that no rule covers:\n");
    printer.write(Entries::fallbacks);
    write_importances(out, model);
}

}  // namespace id3
