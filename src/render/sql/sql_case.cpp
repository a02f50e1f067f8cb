// A CASE tries its arms in order, so once a split's other rows are dealt with, the arms of its last branch
// can follow in the same CASE. A deep tree is flattened by making that the deepest branch.
#include "render/sql/sql_case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/shape/case.hpp"

namespace id3 {
namespace {

// SQLite 3.40's parser overflows at 19, and the tests themselves and a caller's own query need some of those.
constexpr std::size_t most_nested_cases = 8;

// For each node, how many CASEs lie inside one another when its subtree is flattened.
std::vector<std::size_t> flattened_nesting(const Shape& shape) {
    std::vector<std::size_t> nesting(shape.size());
    if (shape.is_list()) return nesting;
    const Tree& tree = shape.tree();
    for (NodeId node = tree.size(); node-- > 0;) {
        if (tree.is_leaf(node)) continue;
        std::size_t deepest = 0;
        std::size_t second = 0;
        for (const NodeId child : tree.children(node)) {
            second = std::max(second, std::min(deepest, nesting[child]));
            deepest = std::max(deepest, nesting[child]);
        }
        nesting[node] = std::max(deepest, second + 1);
    }
    return nesting;
}

class CaseWriter {
public:
    CaseWriter(const Program& program, SqlRow& row, const SqlOutput& output)
        : program_(program),
          shape_(program.shape),
          row_(row),
          output_(output),
          nesting_(flattened_nesting(shape_)) {}

    std::string text() && {
        write_case(Tree::root, 1);
        return std::move(text_);
    }

private:
    // Where arms go. The guard joins the tests of branches that were too deep for a CASE of their own.
    struct Place {
        std::size_t level = 0;
        std::string guard{};
    };

    void write_case(NodeId node, std::size_t level) {
        text_ += "CASE\n";
        write_arms(node, {.level = level + 1});
        text_ += margin(level) + "END";
    }

    void write_arms(NodeId node, const Place& place) {
        const Case choice = case_of(shape_, node);
        const Case::Arm* last = last_arm(choice);
        for (const Case::Arm& arm : choice.arms) {
            if (&arm != last) write_branch(arm.then, narrowed(place, arm.when));
        }
        if (const auto& otherwise = choice.otherwise)
            write_answer(otherwise->answer, last != nullptr ? narrowed(place, {&otherwise->when, 1}) : place);
        if (last == nullptr) return;
        shape_.is_leaf(last->then) ? write_answer(last->then, place) : write_arms(last->then, place);
    }

    void write_branch(NodeId node, const Place& place) {
        if (shape_.is_leaf(node)) {
            write_answer(node, place);
        } else if (place.level / 2 + nesting_[node] > most_nested_cases) {
            write_arms(node, place);
        } else {
            write_line(place.level, opening(place));
            text_ += margin(place.level + 1);
            write_case(node, place.level + 1);
            text_ += '\n';
        }
    }

    void write_answer(AnswerId answer, const Place& place) {
        const std::string value = output_.value(answer, row_, margin(place.level + 1));
        const std::string note = program_.note(answer);
        if (output_.reads_cells) {
            write_line(place.level, fmt::format("{}  -- {}", opening(place), note));
            write_line(place.level + 1, value);
        } else {
            write_line(place.level, fmt::format("{} {}  -- {}", opening(place), value, note));
        }
    }

    void write_line(std::size_t level, std::string_view line) {
        text_ += fmt::format("{}{}\n", margin(level), line);
    }

    static std::string margin(std::size_t level) { return fmt::format("{:{}}", "", 2 * level); }

    [[nodiscard]] bool is_flattened() const { return shape_.depth() > most_nested_cases; }

    // The arm that needs no test, because it comes after all other rows have been taken. May be null.
    [[nodiscard]] const Case::Arm* last_arm(const Case& choice) const {
        const std::vector<Case::Arm>& arms = choice.arms;
        const auto deepest =
            std::ranges::max_element(arms, {}, [&](const Case::Arm& arm) { return nesting_[arm.then]; });
        if (is_flattened() && !shape_.is_leaf(deepest->then)) return &*deepest;
        if (choice.otherwise) return nullptr;
        if (arms.back().when.empty()) return &arms.back();
        // Where a split's arms leave nothing over, one of them takes the missing cells.
        return &*std::ranges::find_if(arms, [](const Case::Arm& arm) { return arm.when.front().or_missing; });
    }

    static std::string opening(const Place& place) {
        return place.guard.empty() ? "ELSE" : fmt::format("WHEN {} THEN", place.guard);
    }

    [[nodiscard]] Place narrowed(Place place, std::span<const Condition> conditions) const {
        for (const Condition& condition : conditions)
            place.guard += (place.guard.empty() ? "" : " AND ") + row_.test(condition);
        return place;
    }

    const Program& program_;
    const Shape& shape_;
    SqlRow& row_;
    const SqlOutput& output_;
    std::vector<std::size_t> nesting_;
    std::string text_;
};

}  // namespace

std::string sql_expression(const Program& program, SqlRow& row, const SqlOutput& output) {
    if (program.shape.rule_count() == 1) return output.value(program.shape.leaves().front(), row, "  ");
    return CaseWriter(program, row, output).text();
}

}  // namespace id3
