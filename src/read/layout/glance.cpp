#include "read/layout/glance.hpp"

namespace id3 {

ColumnGlance glance_at(SampleRecords rows, std::size_t column, const MissingMarkers& missing) {
    ColumnGlance glance;
    for (const SampleRecord& row : rows) {
        if (column >= row.cells.size()) continue;
        const std::string& cell = row.cells[column];
        if (missing.contains(cell)) continue;
        glance.values.insert(cell);
        if (means_not_available(cell)) continue;
        ++glance.filled;
        if (reads_as_number(cell)) ++glance.numbers;
    }
    return glance;
}

}  // namespace id3
