#include "render/words/aim_wording.hpp"

#include <fmt/format.h>

#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::string shown_class(const Schema& schema, ClassId label) {
    const std::string& name = schema.target.values[label];
    return (parse_number(name) ? shown(schema.target.name) + " = " : "") + shown(name);
}

std::string shown_positive(const Classifier& model) {
    return shown_class(model.schema, model.answers.aim().positive.value());
}

std::string describe_rate(const Classifier& model, AnswerId answer) {
    return short_percent(model.answers.share(answer, model.answers.aim().positive.value())) + " " +
           shown_positive(model);
}

std::string shown_lift(double lift) {
    if (lift > 0 && lift < 0.005) return "<0.01x";
    if (lift >= 1e9) return fmt::format("{:.2g}x", lift);
    return fmt::format("{:.{}f}x", lift, lift > 0 && lift < 0.095 ? 2 : 1);
}

std::string shown_cost(double cost) {
    const bool is_countable = cost >= 1000 && cost < 1e18;
    return is_countable ? with_commas(static_cast<std::size_t>(std::llround(cost)))
                        : fmt::format("{:.4g}", cost);
}

std::string describe(const Schema& schema, const Costs& costs) {
    const auto name = [&](ClassId label) { return shown(schema.target.values[label]); };
    std::vector<std::string> parts;
    for (const auto& [pair, cost] : costs.pairs())
        parts.push_back(fmt::format("answering {} for {} costs {}", name(pair.second), name(pair.first),
                                    shown_cost(cost)));
    const std::size_t classes = costs.by_class().size();
    auto mistakes_left =
        classes * (classes - 1) -
        static_cast<std::size_t>(std::ranges::count_if(
            costs.pairs(), [](const auto& listed) { return listed.first.first != listed.first.second; }));
    for (ClassId label = 0; label < classes; ++label) {
        if (costs.by_class()[label] == 1) continue;
        parts.push_back(
            fmt::format("getting {} wrong costs {}", name(label), shown_cost(costs.by_class()[label])));
        mistakes_left -= std::min(mistakes_left, classes - 1);
    }
    if (mistakes_left > 0) parts.emplace_back("any other mistake 1");
    return list_of(parts);
}

}  // namespace id3
