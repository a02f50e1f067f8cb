#include "read/formats/arff.hpp"

#include <algorithm>

#include "read/formats/complaints.hpp"
#include "table/limits.hpp"
#include "text/csv.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool is_arff_statement(std::string_view line) {
    return !trimmed(line).empty() && !trimmed(line).starts_with('%');
}

// A range may follow the type, as in integer[1,10].
std::string keyword_of(std::string_view text) {
    return case_folded(text.substr(0, text.find_first_of(" \t[(")));
}

}  // namespace

bool starts_as_arff(LineReader& lines) {
    const std::string keyword = keyword_of(trimmed(lines.look_for(is_arff_statement)).substr(0, 16));
    return keyword == "@relation" || keyword == "@attribute";
}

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
    } else if (type != "string" && type != "date") {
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
            fmt::format("this row has a weight in braces, which cannot be read; put it in a column for {}",
                        option::weight));
    if (tokens_.size() == attributes_.size()) return;
    throw fault(fmt::format("{}, but the header declares {}; {}", count_of(tokens_.size(), "value"),
                            count_of(attributes_.size(), "attribute"),
                            tokens_.size() < attributes_.size()
                                ? "write ? for a missing value, and quote values that hold %"
                                : "quote values that hold spaces or commas"));
}

Error Arff::fault(std::string_view what) const {
    return data_error("{}:{}: {}", lines_.file_name(), lines_.number(), what);
}

}  // namespace id3
