#include "render/picture/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace id3::palette {
namespace {

// Masataka Okabe and Kei Ito's palette, without its black.
constexpr std::array<unsigned, 7> hues{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442};

struct Shade {
    unsigned grey;
    unsigned percent;  // of the grey in the mixture
};

constexpr std::array<Shade, 4> shade_of_texture{{{0, 0}, {0, 30}, {255, 45}, {0, 55}}};

unsigned mixed(unsigned first, unsigned second, unsigned percent_of_second) {
    unsigned mixture = 0;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const unsigned sum = (first >> shift & 0xFFU) * (100 - percent_of_second) +
                             (second >> shift & 0xFFU) * percent_of_second;
        mixture |= sum / 100 << shift;
    }
    return mixture;
}

std::string shaded(unsigned hue, Shade shade) {
    return fmt::format("#{:06x}", mixed(hue, shade.grey * 0x010101, shade.percent));
}

unsigned hue_of_heat(double level) {
    constexpr unsigned cold = hues[0];
    constexpr unsigned middle = 0xb8b8b0;
    constexpr unsigned hot = hues[5];
    return mixed(middle, level < 0.5 ? cold : hot,
                 static_cast<unsigned>(std::lround(200 * std::abs(level - 0.5))));
}

std::string along(const std::array<unsigned, 3>& stops, double level) {
    const auto percent = static_cast<unsigned>(std::lround(200 * std::clamp(level, 0.0, 1.0)));
    return shaded(
        percent < 100 ? mixed(stops[0], stops[1], percent) : mixed(stops[1], stops[2], percent - 100),
        {0, 0});
}

unsigned number_of_colour(std::string_view colour) {
    return static_cast<unsigned>(std::stoul(std::string(colour.substr(1)), nullptr, 16));
}

}  // namespace

std::string colour(std::size_t series) {
    return shaded(hues[series % hues.size()], shade_of_texture[static_cast<std::size_t>(texture(series))]);
}

std::string tint(std::size_t series) {
    return shaded(hues[series % hues.size()], {.grey = 255, .percent = 87});
}

std::string heat(double level) {
    return shaded(hue_of_heat(level), {0, 0});
}

std::string heat_tint(double level) {
    return shaded(hue_of_heat(level), {.grey = 255, .percent = 72});
}

std::string risk(double level) {
    return along({0xbfa554, 0xe07b1f, 0x961426}, level);
}

std::string risk_tint(double level) {
    return along({0xfffbe6, 0xfdc778, 0xf0705a}, level);
}

std::string halfway(std::string_view colour, std::string_view other) {
    return shaded(mixed(number_of_colour(colour), number_of_colour(other), 50), {0, 0});
}

Texture texture(std::size_t series) {
    return static_cast<Texture>(series / hues.size() % shade_of_texture.size());
}

}  // namespace id3::palette
