#include "text/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace id3 {
namespace {

struct Character {
    std::optional<utf8proc_int32_t> code_point;  // none for an invalid byte
    std::size_t bytes;
};

bool is_ascii_byte(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Character first_character(std::string_view text) {
    if (is_ascii_byte(text.front())) return {text.front(), 1};
    utf8proc_int32_t code_point = 0;
    const auto bytes = utf8proc_iterate(bytes_of(text), std::ssize(text), &code_point);
    if (bytes < 0) return {std::nullopt, 1};
    return {code_point, static_cast<std::size_t>(bytes)};
}

std::size_t width_of(const Character& character) {
    return character.bytes == 1 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(*character.code_point));
}

// Invalid text comes back as it is: the reader reports it, with its line.
std::string mapped(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const auto size =
        utf8proc_map(bytes_of(text), std::ssize(text), &result,
                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
    if (size < 0) return std::string(text);
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

std::string folded(std::string_view text, int options) {
    return is_ascii(text) ? ascii_folded(text) : mapped(text, UTF8PROC_CASEFOLD | options);
}

bool steers_a_terminal(utf8proc_int32_t code_point) {
    const bool control = code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
    const bool separator_or_override = code_point >= 0x2028 && code_point <= 0x202E;
    const bool isolate = code_point >= 0x2066 && code_point <= 0x2069;
    return control || separator_or_override || isolate || code_point == 0xFFFE || code_point == 0xFFFF;
}

std::string escape(utf8proc_int32_t code_point) {
    switch (code_point) {
        case '\n': return "\\n";
        case '\r': return "\\r";
        case '\t': return "\\t";
        default:
            return code_point < 0x80 ? fmt::format("\\x{:02x}", code_point)
                                     : fmt::format("\\u{:04x}", code_point);
    }
}

}  // namespace

std::optional<std::size_t> find_invalid_text(std::string_view text) {
    const auto is_plain = [](char byte) { return byte != 0 && is_ascii_byte(byte); };
    auto offset = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    while (offset < text.size()) {
        const Character character = first_character(text.substr(offset));
        if (character.code_point.value_or(0) == 0) return offset;
        offset += character.bytes;
    }
    return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
    const auto is_visible = [](char byte) { return byte > ' ' && is_ascii_byte(byte); };
    while (!text.empty() && !(is_visible(text.front()) && is_visible(text.back()))) {
        const std::size_t size_before = text.size();
        for (const std::string_view space : padding_characters) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
        if (text.size() == size_before) break;
    }
    return text;
}

std::string composed(std::string_view text) {
    return is_ascii(text) ? std::string(text) : mapped(text, 0);
}

std::string normalized(std::string_view text) {
    text = trimmed(text);
    std::string value;
    for (std::size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
        value.append(text.substr(0, end)).push_back('\n');
        text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    return composed(value.append(text));
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, is_ascii_byte);
}

std::string ascii_folded(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

std::string case_folded(std::string_view text) {
    return folded(text, 0);
}

std::string case_and_width_folded(std::string_view text) {
    return folded(text, UTF8PROC_COMPAT);
}

std::string loosely_folded(std::string_view value) {
    if (value.size() > 2 && value.ends_with(".0") &&
        value.find_first_not_of("-0123456789") == value.size() - 2)
        value.remove_suffix(1);
    if (value.size() > 1 && value.ends_with('.') && !value.ends_with("..")) value.remove_suffix(1);
    return case_and_width_folded(value);
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const auto [code_point, bytes] = first_character(text);
        if (!code_point) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        } else if (steers_a_terminal(*code_point)) {
            shown += escape(*code_point);
        } else {
            shown += text.substr(0, bytes);
        }
        text.remove_prefix(bytes);
    }
    return shown;
}

std::string_view first_right_to_left(std::string_view text) {
    std::optional<std::size_t> start;
    std::size_t end = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const Character character = first_character(text.substr(offset));
        const auto kind = utf8proc_get_property(character.code_point.value_or(0))->bidi_class;
        const bool is_letter = kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL;
        if (is_letter && !start) start = offset;
        offset += character.bytes;
        if (is_letter || kind == UTF8PROC_BIDI_CLASS_NSM) {
            end = offset;
        } else if (start && kind != UTF8PROC_BIDI_CLASS_WS) {
            break;
        }
    }
    return start ? text.substr(*start, end - *start) : std::string_view();
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        width += width_of(character);
        text.remove_prefix(character.bytes);
    }
    return width;
}

std::string_view leading_columns(std::string_view text, std::size_t width) {
    std::size_t end = 0;
    for (std::size_t used = 0; end < text.size();) {
        const Character character = first_character(text.substr(end));
        used += width_of(character);
        if (used > width) break;
        end += character.bytes;
    }
    return text.substr(0, end);
}

}  // namespace id3
