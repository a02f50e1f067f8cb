#include "render/code/nested_ifs.hpp"

#include "model/shape/walk.hpp"
#include "render/code/branching.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_nested_ifs = 50;      // Python stops at 100 levels, and C99 promises 63 nested ifs
constexpr std::size_t most_rules_as_ifs = 2000;  // compilers slow down sharply on one huge function

// Every block ends in a return, so a last branch that takes all remaining rows can do without a test.
bool needs_test(const Tree& tree, const Visit& visit) {
    if (!visit.parent) return false;
    const Split& split = tree.split(*visit.parent);
    return visit.branch + 1 < split.branches() || leftovers_of(split);
}

}  // namespace

bool fits_nested_ifs(const Tree& tree) {
    return tree.depth() <= most_nested_ifs && tree.rule_count() <= most_rules_as_ifs;
}

void write_nested_ifs(Output& out, const TreeModel& model, const IfSyntax& syntax) {
    const Tree& tree = model.tree;
    std::size_t level = 1;
    const auto write_line = [&](std::string_view text) { out.print("{:{}}{}\n", "", 4 * level, text); };
    const auto enter = [&](const Visit& visit) {
        if (!needs_test(tree, visit)) return;
        write_line(syntax.open_if(*visit.edge));
        ++level;
    };
    const auto leave = [&](const Visit& visit) {
        if (tree.is_leaf(visit.node) || leftovers_of(tree.split(visit.node))) {
            write_line(fmt::format("{}  {} {}", syntax.answer(model.class_name(visit.node)), syntax.comment,
                                   answer_note(tree, visit.node)));
        }
        if (!needs_test(tree, visit)) return;
        --level;
        if (!syntax.close_if.empty()) write_line(syntax.close_if);
    };
    walk(tree, enter, leave);
}

}  // namespace id3
