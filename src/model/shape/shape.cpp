#include "model/shape/shape.hpp"

#include <numeric>

namespace id3 {

std::optional<std::size_t> Shape::rule_number(AnswerId answer) const {
    if (!is_list()) return tree().rule_number(answer);
    return is_leaf(answer) ? std::optional<std::size_t>(answer) : std::nullopt;
}

std::vector<std::optional<AnswerId>> Shape::parents() const {
    if (!is_list()) return tree().parents();
    std::vector<std::optional<AnswerId>> found(size(), overall_answer);
    found.front().reset();
    return found;
}

std::vector<AnswerId> Shape::leaves() const {
    if (!is_list()) return tree().leaves();
    std::vector<AnswerId> rules(rule_count());
    std::iota(rules.begin(), rules.end(), overall_answer + 1);
    return rules;
}

std::vector<ColumnId> Shape::tested_columns() const {
    return visit([](const auto& shape) { return shape.tested_columns(); });
}

AnswerId Shape::route(const Cells& cells, std::size_t row) const {
    return visit([&](const auto& shape) { return shape.route(cells, row); });
}

}  // namespace id3
