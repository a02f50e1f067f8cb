// How one row reached its answer, whatever kind of answer that is.
#pragma once

#include "model/shape/shape.hpp"
#include "render/words/brief_wording.hpp"
#include "text/grid.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// The node that answered, and the row's value for each column as text (empty if missing).
struct AnsweredRow {
    NodeId node = Tree::root;
    std::vector<std::string> values;
};

// `age = 31`, or `age is missing`
std::string describe_value(const Schema& schema, const AnsweredRow& row, ColumnId column);

// Why no branch fits. `source` leads up to the node's training rows, as "majority of" does.
std::string describe_fallback(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                              std::string_view source, std::size_t training_rows);

// The rule, which ends in `outcome`, or else a fallback that `outcome` describes; then the values consulted.
std::vector<GridRow> route_lines(const Schema& schema, const Tree& tree, const AnsweredRow& row,
                                 const std::string& outcome, BriefWording& brief);

// `conditions` and `values`.
void write_route_fields(JsonWriter& json, const Schema& schema, const Tree& tree, const AnsweredRow& row);

// The same two for a list, with each rule that the row failed on the way. `cells` holds the row alone.
std::vector<GridRow> route_lines(const Schema& schema, const RuleList& list, const AnsweredRow& row,
                                 const Cells& cells, const std::string& outcome, BriefWording& brief);
void write_route_fields(JsonWriter& json, const Schema& schema, const RuleList& list, const AnsweredRow& row,
                        const Cells& cells);

}  // namespace id3
