#include "model/language/scanner.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

using Words = std::initializer_list<std::string_view>;

// A symbol comes before any that it starts with.
constexpr std::array<std::pair<std::string_view, Comparator>, 11> comparator_symbols{
    {{"<=", Comparator::at_most},
     {">=", Comparator::at_least},
     {"<>", Comparator::unequal},
     {"!=", Comparator::unequal},
     {"==", Comparator::equal},
     {"≤", Comparator::at_most},
     {"≥", Comparator::at_least},
     {"≠", Comparator::unequal},
     {"<", Comparator::less},
     {">", Comparator::greater},
     {"=", Comparator::equal}}};

// Word processors turn the first two into the others.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> quotation_marks{
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

bool starts_with_any(std::string_view text, Words starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool contains_any(std::string_view text, Words parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

// The bytes of the space that starts the text, or 0.
std::size_t space_size(std::string_view text) {
    if (text.empty() || (text.front() > ' ' && text.front() <= '~')) return 0;
    const auto* const space = std::ranges::find_if(
        padding_characters, [&](std::string_view each) { return text.starts_with(each); });
    return space == padding_characters.end() ? 0 : space->size();
}

bool ends_a_word(std::string_view rest) {
    return rest.empty() || space_size(rest) > 0 || starts_with_any(rest, {"(", ")", "{", "\"", "“", ","});
}

bool is_any(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

// Whether some word of the text, or some pair of words, would end a name or a value.
bool has_keyword(std::string_view text) {
    std::string last;
    while (!text.empty()) {
        std::size_t size = 0;
        while (size < text.size() && space_size(text.substr(size)) == 0) ++size;
        const std::string_view word = text.substr(0, size);
        std::string folded = ascii_folded(word);
        if (word.empty() || word.front() == '#' || is_any(word, {"IN", "NOT", "missing"}) ||
            is_any(folded, {"and", "or", "if", "then", "else", "otherwise", "within"}) ||
            (folded == "missing" && is_any(last, {"is", "not"})) || (folded == "list" && last == "in"))
            return true;
        last = std::move(folded);
        text.remove_prefix(size + space_size(text.substr(size)));
    }
    return last == "not";
}

}  // namespace

bool needs_quotes(std::string_view text) {
    if (text.empty() || text == "?" || text.front() == '\'' ||
        text.find_first_of("\",{}()]=<>*") != std::string_view::npos)
        return true;
    if (!is_ascii(text) && (starts_with_any(text, {"“", "‘"}) || contains_any(text, {"≠", "≤", "≥", "×"})))
        return true;
    return trimmed(text) != text || has_keyword(text);
}

RuleScanner::RuleScanner(std::string_view text, const Locator& locator, Comments comments)
    : text_(text), locator_(locator), comments_(comments) {
    if (const auto invalid = find_invalid_text(text))
        throw locator.error_at(*invalid, "this is not UTF-8 text; save it as UTF-8");
    move_to(0);
}

// Within a line, #2 is a number, as in "room #2".
bool RuleScanner::starts_a_comment(std::size_t position) const {
    const std::string_view rest = from(position);
    if (comments_ == Comments::none || !rest.starts_with('#')) return false;
    return rest.size() == 1 || !is_digit(rest[1]) || position == 0 || text_[position - 1] == '\n';
}

void RuleScanner::skip_line() {
    move_to(std::min(text_.find_first_of("\r\n", position_), text_.size()));
}

std::size_t RuleScanner::past_spaces(std::size_t position) const {
    while (true) {
        if (starts_a_comment(position)) {
            position = std::min(text_.find_first_of("\r\n", position), text_.size());
        } else if (const std::size_t size = space_size(from(position)); size > 0) {
            position += size;
        } else {
            return position;
        }
    }
}

std::optional<std::size_t> RuleScanner::end_of(std::string_view words, std::size_t position) const {
    const std::string_view first = words.substr(0, words.find(' '));
    if (ascii_folded(text_.substr(position, first.size())) != first) return std::nullopt;
    position += first.size();
    if (is_ascii_letter(first.back()) && !ends_a_word(from(position))) return std::nullopt;
    return first == words ? position : end_of(words.substr(first.size() + 1), past_spaces(position));
}

bool RuleScanner::starts_a_line() const {
    return text_.substr(end_of_last_word_, position_ - end_of_last_word_).find_first_of("\r\n") !=
           std::string_view::npos;
}

bool RuleScanner::sees(std::string_view symbol_or_keywords) const {
    return end_of(symbol_or_keywords, position_).has_value();
}

bool RuleScanner::accept(std::string_view symbol_or_keywords) {
    const std::optional<std::size_t> end = end_of(symbol_or_keywords, position_);
    if (end) move_to(*end);
    return end.has_value();
}

void RuleScanner::expect(std::string_view symbol_or_keywords, std::string_view description) {
    if (!accept(symbol_or_keywords)) throw unexpected(description);
}

std::optional<Comparator> RuleScanner::accept_comparator() {
    for (const auto& [symbol, comparator] : comparator_symbols) {
        if (accept(symbol)) return comparator;
    }
    return std::nullopt;
}

std::size_t RuleScanner::end_of_number(std::size_t position) const {
    const auto past_digits = [&](std::size_t start) {
        if (starts_with_any(from(start), {"+", "-"})) ++start;
        return std::min(text_.find_first_not_of("0123456789.", start), text_.size());
    };
    const std::size_t end = past_digits(position);
    return starts_with_any(from(end), {"e", "E"}) ? past_digits(end + 1) : end;
}

std::optional<double> RuleScanner::accept_number() {
    const std::size_t end = end_of_number(position_);
    const std::optional<double> number = parse_number(text_.substr(position_, end - position_));
    if (number) move_to(end);
    return number;
}

void RuleScanner::skip_figures() {
    if (!sees("(")) return;
    const std::size_t end = text_.find_first_of(")\r\n", position_);
    if (end != std::string_view::npos && text_[end] == ')') move_to(end + 1);
}

bool RuleScanner::sees_formula() const {
    const std::size_t end = end_of_number(position_);
    std::string_view next = from(past_spaces(end));
    if (!parse_number(text_.substr(position_, end - position_)) ||
        !starts_with_any(next, {"+", "-", "−", "×", "*"}))
        return false;
    constexpr std::size_t longest_coefficient = 400;
    next = next.substr(0, longest_coefficient);
    return contains_any(next.substr(0, next.find_first_of("\r\n#")), {"×", "*"});
}

bool RuleScanner::keyword_ends(WordKind kind, std::size_t position) const {
    const auto sees_any = [&](Words keywords) {
        return std::ranges::any_of(keywords, [&](auto words) { return end_of(words, position).has_value(); });
    };
    switch (kind) {
        case WordKind::name:
            return sees_any({"then", "is missing", "is not missing", "in {", "in (", "in list", "not in {",
                             "not in (", "not in list"});
        case WordKind::value: return sees_any({"and", "or", "then"});
        case WordKind::item: return false;
        case WordKind::label: break;
        case WordKind::variable: return sees_any({"if", "else", "otherwise", "within", "("});
    }
    const std::string_view rest = from(position);
    const bool has_figures = rest.starts_with("(no rows") || starts_with_any(rest, {"(<", "(>"}) ||
                             (rest.size() > 1 && rest[0] == '(' && is_digit(rest[1]));
    return has_figures || sees_any({"if", "else", "otherwise"});
}

bool RuleScanner::symbol_ends(WordKind kind, std::size_t position) const {
    const std::string_view rest = from(position);
    if (kind == WordKind::item) return starts_with_any(rest, {",", "}", "]"});
    if (kind == WordKind::variable) return starts_with_any(rest, {",", "+", "-", "−", "×", "*", "="});
    if (kind == WordKind::label) return false;
    if (kind == WordKind::value && rest.starts_with('*')) return ends_a_word(rest.substr(1));
    return std::ranges::any_of(comparator_symbols,
                               [&](const auto& each) { return rest.starts_with(each.first); });
}

std::string RuleScanner::take_bare(WordKind kind) {
    const std::size_t start = position_;
    std::size_t next = start;
    // A value such as <=50K starts as a comparator does.
    if (kind == WordKind::value) next = std::min(text_.find_first_not_of("<>=", start), text_.size());
    for (std::size_t open_brackets = 0; next < text_.size() && text_[next] != '\n' && text_[next] != '\r';) {
        if (const std::size_t size = space_size(from(next)); size > 0) {
            next += size;
            if (starts_a_comment(next) || (open_brackets == 0 && keyword_ends(kind, next))) break;
            continue;
        }
        if (open_brackets == 0 && (text_[next] == ')' || symbol_ends(kind, next))) break;
        if (text_[next] == '(') ++open_brackets;
        if (text_[next] == ')') --open_brackets;
        ++next;
    }
    move_to(next);
    return std::string(trimmed(text_.substr(start, next - start)));
}

// Reads the escapes that `printable` writes. Any other backslash stands for itself, as in a path.
std::size_t RuleScanner::unescape(std::size_t backslash, std::string& into) const {
    constexpr std::string_view letters = "nrt\"\\";
    constexpr std::string_view meanings = "\n\r\t\"\\";
    const std::string_view rest = from(backslash + 1);
    if (const std::size_t known = rest.empty() ? std::string_view::npos : letters.find(rest[0]);
        known != std::string_view::npos) {
        into += meanings[known];
        return backslash + 2;
    }
    const std::size_t digits = rest.starts_with('x') ? 2 : rest.starts_with('u') ? 4 : 0;
    std::uint16_t code_point = 0;
    const char* const end = rest.data() + std::min(digits + 1, rest.size());
    if (digits == 0 || rest.size() <= digits || std::from_chars(&rest[1], end, code_point, 16).ptr != end) {
        into += '\\';
        return backslash + 1;
    }
    if (code_point == 0 || !utf8proc_codepoint_valid(code_point))
        throw locator_.error_at(backslash, "this escape stands for no character");
    std::array<utf8proc_uint8_t, 4> bytes{};
    into.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data()));
    return backslash + 2 + digits;
}

std::optional<std::string> RuleScanner::accept_quoted() {
    const auto* const marks = std::ranges::find_if(
        quotation_marks, [&](const auto& each) { return from(position_).starts_with(each.first); });
    if (marks == quotation_marks.end()) return std::nullopt;
    const auto [opening, closing] = *marks;
    std::string text;
    std::size_t next = position_ + opening.size();
    while (!from(next).starts_with(closing)) {
        if (next == text_.size() || text_[next] == '\n' || text_[next] == '\r')
            throw locator_.error_at(position_,
                                    fmt::format("expected a closing {} before the end of the line", closing));
        if (text_[next] == '\\') {
            next = unescape(next, text);
        } else {
            text += text_[next++];
        }
    }
    move_to(next + closing.size());
    return text;
}

std::optional<DatePart> RuleScanner::accept_date_part() {
    constexpr std::array<std::string_view, 4> openings{"days(", "weekday(", "month(",
                                                       "hour("};  // by DatePart
    for (std::size_t part = 0; part < openings.size(); ++part) {
        if (accept(openings.at(part))) return static_cast<DatePart>(part);
    }
    return std::nullopt;
}

Token RuleScanner::expect_token(WordKind kind, std::string_view description) {
    Token token{.position = position_};
    if (kind != WordKind::item && kind != WordKind::label) token.part = accept_date_part();
    std::optional<std::string> text = accept_quoted();
    if (!text) {
        // An answer that was left out must not swallow the next line.
        if (kind == WordKind::label && starts_a_line())
            throw locator_.error_at(end_of_last_word_,
                                    fmt::format("expected {}, but the line ends here", description));
        const bool is_keyword = kind != WordKind::item && sees("then");
        if (!is_keyword) text = take_bare(token.part ? WordKind::item : kind);
        if (is_keyword || text->empty()) throw unexpected(description);
    }
    token.text = composed(*text);
    if (token.part) {
        expect(")", "\")\"");
    } else {
        token.number = parse_number(token.text);
    }
    return token;
}

Token RuleScanner::expect_letters(std::string_view description) {
    Token token{.position = position_};
    for (const char letter : from(position_)) {
        if (!is_ascii_letter(letter) && !is_digit(letter) && letter != '_') break;
        token.text += letter;
    }
    if (token.text.empty()) throw unexpected(description);
    move_to(position_ + token.text.size());
    return token;
}

Error RuleScanner::unexpected(std::string_view description) const {
    if (is_at_end()) {
        const std::size_t end = text_.find_last_not_of(" \t\r\n") + 1;
        return locator_.error_at(end, fmt::format("expected {}, but the text ends here", description));
    }
    const std::string_view rest = from(position_);
    return locator_.error_at(position_,
                             fmt::format("expected {}, but found {}", description,
                                         in_quotes(rest.substr(0, rest.find_first_of(" \t\r\n")))));
}

}  // namespace id3
