#include "table/column_names.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// In lower case. A word ends at anything but a letter or #, and where a capital follows a small letter.
std::string last_word_of(std::string_view name) {
    const auto is_in_a_word = [](char letter) { return is_ascii_letter(letter) || letter == '#'; };
    while (!name.empty() && !is_in_a_word(name.back())) name.remove_suffix(1);
    std::size_t start = name.size();
    while (start > 0 && is_in_a_word(name[start - 1]) &&
           (start == name.size() || name[start] >= 'a' || name[start - 1] < 'a'))
        --start;
    return ascii_folded(name.substr(start));
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

// The last word, or the one before No or Number, which tells a Record Number from a Week Number.
std::string subject_of(std::string_view name) {
    if (is_named_like_a_serial_number(name))
        name = name.substr(0, ascii_folded(name).rfind(last_word_of(name)));
    return last_word_of(name);
}

}  // namespace

bool is_named_like_a_count(std::string_view name) {
    const std::string folded = case_folded(name);
    return folded.starts_with("count of ") || is_one_of(folded, {"n", "freq", "frequency", "count", "counts",
                                                                 "cnt", "count(*)", "n_rows", "row_count"});
}

bool is_named_like_an_identifier(std::string_view name) {
    const std::string word = last_word_of(name);
    const auto ends_it = [&](std::string_view ending) { return word.ends_with(ending); };
    const std::initializer_list<std::string_view> endings_of_words{
        "aid", "bid", "acid", "lipid", "luid", "quid", "lid", "mid", "grid", "vid", "oid"};
    return (word.ends_with("id") && std::ranges::none_of(endings_of_words, ends_it)) ||
           is_one_of(word, {"identifier", "sku", "ssn"}) || ascii_folded(name).starts_with("id_");
}

bool is_named_like_a_serial_number(std::string_view name) {
    return is_one_of(last_word_of(name), {"#", "no", "nr", "num", "number", "code", "key"});
}

bool is_named_like_a_row_number(std::string_view name) {
    const std::string word = subject_of(name);
    return (is_named_like_a_serial_number(name) && word.size() <= 1) ||
           is_one_of(word, {"sl",       "sr",         "index",    "idx",    "order",   "row",
                            "rownum",   "rownames",   "line",     "record", "obs",     "observation",
                            "serial",   "case",       "instance", "sample", "subject", "patient",
                            "customer", "respondent", "account",  "invoice"});
}

bool is_named_like_an_individual(std::string_view name) {
    return is_named_like_an_identifier(name) ||
           (is_named_like_a_row_number(name) && !subject_of(name).empty()) ||
           (is_named_like_a_serial_number(name) && !is_named_like_a_label(name)) ||
           is_one_of(subject_of(name), {"person", "participant", "user", "client", "cust", "custnum",
                                        "member", "employee", "student", "driver", "household", "player",
                                        "speaker", "animal", "device", "email", "mrn", "msisdn"});
}

bool is_named_like_a_label(std::string_view name) {
    return is_one_of(last_word_of(name),
                     {"class", "label", "category", "type", "code", "id", "zip", "cluster"});
}

bool is_named_like_an_outcome(std::string_view name) {
    return is_one_of(last_word_of(name),
                     {"target",    "label",     "outcome",   "result",   "response",  "churn",   "churned",
                      "attrition", "exited",    "left",      "default",  "bad",       "fraud",   "survived",
                      "approved",  "converted", "cancelled", "canceled", "diagnosis", "species", "price"}) ||
           is_one_of(case_folded(name), {"y", "class"});
}

bool is_named_like_a_birth(std::string_view name) {
    const std::string folded = ascii_folded(name);
    const auto is_in_it = [&](std::string_view stem) { return folded.find(stem) != std::string::npos; };
    return std::ranges::any_of(std::array{"birth", "bday", "gebur", "naiss", "nacim", "nasci"}, is_in_it) ||
           is_one_of(last_word_of(name), {"born", "dob"});
}

}  // namespace id3
