// How SQL finds a cell among categories, even if its column is a real boolean or ignores letter case.
#pragma once

#include <map>

#include "model/shape/condition.hpp"
#include "render/code/program.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

class SqlCategories {
public:
    SqlCategories(const Program& program, const SqlSyntax& syntax);

    // Any condition on a categorical column. It binds at least as tightly as AND.
    [[nodiscard]] std::string test(const Condition& condition) const;

    // Whether every test of the column is a plain comparison of its text.
    [[nodiscard]] bool is_plain(ColumnId column) const;

private:
    // Texts, by how a cell has to be compared with them.
    struct Texts {
        std::vector<std::string> plain{};
        std::vector<std::string> in_any_case{};  // in lower case
        std::vector<std::string> to_the_letter{};
    };

    // The column's values, and the missing markers, that need more than a plain comparison.
    using SpecialValues = std::map<std::string, Texts>;

    [[nodiscard]] SpecialValues special_values(const ColumnInfo& column) const;
    [[nodiscard]] Texts texts_for(ColumnId column, std::span<const std::string> values) const;
    [[nodiscard]] std::string exactly_among(const std::string& cell,
                                            std::span<const std::string> texts) const;

    const Schema& schema_;
    const SqlSyntax& syntax_;
    std::map<ColumnId, SpecialValues> special_;
};

}  // namespace id3
