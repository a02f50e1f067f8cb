// Where the parts of a picture lie: clear of one another, and large enough on a slide.
#include <algorithm>
#include <cmath>
#include <random>

#include "render/picture/cards.hpp"
#include "render/picture/page.hpp"
#include "render/picture/svg.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

bool overlap(const Box& a, const Box& b) {
    return a.corner.x < b.right() && b.corner.x < a.right() && a.corner.y < b.bottom() &&
           b.corner.y < a.bottom();
}

bool is_within(const Box& box, const Box& outer) {
    return box.corner.x >= outer.corner.x && box.corner.y >= outer.corner.y && box.right() <= outer.right() &&
           box.bottom() <= outer.bottom();
}

// Up to the height of its capitals.
Box box_of(const PlacedWords& words) {
    const Size size{text_width(words.text, words.style.font), words.style.font.size * 3 / 4};
    int left = words.baseline.x;
    if (words.style.anchor != "start") left -= words.style.anchor == "end" ? size.width : size.width / 2;
    return {{left, words.baseline.y - size.height}, size};
}

// Boxes that the branch fills: its straight ends, and squares along its bend.
std::vector<Box> ink_of_branch(const Placement& place) {
    const auto straight = [&](Point from, Point to) {
        const int half = static_cast<int>(place.thickness / 2);
        const Point spread{from.x == to.x ? half : 0, from.y == to.y ? half : 0};
        return Box{{from.x - spread.x, from.y - spread.y},
                   {to.x - from.x + 2 * spread.x, to.y - from.y + 2 * spread.y}};
    };
    const std::array<Point, 4>& bend = place.branch.bend;
    std::vector<Box> boxes{straight(place.branch.from, bend[0]), straight(bend[3], place.branch.to)};
    const int reach = std::max(1, static_cast<int>(place.thickness / 3));
    for (int step = 1; step < 12; ++step) {
        const double t = step / 12.0;
        const auto along = [&](int Point::*axis) {
            return static_cast<int>(std::lround(std::pow(1 - t, 3) * (bend[0].*axis) +
                                                3 * t * (1 - t) * std::lerp(bend[1].*axis, bend[2].*axis, t) +
                                                std::pow(t, 3) * (bend[3].*axis)));
        };
        boxes.push_back({{along(&Point::x) - reach, along(&Point::y) - reach}, {2 * reach, 2 * reach}});
    }
    return boxes;
}

std::ptrdiff_t count_crowded(const std::vector<PlacedWords>& lines, std::vector<Box> boxes,
                             const Box& outer) {
    std::ranges::transform(lines, std::back_inserter(boxes), box_of);
    return std::ranges::count_if(boxes, [&](const Box& box) {
        return !is_within(box, outer) || std::ranges::any_of(boxes, [&](const Box& other) {
            return &other != &box && overlap(box, other);
        });
    });
}

// A branch may run behind the card and the label at either of its ends, and must touch nothing else.
std::ptrdiff_t count_crossed(const TreeLayout& tree, std::size_t parent, std::size_t child) {
    const std::vector<Box> ink = ink_of_branch(tree.places[child]);
    return std::ranges::count_if(tree.places, [&](const Placement& other) {
        return &other != &tree.places[parent] && &other != &tree.places[child] &&
               std::ranges::any_of(ink, [&](const Box& box) {
                   return overlap(box, other.card) || overlap(box, other.label);
               });
    });
}

void check_nothing_overlaps(const Picture& picture, const PageDesign& design) {
    const Page page = page_of(picture, design);
    std::vector<Box> boxes;
    std::ptrdiff_t crowded_texts = 0;
    std::ptrdiff_t crossed = 0;
    for (std::size_t i = 0; i < picture.cards.size(); ++i) {
        const Placement& place = page.tree.places[i];
        boxes.push_back(place.card);
        if (i > 0) boxes.push_back(place.label);
        const CardFace face = place_face(page.texts[i], place.card);
        crowded_texts += count_crowded(face.words, {face.bar}, place.card) +
                         count_crowded(place_label(page.texts[i], place.label), {}, place.label);
        for (const std::size_t child : picture.cards[i].children)
            crossed += count_crossed(page.tree, i, child);
    }
    CHECK(count_crowded({}, boxes, {{}, page.tree.size}) == 0);
    CHECK(crowded_texts == 0);
    CHECK(crossed == 0);
    CHECK(count_crowded(page.header.words, page.header.swatches, {{}, page.header.size}) == 0);
    CHECK(count_crowded({}, {{page.header_corner, page.header.size}, {page.tree_corner, page.tree.size}},
                        {{}, page.size}) == 0);
}

enum class Lean { balanced, random, chain, multiway };

// Trees with names, values and counts as long as a real table's.
class SlideTrees {
public:
    explicit SlideTrees(unsigned seed) : random_(seed) {}

    Picture picture(unsigned leaves, Lean lean, const Objective& objective = {}) {
        const Schema schema{
            .columns = {{.name = "age", .kind = ColumnKind::numeric},
                        {.name = "MonthlyCharges", .kind = ColumnKind::numeric},
                        {.name = "hours_per_week", .kind = ColumnKind::numeric},
                        {.name = "Contract", .values = {"Month-to-month", "Two year"}},
                        {.name = "education", .values = {"Bachelors", "Doctorate", "HS-grad", "Masters"}}},
            .target = {.name = "outcome", .values = {"left", "stayed"}}};
        ClassTreeBuilder builder(objective);
        for (const auto& [counts, split] : subtree(leaves, lean)) builder.add(counts, split);
        return picture_of(model_of(schema, std::move(builder).finish()), {});
    }

private:
    struct Sketch {
        std::vector<ClassCount> counts;
        std::optional<Split> split{};
    };

    unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }

    std::vector<unsigned> leaves_of_children(unsigned leaves, Lean lean) {
        if (lean == Lean::multiway && leaves >= 4)
            return {leaves / 4, (leaves + 1) / 4, (leaves + 2) / 4, (leaves + 3) / 4};
        unsigned first = lean == Lean::balanced ? leaves / 2 : 1 + below(leaves - 1);
        if (lean == Lean::chain) first = below(2) == 0 ? 1 : leaves - 1;
        return {first, leaves - first};
    }

    Split split_into(std::size_t branches) {
        if (branches == 4) return {.column = 4, .values = {0, 1, 2, 3}};
        const unsigned column = below(4);
        if (column == 3) return {.column = column, .values = {0, 1}};
        return {.column = column, .kind = SplitKind::threshold, .threshold = below(2000) + 0.5};
    }

    // Each node before its children.
    std::vector<Sketch> subtree(unsigned leaves, Lean lean) {
        if (leaves == 1) return {{{{0, 1 + below(900)}, {1, 1 + below(900)}}}};
        const std::vector<unsigned> children = leaves_of_children(leaves, lean);
        std::vector<Sketch> nodes{{{}, split_into(children.size())}};
        std::vector<ClassCount> counts;
        for (const unsigned child : children) {
            const std::vector<Sketch> more = subtree(child, lean);
            counts.insert(counts.end(), more.front().counts.begin(), more.front().counts.end());
            nodes.insert(nodes.end(), more.begin(), more.end());
        }
        nodes.front().counts = merged(counts);
        return nodes;
    }

    std::mt19937 random_;
};

// In pixels, from the file alone.
double smallest_text_on_slide(const std::string& svg) {
    const auto number_after = [&](std::string_view key, std::size_t from = 0) {
        return std::stod(svg.substr(svg.find(key, from) + key.size(), 12));
    };
    constexpr std::string_view size_key = "font-size=\"";
    double smallest = number_after(size_key);
    for (std::size_t at = svg.find(size_key); at != std::string::npos; at = svg.find(size_key, at + 1))
        smallest = std::min(smallest, number_after(size_key, at));
    return smallest * std::min(1280 / number_after(" width=\""), 720 / number_after(" height=\""));
}

TEST_CASE("a tree of 8 to 16 leaves can be read on a slide, whatever its shape") {
    const Lean lean = GENERATE(Lean::balanced, Lean::random, Lean::chain, Lean::multiway);
    const bool is_risk = GENERATE(false, true);
    SlideTrees trees(is_risk ? 2 : 1);
    for (const unsigned leaves : {8U, 12U, 16U}) {
        CAPTURE(lean, is_risk, leaves);
        const Picture picture = trees.picture(leaves, lean, is_risk ? Objective{.positive = 0} : Objective{});
        const PageDesign design = design_for_slide(picture);
        const std::string svg =
            captured([&](Output& out) { write_svg(out, picture, page_of(picture, design)); });
        CHECK(smallest_text_on_slide(svg) >= 10.5);
        check_nothing_overlaps(picture, design);
    }
}

TEST_CASE("sixteen means, formulas or rules of a list can be read on a slide") {
    const std::string flags = GENERATE("--leaves mean", "--leaves linear", "--leaves class --rule-list");
    const bool is_list = flags.ends_with("list");
    std::string csv = is_list ? "group,y\n" : "group,distance,y\n";
    for (unsigned row = 0; row < 640; ++row) {
        const unsigned group = row % 16;
        const unsigned distance = row * 37 % 101;
        // Each group has a line of its own.
        const unsigned amount = group * group * 100 + (group * 7 % 16) * 10 * distance;
        csv +=
            is_list ? fmt::format("g{0},k{0}\n", group) : fmt::format("{},{},{}\n", group, distance, amount);
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    scratch.shell("id3 train t.csv --max-rules 16 -o m.json " + flags);
    const std::string svg = scratch.shell("id3 show m.json --as svg").out;
    CAPTURE(flags);
    REQUIRE(svg.find(">rule 16:<") != std::string::npos);
    CHECK(smallest_text_on_slide(svg) >= 11);
}

TEST_CASE("a small tree grows downwards, a wide one to the right, and a long chain is indented") {
    SlideTrees trees(1);
    CHECK(design_for_slide(trees.picture(4, Lean::balanced)).form == PageForm::downwards);
    CHECK(design_for_slide(trees.picture(16, Lean::multiway)).form == PageForm::rightwards);
    CHECK(design_for_slide(trees.picture(16, Lean::chain)).form == PageForm::indented);
    CHECK(design_for_slide(trees.picture(200, Lean::random)).form == PageForm::rightwards);
}

TEST_CASE("a brief question keeps its fallback, and an indented label names its column") {
    const Picture picture = SlideTrees(1).picture(2, Lean::balanced);
    const Card& root = picture.cards.front();
    const auto texts = set_texts(
        picture, {.questions = CardShape::compact, .label_columns = 60, .labels_repeat_question = true});
    REQUIRE(root.fallback.starts_with("else "));
    CHECK(texts[0].aside == Lines{"· " + root.fallback});
    CHECK(texts[1].label == Lines{root.title.front() + ": " + picture.cards[1].edge});
}

TEST_CASE("nothing overlaps or is clipped in any form, shape of card or spacing") {
    const PageForm form = GENERATE(PageForm::downwards, PageForm::rightwards, PageForm::indented);
    const CardShape shape = GENERATE(CardShape::tall, CardShape::usual, CardShape::flat, CardShape::compact);
    const Wrapping wrapping{shape, shape == CardShape::compact ? CardShape::usual : shape, 18, 12};
    for (const Lean lean : {Lean::random, Lean::chain, Lean::multiway}) {
        const Picture picture = SlideTrees(3).picture(20, lean);
        for (const Spacing& spacing : {Spacing{}, Spacing{9, 4, 14, false}}) {
            CAPTURE(form, shape, lean, spacing.bend_room);
            check_nothing_overlaps(picture, {form, wrapping, spacing});
        }
    }
}

TEST_CASE("nothing overlaps or is clipped, however long or odd the names") {
    const auto check = [](const RuleSet& model) {
        if (model.shape.is_list()) {
            for (const CardShape answers : {CardShape::usual, CardShape::flat})
                check_nothing_overlaps(picture_of(model, {}),
                                       {PageForm::ladder, {CardShape::flat, answers, 60}});
            return;
        }
        for (const unsigned max_depth : {0U, 1U, 4U}) {
            for (const PageForm form : {PageForm::downwards, PageForm::rightwards, PageForm::indented}) {
                CAPTURE(max_depth, form);
                check_nothing_overlaps(picture_of(model, max_depth), {form});
            }
        }
    };
    for (const ExportCase& example : export_cases()) {
        INFO(example.name);
        RuleSet model = example.model;
        check(model);
        for (ColumnInfo& column : model.schema.columns) {
            column.name += " 아주 길고 긴 한국어 이름을 가진 열의 제목입니다";
            if (!column.values.empty()) column.values.front().append(100, 'W');
        }
        check(model);
    }
}

}  // namespace
}  // namespace id3::test
