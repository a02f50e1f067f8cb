// How SQL reads a category from a column of any type as `predict` would: without its padding, in any letter
// case, with or without a final period, and by its aliases. A real boolean stands for the word that training
// saw.
#pragma once

#include <map>
#include <set>

#include "render/sql/sql_syntax.hpp"

namespace id3 {

class SqlCategories {
public:
    SqlCategories(ColumnId column, const SqlSyntax& syntax);

    // The text that `among` tests. It is in lower case, unless the column has values that differ only in
    // case. A missing marker stays.
    [[nodiscard]] std::string cleaned(std::string_view new_line) const;

    // Of the table's own cell. It is never NULL.
    [[nodiscard]] std::string is_missing() const;

    // Whether the cleaned text is one of the values, or with `inside` false none. It binds as tightly as AND.
    [[nodiscard]] std::string among(const std::string& cleaned, std::span<const std::string> values,
                                    bool inside) const;

private:
    // The other texts that stand for one value.
    struct Synonyms {
        std::vector<std::string> case_insensitive{};
        std::vector<std::string> case_sensitive{};
    };

    void add_booleans(const ColumnInfo& column);
    [[nodiscard]] std::string lower_case_literal(const std::string& text) const;
    [[nodiscard]] std::string among_case_insensitive(const std::string& lower,
                                                     std::span<const std::string> texts, bool inside) const;
    [[nodiscard]] std::string among_case_sensitive(const std::string& text,
                                                   std::span<const std::string> texts, bool inside) const;

    const SqlSyntax& syntax_;
    std::string cell_;
    std::string text_;
    bool drops_period_ = false;            // at the end of a cell, which then matches the value without one
    std::set<std::string> case_variants_;  // texts that differ from another in letter case alone
    std::map<std::string, Synonyms> synonyms_;  // by value
};

}  // namespace id3
