#include "render/model/outline.hpp"

#include "model/shape/walk.hpp"
#include "render/model/rule_printer.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/number_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::string outline_rows(const Classifier& model, NodeId node) {
    return fmt::format("[{}]{}", describe(model.schema, model.answers.counts(node)),
                       model.answers.aim().positive ? "  " + describe_rate(model, node) : "");
}

std::string outline_rows(const RegressionTree& model, NodeId node) {
    return fmt::format("[{}, mean {}]", describe_rows(model, node), format_number(model.answers[node].mean));
}

std::string outline_answer(const Classifier& model, NodeId leaf) {
    return shown(model.class_name(leaf));
}

std::string outline_answer(const RegressionTree& model, NodeId leaf) {
    return describe(model.schema, model.answers[leaf].formula);
}

template <typename Model>
void write_any_outline(Output& out, const Model& model, const Tree& tree,
                       std::optional<std::size_t> max_depth) {
    BriefWording brief(model.schema);
    std::vector<std::string> margins{""};  // for the children of the latest node at each depth
    walk(tree, [&](const Visit& visit) {
        if (visit.depth > max_depth.value_or(visit.depth)) return;
        if (visit.parent) {
            const bool is_last = visit.node == tree.children(*visit.parent).back();
            margins.resize(visit.depth);
            out.print("{}{}{}", margins.back(), is_last ? "└─ " : "├─ ",
                      brief.words_for(brief.shortened_edge(visit)));
            margins.push_back(margins.back() + (is_last ? "   " : "│  "));
        } else {
            out.write("all rows");
        }
        out.print("  {}", outline_rows(model, visit.node));
        if (const auto rule = tree.rule_number(visit.node)) {
            out.print("  → {}  (rule {})", outline_answer(model, visit.node), *rule);
        } else if (visit.depth == max_depth) {
            const auto [first, last] = rules_under(tree, visit.node);
            out.print("  … {}", count_of(last - first + 1, "rule"));
        }
        out.write("\n");
    });
    write_notes(out, brief);
}

void write_list_outline(Output& out, const Classifier& model) {
    const RuleList& list = model.shape.list();
    BriefWording brief(model.schema, model.shape);
    out.print("all rows  {}\n", outline_rows(model, overall_answer));
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule) {
        const std::string test = rule == list.last_rule()
                                     ? "└─ otherwise"
                                     : (rule == 1 ? "├─ " : "├─ else ") + brief(list.premise(rule));
        out.print("{}  {}  → {}  (rule {})\n", test, outline_rows(model, rule), outline_answer(model, rule),
                  rule);
    }
    write_notes(out, brief);
}

}  // namespace

void write_outline(Output& out, const Classifier& model, std::optional<std::size_t> max_depth) {
    model.shape.is_list() ? write_list_outline(out, model)
                          : write_any_outline(out, model, model.shape.tree(), max_depth);
}

void write_outline(Output& out, const RegressionTree& model, std::optional<std::size_t> max_depth) {
    write_any_outline(out, model, model.shape, max_depth);
}

}  // namespace id3
