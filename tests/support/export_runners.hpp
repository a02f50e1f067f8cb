// Runs an export in its own language, and returns its answer for each of the case's rows.
// Rows go in and answers come out as hexadecimal or JSON, so that no test relies on the escaping that it
// checks.
#pragma once

#include "support/export_cases.hpp"

namespace id3::test {

using Predictions = std::vector<std::string>;

// Of a command that reads the file "input", and must succeed without a word on stderr.
std::string output_of(const std::string& command, const std::string& input);

enum class CellsAs {
    text,
    doubles,      // in numeric columns
    booleans,     // where is_boolean
    nocase_text,  // in SQLite, with the collation NOCASE
    typed,        // in SQLite, as typed_cell gives them, for the export with --typed
};

// What docs/exports.md asks of a table for --typed.
enum class SqlType { text, number, boolean, timestamp };

SqlType proper_type(const ColumnInfo& column);

// None if `predict` finds it missing. A date is in full, with any fraction, or has no time if it had none.
Cell typed_cell(const Cell& cell, const ColumnInfo& column, const MissingMarkers& missing);

// Any kind of model, with rows to run it on. An estimate comes back as text.
struct Runnable {
    Runnable(const auto& example) : model(example.model), rows(example.rows) {}

    const RuleSet& model;
    const std::vector<Row>& rows;
};

Predictions run_in_sqlite(const Runnable& example, CellsAs storage);
Predictions run_in_python(const Runnable& example, CellsAs storage);
Predictions run_in_c(const Runnable& example, const std::string& compiler);

// `tolerance` is relative.
void check_estimates(const NumberCase& example, const Predictions& answers, double tolerance);
void check_every_language(const NumberCase& example);

// For each row: the rule's number, 0 for a fallback, or a scorecard's total; then any class's share.
using Details = std::vector<std::vector<double>>;

Details details_in_sqlite(const Runnable& example, CellsAs storage);
Details details_in_python(const Runnable& example);
Details details_in_c(const Runnable& example);

}  // namespace id3::test
