// A value as a cell of a CSV file, as a word of a shell, or as text inside XML, so that it stays text there.
#pragma once

#include <string>
#include <string_view>

namespace id3 {

// Punctuation other than the quote, a space, or a control character that ends no line.
bool can_separate(char letter);

// In quotes where it needs them.
std::string written_cell(std::string_view value, char separator);
void append_cell(std::string_view value, char separator, std::string& text);

// Whether a spreadsheet would run the value. A number, or a plain + or -, is no formula.
bool is_formula(std::string_view value);

// With an apostrophe before it, if it is one.
std::string never_a_formula(const std::string& value);

// Does the same to each cell of the CSV text from `start` on, which has commas. Returns whether it met any.
bool disarm_formulas(std::string& csv, std::size_t start);

// As one word of a POSIX shell. A word that cannot be printed needs the escapes of bash and zsh.
std::string quoted_for_shell(std::string_view word);

// Safe in an element or an attribute. Control characters, which XML cannot hold, become visible escapes.
std::string xml_escaped(std::string_view text);

// The same for an element of HTML, in which a Hebrew or Arabic name must not turn `name <= 5` around.
std::string html_text(std::string_view text);

}  // namespace id3
