// Chooses a workbook's sheet, and hands it to the reader of CSV, a row for a line. So titles, totals and odd
// cells are judged in one place, and messages give the sheet's own row numbers.
#pragma once

#include "read/batch/source.hpp"
#include "read/csv/csv_text.hpp"
#include "read/workbook/workbook.hpp"

namespace id3 {

// Throws if the workbook has several tables, and the options do not settle which is meant.
CsvInput open_sheet(WorkbookFile file, const CsvOptions& options, ReadFor purpose, const Feedback& feedback);

}  // namespace id3
