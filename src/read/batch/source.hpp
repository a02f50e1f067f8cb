// The interface between a table's format and everything that reads it. A source has a schema, and yields its
// rows in batches whose columns are decoded on request.
#pragma once

#include <forward_list>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/dataset.hpp"
#include "text/feedback.hpp"
#include "text/number_styles.hpp"

namespace id3 {

// How a source stores a column. Only the type of `text` has to be inferred. Timestamps include dates.
enum class CellType { text, category, number, boolean, timestamp, unsupported };

// What a column is declared to hold, by its source or by the user, whatever its cells look like.
enum class Declared {
    nothing,
    numbers,
    categories,
    dates,
    text,  // categories, unless it is an identifier
};

struct SourceColumn {
    std::string name{};     // unique, and never empty
    std::string written{};  // the header's own text
    bool unnamed = false;
    Declared type = Declared::nothing;
    CellType cells = CellType::text;
    std::string problem{};                     // why it is unsupported, to follow its name in a message
    std::string date_format{};                 // if the source declares one
    std::optional<DecimalMark> stated_mark{};  // for this column alone, as for a sheet's stored numbers
    bool is_floating_point = false;
    std::string time_zone{};  // of timestamps that have one
};

// The text of a workbook's cell whose formula has no stored result.
constexpr std::string_view uncalculated_cell = "#UNCALCULATED!";

// Every source samples this many, so that a frame infers the same types as a file.
constexpr std::size_t sample_records = 100;

struct SourceSchema {
    using Row = std::vector<std::string>;

    std::string name{};  // for messages
    std::vector<SourceColumn> header{};
    std::vector<Row> first_rows{};  // a sample for inference; only cells of text and categories are filled
    std::optional<DecimalMark> stated_mark{};  // by the user or by the format
    char separator = ',';                      // which a scored copy of the rows uses too
    bool has_header = true;
    bool is_binary_file =
        false;  // a workbook or Parquet, whose text no spreadsheet would have run as a formula
    bool has_fixed_layout = false;  // every record is a row and counts as one line, as in ARFF and frames

    [[nodiscard]] std::size_t width() const { return header.size(); }
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] std::optional<DecimalMark> mark_stated_for(std::size_t position) const {
        return header[position].stated_mark ? header[position].stated_mark : stated_mark;
    }
};

// c1, c2…
std::string placeholder_name(std::size_t column);
// The names for a header's cells. An empty cell gets a placeholder, and a repeat gets a number.
std::vector<std::string> unique_names(std::span<const std::string> cells);
// Whether the name is one that a program gives to a column that had none.
bool is_no_name(std::string_view name);

// The model's column or target for each of the source's columns. Null where there is none.
std::vector<const ColumnInfo*> model_columns_of(const SourceSchema& source, const Schema& model);
// Throws if the options state both.
std::optional<DecimalMark> stated_mark_in(const CsvOptions& options);
// Throws if the options describe a CSV layout, which a source in this `format` cannot have.
void require_no_layout(const CsvOptions& options, const std::string& name, std::string_view format);

// How often something was met, and on which line first.
struct Occurrences {
    std::size_t count = 0;
    std::size_t first_line = 0;

    void add(std::size_t line) { add({1, line}, 0); }
    void add(const Occurrences& later, std::size_t line_offset) {
        if (count == 0) first_line = later.first_line + line_offset;
        count += later.count;
    }
};

// Any column can be read as text, which gives a number, a boolean or a timestamp its label. Only a column of
// CellType::timestamp can be read as timestamps.
enum class ReadAs { text, numbers, timestamps };

struct DecodeRequest {
    std::size_t position = 0;  // of the column in the source
    ReadAs read_as = ReadAs::text;
    DecimalMark mark = DecimalMark::point;
    bool with_styles = false;
    std::string time_zone{};  // for timestamps that have a zone, in place of their own
};

struct DictionaryEntry {
    std::string_view value;  // in the batch's own memory, or in the column's `rewritten`
    Occurrences cells;
};

// One column of a batch. Read as text, it is dictionary-encoded, with a key for every row. Otherwise its
// values are in `numbers`, and a cell that is missing or of another type is NaN there, with a key and a place
// in `other_rows`.
struct BatchColumn {
    std::vector<DictionaryEntry> dictionary;   // in the order of their first rows; two may have one value
    Buffer<std::uint32_t> keys;                // into `dictionary`
    std::forward_list<std::string> rewritten;  // values that the source does not hold as they are
    Buffer<double> numbers;                    // a timestamp is a moment, as in text/date.hpp
    std::vector<RowId> other_rows;
    NumberStyles styles;  // of `numbers`, if they were requested
    Notation written;     // the padding and the variants of its cells
};

// Records in the notation what surrounds `bare`, which is a part of `written`.
void record_padding(std::string_view written, std::string_view bare, Notation& notation);

struct SourceRow {
    std::uint32_t start = 0;  // where the source finds its cells
    std::uint32_t line = 0;   // from 0 within the batch, since earlier batches may not be parsed yet

    bool operator==(const SourceRow&) const = default;
};

// A record that is not data, in a source that is being scored.
struct UnansweredRecord {
    std::size_t rows_above = 0;
    std::size_t line = 0;
    std::string text{};  // as CSV, with as many cells as the header has
};

// Some consecutive rows of a source. Each kind of source derives its own.
class Batch {
public:
    // Batches that are in flight together have different slots, so per-batch state can be a vector by slot.
    std::size_t slot = 0;
    std::size_t first_line = 0;  // turns the batch's lines into the source's; known only in Pass::commit
    std::vector<SourceRow> rows;
    std::vector<UnansweredRecord> unanswered;
    std::vector<BatchColumn> columns;  // one for each of Pass::columns
    Cells amounts;                     // only the rows' copies or weights, if a RowFilter reads any

    Batch() = default;
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    virtual ~Batch() = default;

    // Gives a column for each request. `into` is an argument so that its memory is reused.
    virtual void decode(std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                        std::vector<BatchColumn>& into) const = 0;
    // Removes the rows whose cell in that column is missing, and counts them.
    virtual Occurrences drop_rows_without(std::size_t position, const MissingMarkers& missing) = 0;
    // One cell, as it is read as text.
    [[nodiscard]] virtual std::string value(SourceRow row, std::size_t position) const = 0;
    // Appends the row as a CSV record, without a line end.
    virtual void append_csv(SourceRow row, std::string& text) const = 0;
};

// One reading of all the rows. `filter` and `work` run on any thread, with the batches in any order.
struct Pass {
    std::vector<DecodeRequest> columns;
    const MissingMarkers& missing;
    std::function<void(Batch&)> filter = [](Batch&) {};  // may remove rows before the columns are decoded
    std::function<void(Batch&)> work = [](Batch&) {};
    std::function<void(const Batch&)> commit{};  // one batch at a time, in the order of the source
    // A source need not fetch a column that the steps do not look at.
    std::vector<std::size_t> also_reads{};  // positions, besides those of `columns`
    bool copies_rows = false;               // by Batch::append_csv

    // Those of `columns` and `also_reads`, ascending and without repeats.
    [[nodiscard]] std::vector<std::size_t> positions() const;
};

// What a source is opened for. Without a model it is for training.
struct ReadFor {
    const Schema* model = nullptr;
    bool is_scoring = false;                // every record below the header is then written out, data or not
    bool is_read_again = model == nullptr;  // so a pipe or a stream must be kept in memory
};

class BatchSource {
public:
    BatchSource() = default;
    BatchSource(const BatchSource&) = delete;
    BatchSource& operator=(const BatchSource&) = delete;
    virtual ~BatchSource() = default;

    [[nodiscard]] virtual const SourceSchema& schema() const = 0;
    [[nodiscard]] virtual std::size_t slots() const = 0;
    // For reserving memory, so it should err on the high side. 0 if it is unknown.
    [[nodiscard]] virtual std::size_t expected_rows() const = 0;
    // Throws for the first fault in the source, whatever the number of threads.
    virtual void read(const Pass& pass) = 0;
};

// For a later pass that finds other rows than the first did.
Error changed_while_read(const SourceSchema& source);

// Throws if that is more than a table may have.
void check_row_limit(std::size_t rows, const std::string& name);
void check_column_limit(std::size_t columns, const std::string& name);
// What is wrong with a packed file, if a part that must be in memory at once has more than `most` bytes.
std::string over_held_limit(std::size_t most);

}  // namespace id3
