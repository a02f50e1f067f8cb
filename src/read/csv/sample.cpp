#include "read/csv/sample.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "read/batch/source.hpp"
#include "read/csv/csv_text.hpp"
#include "read/csv/scanner.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// How evenly one separator divides the text.
struct SeparatorTrial {
    char separator = ',';
    Fields fields{};
    std::vector<std::size_t> filled_records{};
    std::size_t usual_width = 0;
    std::vector<std::size_t> even_lines{};  // of the records of the usual width, if that is above one

    [[nodiscard]] double evenness() const {
        if (even_lines.empty()) return 0;
        return static_cast<double>(even_lines.size()) / static_cast<double>(filled_records.size());
    }

    // Whether its table would start at a row of the other's, and so make a title of the other's header.
    [[nodiscard]] bool starts_inside(const SeparatorTrial& other) const {
        return std::ranges::binary_search(other.even_lines, even_lines.front()) &&
               other.even_lines.front() < even_lines.front();
    }
};

SeparatorTrial try_separator(std::string_view text, char separator,
                             std::size_t most_records = sample_records) {
    SeparatorTrial trial{.separator = separator};
    const Fields& fields = trial.fields;
    scan(text, separator, trial.fields);
    std::map<std::size_t, std::size_t> records_of_width;
    for (std::size_t record = 0; record < fields.record_count(); ++record) {
        bool blank = true;
        for (std::size_t i = 0; i < fields.width(record) && blank; ++i) {
            blank = bare_cell(fields.field(text.data(), fields.records[record].start + i)).empty();
        }
        if (blank) continue;
        trial.filled_records.push_back(record);
        ++records_of_width[fields.width(record)];
        if (trial.filled_records.size() == most_records) break;
    }
    // Lines of one field may be titles, so they set the width only if no two others agree.
    std::size_t most = 0;
    for (const auto& [width, records] : records_of_width) {
        if (records < most && (trial.usual_width > 1 || records < 2)) continue;
        trial.usual_width = width;
        most = records;
    }
    for (const std::size_t record : trial.filled_records) {
        if (trial.usual_width > 1 && fields.width(record) == trial.usual_width)
            trial.even_lines.push_back(fields.records[record].line);
    }
    return trial;
}

Sample read_records(std::string_view text, const SeparatorTrial& trial) {
    const Fields& fields = trial.fields;
    Sample sample{trial.separator, {}, trial.usual_width, fields.runaway_quote, std::nullopt};
    for (const std::size_t index : trial.filled_records) {
        SampleRecord record{{}, fields.offset(index), fields.offset(index + 1), fields.records[index].line};
        record.follows_blank_line = !sample.records.empty() && sample.records.back().end < record.offset;
        record.starts_with_quote = text[record.offset] == '"';
        for (std::size_t i = 0; i < fields.width(index); ++i) {
            record.cells.push_back(cell_value(fields.field(text.data(), fields.records[index].start + i)));
        }
        sample.records.push_back(std::move(record));
    }
    return sample;
}

}  // namespace

std::size_t SampleRecord::filled() const {
    return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, std::string()));
}

Sample take_sample(std::string_view text, std::optional<char> separator) {
    if (separator) return read_records(text, try_separator(text, *separator));
    // Commas also occur inside values and numbers, so any other separator that does as well is likelier.
    SeparatorTrial best = try_separator(text, ',');
    std::optional<char> alternative;
    for (const char candidate : {'|', ';', '\t'}) {
        if (text.find(candidate) == std::string_view::npos) continue;
        SeparatorTrial trial = try_separator(text, candidate);
        if (trial.even_lines.empty() || trial.evenness() < best.evenness() || trial.starts_inside(best))
            continue;
        alternative = trial.evenness() > best.evenness() ? std::nullopt : std::optional(best.separator);
        best = std::move(trial);
    }
    Sample sample = read_records(text, best);
    sample.alternative_separator = alternative;
    return sample;
}

std::vector<SampleRecord> first_records(std::string_view text, char separator, std::size_t most) {
    return read_records(text, try_separator(text, separator, most)).records;
}

bool seems_aligned(std::string_view text, const Sample& sample) {
    const SampleRecords records = sample.records;
    const auto has_run = [](const SampleRecord& record) {
        return std::ranges::any_of(
            record.cells, [](const std::string& cell) { return cell.find("  ") != std::string::npos; });
    };
    const auto fields_of = [&](const SampleRecord& record) {
        std::string unused;
        return append_aligned_line(trimmed(text.substr(record.offset, record.end - record.offset)), unused);
    };
    const bool has_runs = 2 * std::ranges::count_if(records, has_run) >= std::ssize(records);
    if (records.size() < 2 || !(has_runs || sample.usual_width == 1)) return false;
    const std::size_t fields = fields_of(records.front());
    return fields > records.front().cells.size() &&
           std::ranges::all_of(records,
                               [&](const SampleRecord& record) { return fields_of(record) == fields; });
}

std::string separator_name(char separator) {
    switch (separator) {
        case ',': return "commas";
        case ';': return "semicolons";
        case '\t': return "tabs";
        case '|': return "pipes";
        case ' ': return "spaces";
        default: return in_quotes({&separator, 1});
    }
}

bool is_number_or_date(std::string_view cell) {
    return reads_as_number(cell) || parse_basic_date(cell).is_date();
}

ColumnSummary summarize(SampleRecords rows, std::size_t column, const MissingMarkers& missing) {
    ColumnSummary summary;
    for (const SampleRecord& row : rows) {
        if (column >= row.cells.size()) continue;
        const std::string& cell = row.cells[column];
        if (missing.contains(cell)) continue;
        summary.values.insert(cell);
        if (means_not_available(cell)) continue;
        ++summary.filled;
        if (is_number_or_date(cell)) ++summary.numbers;
    }
    return summary;
}

}  // namespace id3
