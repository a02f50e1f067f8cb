#include "render/picture/row_layouts.hpp"

#include <algorithm>
#include <cmath>

namespace id3 {
namespace {

constexpr int row_gap = 3;
constexpr int rail_inset = 8;   // from the left of a card to the branches that leave it
constexpr int label_stem = 18;  // of a branch, between a label and a card
constexpr int turn_radius = 8;

BranchPath straight_branch(Point from, Point to) {
    return {from, {from, from, to, to}, to};
}

// Down, and then to the right.
BranchPath turning_branch(Point from, Point to, int radius) {
    const Point corner{from.x, to.y};
    return {from,
            {{{from.x, std::max(from.y, to.y - radius)},
              {from.x, std::max(from.y, to.y - radius / 2)},
              {corner.x + radius / 2, to.y},
              {corner.x + radius, to.y}}},
            to};
}

void centre_on(Box& box, int left, int middle) {
    box.corner = {left, middle - box.size.height / 2};
}

int row_height(const Placement& place) {
    return std::max({place.card.size.height, place.label.size.height, place.branch_width()});
}

TreeLayout with_size(std::vector<Placement> places) {
    Size size;
    for (const Placement& place : places) {
        const int lowest = std::max(place.label.bottom(), place.branch.to.y + (place.branch_width() + 1) / 2);
        size = {std::max({size.width, place.card.right(), place.label.right()}),
                std::max({size.height, place.card.bottom(), lowest})};
    }
    return {size, std::move(places)};
}

}  // namespace

TreeLayout lay_out_ladder(std::vector<Placement> places) {
    std::array<int, 2> widths{};
    for (std::size_t i = 0; i + 1 < places.size(); ++i)
        widths[i % 2] = std::max(widths[i % 2], places[i].card.size.width);
    const int rail = rail_inset + places.front().branch_width() / 2;
    int questions_end = 0;
    int answers_end = 0;
    for (std::size_t i = 0; i < places.size(); i += 2) {
        Placement& rung = places[i];
        const bool has_answer = i + 1 < places.size();
        int middle = questions_end + rung.label.size.height + (i == 0 ? 0 : 4) + rung.card.size.height / 2;
        if (has_answer) middle = std::max(middle, answers_end + row_height(places[i + 1]) / 2);
        centre_on(rung.card, 0, middle);
        if (i > 0) {
            centre_on(rung.label, rail + rung.branch_width() / 2 + row_gap,
                      (questions_end + rung.card.corner.y) / 2);
            rung.branch = straight_branch({rail, questions_end}, {rail, rung.card.corner.y});
        }
        questions_end = rung.card.bottom();
        if (!has_answer) break;

        Placement& answer = places[i + 1];
        rung.card.size.width = widths[0];
        answer.card.size.width = widths[1];
        centre_on(answer.label, widths[0] + label_stem, middle);
        centre_on(answer.card, answer.label.right() + label_stem, middle);
        answer.branch = straight_branch({widths[0], middle}, {answer.card.corner.x, middle});
        answers_end = middle + (row_height(answer) + 1) / 2 + row_gap;
    }
    return with_size(std::move(places));
}

TreeLayout lay_out_indented(const std::vector<Card>& cards, std::vector<Placement> places, int trunk) {
    int top = 0;
    for (Placement& place : places) {
        for (Box* box : {&place.card, &place.label}) centre_on(*box, 0, top + row_height(place) / 2);
        top += row_height(place) + row_gap;
    }
    for (std::size_t i = 0; i < cards.size(); ++i) {
        // Branches leave from below the label, or every label on the way would add to the indent.
        const Box& parent = i == 0 ? places[i].card : places[i].label;
        const int trunk_right = parent.corner.x + rail_inset + places[i].branch_width();
        // The first branch is the rightmost, so that none crosses another as it turns.
        double passed = 0;
        for (const std::size_t child : cards[i].children) {
            Placement& place = places[child];
            place.label.corner.x = trunk_right + turn_radius + row_gap;
            place.card.corner.x = place.label.right() + label_stem;
            const auto offset = static_cast<int>(std::lround((passed + cards[child].share / 2) * trunk));
            place.branch = turning_branch({trunk_right - offset, parent.bottom()},
                                          {place.card.corner.x, place.card.middle().y},
                                          turn_radius + place.branch_width() / 3);
            passed += cards[child].share;
        }
    }
    return with_size(std::move(places));
}

}  // namespace id3
