#include "read/layout/layout.hpp"

#include <algorithm>
#include <unordered_set>

#include "read/formats/complaints.hpp"
#include "read/known/column_matching.hpp"
#include "read/layout/comments.hpp"
#include "read/layout/doubts.hpp"
#include "read/layout/header.hpp"
#include "read/layout/names.hpp"
#include "read/layout/subheadings.hpp"
#include "read/scan/scanner.hpp"
#include "table/limits.hpp"
#include "text/csv.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Totals are checked by arithmetic in as many rows as a report usually has, and as take no time to read.
constexpr std::size_t most_rows_to_add_up = 500;
constexpr std::size_t most_bytes_to_add_up = std::size_t{1} << 16;

// Excel's sep=; line, which a spreadsheet may have put in quotes or filled out with separators.
std::optional<char> declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || case_folded(line.substr(0, 4)) != "sep=") return std::nullopt;
    const char separator = line[4];
    const bool stands_alone =
        line.find_first_not_of(std::string("\" \t\r\n") + separator, 5) == std::string::npos;
    return can_separate(separator) && stands_alone ? std::optional(separator) : std::nullopt;
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback)
        : rest_(head),
          name_(text.name()),
          options_(text.options()),
          fixed_header_line_(text.fixed_header_line()),
          arff_(text.arff()),
          model_(purpose.model),
          feedback_(feedback),
          separator_(options_.separator) {
        layout_.file_name = name_;
        if (options_.decimal_comma) layout_.stated_mark = DecimalMark::comma;
        layout_.encoding = options_.encoding;
        layout_.has_header = options_.header;
        layout_.is_aligned = options_.aligned;
        layout_.sets_rows_aside = !options_.skip;
        layout_.is_scored = purpose.is_scoring;
        if (model_ != nullptr) missing_ = model_->missing;
        missing_.add(options_.missing);
    }

    Layout find() && {
        if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
        if (fixed_header_line_) {
            line_ = *fixed_header_line_;
        } else {
            drop_top();
        }
        const Sample sample = take_sample(rest_, separator_);
        require_records(sample);
        layout_.separator = sample.separator;
        SampleRecords records = sample.records;
        if (!options_.skip) records = records.subspan(count_preamble(sample, options_.header));
        const SampleRecord& top = records.front();
        require_text(options_.header ? top.end : top.offset);
        if (!fixed_header_line_) note_top(sample, records);

        SampleRecords rows = records.subspan(options_.header ? 1 : 0);
        name_columns(top, rows);
        if (model_ != nullptr) layout_.model_columns = model_columns_of(layout_, *model_);
        std::size_t data_offset = options_.header ? top.end : top.offset;
        if (options_.header && !options_.skip) {
            warn_if_title(top, rows, layout_, feedback_);
            for (std::size_t left = layout_.is_scored ? 0 : count_subheadings(rows); left > 0; --left) {
                data_offset = rows.front().end;
                rows = rows.subspan(1);
            }
        }
        require_closed_quotes(sample, data_offset);
        if (layout_.sets_rows_aside) learn_totals(data_offset);
        begin_data(data_offset, rows);
        if (fixed_header_line_) take_fixed_format();
        if (arff_ != nullptr) take_declarations();
        return std::move(layout_);
    }

private:
    void drop_top() {
        for (std::size_t i = 0; i < options_.skip.value_or(0) && !rest_.empty(); ++i) drop_line();
        drop_opening_lines();
        if (options_.skip) return;
        const std::size_t bytes = opening_comment_bytes(rest_, separator_, options_.header);
        skipped_comments_ = bytes > 0;
        line_ += lines_before(rest_, bytes);
        rest_.remove_prefix(bytes);
        drop_opening_lines();
    }

    void drop_line() {
        rest_.remove_prefix(first_line_end(rest_));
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
                feedback_.note("{}:{}: skipped a code fence", name_, line_);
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
            throw data_error("{}: nothing is left after {}", name_, option::skip.set_to(*options_.skip));
        throw data_error("{}: the file is empty; it needs a header and at least one row", name_);
    }

    void note_top(const Sample& sample, SampleRecords records) {
        const std::size_t line = line_ + records.front().line;
        layout_.lines_above = line - 1;
        if (const bool has_title = records.size() < sample.records.size(); has_title || skipped_comments_) {
            feedback_.note("{}:{}: the table starts here, so skipped {} above it; {} sets that by hand",
                           name_, line, count_of(line - 1, has_title ? "line" : "comment line"),
                           option::skip.taking("N"));
        }

        if (!options_.separator && seems_aligned(rest_, sample.records)) {
            warn_of_aligned_text(name_, feedback_);
        } else if (sample.usual_width == 1 && model_ == nullptr) {
            warn_of_one_column(name_, feedback_);
        }
        if (sample.rival_separator) {
            feedback_.note("{}: split the fields at {}, though {} fit too; {} sets that by hand", name_,
                           separator_name(sample.separator), separator_name(*sample.rival_separator),
                           option::separator);
        }
        const auto is_number = [](const std::string& cell) { return reads_as_number(cell); };
        const bool like_data = options_.header && starts_with_data(records);
        layout_.header_could_be_data = like_data || std::ranges::any_of(records.front().cells, is_number);
        if (like_data) warn_of_data_as_header(layout_, feedback_);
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
        if (cells.size() > limits::columns) {
            throw data_error("{}: {} is over the limit of {}", name_, count_of(cells.size(), "column"),
                             with_commas(limits::columns));
        }
        return cells;
    }

    void name_columns(const SampleRecord& top, SampleRecords rows) {
        std::vector<std::string> cells = header_cells(top, rows);
        if (!options_.header) std::ranges::fill(cells, "");
        layout_.header = uniquely_named(cells);
        if (!options_.header) return;
        std::vector<std::string> renamings;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            HeaderCell& cell = layout_.header[i];
            cell.unnamed = cell.written.empty() || cell.written.starts_with("Unnamed: ");
            if (cell.name != cell.written)
                renamings.push_back(fmt::format("column {} {}", i + 1, in_quotes(cell.name)));
        }
        if (!renamings.empty()) {
            feedback_.note("{}:{}: the header has an empty or repeated name, so called {}", name_,
                           line_ + top.line, list_of(renamings));
        }
    }

    [[nodiscard]] std::size_t count_subheadings(SampleRecords rows) const {
        const Subheadings found = find_subheadings(rows, missing_, [&](const SampleRecord& row) {
            for (std::size_t column = 0; column < std::min(layout_.width(), row.cells.size()); ++column) {
                if (layout_.model_knows(column, row.cells[column])) return true;
            }
            return false;
        });
        if (found.rows == 0) return 0;
        const std::size_t line = line_ + rows.front().line;
        if (!found.are_certain) {
            feedback_.warn(
                "{}:{}: read this row as data, but it looks like units or a second header; if so, delete it, "
                "or use it as the header with {}",
                name_, line, option::skip.set_to(line - 1));
            return 0;
        }
        require_text(rows[found.rows - 1].end);
        feedback_.note("{}:{}: skipped {}; with {} {} as data", name_, line,
                       found.rows == 1 ? "a row of units or a second header"
                                       : fmt::format("{} rows of units or further headers", found.rows),
                       option::skip.set_to(layout_.lines_above),
                       found.rows == 1 ? "it counts" : "they count");
        return found.rows;
    }

    void learn_totals(std::size_t data_offset) {
        const std::string_view data = rest_.substr(data_offset);
        const std::vector<SampleRecord> rows =
            first_records(data.substr(0, std::max(most_bytes_to_add_up, first_line_end(data))),
                          layout_.separator, most_rows_to_add_up);
        const bool has_commas = options_.decimal_comma || layout_.separator == ';';
        layout_.totals =
            TotalsJudge(rows, layout_.width(), has_commas ? DecimalMark::comma : DecimalMark::point);
    }

    void take_fixed_format() {
        layout_.stated_mark = layout_.stated_mark.value_or(DecimalMark::point);
        layout_.has_fixed_layout = true;
        layout_.data_line = line_ + 1;
    }

    void take_declarations() {
        std::vector<std::string> with_question_marks;
        for (std::size_t column = 0; column < layout_.width(); ++column) {
            const Arff::Attribute& attribute = arff_->attributes()[column];
            layout_.header[column].type = attribute.type;
            if (attribute.values.contains("?")) with_question_marks.push_back(attribute.name);
        }
        if (with_question_marks.empty()) return;
        feedback_.note("{}: ? counts as missing, though it is a declared value of {}", name_,
                       quoted_list(with_question_marks));
    }

    void begin_data(std::size_t offset, SampleRecords rows) {
        layout_.data_line = line_ + lines_before(rest_, offset);
        layout_.data_offset = static_cast<std::size_t>(rest_.data() - head_start_) + offset;
        std::size_t start = 0;
        for (const SampleRecord& row : rows) {
            if (row.cells.size() < layout_.width()) continue;
            if (layout_.first_rows.empty()) start = row.offset;
            layout_.first_rows.emplace_back(row.cells).resize(layout_.width());
            layout_.first_rows_bytes = row.end - start;
        }
        layout_.has_semicolons = layout_.separator == ';';
    }

    std::string_view rest_;
    const char* head_start_ = rest_.data();
    std::size_t line_ = 1;  // of rest_
    const std::string& name_;
    const CsvOptions& options_;
    std::optional<std::size_t> fixed_header_line_;
    const Arff* arff_;
    const Schema* model_;
    const Feedback& feedback_;
    std::optional<char> separator_;
    MissingMarkers missing_;
    bool skipped_comments_ = false;
    Layout layout_;
};

}  // namespace

bool Layout::model_knows(std::size_t column, const std::string& value) const {
    const ColumnInfo* info = model_columns.empty() ? nullptr : model_columns[column];
    return info != nullptr &&
           std::ranges::count(info->is_numeric() ? info->missing_words : info->values, value) > 0;
}

std::size_t Layout::count_in_first_rows(std::size_t column, std::string_view value) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(first_rows, [&](const Row& row) { return row[column] == value; }));
}

Layout find_layout(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback) {
    if (const auto separator = text.options().separator; separator && !can_separate(*separator))
        throw usage_error("{} cannot separate fields; use a punctuation mark, a space or a tab",
                          in_quotes({&*separator, 1}));
    return LayoutFinder(head, text, purpose, feedback).find();
}

}  // namespace id3
