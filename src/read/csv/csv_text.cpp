#include "read/csv/csv_text.hpp"

#include <algorithm>
#include <utility>

#include "table/limits.hpp"
#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;

bool is_gap(char letter) {
    return letter == ' ' || letter == '\t';
}

// The length of the first field. A quote that stays open takes the rest, for the CSV reader to judge.
std::size_t field_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] == '"')
        length = std::min(text.find('"', length + 1), text.size() - 1) + 1;
    while (length < text.size() && !is_gap(text[length])) ++length;
    return length;
}

}  // namespace

Error invalid_text_error(const std::string& file_name, std::size_t line, const std::string& encoding) {
    return data_error(
        "{}:{}: this is not {} text, or it holds a NUL byte; name its encoding with {} (cp1252, cp949, "
        "utf-16…)",
        file_name, line, encoding.empty() ? "UTF-8" : printable(encoding), option::encoding);
}

Error unclosed_quote_error(const std::string& file_name, std::size_t line) {
    return data_error(
        R"({}:{}: a quote opens here and is not closed; close it, and write a quote inside quotes as "")",
        file_name, line);
}

Error long_record_error(const std::string& file_name, std::size_t line) {
    return data_error(
        "{}:{}: this record is over the limit of {} MiB; check that the file is CSV and has line ends",
        file_name, line, limits::record_bytes >> 20);
}

std::optional<std::string_view> LineReader::next() {
    if (used_ >= block_bytes) held_.erase(0, std::exchange(used_, 0));
    const std::size_t end = line_end(used_);
    if (used_ == held_.size()) return std::nullopt;
    ++number_;
    if (end - used_ > limits::record_bytes) throw long_record_error(file_name(), number_);
    const std::string_view line = std::string_view(held_).substr(used_, end - used_);
    used_ = std::min(end + (held_.compare(end, 2, "\r\n") == 0 ? 2 : 1), held_.size());
    return line;
}

std::string_view LineReader::peek(std::size_t bytes) {
    while (held_.size() - used_ < bytes && hold_more()) {
    }
    return std::string_view(held_).substr(used_, bytes);
}

std::string_view LineReader::look_for(bool (*is_wanted)(std::string_view line)) {
    for (std::size_t start = used_; start <= held_.size() && start - used_ <= limits::record_bytes;) {
        const std::size_t end = line_end(start);
        const std::string_view line = std::string_view(held_).substr(start, end - start);
        if (is_wanted(line)) return line;
        start = end + 1;
    }
    return {};
}

std::size_t LineReader::read(std::span<char> into) {
    const std::size_t bytes = held_.copy(into.data(), into.size(), used_);
    used_ += bytes;
    return bytes + source_->read(into.subspan(bytes));
}

std::size_t LineReader::line_end(std::size_t start) {
    const auto ends_a_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    for (std::size_t end = start;;) {
        const std::string_view rest = std::string_view(held_).substr(end);
        end += static_cast<std::size_t>(std::ranges::find_if(rest, ends_a_line) - rest.begin());
        // The byte after a CR must be here too, since it may be an LF.
        if (end + 1 < held_.size() || end - start > limits::record_bytes || !hold_more()) return end;
    }
}

bool LineReader::hold_more() {
    const std::size_t size = held_.size();
    held_.resize(size + block_bytes);
    held_.resize(size + source_->read(std::span(held_).subspan(size)));
    return held_.size() > size;
}

std::size_t append_aligned_line(std::string_view line, std::string& csv) {
    for (std::size_t fields = 0;; ++fields) {
        while (!line.empty() && is_gap(line.front())) line.remove_prefix(1);
        if (line.empty()) return fields;
        if (fields > 0) csv += ' ';
        const std::size_t length = field_length(line);
        csv += line.substr(0, length);
        line.remove_prefix(length);
    }
}

namespace {

bool separates_words(char letter) {
    return letter == ',' || static_cast<unsigned char>(letter) <= ' ';
}

bool is_brace(char letter) {
    return letter == '{' || letter == '}';
}

char unescaped(char letter) {
    switch (letter) {
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        default: return letter;
    }
}

// `line` starts with the quote. False if no other closes it.
bool take_quoted(std::string_view& line, std::string& text) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i] == line.front()) {
            line.remove_prefix(i + 1);
            return true;
        }
        text += line[i] == '\\' && i + 1 < line.size() ? unescaped(line[++i]) : line[i];
    }
    return false;
}

std::string_view take_word(std::string_view& line) {
    const auto ends_word = [](char letter) {
        return separates_words(letter) || is_brace(letter) || letter == '%';
    };
    const auto length = static_cast<std::size_t>(std::ranges::find_if(line, ends_word) - line.begin());
    const std::string_view word = line.substr(0, std::max<std::size_t>(length, 1));
    line.remove_prefix(word.size());
    return word;
}

// Spaces, tabs and commas separate the words, a brace is a word of its own, and % starts a comment.
// False if a quote stays open.
bool split_arff_line(std::string_view line, std::vector<ArffToken>& tokens) {
    tokens.clear();
    while (!line.empty() && line.front() != '%') {
        if (separates_words(line.front())) {
            line.remove_prefix(1);
        } else if (line.front() == '\'' || line.front() == '"') {
            if (!take_quoted(line, tokens.emplace_back(ArffToken{"", true}).text)) return false;
        } else {
            tokens.push_back({std::string(take_word(line))});
        }
    }
    return true;
}

bool is_arff_statement(std::string_view line) {
    return !trimmed(line).empty() && !trimmed(line).starts_with('%');
}

// A range may follow the type, as in integer[1,10].
std::string keyword_of(std::string_view text) {
    return case_folded(text.substr(0, text.find_first_of(" \t[(")));
}

bool starts_as_arff(LineReader& lines) {
    const std::string keyword = keyword_of(trimmed(lines.look_for(is_arff_statement)).substr(0, 16));
    return keyword == "@relation" || keyword == "@attribute";
}

}  // namespace

Arff::Arff(LineReader& lines, std::string encoding) : lines_(lines), encoding_(std::move(encoding)) {
    std::size_t bytes = 0;
    while (const auto line = lines.next()) {
        bytes += line->size() + 1;
        if (bytes > limits::record_bytes)
            throw fault(
                fmt::format("the ARFF header is over the limit of {} MiB", limits::record_bytes >> 20));
        const std::string keyword = keyword_of(trimmed(*line).substr(0, trimmed(*line).find('%')));
        if (keyword.empty() || keyword == "@relation") continue;
        split(trimmed(*line));
        if (keyword == "@attribute") {
            add_attribute();
        } else if (keyword == "@data" && tokens_.size() == 1 && !attributes_.empty()) {
            data_keyword_line_ = lines.number();
            return;
        } else {
            throw fault(
                "an ARFF header has an @attribute line for each column, and then @data on a line alone");
        }
    }
    throw data_error("{}: this ARFF file ends before its @data line", lines.file_name());
}

void Arff::append_header(std::string& csv) const {
    for (const Attribute& attribute : attributes_)
        csv.append(&attribute == attributes_.data() ? "" : ",").append(written_cell(attribute.name, ','));
}

void Arff::append_row(std::string_view line, std::string& csv) {
    split(line);
    if (tokens_.empty()) return;
    check_width();
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
        const Attribute& attribute = attributes_[i];
        const std::string& value = tokens_[i].text;
        if (attribute.type == Declared::categories && value != "?" && !attribute.values.contains(value)) {
            throw fault(fmt::format("{} is not a declared value of {}; add it to that @attribute line",
                                    in_quotes(value), in_quotes(attribute.name)));
        }
        csv.append(i == 0 ? "" : ",").append(trimmed(value).empty() ? "?" : written_cell(value, ','));
    }
}

// Old files have comments in other encodings, which do no harm.
void Arff::split(std::string_view line) {
    const bool quotes_close = split_arff_line(line, tokens_);
    const auto is_invalid = [](const ArffToken& token) { return find_invalid_text(token.text).has_value(); };
    if (line.find('\0') != std::string_view::npos || std::ranges::any_of(tokens_, is_invalid))
        throw invalid_text_error(lines_.file_name(), lines_.number(), encoding_);
    if (!quotes_close)
        throw fault(R"(a quote opens here and is not closed; in ARFF, write one inside as \')");
}

void Arff::add_attribute() {
    if (attributes_.size() == limits::columns)
        throw fault(fmt::format("this is over the limit of {}", count_of(limits::columns, "column")));
    if (tokens_.size() < 3 || trimmed(tokens_[1].text).empty())
        throw fault("@attribute needs a name and a type");
    Attribute& attribute = attributes_.emplace_back(Attribute{tokens_[1].text});
    const std::string type = keyword_of(tokens_[2].text);
    if (tokens_[2].is("{")) {
        const auto end = std::ranges::find_if(tokens_, [](const ArffToken& token) { return token.is("}"); });
        if (end == tokens_.end() || end < tokens_.begin() + 3)
            throw fault("the list of values must close with } on this line");
        attribute.type = Declared::categories;
        for (auto value = tokens_.begin() + 3; value != end; ++value) attribute.values.insert(value->text);
    } else if (type == "numeric" || type == "real" || type == "integer") {
        attribute.type = Declared::numbers;
    } else if (type == "date") {
        // A pattern that names no day, such as HH:mm, leaves the column as text.
        const std::string format = tokens_.size() > 3 ? tokens_[3].text : "yyyy-MM-dd'T'HH:mm:ss";
        if (parse_date_pattern(format)) attribute = {attribute.name, Declared::dates, {}, format};
    } else if (type != "string") {
        throw fault(fmt::format(
            "{} is no ARFF type that can be read; those are numeric, string, date and {{values}}, "
            "and a name with spaces needs quotes",
            in_quotes(tokens_[2].text)));
    }
}

void Arff::check_width() const {
    if (tokens_.front().is("{"))
        throw fault(
            "this is sparse ARFF, which cannot be read; Weka's SparseToNonSparse filter makes it dense");
    if (tokens_.back().is("}"))
        throw fault(
            message("this row has a weight in braces, which cannot be read; put it in a column for {}",
                    option::weight));
    if (tokens_.size() == attributes_.size()) return;
    throw fault(fmt::format("{}, but the header declares {}; {}", count_of(tokens_.size(), "value"),
                            count_of(attributes_.size(), "attribute"),
                            tokens_.size() < attributes_.size()
                                ? "write ? for a missing value, and quote values that hold %"
                                : "quote values that hold spaces or commas"));
}

Error Arff::fault(const Message& what) const {
    return data_error("{}:{}: {}", lines_.file_name(), lines_.number(), what);
}

CsvText::CsvText(CsvInput input)
    : options_(std::move(input.options)),
      sheet_columns_(std::move(input.sheet_columns)),
      source_(std::move(input.bytes), std::move(input.name), options_.encoding) {
    constexpr std::string_view start_of_a_model = "{\n  \"format\": \"id3-model\"";
    if (!sheet_columns_.empty()) return;
    if (lines_.peek(start_of_a_model.size()) == start_of_a_model)
        throw data_error("{}: this is an id3 model, not a table; the model comes first, and then the data",
                         name());
    if (starts_as_arff(lines_)) {
        if (options_.decimal_comma)
            throw usage_error("{} does not apply to {}, which as ARFF has a fixed layout",
                              option::decimal_comma, name());
        require_no_layout(options_, name(), "ARFF");
        options_.separator = ',';
        options_.skip = 0;
        open_arff();
    } else if (options_.aligned) {
        if (options_.separator) throw usage_error("text is either aligned or has a separator; set only one");
        options_.separator = ' ';
    }
}

std::size_t CsvText::read(std::span<char> into) {
    if (!arff_ && !options().aligned) return lines_.read(into);
    while (rewritten_.size() < into.size() && rewrite_line()) {
    }
    const std::size_t bytes = rewritten_.copy(into.data(), into.size());
    rewritten_.erase(0, bytes);
    return bytes;
}

void CsvText::rewind() {
    rewritten_.clear();
    source_.rewind();
    lines_ = LineReader(source_);
    if (arff_) open_arff();
}

void CsvText::open_arff() {
    arff_.emplace(lines_, options().encoding).append_header(rewritten_);
    rewritten_ += '\n';
}

bool CsvText::rewrite_line() {
    std::optional<std::string_view> line = lines_.next();
    if (!line) return false;
    if (arff_) {
        arff_->append_row(*line, rewritten_);
    } else {
        if (line->starts_with("\uFEFF")) line->remove_prefix(3);
        append_aligned_line(*line, rewritten_);
    }
    rewritten_ += '\n';
    return true;
}

}  // namespace id3
