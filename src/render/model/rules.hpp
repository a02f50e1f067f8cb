// A tree as numbered if-then rules.
#pragma once

#include "model/shape/tree.hpp"
#include "text/output.hpp"

namespace id3 {

// "PlayTennis from 4 columns, 14 rows"
void write_title(Output& out, const Schema& schema, std::size_t rows);

// The rules, the fallbacks and each column's share of the gain.
void write_rules(Output& out, const TreeModel& model);

}  // namespace id3
