// Counts the records that were no data, and gives the notes about them.
#pragma once

#include "read/columns/sightings.hpp"
#include "read/layout/layout.hpp"

namespace id3 {

struct SetAside {
    Sightings bare_separators, repeated_headers, comments, totals, footer;
    Sightings suspected_totals;  // which stay

    void add(const SetAside& later, std::size_t first_line);

    void report(const Layout& layout, const Feedback& feedback) const;
};

void warn_of_suspected_totals(std::size_t line, const Layout& layout, const Feedback& feedback);

}  // namespace id3
