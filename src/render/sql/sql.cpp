// A shallow tree is a CASE for each split. A deeper one is flattened: a CASE tries its arms in order, so
// once a split's other rows are dealt with, the arms of its deepest branch can follow in the same CASE.
#include "render/sql/sql.hpp"

#include <algorithm>

#include "model/shape/case.hpp"
#include "render/code/branching.hpp"
#include "render/sql/sql_dates.hpp"
#include "render/sql/sql_names.hpp"
#include "render/sql/sql_outputs.hpp"
#include "table/date_parts.hpp"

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
    CaseWriter(Output& out, const Program& program, const SqlSyntax& syntax, const SqlCategories& categories,
               const SqlOutput& output)
        : out_(out),
          program_(program),
          shape_(program.shape),
          syntax_(syntax),
          categories_(categories),
          output_(output),
          nesting_(flattened_nesting(shape_)) {}

    void write_case(NodeId node, std::size_t level) {
        write_line(level, "CASE");
        write_arms(node, {.level = level + 1});
        out_.print("{:{}}END", "", 2 * level);
    }

private:
    // Where arms go. The guard joins the tests of branches that were too deep for a CASE of their own.
    struct Place {
        std::size_t level = 0;
        std::string guard{};
    };

    void write_arms(NodeId node, const Place& place) {
        const Case choice = case_of(shape_, node);
        const Case::Arm* last = last_arm(choice);
        for (const Case::Arm& arm : choice.arms) {
            if (&arm != last) write_branch(arm.then, narrowed(place, arm.when));
        }
        if (const auto& otherwise = choice.otherwise)
            write_answer(otherwise->answer, last != nullptr ? narrowed(place, {&otherwise->when, 1}) : place);
        if (last == nullptr) return;
        const NodeId child = last->then;
        is_flattened() && !shape_.is_leaf(child) ? write_arms(child, place) : write_branch(child, place);
    }

    void write_branch(NodeId node, const Place& place) {
        if (shape_.is_leaf(node)) {
            write_answer(node, place);
        } else if (place.level / 2 + nesting_[node] > most_nested_cases) {
            write_arms(node, place);
        } else {
            write_line(place.level, opening(place));
            write_case(node, place.level + 1);
            out_.write("\n");
        }
    }

    void write_answer(AnswerId answer, const Place& place) {
        write_line(place.level, fmt::format("{} {}  -- {}", opening(place),
                                            output_.value(answer, place.level), program_.note(answer)));
    }

    void write_line(std::size_t level, std::string_view text) {
        out_.print("{:{}}{}\n", "", 2 * level, text);
    }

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
            place.guard += (place.guard.empty() ? "" : " AND ") + test_of(condition);
        return place;
    }

    [[nodiscard]] std::string test_of(const Condition& condition) const {
        if (program_.schema.columns[condition.column].date) return sql_date_test(condition, syntax_);
        if (!program_.schema.columns[condition.column].is_numeric()) return categories_.test(condition);
        const std::string cell = fmt::format("({})", syntax_.number_cell(condition.column));
        const std::string test =
            number_test(condition, {cell, cell + " IS NULL", cell + " IS NOT NULL", "AND", "OR", sql_number});
        return condition.test == Test::range && condition.or_missing ? fmt::format("({})", test) : test;
    }

    Output& out_;
    const Program& program_;
    const Shape& shape_;
    const SqlSyntax& syntax_;
    const SqlCategories& categories_;
    const SqlOutput& output_;
    std::vector<std::size_t> nesting_;
};

}  // namespace

void write_sql(Output& out, const Program& program, const SqlOptions& options) {
    const SqlSyntax syntax(program.schema, options, program.zero_one_columns);
    const SqlCategories categories(program, syntax);
    const std::vector<SqlOutput> outputs = sql_outputs(program, options, syntax, categories);
    if (reads_dates(program.schema, program.columns))
        out.write(
            "-- A date that is text must be like 2024-03-01 or 2024-03-01 14:05:00, and otherwise counts as "
            "missing.\n");
    out.print("{}SELECT *", name_guard(program, syntax, options.dialect));
    const std::string dates = sql_date_tables(program, syntax);
    for (const SqlOutput& output : outputs) {
        out.write(dates.empty() ? "," : ", (SELECT");
        if (program.shape.rule_count() == 1) {
            // A sum opens its bracket on the first line.
            const bool is_sum = program.sum != nullptr;
            out.print("{}{}", is_sum ? " " : "\n  ",
                      output.value(program.shape.leaves().front(), is_sum ? 0 : 1));
        } else {
            out.write("\n");
            CaseWriter(out, program, syntax, categories, output).write_case(Tree::root, 1);
        }
        if (!dates.empty()) out.print("\n{})", dates);
        out.print(" AS {}", output.name);
    }
    out.print("\nFROM {};\n", syntax.source());
}

}  // namespace id3
