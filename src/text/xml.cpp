#include "text/xml.hpp"

#include "text/unicode.hpp"

namespace id3 {

std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string html_text(std::string_view text) {
    std::string html;
    for (std::string_view words; !(words = first_right_to_left(text)).empty();) {
        const auto start = static_cast<std::size_t>(words.data() - text.data());
        html.append(xml_escaped(text.substr(0, start)))
            .append("<bdi>")
            .append(xml_escaped(words))
            .append("</bdi>");
        text.remove_prefix(start + words.size());
    }
    return html + xml_escaped(text);
}

}  // namespace id3
