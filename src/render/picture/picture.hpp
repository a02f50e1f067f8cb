// What a picture of a tree or a list says, whichever format draws it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/shape/shape.hpp"
#include "render/picture/palette.hpp"
#include "render/picture/typesetting.hpp"

namespace id3 {

enum class CardKind : std::uint8_t { question, answer, folded };

struct Paint {
    std::string colour{};
    palette::Texture texture = palette::Texture::plain;
};

struct BarPart {
    Paint paint{};
    double size = 0;  // in any unit
};

// One node.
struct Card {
    NodeId node = Tree::root;
    CardKind kind = CardKind::question;
    std::size_t depth = 0;
    std::vector<std::size_t> children{};  // positions in Picture::cards
    Lines edge{};                         // on the way in; none at the root
    Lines title{};
    Lines details{};
    std::vector<BarPart> bar{};
    std::string border{palette::line};
    std::string fill{palette::paper};

    // On as many lines as it needs.
    void add_detail(std::string_view text);
};

struct LegendEntry {
    Paint paint{};
    std::string name{};
};

struct Picture {
    std::string target{};
    std::string subtitle{};
    std::string footnote{};  // to the marks on its labels, if any
    std::vector<LegendEntry> legend{};
    std::vector<Card> cards{};  // the root first, and each card before its children
    // Of a list: each question has the answer for "yes" beside it, and what follows on "no" below it.
    bool is_ladder = false;

    [[nodiscard]] Lines captions() const {
        return footnote.empty() ? Lines{subtitle} : Lines{subtitle, footnote};
    }
};

constexpr Font heading_font{.size = 16, .bold = true};
constexpr Font title_font{.size = 13, .bold = true};
constexpr Font label_font{.size = 12};
constexpr Font detail_font{.size = 11};

// A node at `max_depth` stands for all that lies below it.
// `fill_in` gets each card with its node, its kind and the title of a question, and adds what is answered
// there.
Picture picture_of(const Schema& schema, const Tree& tree, std::size_t rows,
                   std::optional<std::size_t> max_depth, const std::function<void(Card&)>& fill_in);

// `fill_in` gets the card of each rule's answer, and each question with the node of its rule and its title.
Picture picture_of(const Schema& schema, const RuleList& list, std::size_t rows,
                   const std::function<void(Card&)>& fill_in);

constexpr int bar_height = 8;

struct BarSegment {
    Paint paint{};
    int start = 0;
    int width = 0;
};

// Fills `width` pixels exactly. A part whose share rounds to none is left out.
std::vector<BarSegment> share_bar(std::span<const BarPart> parts, int width);

}  // namespace id3
