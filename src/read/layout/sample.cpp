#include "read/layout/sample.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "read/formats/aligned.hpp"
#include "read/scan/cell.hpp"
#include "read/scan/scanner.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t sample_records = 100;

// How evenly one separator divides the text.
struct Division {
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
    [[nodiscard]] bool starts_inside(const Division& other) const {
        return std::ranges::binary_search(other.even_lines, even_lines.front()) &&
               other.even_lines.front() < even_lines.front();
    }
};

Division divide(std::string_view text, char separator, std::size_t most_records = sample_records) {
    Division division{.separator = separator};
    const Fields& fields = division.fields;
    scan(text, separator, division.fields);
    std::map<std::size_t, std::size_t> records_of_width;
    for (std::size_t record = 0; record < fields.record_count(); ++record) {
        bool blank = true;
        for (std::size_t i = 0; i < fields.width(record) && blank; ++i) {
            blank = bare_cell(fields.field(text.data(), fields.records[record].first_field + i)).empty();
        }
        if (blank) continue;
        division.filled_records.push_back(record);
        ++records_of_width[fields.width(record)];
        if (division.filled_records.size() == most_records) break;
    }
    // Lines of one field may be titles, so they set the width only if no two others agree.
    std::size_t most = 0;
    for (const auto& [width, records] : records_of_width) {
        if (records < most && (division.usual_width > 1 || records < 2)) continue;
        division.usual_width = width;
        most = records;
    }
    for (const std::size_t record : division.filled_records) {
        if (division.usual_width > 1 && fields.width(record) == division.usual_width)
            division.even_lines.push_back(fields.records[record].line);
    }
    return division;
}

Sample read_records(std::string_view text, const Division& division) {
    const Fields& fields = division.fields;
    Sample sample{division.separator, {}, division.usual_width, fields.runaway_quote, std::nullopt};
    for (const std::size_t index : division.filled_records) {
        SampleRecord record{{}, fields.offset(index), fields.offset(index + 1), fields.records[index].line};
        record.follows_blank_line = !sample.records.empty() && sample.records.back().end < record.offset;
        record.starts_with_quote = text[record.offset] == '"';
        for (std::size_t i = 0; i < fields.width(index); ++i) {
            record.cells.push_back(
                cell_value(fields.field(text.data(), fields.records[index].first_field + i)));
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
    if (separator) return read_records(text, divide(text, *separator));
    // Commas also occur inside values and numbers, so any other separator that does as well is likelier.
    Division best = divide(text, ',');
    std::optional<char> rival;
    for (const char candidate : {'|', ';', '\t'}) {
        if (text.find(candidate) == std::string_view::npos) continue;
        Division division = divide(text, candidate);
        if (division.even_lines.empty() || division.evenness() < best.evenness() ||
            division.starts_inside(best))
            continue;
        rival = division.evenness() > best.evenness() ? std::nullopt : std::optional(best.separator);
        best = std::move(division);
    }
    Sample sample = read_records(text, best);
    sample.rival_separator = rival;
    return sample;
}

std::vector<SampleRecord> first_records(std::string_view text, char separator, std::size_t most) {
    return read_records(text, divide(text, separator, most)).records;
}

bool seems_aligned(std::string_view text, SampleRecords records) {
    const auto has_run = [](const SampleRecord& record) {
        return std::ranges::any_of(
            record.cells, [](const std::string& cell) { return cell.find("  ") != std::string::npos; });
    };
    const auto fields_of = [&](const SampleRecord& record) {
        std::string unused;
        return append_aligned_line(trimmed(text.substr(record.offset, record.end - record.offset)), unused);
    };
    if (records.size() < 2 ||
        2 * static_cast<std::size_t>(std::ranges::count_if(records, has_run)) < records.size())
        return false;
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

}  // namespace id3
