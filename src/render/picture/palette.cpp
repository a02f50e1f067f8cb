#include "render/picture/palette.hpp"

#include <fmt/format.h>

#include <array>

namespace id3::palette {
namespace {

// Masataka Okabe and Kei Ito's palette, without its black.
constexpr std::array<unsigned, 7> hues{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442};

struct Shade {
    unsigned grey;
    unsigned percent;  // of the grey in the mixture
};

constexpr std::array<Shade, 4> shade_of_texture{{{0, 0}, {0, 30}, {255, 45}, {0, 55}}};

std::string mixed(std::size_t series, Shade shade) {
    const auto channel = [&](unsigned shift) {
        const unsigned pure = (hues[series % hues.size()] >> shift) & 0xFFU;
        return (pure * (100 - shade.percent) + shade.grey * shade.percent) / 100;
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

}  // namespace

std::string colour(std::size_t series) {
    return mixed(series, shade_of_texture[static_cast<std::size_t>(texture(series))]);
}

std::string tint(std::size_t series) {
    return mixed(series, {.grey = 255, .percent = 87});
}

Texture texture(std::size_t series) {
    return static_cast<Texture>(series / hues.size() % shade_of_texture.size());
}

}  // namespace id3::palette
