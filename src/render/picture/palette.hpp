// The colours of pictures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace id3::palette {

// A picture brings its own paper, so that it reads on a page of any colour.
constexpr std::string_view paper = "#ffffff";
constexpr std::string_view ink = "#1f2328";
constexpr std::string_view faint_ink = "#59636e";
constexpr std::string_view line = "#8c959f";
constexpr std::string_view faint_line = "#d1d9e0";

// Only seven hues stay apart for colour-blind readers, so later series differ in shade and texture.
enum class Texture : std::uint8_t { plain, stripes, dots, grid };

// A series is a class of a tree, or the points or the curve of a plot. Colours are "#rrggbb".
std::string colour(std::size_t series);
std::string tint(std::size_t series);  // pale enough to lie behind text
Texture texture(std::size_t series);

// From blue for a low number, at 0, to orange for a high one, at 1.
std::string heat(double level);
std::string heat_tint(double level);

// From pale yellow for a low rate, at 0, to red for a high one, at 1. Each darkens all the way, so the order
// shows without the hue.
std::string risk(double level);
std::string risk_tint(double level);  // still pale enough to lie behind `ink`

std::string halfway(std::string_view colour, std::string_view other);

}  // namespace id3::palette
