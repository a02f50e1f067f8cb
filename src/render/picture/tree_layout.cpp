#include "render/picture/tree_layout.hpp"

#include <algorithm>
#include <cmath>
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

}  // namespace id3
