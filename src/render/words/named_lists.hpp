// Long lists of values, each printed once under a name that the rules use.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/shape/condition.hpp"

namespace id3 {

// It refers to the schema.
class NamedLists {
public:
    explicit NamedLists(const Schema& schema) : schema_(schema) {}

    // Before any name is asked for.
    void count_use(const Condition& condition);

    // "list A". Empty if the values are best left in the rule.
    std::optional<std::string> name_for(const Condition& condition);

    // For each name: `list A =`, `{a,`, `b}`. A line may break between them.
    [[nodiscard]] std::vector<std::vector<std::string>> definitions() const;

private:
    using List = std::pair<ColumnId, std::vector<Code>>;

    [[nodiscard]] std::vector<std::string> definition_of(std::size_t place) const;

    const Schema& schema_;
    std::map<List, std::size_t> uses_;
    std::map<List, std::size_t> places_;
    std::vector<const List*> named_;  // by place
};

}  // namespace id3
