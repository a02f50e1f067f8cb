#include "model/file/migration.hpp"

namespace id3 {
namespace {

// Versions 1 and 2 have one decimal mark for all columns, and list a column's stray cells themselves.
void add_notation(ColumnInfo& column, DecimalMark mark) {
    if (!column.holds_numbers()) return;
    column.notation.mark = mark;
    for (const std::string& stray : column.missing_words) column.notation.add_number(stray);
}

}  // namespace

void migrate(TrainedModel& model, unsigned version) {
    if (version >= 3) return;
    Schema& schema = model.schema;
    for (ColumnInfo& column : schema.columns) add_notation(column, schema.decimal_mark);
    add_notation(schema.target, schema.decimal_mark);
}

}  // namespace id3
