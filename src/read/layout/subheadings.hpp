#pragma once

#include <functional>

#include "read/layout/sample.hpp"
#include "table/schema.hpp"

namespace id3 {

// The rows right below the header that hold units, questions or other names.
struct Subheadings {
    std::size_t rows = 0;
    bool are_certain = false;  // or else each cell is the odd one out, but they could be rare rows
};

// `is_known_data` can vouch for a row.
Subheadings find_subheadings(SampleRecords rows, const MissingMarkers& missing,
                             const std::function<bool(const SampleRecord&)>& is_known_data);

}  // namespace id3
