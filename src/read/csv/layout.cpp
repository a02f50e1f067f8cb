#include "read/csv/layout.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "read/csv/complaints.hpp"
#include "read/csv/header.hpp"
#include "read/csv/scanner.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Excel's sep=; line, which a spreadsheet may have put in quotes or filled out with separators.
std::optional<char> declared_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    if (line.size() < 5 || case_folded(line.substr(0, 4)) != "sep=") return std::nullopt;
    const char separator = line[4];
    const bool stands_alone =
        line.find_first_not_of(std::string("\" \t\r\n") + separator, 5) == std::string::npos;
    return can_separate(separator) && stands_alone ? std::optional(separator) : std::nullopt;
}

std::string placeholder_name(std::size_t column) {
    return fmt::format("c{}", column + 1);
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view head, const std::string& file_name, const CsvOptions& options,
                 const Schema* model, const Feedback& feedback)
        : rest_(head),
          name_(file_name),
          options_(options),
          feedback_(feedback),
          separator_(options.separator) {
        layout_.file_name = file_name;
        layout_.decimal_comma = options.decimal_comma;
        layout_.encoding = options.encoding;
        layout_.has_header = options.header;
        layout_.sets_rows_aside = !options.skip;
        layout_.model = model;
        if (model != nullptr) missing_ = model->missing;
        missing_.add(options.missing);
    }

    Layout find() && {
        refuse_other_formats(rest_, name_);
        if (rest_.starts_with("\uFEFF")) rest_.remove_prefix(3);
        for (std::size_t i = 0; i < options_.skip.value_or(0) && !rest_.empty(); ++i) drop_line();
        drop_opening_lines();

        const Sample sample = take_sample(rest_, separator_);
        require_records(sample);
        layout_.separator = sample.separator;
        SampleRecords records = sample.records;
        if (!options_.skip) records = records.subspan(count_preamble(sample, options_.header));
        const SampleRecord& top = records.front();
        require_text(options_.header ? top.end : top.offset);
        note_top(sample, records);

        SampleRecords rows = records.subspan(options_.header ? 1 : 0);
        name_columns(top, rows);
        const SampleRecord* above_data = options_.header ? &top : nullptr;
        if (options_.header && !options_.skip && has_subheading(rows)) {
            above_data = &rows.front();
            rows = rows.subspan(1);
        }
        const std::size_t data_offset = above_data != nullptr ? above_data->end : top.offset;
        require_closed_quotes(sample, data_offset);
        begin_data(data_offset, rows);
        return std::move(layout_);
    }

private:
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
            throw data_error("{}: nothing is left after --skip {}", name_, *options_.skip);
        throw data_error("{}: the file is empty; it needs a header and at least one row", name_);
    }

    void note_top(const Sample& sample, SampleRecords records) {
        const std::size_t line = line_ + records.front().line;
        if (records.size() < sample.records.size()) {
            feedback_.note("{}:{}: the table starts here, so skipped {} above it; --skip N sets that by hand",
                           name_, line, count_of(line - 1, "line"));
        }
        if (sample.rival_separator) {
            feedback_.note("{}: split the fields at {}, though {} fit too; --separator sets that by hand",
                           name_, separator_name(sample.separator), separator_name(*sample.rival_separator));
        }
        const auto is_number = [](const std::string& cell) { return reads_as_number(cell); };
        const bool like_data = options_.header && starts_with_data(records);
        layout_.header_could_be_data = like_data || std::ranges::any_of(records.front().cells, is_number);
        if (like_data) {
            feedback_.warn(
                "{}:{}: this header looks like a row of data; if the file has no header, add --no-header",
                name_, line);
        }
    }

    // The header's cells, without those that only a separator at the end of each row makes.
    std::vector<std::string> header_cells(const SampleRecord& top, SampleRecords rows) {
        std::vector<std::string> cells = top.cells;
        if (options_.header && lacks_row_name_column(top, rows)) cells.insert(cells.begin(), "");
        const auto lacks_last = [&](const SampleRecord& row) {
            return row.cells.size() < cells.size() || row.cells[cells.size() - 1].empty();
        };
        const auto model_has_last = [&] {
            return layout_.model != nullptr &&
                   layout_.model->find(placeholder_name(cells.size() - 1)) != nullptr;
        };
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
        std::unordered_set<std::string> taken(cells.begin(), cells.end());
        std::unordered_set<std::string_view> used;
        std::unordered_map<std::string, std::size_t> copies;
        std::vector<std::string> renamings;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::string& written = cells[i];
            std::string name = written;
            if (written.empty() || !used.insert(written).second) {
                const std::string stem = written.empty() ? placeholder_name(i) : written;
                std::size_t& copy = copies.try_emplace(stem, 1).first->second;
                name = stem;
                while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++copy);
                renamings.push_back(fmt::format("column {} {}", i + 1, in_quotes(name)));
            }
            const bool unnamed = options_.header && (written.empty() || written.starts_with("Unnamed: "));
            layout_.header.push_back({name, written, unnamed});
        }
        if (options_.header && !renamings.empty()) {
            feedback_.note("{}:{}: the header has an empty or repeated name, so called {}", name_,
                           line_ + top.line, list_of(renamings));
        }
    }

    [[nodiscard]] bool has_subheading(SampleRecords rows) const {
        const Subheading subheading = find_subheading(rows, missing_);
        if (subheading == Subheading::none) return false;
        for (std::size_t column = 0; column < std::min(layout_.width(), rows.front().cells.size());
             ++column) {
            if (layout_.model_knows(column, rows.front().cells[column])) return false;
        }
        if (subheading == Subheading::certain) {
            require_text(rows.front().end);
            feedback_.note(
                "{}:{}: skipped a row of units or a second header; with --skip {} it counts as data", name_,
                line_ + rows.front().line, line_ + rows.front().line - 2);
        } else {
            feedback_.warn(
                "{}:{}: read this row as data, but it looks like units or a second header; if so, delete it, "
                "or use it as the header with --skip {}",
                name_, line_ + rows.front().line, line_ + rows.front().line - 1);
        }
        return subheading == Subheading::certain;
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
    }

    std::string_view rest_;
    const char* head_start_ = rest_.data();
    std::size_t line_ = 1;  // of rest_
    const std::string& name_;
    const CsvOptions& options_;
    const Feedback& feedback_;
    std::optional<char> separator_;
    MissingMarkers missing_;
    Layout layout_;
};

}  // namespace

bool Layout::model_knows(std::size_t column, const std::string& value) const {
    const ColumnInfo* info = model == nullptr ? nullptr : model->find(header[column].name);
    return info != nullptr &&
           std::ranges::count(info->is_numeric() ? info->missing_words : info->values, value) > 0;
}

Layout find_layout(std::string_view head, const std::string& file_name, const CsvOptions& options,
                   const Schema* model, const Feedback& feedback) {
    if (options.separator && !can_separate(*options.separator))
        throw usage_error("{} cannot separate fields; use a punctuation mark, a space or a tab",
                          in_quotes({&*options.separator, 1}));
    return LayoutFinder(head, file_name, options, model, feedback).find();
}

}  // namespace id3
