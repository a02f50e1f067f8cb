// What the loader makes of a text, in a form that tests can compare and print.
#pragma once

#include "read/load.hpp"
#include "support/scratch.hpp"

namespace id3::test {

// Each column as "name: value | value…". A number has # before it, and a missing cell is "?".
using ColumnTexts = std::vector<std::string>;

inline std::string column_text(const ColumnInfo& info, const Column& column, std::size_t rows) {
    std::string text = info.name + ":";
    for (std::size_t row = 0; row < rows; ++row) {
        text += row == 0 ? " " : " | ";
        if (info.is_numeric()) {
            text += std::isnan(column.numbers[row]) ? "?" : "#" + format_number(column.numbers[row]);
        } else {
            text += column.codes[row] == missing_code ? "?" : info.values.at(column.codes[row]);
        }
    }
    return text;
}

inline ColumnTexts column_texts(const Schema& schema, const Cells& cells) {
    ColumnTexts texts;
    for (std::size_t i = 0; i < schema.columns.size(); ++i)
        texts.push_back(column_text(schema.columns[i], cells.columns[i], cells.rows));
    texts.push_back(column_text(schema.target, cells.target, cells.rows));
    return texts;
}

struct Reading {
    Schema schema;
    ColumnTexts columns;   // with the target last; none if the file was refused
    std::string messages;  // notes, warnings and the error, one to a line
};

inline Reading read_path(const Input& input, const TableOptions& options = {}, ReadTuning tuning = {}) {
    Reading reading;
    const Feedback feedback(
        [&](const Note& note) {
            reading.messages += (note.is_warning ? "warning: " : "note: ") + note.text + "\n";
        },
        OptionNames::flags);
    try {
        const Dataset data = load_dataset(input, options, feedback, tuning);
        reading.schema = data.schema;
        reading.columns = column_texts(data.schema, data.cells);
    } catch (const Error& error) {
        reading.messages +=
            "error: " + std::string(Message::reworded(error, OptionNames::flags).value_or(error).what()) +
            "\n";
    }
    return reading;
}

inline Reading read_text(std::string_view text, const TableOptions& options = {},
                         const CsvOptions& csv = {}) {
    return read_path({Scratch().write("data.csv", text), csv}, options);
}

}  // namespace id3::test
