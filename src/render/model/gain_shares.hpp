// Each column's share of the gain, as a line under the rules.
#pragma once

#include "evaluate/importance.hpp"
#include "text/output.hpp"

namespace id3 {

// After a blank line: "Share of the gain: Outlook 26%, …". Nothing if there are none.
void write_importances(Output& out, const Schema& schema, std::span<const Importance> importances,
                       std::string_view of_what);

}  // namespace id3
