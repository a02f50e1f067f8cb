#include "render/picture/layout.hpp"

#include <algorithm>
#include <utility>

namespace id3 {
namespace {

// The layout is worked out from the top down. For left to right, everything is mirrored in the diagonal.
void mirror(Size& size) {
    std::swap(size.width, size.height);
}

void mirror(Point& point) {
    std::swap(point.x, point.y);
}

void mirror(std::vector<Placement>& places) {
    for (Placement& place : places) {
        for (Box* box : {&place.card, &place.label}) {
            mirror(box->corner);
            mirror(box->size);
        }
        mirror(place.branch.from);
        for (Point& point : place.branch.bend) mirror(point);
        mirror(place.branch.to);
    }
}

// The heights between which the branches of one card bend.
struct Fan {
    int top = 0;
    int bottom = 0;
};

// Sets the y of the cards and labels below `parents`, which share one fan and one line for their children.
Fan hang_children(std::span<const std::size_t> parents, const std::vector<Card>& cards,
                  std::vector<Placement>& places, Spacing spacing) {
    int top = 0;
    int thickest = 0;
    int tallest_label = 0;
    for (const std::size_t parent : parents) {
        top = std::max(top, places[parent].card.bottom());
        for (const std::size_t child : cards[parent].children) {
            thickest = std::max(thickest, places[child].branch_width());
            tallest_label = std::max(tallest_label, places[child].label.size.height);
        }
    }
    const Fan fan{top, top + spacing.bend_room + 2 * (thickest / 3)};
    for (const std::size_t parent : parents) {
        for (const std::size_t child : cards[parent].children) {
            Placement& place = places[child];
            const int own_label = place.label.size.height;
            place.card.corner.y = fan.bottom + (spacing.lines_up_levels ? tallest_label : own_label);
            place.label.corner.y = place.card.corner.y - own_label;
        }
    }
    return fan;
}

// Returns each card's fan.
std::vector<Fan> set_heights(const std::vector<Card>& cards, std::vector<Placement>& places,
                             Spacing spacing) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        const std::size_t group = spacing.lines_up_levels ? cards[i].depth : i;
        if (group == groups.size()) groups.emplace_back();
        groups[group].push_back(i);
    }
    std::vector<Fan> fans(cards.size());
    for (const std::vector<std::size_t>& group : groups) {
        const Fan fan = hang_children(group, cards, places, spacing);
        for (const std::size_t i : group) fans[i] = fan;
    }
    return fans;
}

// How far a subtree reaches to either side of its root's middle, from the slab above down to `bottom`.
struct Slab {
    int bottom = 0;
    int left = 0;
    int right = 0;
};

// From the top down. Those of siblings begin at the same height.
using Silhouette = std::vector<Slab>;

// Calls `visit(bottom, a's slab, b's slab)` for each stretch in which neither changes. One that has ended
// gives null.
template <typename Visitor>
void for_each_stretch(const Silhouette& a, const Silhouette& b, const Visitor& visit) {
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        const Slab* of_a = i < a.size() ? &a[i] : nullptr;
        const Slab* of_b = j < b.size() ? &b[j] : nullptr;
        const bool a_ends = j == b.size() || (i < a.size() && a[i].bottom <= b[j].bottom);
        const bool b_ends = i == a.size() || (j < b.size() && b[j].bottom <= a[i].bottom);
        visit(a_ends ? a[i].bottom : b[j].bottom, of_a, of_b);
        i += a_ends ? 1 : 0;
        j += b_ends ? 1 : 0;
    }
}

// Puts `next` as close to the right of `row` as it can go, and returns how far to the right that is.
int append_silhouette(Silhouette& row, const Silhouette& next, int gap) {
    int shift = 0;
    for_each_stretch(row, next, [&](int, const Slab* left, const Slab* right) {
        if (left != nullptr && right != nullptr) shift = std::max(shift, left->right + gap - right->left);
    });
    Silhouette both;
    for_each_stretch(row, next, [&](int bottom, const Slab* left, const Slab* right) {
        Slab slab{bottom};
        if (right != nullptr) slab = {bottom, right->left + shift, right->right + shift};
        if (left != nullptr) slab = {bottom, left->left, right != nullptr ? slab.right : left->right};
        both.push_back(slab);
    });
    row = std::move(both);
    return shift;
}

int half_width(const Placement& place) {
    return (std::max({place.card.size.width, place.label.size.width, place.branch_width()}) + 1) / 2;
}

// The x of each card's middle, with the whole tree starting at 0.
std::vector<int> middles_of(const std::vector<Card>& cards, const std::vector<Placement>& places,
                            const std::vector<Fan>& fans, int gap) {
    std::vector<int> middles(cards.size());  // at first relative to the parent's
    std::vector<Silhouette> silhouettes(cards.size());
    for (std::size_t i = cards.size(); i-- > 0;) {
        const int half = half_width(places[i]);
        if (cards[i].children.empty()) {
            silhouettes[i] = {{places[i].card.bottom() + gap, -half, half}};
            continue;
        }
        Silhouette below;
        int last = 0;
        for (const std::size_t child : cards[i].children)
            last = middles[child] = append_silhouette(below, std::exchange(silhouettes[child], {}), gap);
        Slab fan{fans[i].bottom, -half, half};
        for (const std::size_t child : cards[i].children) {
            middles[child] -= last / 2;
            fan.left = std::min(fan.left, middles[child] - places[child].branch_width() / 2);
            fan.right = std::max(fan.right, middles[child] + places[child].branch_width() / 2);
        }
        silhouettes[i] = {{fans[i].top, -half, half}, fan};
        for (const Slab& slab : below)
            silhouettes[i].push_back({slab.bottom, slab.left - last / 2, slab.right - last / 2});
    }
    middles.front() = -std::ranges::min(silhouettes.front(), {}, &Slab::left).left;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        for (const std::size_t child : cards[i].children) middles[child] += middles[i];
    }
    return middles;
}

// The branches leave their parent side by side, as one trunk that divides.
void draw_branches(std::size_t parent, const std::vector<Card>& cards, std::vector<Placement>& places,
                   Fan fan, int trunk) {
    const Box& box = places[parent].card;
    double passed = -cards[parent].share / 2;
    for (const std::size_t child : cards[parent].children) {
        Placement& place = places[child];
        const int from =
            box.middle().x + static_cast<int>(std::lround((passed + cards[child].share / 2) * trunk));
        const int to = place.card.middle().x;
        // A thick branch bulges as it turns, and must stay within the fan.
        const int top = fan.top + place.branch_width() / 3;
        const int bottom = fan.bottom - place.branch_width() / 3;
        const int waist = (top + bottom) / 2;
        place.branch = {{from, box.bottom()},
                        {{{from, top}, {from, waist}, {to, waist}, {to, bottom}}},
                        {to, place.card.corner.y}};
        passed += cards[child].share;
    }
}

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

TreeLayout lay_out_downwards(const std::vector<Card>& cards, std::vector<Placement> places, Spacing spacing) {
    const std::vector<Fan> fans = set_heights(cards, places, spacing);
    const std::vector<int> middles = middles_of(cards, places, fans, spacing.subtree_gap);
    Size size;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        Placement& place = places[i];
        for (Box* box : {&place.card, &place.label}) box->corner.x = middles[i] - box->size.width / 2;
        size = {std::max(size.width, middles[i] + half_width(place)),
                std::max(size.height, place.card.bottom())};
    }
    for (std::size_t i = 0; i < cards.size(); ++i) draw_branches(i, cards, places, fans[i], spacing.trunk);
    return {size, std::move(places)};
}

TreeLayout lay_out_rightwards(const std::vector<Card>& cards, std::vector<Placement> places,
                              Spacing spacing) {
    mirror(places);
    TreeLayout layout = lay_out_downwards(cards, std::move(places), spacing);
    mirror(layout.size);
    mirror(layout.places);
    return layout;
}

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
