// Gathers what rules, conditions and saved models show of the columns that they name.
#pragma once

#include <map>

#include "model/language/syntax.hpp"
#include "read/infer/column_choice.hpp"

namespace id3 {

// The first type that a column is given stays. The list refers to each locator.
class ColumnNeeds {
public:
    NeededColumn& add(const Token& name, Declared type, const Locator& locator);

    // Its operands show whether the column holds numbers or dates.
    void add(const Predicate& predicate, const Locator& locator);

    // It is to be read as it was before, if the source has it.
    NeededColumn& add(const ColumnInfo& known);
    void add(const NeededColumn& known);

    [[nodiscard]] std::span<const NeededColumn> list() const { return columns_; }

private:
    NeededColumn& called(const std::string& name);

    std::vector<NeededColumn> columns_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace id3
