// How SQL reads a category from a column of any type, even if it is a real boolean or ignores letter case.
#pragma once

#include <set>

#include "render/sql/sql_syntax.hpp"

namespace id3 {

class SqlCategories {
public:
    SqlCategories(ColumnId column, const SqlSyntax& syntax);

    // As text, with a boolean spelled as the model spells it. A missing marker stays, because in SQLite an
    // expression that made it NULL would also drop the column's collation.
    [[nodiscard]] std::string cleaned(std::string_view new_line) const;

    // Of the table's own cell. It is never NULL.
    [[nodiscard]] std::string is_missing() const;

    // Whether `text` is one of the values, or with `inside` false none. It binds as tightly as AND.
    [[nodiscard]] std::string among(const std::string& text, std::span<const std::string> values,
                                    bool inside) const;

    // Whether a collation could take one value for another, or for a missing marker.
    [[nodiscard]] bool has_twins() const { return !twins_.empty(); }

private:
    // The other texts that stand for a boolean value.
    struct Synonyms {
        std::string value;
        std::vector<std::string> in_any_case{};  // in lower case
        std::vector<std::string> to_the_letter{};
    };

    [[nodiscard]] std::string exactly_among(const std::string& text,
                                            std::span<const std::string> values) const;

    const SqlSyntax& syntax_;
    std::string cell_;
    std::string text_;
    std::set<std::string> twins_;
    std::vector<Synonyms> synonyms_;
};

}  // namespace id3
