// A card's phrases set in lines: how much room they take, and where each goes.
#pragma once

#include "render/picture/layout.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

enum class CardShape : std::uint8_t {
    tall,     // below the title, a line for each fact
    usual,    // two facts to a line
    flat,     // the facts and the bar beside the title
    compact,  // no facts, and the fallback beside the title
};

struct Wrapping {
    CardShape questions = CardShape::usual;
    CardShape answers = CardShape::usual;
    std::size_t card_columns = 30;  // for a title or a formula
    std::size_t label_columns = 28;
    bool labels_repeat_question = false;  // where a label lies far from it
};

struct CardText {
    Lines label{};
    std::string rules{};
    Lines title{};
    Lines aside{};  // after the title
    Lines formula{};
    Lines facts{};
    Font font_of_title = title_font;
    std::string_view colour_of_facts{};
    bool is_flat = false;
};

// As Picture::cards.
std::vector<CardText> set_texts(const Picture& picture, const Wrapping& wrapping);

Size card_size(const CardText& text);
Size label_size(const CardText& text);

struct CardFace {
    std::vector<PlacedWords> words{};
    Box bar{};
};

// The box may be wider than the card needs.
CardFace place_face(const CardText& text, const Box& box);
std::vector<PlacedWords> place_label(const CardText& text, const Box& box);

}  // namespace id3
