#include "read/workbook/sheet_text.hpp"

#include <algorithm>

#include "read/workbook/sheet_reader.hpp"
#include "table/limits.hpp"
#include "text/escapes.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// The rows from the first that has a value to the last.
struct RowSpan {
    std::size_t first = SIZE_MAX;
    std::size_t last = 0;

    void include(RowSpan other) { *this = {std::min(first, other.first), std::max(last, other.last)}; }
    [[nodiscard]] std::size_t size() const { return last < first ? 0 : last - first + 1; }
};

// The types of one column's cells, its title and header among them.
struct ColumnCensus {
    RowSpan rows{};
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t dates = 0;
    bool has_fraction = false;
    bool has_padded_digits = false;  // text such as 007, which was kept from being a number on purpose

    void add(std::size_t row, StoredKind kind, std::string_view text) {
        rows.include({row, row});
        ++filled;
        dates += kind == StoredKind::date ? 1 : 0;
        numbers += kind == StoredKind::number ? 1 : 0;
        if (kind == StoredKind::number) {
            has_fraction = has_fraction || text.find('.') != std::string_view::npos;
        } else if (text.size() > 1 && text.front() == '0') {
            has_padded_digits = has_padded_digits || std::ranges::all_of(text, is_digit);
        }
    }

    [[nodiscard]] Declared type() const {
        if (2 * dates >= filled && dates > 0) return Declared::dates;
        return has_padded_digits && numbers == 0 ? Declared::text : Declared::nothing;
    }
};

// What a first reading of a sheet finds. The width, the types and the merged cells are known only at its end.
struct SheetSurvey {
    const Workbook::Sheet* sheet = nullptr;
    std::size_t rows = 0;  // that have a value
    std::size_t last_row = 0;
    Occurrences hidden_rows{};
    std::vector<ColumnCensus> columns{};
    MergedCells merged{};
    std::optional<std::deque<SheetRow>> kept{};  // to spare later passes the XML

    [[nodiscard]] std::size_t filled_columns() const {
        return columns.size() -
               static_cast<std::size_t>(std::ranges::count(columns, 0, &ColumnCensus::filled));
    }
    [[nodiscard]] bool could_be_a_table() const { return rows > 1 && filled_columns() > 1; }
    [[nodiscard]] std::string name_and_size() const {
        return fmt::format("{} ({} by {})", in_quotes(sheet->name), count_of(rows, "row"),
                           count_of(filled_columns(), "column"));
    }
};

SheetSurvey survey_of(const Workbook& workbook, const Workbook::Sheet& sheet, Passes passes,
                      const Feedback& feedback) {
    feedback.begin_stage("reading", 0);
    SheetSurvey survey{&sheet};
    if (passes == Passes::several) survey.kept.emplace();
    std::size_t kept_bytes = 0;
    SheetReader reader(workbook, sheet);
    while (std::optional<SheetRow> row = reader.next()) {
        feedback.throw_if_stopped();
        ++survey.rows;
        survey.last_row = row->number;
        if (row->is_hidden) survey.hidden_rows.add(row->number);
        survey.columns.resize(std::max(survey.columns.size(), row->cells.back().column + std::size_t{1}));
        std::size_t bytes = 0;
        for (const SheetCell& cell : row->cells) {
            const std::string_view text = row->text_of(cell, workbook);
            if ((bytes += text.size()) > limits::record_bytes)
                throw long_record_error(workbook.archive().name, row->number);
            survey.columns[cell.column].add(row->number, cell.kind, text);
        }
        kept_bytes += sizeof(SheetRow) + row->text.size() + (row->cells.size() * sizeof(SheetCell));
        if (kept_bytes > workbook.most_held()) survey.kept.reset();
        if (survey.kept) survey.kept->push_back(*std::move(row));
    }
    survey.merged = reader.merged();
    return survey;
}

const Workbook::Sheet& sheet_called(const Workbook& workbook, const std::string& name) {
    std::vector<std::string> names;
    for (const Workbook::Sheet& sheet : workbook.sheets()) names.emplace_back(trimmed(sheet.name));
    if (const auto place = find_name(names, composed(trimmed(name)))) return workbook.sheets()[*place];
    throw usage_error("{}: {} has no sheet {}; it has {}", option::sheet, workbook.archive().name,
                      in_quotes(name), quoted_list(names, names.size()));
}

// The one visible sheet that has two rows and two columns or, failing that, any value.
SheetSurvey only_table(const Workbook& workbook, Passes passes, const Feedback& feedback) {
    const std::string& name = workbook.archive().name;
    std::vector<SheetSurvey> found;
    for (const Workbook::Sheet& sheet : workbook.sheets()) {
        if (sheet.is_hidden) continue;
        const bool is_second = std::ranges::any_of(found, &SheetSurvey::could_be_a_table);
        SheetSurvey survey = survey_of(workbook, sheet, is_second ? Passes::one : passes, feedback);
        if (survey.rows > 0) found.push_back(std::move(survey));
    }
    const bool has_others =
        found.size() > 1 || std::ranges::any_of(workbook.sheets(), &Workbook::Sheet::is_hidden);
    if (std::ranges::any_of(found, &SheetSurvey::could_be_a_table))
        std::erase_if(found, std::not_fn(&SheetSurvey::could_be_a_table));
    if (found.empty())
        throw data_error("{}: no visible sheet has any value{}", name,
                         has_others ? message("; {} can name a hidden one", option::sheet) : Message());
    if (found.size() > 1) {
        std::vector<std::string> sizes;
        std::ranges::transform(found, std::back_inserter(sizes), &SheetSurvey::name_and_size);
        throw data_error("{}: {} could be the table: {}; name one with {}", name,
                         count_of(found.size(), "sheet"), list_of(sizes, sizes.size()), option::sheet);
    }
    if (has_others)
        feedback.note(Note::Code::layout, "{}: read the sheet {}; {} names another", name,
                      found.front().name_and_size(), option::sheet);
    return std::move(found.front());
}

// The second column is "B", and the 27th "AA".
std::string letters_of(std::size_t column) {
    std::string letters;
    for (++column; column > 0; column = (column - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
    return letters;
}

// Adjacent columns that have values.
struct Block {
    std::size_t first = 0;
    std::size_t last = 0;
    RowSpan rows{};

    [[nodiscard]] std::string range() const {
        return fmt::format("{}{}:{}{}", letters_of(first), rows.first, letters_of(last), rows.last);
    }
};

// An empty column may only space a table out. But a block that is at most half as long as the longest, and
// shares rows with it, is a table of its own.
void require_none_side_by_side(const SheetSurvey& survey, const std::string& name) {
    std::vector<Block> blocks;
    for (std::size_t column = 0; column < survey.columns.size(); ++column) {
        if (survey.columns[column].filled == 0) continue;
        if (blocks.empty() || blocks.back().last + 1 < column) blocks.push_back({column});
        blocks.back().last = column;
        blocks.back().rows.include(survey.columns[column].rows);
    }
    const Block longest = std::ranges::max(blocks, {}, [](const Block& block) { return block.rows.size(); });
    for (const Block& block : blocks) {
        const RowSpan shared{std::max(block.rows.first, longest.rows.first),
                             std::min(block.rows.last, longest.rows.last)};
        if (block.first == block.last || shared.size() < 2 || 2 * block.rows.size() > longest.rows.size())
            continue;
        throw data_error(
            "{}: the sheet {} seems to hold a second table in {}, beside {}; move it to another sheet, or, "
            "if "
            "they are one table, delete the empty column between them",
            name, in_quotes(survey.sheet->name), block.range(), longest.range());
    }
}

// The rows of a sheet as CSV with commas.
class SheetText final : public ByteSource {
public:
    // `columns` are those of the sheet that become fields, in ascending order.
    SheetText(std::unique_ptr<const Workbook> workbook, SheetSurvey survey, std::vector<std::size_t> columns,
              DecimalMark mark)
        : workbook_(std::move(workbook)),
          survey_(std::move(survey)),
          columns_(std::move(columns)),
          mark_(mark) {}

    std::size_t read(std::span<char> into) override {
        while (place_.text.size() < into.size() && write_line()) {
        }
        const std::size_t bytes = place_.text.copy(into.data(), into.size());
        place_.text.erase(0, bytes);
        return bytes;
    }

    void rewind() override { place_ = {}; }

private:
    // A merged cell's value stands for each of its rows.
    struct Carried {
        std::string field{};
        std::size_t last_row = 0;
    };

    // How far a pass has come.
    struct Place {
        std::unique_ptr<SheetReader> reader{};
        std::optional<SheetRow> latest{};  // from the reader
        std::size_t rows = 0;              // that had a value
        std::size_t lines = 0;
        std::map<std::size_t, Carried> carried{};  // by column
        std::string text{};                        // not yet handed out
    };

    const SheetRow& next_row() {
        if (survey_.kept) return (*survey_.kept)[place_.rows];
        if (!place_.reader) place_.reader = std::make_unique<SheetReader>(*workbook_, *survey_.sheet);
        if (!place_.latest || place_.latest->number <= place_.lines) place_.latest = place_.reader->next();
        if (!place_.latest) throw changed_while_read({workbook_->archive().name});
        return *place_.latest;
    }

    bool write_line() {
        if (place_.rows == survey_.rows) return false;
        const SheetRow& row = next_row();
        if (++place_.lines == row.number) {
            write_row(row);
            ++place_.rows;
        } else if (place_.rows > 0) {
            // A scored file keeps such a row, and so lines up with the sheet.
            place_.text.append(columns_.size() - 1, ',');
        }
        place_.text += '\n';
        return true;
    }

    void write_row(const SheetRow& row) {
        std::string& text = place_.text;
        auto cell = row.cells.begin();
        for (const std::size_t column : columns_) {
            if (column != columns_.front()) text += ',';
            if (cell != row.cells.end() && cell->column == column) {
                const std::size_t start = text.size();
                write_cell(row, *cell++);
                if (const auto merged = survey_.merged.find({row.number, column});
                    merged != survey_.merged.end())
                    place_.carried[column] = {text.substr(start), merged->second};
            } else if (const auto above = place_.carried.find(column);
                       above != place_.carried.end() && above->second.last_row >= row.number) {
                text += above->second.field;
            }
        }
    }

    void write_cell(const SheetRow& row, const SheetCell& cell) {
        const std::string_view value = row.text_of(cell, *workbook_);
        if (cell.kind != StoredKind::number || mark_ == DecimalMark::point)
            return append_cell(value, ',', place_.text);
        std::string number(value);
        std::ranges::replace(number, '.', ',');
        append_cell(number, ',', place_.text);
    }

    std::unique_ptr<const Workbook> workbook_;
    SheetSurvey survey_;
    std::vector<std::size_t> columns_;
    DecimalMark mark_;
    Place place_;
};

void require_no_dialect(const CsvOptions& options, const std::string& name) {
    for (const auto& [given, is_given] : {std::pair{option::separator, options.separator.has_value()},
                                          {option::aligned, options.aligned},
                                          {option::encoding, !options.encoding.empty()}}) {
        if (is_given) throw usage_error("{} does not apply to {}, which is a workbook", given, name);
    }
}

}  // namespace

CsvInput open_sheet(WorkbookFile file, const CsvOptions& options, ReadFor purpose, const Feedback& feedback) {
    const std::string name = file.archive.name;
    const Passes passes = purpose.is_read_again ? Passes::several : Passes::one;
    require_no_dialect(options, name);
    const DecimalMark mark = stated_mark_in(options).value_or(DecimalMark::point);
    auto workbook = std::make_unique<const Workbook>(std::move(file));
    SheetSurvey survey = options.sheet
                             ? survey_of(*workbook, sheet_called(*workbook, *options.sheet), passes, feedback)
                             : only_table(*workbook, passes, feedback);
    if (survey.rows == 0) throw data_error("{}: the sheet {} is empty", name, in_quotes(survey.sheet->name));
    // A model picks its own columns by name.
    if (purpose.model == nullptr && !options.skip) require_none_side_by_side(survey, name);
    if (const auto [count, first_row] = survey.hidden_rows; count > 0)
        feedback.note(Note::Code::layout, "{}:{}: also read the {} that the sheet hides or filters out", name,
                      first_row, count == 1 ? "row" : count_of(count, "row"));

    std::vector<std::size_t> columns;
    std::vector<SourceColumn> declared;
    for (std::size_t column = 0; column < survey.columns.size(); ++column) {
        // Without a header, a column is known by its place, so even an empty one must keep that.
        const ColumnCensus& census = survey.columns[column];
        if (census.filled == 0 && options.header) continue;
        columns.push_back(column);
        declared.push_back(
            {.type = census.type(), .stated_mark = census.has_fraction ? std::optional(mark) : std::nullopt});
    }
    if (survey.last_row * columns.size() > limits::sheet_cells)
        throw data_error("{}: the sheet {} is over the limit of {}, empty ones included", name,
                         in_quotes(survey.sheet->name), count_of(limits::sheet_cells, "cell"));

    CsvOptions settled = options;
    settled.separator = ',';
    return {name,
            std::make_shared<SheetText>(std::move(workbook), std::move(survey), std::move(columns), mark),
            std::move(settled), std::move(declared)};
}

}  // namespace id3
