#include "render/report/step_wording.hpp"

#include <fmt/format.h>

#include "render/model/rules_json.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::string step_heading(const Schema& schema, const Visit& visit) {
    return fmt::format("Step {}: {}", visit.node + 1,
                       visit.parent ? describe(schema, visit.path) : "all rows");
}

std::string describe_choice(const Schema& schema, ColumnId winner, std::span<const ColumnId> tied) {
    std::vector<std::string> names;
    for (const ColumnId column : tied) names.push_back(shown(schema.columns[column]));
    return fmt::format("Split on {}{}.", shown(schema.columns[winner]),
                       tied.empty()
                           ? ""
                           : fmt::format(", which ties with {} and comes first{}", list_of(names),
                                         schema.columns[tied.back()].is_date_part() ? "" : " in the file"));
}

void write_split_fields(JsonWriter& json, const Schema& schema, const Split& split,
                        const std::function<void(BranchId)>& write_branch) {
    write_column_fields(json, schema.columns[split.column]);
    json.key("branches").array([&] {
        for (BranchId branch = 0; branch < split.branches(); ++branch) {
            json.object([&] {
                write_conditions(json.key("conditions"), schema, std::vector{condition_of(split, branch)});
                write_branch(branch);
            });
        }
    });
}

std::string reason_for_leaf(const Recipe& recipe, std::size_t depth) {
    const GrowOptions& options = recipe.grow;
    if (depth >= options.max_depth) return fmt::format("The depth is limited to {}", options.max_depth);
    if (recipe.search) return "The search spent no further rule here";
    std::string reason = "No column separates these rows";
    if (options.min_rows > 1)
        reason += fmt::format(" into two branches of {}", count_of(options.min_rows, "row"));
    if (options.max_branches != GrowOptions{}.max_branches)
        reason += fmt::format(" with at most {}", count_of(options.max_branches, "branch"));
    if (options.stops_at_a_loss) reason += " and gains its charge";
    if (options.leaves == Leaves::linear) reason += " and promises a fall";
    if (options.parts_of_error)
        reason += ", or they hold too little of the error for a split to outlast pruning";
    return reason;
}

}  // namespace id3
