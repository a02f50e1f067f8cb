// The words of the rule language. Names and values may hold spaces without quotes, so the parser says which
// kind of word it expects, and that decides where the word ends.
#pragma once

#include <string_view>

#include "model/language/syntax.hpp"

namespace id3 {

// Whether a name or value could be misread without quotes, by the scanner or by a person.
bool needs_quotes(std::string_view text);

// Where a name or value stands.
enum class WordKind {
    name,      // before a comparator
    value,     // after one
    item,      // in a list with commas
    label,     // an answer
    variable,  // in a formula
};

// The value of an option has none, so that # can stand in a name there.
enum class Comments { none, to_line_end };

// It passes over spaces, line ends and comments, and refers to its arguments.
class RuleScanner {
public:
    RuleScanner(std::string_view text, const Locator& locator, Comments comments);

    [[nodiscard]] bool is_at_end() const { return position_ == text_.size(); }
    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] bool starts_a_line() const;

    // Keywords are given in lower case, with one space between them, and match in any letter case.
    [[nodiscard]] bool sees(std::string_view symbol_or_keywords) const;
    bool accept(std::string_view symbol_or_keywords);
    void expect(std::string_view symbol_or_keywords, std::string_view description);

    // These take what they name, if it comes next.
    std::optional<Comparator> accept_comparator();
    std::optional<double> accept_number();
    void skip_figures();  // such as (3/5), which follows a printed rule
    void skip_line();

    // Whether a number comes next, and then a product on the same line or the following one.
    [[nodiscard]] bool sees_formula() const;

    Token expect_token(WordKind kind, std::string_view description);
    Token expect_letters(std::string_view description);  // and digits

    // "expected …, but found …", at the next word.
    [[nodiscard]] Error unexpected(std::string_view description) const;

private:
    [[nodiscard]] std::string_view from(std::size_t position) const { return text_.substr(position); }
    [[nodiscard]] std::size_t past_spaces(std::size_t position) const;
    [[nodiscard]] std::optional<std::size_t> end_of(std::string_view words, std::size_t position) const;
    [[nodiscard]] std::size_t end_of_number(std::size_t position) const;
    [[nodiscard]] bool keyword_ends(WordKind kind, std::size_t position) const;
    [[nodiscard]] bool symbol_ends(WordKind kind, std::size_t position) const;
    [[nodiscard]] bool starts_a_comment(std::size_t position) const;
    void move_to(std::size_t end_of_word) { position_ = past_spaces(end_of_last_word_ = end_of_word); }
    std::optional<DatePart> accept_date_part();
    std::optional<std::string> accept_quoted();
    std::size_t unescape(std::size_t backslash, std::string& into) const;
    std::string take_bare(WordKind kind);

    std::string_view text_;
    const Locator& locator_;
    Comments comments_;
    std::size_t position_ = 0;
    std::size_t end_of_last_word_ = 0;
};

}  // namespace id3
