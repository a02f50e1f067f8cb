// Chooses a workbook's sheet, and hands it to the reader of CSV, a row for a line. So titles, totals and odd
// cells are judged in one place, and messages give the sheet's own row numbers.
#pragma once

#include "read/csv/csv_text.hpp"
#include "read/workbook/workbook.hpp"

namespace id3 {

// Throws if several sheets could be the table, and the options name none.
CsvInput open_sheet(WorkbookFile file, const CsvOptions& options, Passes passes, const Feedback& feedback);

}  // namespace id3
