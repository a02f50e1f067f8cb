// Text inside XML, for SVG and for the HTML-like labels of Graphviz.
#pragma once

#include <string>
#include <string_view>

namespace id3 {

// Safe in an element or an attribute. Control characters, which XML cannot hold, become visible escapes.
std::string xml_escaped(std::string_view text);

// The same for an element of HTML, in which a Hebrew or Arabic name must not turn `name <= 5` around.
std::string html_text(std::string_view text);

}  // namespace id3
