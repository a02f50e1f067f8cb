// What `id3 describe` prints.
#pragma once

#include <id3/summary.hpp>

#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// For a terminal, where the command comes last and so stays on the screen.
doc::Document summary_text(const TableSummary& summary, std::string_view file);

// For a page, with plots. It gives no outcome for a band of under `least_rows`, which would tell of those
// rows.
doc::Document summary_sections(const TableSummary& summary, std::size_t least_rows);

void write_summary_fields(JsonWriter& json, const TableSummary& summary);

}  // namespace id3
