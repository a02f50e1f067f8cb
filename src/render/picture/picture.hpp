// What a picture of a tree or a list says, whichever format draws it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/shape.hpp"
#include "render/picture/canvas.hpp"
#include "render/picture/palette.hpp"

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

// The colours of a node.
struct Colouring {
    std::string strong{palette::line};
    std::string pale{palette::paper};
};

// One node. Its texts are phrases, which are set in lines only when it is drawn.
struct Card {
    NodeId node = Tree::root;
    CardKind kind = CardKind::question;
    std::size_t depth = 0;
    std::vector<std::size_t> children{};  // positions in Picture::cards
    std::string edge{};                   // on the way in; empty at the root
    double share = 1;                     // of the training rows, by weight
    std::string rules{};                  // "rule 3"; empty for a question
    std::vector<std::string> title{};
    std::vector<std::string> formula{};
    std::vector<std::string> facts{};
    std::string fallback{};  // "else yes", if a row can fit none of the branches
    std::vector<BarPart> bar{};
    Colouring colouring{};

    // A question stays white, so that the answers stand out.
    [[nodiscard]] Colouring own_colouring() const {
        return kind == CardKind::question ? Colouring{} : colouring;
    }
    [[nodiscard]] std::string branch_colour() const {
        return palette::halfway(colouring.strong, colouring.pale);
    }
};

struct LegendEntry {
    Paint paint{};
    std::string name{};
    std::string border = paint.colour;
};

struct Picture {
    std::string target{};
    std::vector<std::string> captions{};
    std::string footnote{};  // to the marks on its labels, if any
    std::string legend_title{};
    std::vector<LegendEntry> legend{};
    std::vector<Card> cards{};  // the root first, and each card before its children
    // A rule list is drawn as a ladder: the answer for "yes" is beside each question, and "no" leads down.
    bool is_rule_list = false;

    // The captions, and then the footnote.
    [[nodiscard]] Lines caption_lines(std::size_t columns) const;
};

// No text is smaller than the rest, since the smallest decides whether a slide can be read.
constexpr Font heading_font{.size = 17, .bold = true};
constexpr Font title_font{.size = 13, .bold = true};
constexpr Font label_font{.size = 12};

constexpr std::string_view between_facts = " · ";

// A node at `max_depth` stands for all that lies below it.
// `fill_in` gets each card with its node, its kind and the title of a question, and adds what is answered
// there.
Picture picture_of(const Schema& schema, const Tree& tree, std::size_t rows,
                   std::optional<std::size_t> max_depth, const std::function<void(Card&)>& fill_in);

// `fill_in` gets the card of each rule's answer, and each question with the node of its rule and its title.
Picture picture_of(const Schema& schema, const RuleList& list, std::size_t rows,
                   const std::function<void(Card&)>& fill_in);

constexpr int bar_height = 4;

struct BarSegment {
    Paint paint{};
    int start = 0;
    int width = 0;
};

// Fills `width` pixels exactly. A part whose share rounds to none is left out.
std::vector<BarSegment> share_bar(std::span<const BarPart> parts, int width);

}  // namespace id3
