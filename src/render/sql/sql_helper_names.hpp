// The names of what a statement works out from a column. They are distinct, and need no quotes.
#pragma once

#include "render/code/program.hpp"
#include "render/code/source_code.hpp"

namespace id3 {

class HelperNames {
public:
    explicit HelperNames(const Program& program);

    // The cleaned cell, or a part of a date: body_mass_g, pickup_hour.
    [[nodiscard]] const std::string& cell(ColumnId column) const { return cells_.at(column); }

    [[nodiscard]] std::string missing_flag(ColumnId column) const { return derived(column, "_is_missing"); }
    [[nodiscard]] std::string text(ColumnId column) const { return derived(column, "_text"); }
    [[nodiscard]] std::string bare_text(ColumnId column) const { return derived(column, "_bare"); }
    [[nodiscard]] std::string days(ColumnId date) const { return derived(date, "_days"); }
    [[nodiscard]] std::string table_of_parts(ColumnId date) const { return derived(date, "_parts"); }

    // Whether a column of that name could be mistaken for a part of a date, or for another name of the
    // statement's own.
    [[nodiscard]] bool hides(std::string_view name) const;

private:
    [[nodiscard]] std::string derived(ColumnId column, std::string_view ending) const;

    Variables cells_;
    std::set<std::string> cell_names_;
    std::set<std::string, std::less<>> date_names_;
};

}  // namespace id3
