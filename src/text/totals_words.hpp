// The words with which reports and pivot tables label their totals, in several languages.
#pragma once

#include <string_view>

namespace id3 {

enum class TotalsLabel {
    none,
    ambiguous,  // "All" or "Average", which are as often ordinary values
    mention,    // "North total", but also "Total loss"
    plain,      // "Total", "Grand total (4 rows)", "Summe:"
};

TotalsLabel totals_label_in(std::string_view value);

// A quick test of a bare cell, which holds for any that starts with such a word or ends in "total".
bool may_start_totals(std::string_view cell);

}  // namespace id3
