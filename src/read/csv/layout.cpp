#include "read/csv/layout.hpp"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "read/csv/header.hpp"
#include "read/csv/scanner.hpp"
#include "table/limits.hpp"
#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Totals are checked by arithmetic in the first rows only. These limits cover a usual report at little cost.
constexpr std::size_t most_rows_to_add_up = 500;
constexpr std::size_t most_bytes_to_add_up = 60'000;  // less than the head of a longer file holds

// Excel's sep=; line, which a spreadsheet may have put in quotes or filled out with separators.
std::optional<char> declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || case_folded(line.substr(0, 4)) != "sep=") return std::nullopt;
    const char separator = line[4];
    const bool stands_alone =
        line.find_first_not_of(std::string("\" \t\r\n") + separator, 5) == std::string::npos;
    return can_separate(separator) && stands_alone ? std::optional(separator) : std::nullopt;
}

// For the text of a sheet, in which every quote is one of a pair, and a line break between them ends no row.
std::size_t first_row_end(std::string_view text) {
    bool is_in_quotes = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        is_in_quotes = is_in_quotes != (text[i] == '"');
        if (text[i] == '\n' && !is_in_quotes) return i + 1;
    }
    return text.size();
}

std::size_t sheet_rows_in(std::string_view text) {
    std::size_t rows = 0;
    for (; !text.empty(); ++rows) text.remove_prefix(first_row_end(text));
    return rows;
}

void number_as_rows(std::span<SampleRecord> records, std::string_view text) {
    std::size_t rows = 0;
    for (std::size_t counted = 0; SampleRecord & record : records) {
        record.line = rows += sheet_rows_in(text.substr(counted, record.offset - counted));
        counted = record.offset;
    }
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback)
        : rest_(head),
          name_(text.name()),
          options_(text.options()),
          arff_(text.arff()),
          sheet_columns_(text.sheet_columns()),
          model_(purpose.model),
          feedback_(feedback),
          separator_(options_.separator) {
        layout_.name = name_;
        layout_.stated_mark = stated_mark_in(options_);
        layout_.encoding = options_.encoding;
        layout_.has_header = options_.header;
        layout_.is_aligned = options_.aligned;
        layout_.is_binary_file = layout_.is_sheet = !sheet_columns_.empty();
        layout_.skips_non_data = !options_.skip;
        layout_.is_scored = purpose.is_scoring;
        if (model_ != nullptr) missing_ = model_->missing;
        missing_.add(options_.missing);
    }

    Layout find() && {
        if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
        if (arff_ != nullptr) {
            line_ = arff_->data_keyword_line();
        } else {
            drop_top();
        }
        Sample sample = take_sample(rest_, separator_);
        if (layout_.is_sheet) number_as_rows(sample.records, rest_);
        require_records(sample);
        layout_.separator = sample.separator;
        SampleRecords records = sample.records;
        if (!options_.skip) records = records.subspan(count_preamble(sample, options_.header));
        const SampleRecord& top = records.front();
        require_text(options_.header ? top.end : top.offset);
        if (arff_ == nullptr) note_top(sample, records);

        SampleRecords rows = records.subspan(options_.header ? 1 : 0);
        name_columns(top, rows);
        if (model_ != nullptr) layout_.model_columns = model_columns_of(layout_, *model_);
        std::size_t data_offset = options_.header ? top.end : top.offset;
        if (options_.header && !options_.skip) {
            const std::size_t further = count_further_headers(top, rows);
            if (further > 0) data_offset = rows[further - 1].end;
            if (further == 0) require_header(records);
            rows = rows.subspan(further);
        }
        require_closed_quotes(sample, data_offset);
        if (layout_.skips_non_data) learn_totals(data_offset);
        if (layout_.skips_non_data && !layout_.is_scored) keep_first_block(rows);
        begin_data(data_offset, rows);

        if (arff_ != nullptr) take_declarations();
        if (layout_.is_sheet) take_sheet_types();
        return std::move(layout_);
    }

private:
    void drop_top() {
        for (std::size_t i = 0; i < options_.skip.value_or(0) && !rest_.empty(); ++i) drop_line();
        drop_opening_lines();
        if (options_.skip) return;
        const auto [bytes, is_doubtful] = opening_comments(rest_, separator_, options_.header);
        skipped_comments_ = bytes > 0;
        // A header that has the model's columns settles it, and any other is refused later.
        if (is_doubtful && model_ == nullptr)
            throw doubtful_header_error(line_ + lines_before(rest_, bytes) - 1, "a comment");
        line_ += lines_before(rest_, bytes);
        rest_.remove_prefix(bytes);
        drop_opening_lines();
    }

    // For the start of a record.
    [[nodiscard]] std::size_t line_at(std::size_t offset) const {
        return line_ +
               (layout_.is_sheet ? sheet_rows_in(rest_.substr(0, offset)) : lines_before(rest_, offset));
    }

    void drop_line() {
        rest_.remove_prefix(layout_.is_sheet ? first_row_end(rest_) : first_line_end(rest_));
        ++line_;
    }

    // Blank lines, Excel's sep= line and a Markdown code fence.
    void drop_opening_lines() {
        while (!rest_.empty()) {
            const std::string_view line = rest_.substr(0, first_line_end(rest_));
            require_text(line.size());
            if (const auto declared = declared_separator(line)) {
                separator_ = separator_.value_or(*declared);
            } else if (trimmed(line).starts_with("```")) {
                feedback_.note(Note::Code::rows_skipped, "{}:{}: skipped a code fence", name_, line_);
            } else if (!trimmed(line).empty()) {
                return;
            }
            drop_line();
        }
    }

    void require_text(std::size_t bytes) const {
        if (bytes > limits::record_bytes) throw long_record_error(name_, line_);
        if (const auto offset = find_invalid_text(rest_.substr(0, bytes))) {
            throw invalid_text_error(name_, line_ + lines_before(rest_, *offset), options_.encoding);
        }
    }

    void require_closed_quotes(const Sample& sample, std::size_t bytes) const {
        if (sample.runaway_quote && *sample.runaway_quote < bytes)
            throw unclosed_quote_error(name_, line_ + lines_before(rest_, *sample.runaway_quote));
    }

    void require_records(const Sample& sample) const {
        require_closed_quotes(sample, sample.records.empty() ? rest_.size() : sample.records.front().end);
        if (!sample.records.empty()) return;
        if (options_.skip.value_or(0) > 0)
            throw data_error("{}: nothing is left after {}", name_, set_to(option::skip, *options_.skip));
        throw data_error("{}: the file is empty; it needs a header and at least one row", name_);
    }

    void note_top(const Sample& sample, SampleRecords records) {
        const std::size_t line = line_ + records.front().line;
        layout_.lines_above = line - 1;
        if (const bool has_title = records.size() < sample.records.size(); has_title || skipped_comments_) {
            feedback_.note(Note::Code::rows_skipped,
                           "{}:{}: the table starts here, so skipped {} above it; {} sets that by hand",
                           name_, line, count_of(line - 1, has_title ? "line" : "comment line"),
                           with_placeholder(option::skip, "N"));
        }

        if (!options_.separator && (model_ == nullptr || sample.usual_width > 1) &&
            seems_aligned(rest_, sample)) {
            throw data_error(
                "{}:{}: the columns seem to be parted by spaces; if so, add {}, and if not, name the {}",
                name_, line, option::aligned, option::separator);
        }
        if (sample.usual_width == 1 && model_ == nullptr && !layout_.is_sheet) {
            feedback_.note(Note::Code::layout,
                           "{}: found one column only; if the file has more, name their separator with {}",
                           name_, option::separator);
        }
        if (sample.alternative_separator) {
            feedback_.note(Note::Code::layout,
                           "{}: split the fields at {}, though {} fit too; {} sets that by hand", name_,
                           separator_name(sample.separator), separator_name(*sample.alternative_separator),
                           option::separator);
        }
        layout_.header_could_be_data = (options_.skip && starts_with_data(records)) ||
                                       std::ranges::any_of(records.front().cells, reads_as_number);
    }

    [[nodiscard]] Error doubtful_header_error(std::size_t line, std::string_view what) const {
        return data_error(
            "{}:{}: this line could be the header or {}; add {} if it is the header, and {} if not", name_,
            line, what, set_to(option::skip, line - 1), set_to(option::skip, line));
    }

    // Throws unless the first record is surely the header.
    void require_header(SampleRecords records) const {
        if (std::ranges::any_of(layout_.model_columns,
                                [](const ColumnInfo* info) { return info != nullptr; }))
            return;
        const std::size_t line = layout_.lines_above + 1;
        if (starts_with_data(records)) {
            throw data_error(
                "{}:{}: this header looks like a row of data; add {} if it is one, and {} if not", name_,
                line, option::no_header, set_to(option::skip, line - 1));
        }
        const SampleRecord& top = records.front();
        if (layout_.width() > 1 && records.size() > 1 &&
            ((top.filled() == 1 && !top.cells.front().empty()) || numbers_are_names(records.subspan(1))))
            throw doubtful_header_error(line, "a title");
    }

    // The header's cells, without those that only a separator at the end of each row makes.
    std::vector<std::string> header_cells(const SampleRecord& top, SampleRecords rows) {
        std::vector<std::string> cells = top.cells;
        if (options_.header && lacks_row_name_column(top, rows, options_.aligned))
            cells.insert(cells.begin(), "");
        const auto lacks_last = [&](const SampleRecord& row) {
            return row.cells.size() < cells.size() || row.cells[cells.size() - 1].empty();
        };
        std::unordered_set<std::string> model_names;
        if (model_ != nullptr && cells.back().empty()) {
            model_names.insert(case_folded(model_->target.name));
            for (const ColumnInfo& column : model_->columns) model_names.insert(case_folded(column.name));
        }
        const auto model_has_last = [&] { return model_names.contains(placeholder_name(cells.size() - 1)); };
        while (cells.back().empty() && std::ranges::all_of(rows, lacks_last) && !model_has_last()) {
            cells.pop_back();
            layout_.trailing_separators = true;
        }
        const auto is_longer = [&](const SampleRecord& row) { return row.cells.size() > cells.size(); };
        if (2 * static_cast<std::size_t>(std::ranges::count_if(rows, is_longer)) > rows.size()) {
            layout_.trailing_separators = true;
        }
        check_column_limit(cells.size(), name_);
        return cells;
    }

    void name_columns(const SampleRecord& top, SampleRecords rows) {
        std::vector<std::string> cells = header_cells(top, rows);
        if (!options_.header) std::ranges::fill(cells, "");
        for (std::string& name : unique_names(cells))
            layout_.header.push_back({std::move(name), cells[layout_.width()]});
        if (!options_.header) return;
        std::vector<std::string> renamings;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            SourceColumn& cell = layout_.header[i];
            cell.unnamed = is_no_name(cell.written);
            if (cell.name != cell.written)
                renamings.push_back(fmt::format("column {} {}", i + 1, in_quotes(cell.name)));
        }
        if (!renamings.empty()) {
            feedback_.note(Note::Code::layout,
                           "{}:{}: the header has an empty or repeated name, so called {}", name_,
                           line_ + top.line, list_of(renamings));
        }
    }

    [[nodiscard]] std::size_t count_further_headers(const SampleRecord& top, SampleRecords rows) const {
        const auto [count, is_doubtful] =
            layout_.is_scored ? Skipped() : further_headers(top, rows, missing_);
        for (std::size_t column = 0;
             count > 0 && column < std::min(layout_.width(), rows.front().cells.size()); ++column) {
            const bool is_choice = top.cells[std::min(column + 1, top.cells.size() - 1)].empty() ||
                                   layout_.header[column].unnamed;
            if (!is_choice && layout_.model_has_value(column, rows.front().cells[column])) return 0;
        }
        if (count == 0) return 0;
        const std::size_t line = line_ + rows.front().line;
        if (is_doubtful) throw doubtful_row_error(layout_, line, "units or a second header");
        require_text(rows[count - 1].end);
        feedback_.note(Note::Code::rows_skipped, "{}:{}: skipped {}; with {} {} as data", name_, line,
                       count == 1 ? "a row of units or a second header"
                                  : fmt::format("{} rows of units or further headers", count),
                       set_to(option::skip, layout_.lines_above), count == 1 ? "it counts" : "they count");
        return count;
    }

    void learn_totals(std::size_t data_offset) {
        const std::string_view data = rest_.substr(data_offset);
        std::vector<SampleRecord> rows =
            first_records(data.substr(0, std::max(most_bytes_to_add_up, first_line_end(data))),
                          layout_.separator, most_rows_to_add_up);
        if (layout_.is_sheet) number_as_rows(rows, data);
        const bool are_all_rows = data.size() < most_bytes_to_add_up && rows.size() < most_rows_to_add_up;
        layout_.totals = TotalsDetector(
            rows, are_all_rows, layout_.width(),
            layout_.stated_mark.value_or(layout_.separator == ';' ? DecimalMark::comma : DecimalMark::point));
        const auto is_like_first = [&](const SampleRecord& row) {
            return row.cells.front() == rows.front().cells.front();
        };
        layout_.is_grouped = layout_.width() > 2 && std::ranges::is_partitioned(rows, is_like_first) &&
                             rows.size() > 1 && is_like_first(rows[1]);
        if (const auto line = layout_.totals.doubtful_line(); line && !layout_.is_scored)
            throw doubtful_row_error(layout_, line_at(data_offset) + *line, "the totals of other rows");
    }

    void keep_first_block(SampleRecords rows) {
        if (rows.empty()) return;
        layout_.first_block.assign(rows.begin(),
                                   std::ranges::find_if(rows.subspan(1), &SampleRecord::follows_blank_line));
    }

    void take_declarations() {
        layout_.stated_mark = DecimalMark::point;
        layout_.has_fixed_layout = true;
        layout_.data_line = line_ + 1;
        std::vector<std::string> with_question_marks;
        for (std::size_t column = 0; column < layout_.width(); ++column) {
            const Arff::Attribute& attribute = arff_->attributes()[column];
            layout_.header[column].type = attribute.type;
            layout_.header[column].date_format = attribute.date_format;
            if (attribute.values.contains("?")) with_question_marks.push_back(attribute.name);
        }
        if (with_question_marks.empty()) return;
        feedback_.note(Note::Code::cell_missing,
                       "{}: ? counts as missing, though it is a declared value of {}", name_,
                       quoted_list(with_question_marks));
    }

    void take_sheet_types() {
        for (std::size_t column = 0; column < std::min(layout_.width(), sheet_columns_.size()); ++column) {
            layout_.header[column].type = sheet_columns_[column].type;
            layout_.header[column].stated_mark = sheet_columns_[column].stated_mark;
        }
    }

    void begin_data(std::size_t offset, SampleRecords rows) {
        layout_.data_line = line_at(offset);
        layout_.data_offset = static_cast<std::size_t>(rest_.data() - head_start_) + offset;
        std::size_t start = 0;
        for (const SampleRecord& row : rows) {
            if (row.cells.size() < layout_.width()) continue;
            if (layout_.first_rows.empty()) start = row.offset;
            layout_.first_rows.emplace_back(row.cells).resize(layout_.width());
            layout_.first_rows_bytes = row.end - start;
        }
    }

    std::string_view rest_;
    const char* head_start_ = rest_.data();
    std::size_t line_ = 1;  // of rest_
    const std::string& name_;
    const CsvOptions& options_;
    const Arff* arff_;
    std::span<const SourceColumn> sheet_columns_;
    const Schema* model_;
    const Feedback& feedback_;
    std::optional<char> separator_;
    MissingMarkers missing_;
    bool skipped_comments_ = false;
    Layout layout_;
};

}  // namespace

bool Layout::model_has_value(std::size_t column, const std::string& value) const {
    const ColumnInfo* info = model_columns.empty() ? nullptr : model_columns[column];
    return info != nullptr &&
           std::ranges::count(info->is_numeric() ? info->missing_words : info->values, value) > 0;
}

Error doubtful_row_error(const Layout& layout, std::size_t line, std::string_view what) {
    return data_error("{}:{}: this row could be {}; delete it if so, and if it is data, add {}", layout.name,
                      line, what, set_to(option::skip, layout.lines_above));
}

Layout find_layout(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback) {
    if (const auto separator = text.options().separator; separator && !can_separate(*separator))
        throw usage_error("{} cannot separate fields; use a punctuation mark, a space or a tab",
                          in_quotes({&*separator, 1}));
    return LayoutFinder(head, text, purpose, feedback).find();
}

}  // namespace id3
