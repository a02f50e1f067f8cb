// What C and Python have in common: variables named after columns, and the spelling of a double.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "table/schema.hpp"

namespace id3 {

// For each column that a program reads.
using Variables = std::map<ColumnId, std::string>;

// Distinct lower-case ASCII names that begin with a letter: "Body mass (g)" becomes body_mass_g.
// `reserved` lists the words to avoid, with a space between them.
Variables name_variables(const Schema& schema, std::span<const ColumnId> columns, std::string_view reserved);

// What a program takes a column's cell for.
enum class CellKind { text, number, date };

bool reads_kind(const Schema& schema, const Variables& variables, CellKind kind);

// Among them are weekdays and months.
bool has_categories(const Schema& schema, const Variables& variables);

// For a comment on a column that takes numbers: a percentage keeps its written size.
bool holds_percentages(const ColumnInfo& column);

// Reads back exactly, and never as an integer.
std::string double_literal(double value);

}  // namespace id3
