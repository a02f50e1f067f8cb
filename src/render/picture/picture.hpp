// What a picture of a tree says, whichever format draws it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/file/trained_model.hpp"
#include "render/picture/typesetting.hpp"

namespace id3 {

enum class CardKind : std::uint8_t { question, answer, folded };

// One node. Its bar of class shares comes from its answer.
struct Card {
    NodeId node = Tree::root;
    CardKind kind = CardKind::question;
    std::size_t depth = 0;
    std::vector<std::size_t> children{};  // positions in Picture::cards
    Lines edge{};                         // on the way in; none at the root
    Lines title{};
    Lines details{};
};

struct Picture {
    Lines title{};
    std::string subtitle{};
    std::vector<Card> cards{};  // the root first, and each card before its children
};

constexpr Font heading_font{.size = 16, .bold = true};
constexpr Font title_font{.size = 13, .bold = true};
constexpr Font label_font{.size = 12};
constexpr Font detail_font{.size = 11};

// A node at `max_depth` stands for all that lies below it.
Picture picture_of(const Classifier& model, std::optional<std::size_t> max_depth);

constexpr int bar_height = 8;

struct BarSegment {
    ClassId label = 0;
    int start = 0;
    int width = 0;
};

// Fills `width` pixels exactly. A class whose share rounds to none is left out.
std::vector<BarSegment> share_bar(ClassCounts counts, int width);

}  // namespace id3
