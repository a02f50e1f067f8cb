#include "render/model/fallbacks.hpp"

#include <algorithm>
#include <map>

#include "model/shape/case.hpp"
#include "model/shape/walk.hpp"
#include "render/model/rule_printer.hpp"
#include "render/words/wording.hpp"

namespace id3 {
namespace {

// Empty if the tests on the way there have let through no value that the split could leave over.
std::string cause_of_stop(const Schema& schema, const Visit& visit, const Condition& leftovers) {
    const ColumnId source = schema.source_of(leftovers.column);
    const bool may_be_missing =
        leftovers.or_missing && std::ranges::none_of(visit.path, [&](const Condition& passed) {
            return !passed.or_missing && schema.source_of(passed.column) == source;
        });
    const bool may_be_new = leftovers.test == Test::none_of;
    if (!may_be_missing && !may_be_new) return "";
    return fmt::format("{} is {}{}{}", shown(schema.columns[source].name), may_be_missing ? "missing" : "",
                       may_be_missing && may_be_new ? " or " : "", may_be_new ? "new" : "");
}

}  // namespace

std::vector<Stop> stops_of(const Schema& schema, const Tree& tree) {
    std::vector<Stop> stops;
    walk(tree, [&](const Visit& visit) {
        const auto leftovers = tree.is_leaf(visit.node) ? std::nullopt : leftovers_of(tree.split(visit.node));
        std::string cause = leftovers ? cause_of_stop(schema, visit, *leftovers) : "";
        if (cause.empty()) return;
        const auto [first, last] = rules_under(tree, visit.node);
        stops.push_back({visit.node, std::move(cause), fmt::format("{}–{}", first, last)});
    });
    return stops;
}

void write_stops_by_class(Output& out, const Classifier& model, std::span<const Stop> stops,
                          std::size_t margin) {
    std::map<ClassId, std::map<std::string_view, std::vector<std::string_view>>> rules_by_class_and_cause;
    for (const Stop& stop : stops)
        rules_by_class_and_cause[model.answers.label(stop.node)][stop.cause].emplace_back(stop.rules);
    rules_by_class_and_cause.erase(model.answers.label(overall_answer));

    const std::string target = shown(model.schema.target.name);
    for (const auto& [label, by_cause] : rules_by_class_and_cause) {
        std::vector<std::string> parts;
        for (const auto& [cause, rules] : by_cause) {
            if (!parts.empty()) parts.back() += ',';
            parts.push_back(
                fmt::format("{} {} in rules {}", parts.empty() ? "if" : "or", cause, rules.front()));
            for (const std::string_view more : std::span(rules).subspan(1))
                parts.push_back(fmt::format("or {}", more));
        }
        const std::string answer =
            fmt::format("{:{}}{} = {} ", "", margin, target, shown(model.schema.target.values[label]));
        out.write(answer);
        write_flowing(out, parts, display_width(answer));
    }
    out.print("{:{}}OTHERWISE {} = {}\n", "", margin, target, shown(model.class_name(overall_answer)));
}

}  // namespace id3
