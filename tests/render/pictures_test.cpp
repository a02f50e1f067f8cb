#include <algorithm>
#include <set>
#include <sstream>

#include "render/picture/class_picture.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/palette.hpp"
#include "render/picture/svg.hpp"
#include "render/picture/tree_layout.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

std::string svg_of(const TrainedModel& model, std::optional<std::size_t> max_depth = {}) {
    return captured([&](Output& out) { write_svg(out, picture_of(model.classifier(), max_depth)); });
}

std::string dot_of(const TrainedModel& model, std::optional<std::size_t> max_depth = {}) {
    return captured([&](Output& out) { write_dot(out, picture_of(model.classifier(), max_depth)); });
}

// As an XML parser reads them, without spaces at the ends.
Lines sorted_texts(const std::string& svg) {
    const std::string script = R"(
import xml.etree.ElementTree as xml
texts = (element.text.strip() for element in xml.parse("input").findall(".//{*}text"))
print(*sorted(filter(None, texts)), sep="\n"))";
    std::istringstream text(output_of("python3 -I -S -X utf8 -c '" + script + "'", svg));
    Lines lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
}

bool overlap(const Box& a, const Box& b) {
    return a.corner.x < b.corner.x + b.size.width && b.corner.x < a.corner.x + a.size.width &&
           a.corner.y < b.corner.y + b.size.height && b.corner.y < a.corner.y + a.size.height;
}

bool is_inside(const Box& box, Size size) {
    return box.corner.x >= 0 && box.corner.y >= 0 && box.corner.x + box.size.width <= size.width &&
           box.corner.y + box.size.height <= size.height;
}

bool crosses(const std::vector<Point>& edge, const Box& box) {
    for (std::size_t i = 1; i < edge.size(); ++i) {
        const auto [left, right] = std::minmax(edge[i - 1].x, edge[i].x);
        const auto [top, bottom] = std::minmax(edge[i - 1].y, edge[i].y);
        if (overlap({{left, top}, {right - left, bottom - top}}, box)) return true;
    }
    return false;
}

// An edge runs behind its own label, and must touch nothing else.
std::size_t count_collisions(const TreeLayout& layout) {
    std::size_t collisions = 0;
    const auto count = [&](std::initializer_list<bool> faults) {
        collisions += static_cast<std::size_t>(std::ranges::count(faults, true));
    };
    for (const Placement& a : layout.places) {
        count({!is_inside(a.card, layout.size), !a.edge.empty() && !is_inside(a.label, layout.size)});
        for (const Placement& b : layout.places) {
            count({overlap(a.card, b.label), crosses(a.edge, b.card)});
            if (&a != &b)
                count({overlap(a.card, b.card), overlap(a.label, b.label), crosses(a.edge, b.label)});
        }
    }
    return collisions;
}

// sex: female, or male and then age at 3.5.
TrainedModel passengers() {
    ClassTreeBuilder builder;
    const auto add = [&](const std::vector<ClassCount>& counts, std::optional<Split> split = {}) {
        builder.add(counts, std::move(split));
    };
    add({{0, 6}, {1, 5}}, Split{.column = 0, .values = {0, 1}});
    add({{1, 3}});
    add({{0, 6}, {1, 2}},
        Split{.column = 1, .kind = SplitKind::threshold, .threshold = 3.5, .missing_branch = 1});
    add({{1, 1}});
    add({{0, 6}, {1, 1}});
    return tree_model({.columns = {{.name = "sex", .values = {"female", "male"}},
                                   {.name = "age", .kind = ColumnKind::numeric}},
                       .target = {.name = "fate", .values = {"died", "lived"}}},
                      std::move(builder).finish());
}

TEST_CASE("a picture names columns, values, classes, rules and rows") {
    CHECK(sorted_texts(svg_of(passengers())) ==
          Lines{"11 rows · else died", "3 rules from 11 rows · “else” answers where no branch fits", "8 rows",
                "> 3.5 or missing", "age", "died", "died", "fate", "female", "lived", "lived", "lived",
                "male", "rule 1 · 3 rows", "rule 2 · 1 row", "rule 3 · 6 of 7 rows", "sex", "≤ 3.5"});
}

TEST_CASE("a list is drawn as a ladder of questions, each with its answer beside it") {
    const Dataset data = dataset_of("x,c,y\n1,p,a\n1,q,b\n2,p,b\n2,q,b\n");
    const RuleList list({{{.column = 0, .test = Test::range, .up_to = 1.5},
                          {.column = 1, .test = Test::equals, .values = {0}}}});
    const TrainedModel model = list_model(data.schema, answered(list, Selection(data.cells), {}));
    CHECK(sorted_texts(svg_of(model)) == Lines{"2 rules from 4 rows · the first that fits answers", "4 rows",
                                               "AND c = p", "a", "a", "b", "b", "no", "rule 1 · 1 row",
                                               "rule 2 · 3 rows", "x <= 1.5", "y", "yes"});
    const std::vector<Placement> places = lay_out(picture_of(model.classifier(), {})).places;
    CHECK(places[1].card.corner.x > places[0].card.size.width);
    CHECK(places[2].card.corner.y > places[0].card.size.height);
}

TEST_CASE("a picture counts a long list of values, and names the target of a class that is a number") {
    std::string csv = "x,y\n";
    for (int i = 0; i < 42; ++i) csv += fmt::format("v{},{}\n", i % 14, i % 14 < 6 ? 1 : 0);
    const Dataset data = dataset_of(csv);
    CHECK_THAT(svg_of(tree_model(data.schema, grown(data, {.splits = Splits::binary}))),
               has(">6 values: v0, v1") && has(">any other value<") && has(">y = 1<"));
}

TEST_CASE("a folded node keeps the numbers of the rules below it") {
    const Picture picture = picture_of(passengers().classifier(), 1);
    REQUIRE(picture.cards.size() == 3);
    CHECK(picture.cards[2].title == Lines{"most often died"});
    CHECK(picture.cards[2].details == Lines{"rules 2–3 · 6 of 8 rows"});
    CHECK(picture_of(passengers().classifier(), 0).cards.size() == 1);
}

TEST_CASE("an XML parser accepts every SVG") {
    for (const ExportCase& example : export_cases()) {
        const std::string cards =
            output_of(R"(xmllint --xpath 'count(//*[@class="card"])' input)", svg_of(example.model));
        const Shape& shape = example.model.shape;
        CHECK(std::stoul(cards) == (shape.is_list() ? 2 * shape.rule_count() - 1 : shape.size()));
    }
}

TEST_CASE("Graphviz draws the same words as the SVG holds") {
    for (const ExportCase& example :
         {random_case(1, Growth::bushy), random_case(2, Growth::bushy), one_leaf_case(), list_case(1, 6)}) {
        INFO(example.name);
        CHECK(sorted_texts(output_of("dot -Tsvg input", dot_of(example.model, 3))) ==
              sorted_texts(svg_of(example.model, 3)));
    }
}

TEST_CASE("Graphviz draws a label, or a last line, of nothing but closing brackets") {
    TrainedModel model = passengers();
    model.schema.columns[0] = {.name = "]", .values = {"]]", "a list that wraps before its ]"}};
    model.schema.target.values = {"[0, 1]", "]"};
    CHECK(sorted_texts(output_of("dot -Tsvg input", dot_of(model))) == sorted_texts(svg_of(model)));
}

TEST_CASE("nothing in a picture overlaps or is clipped") {
    const auto max_depth = GENERATE(0U, 1U, 2U, 8U);
    for (const ExportCase& example : export_cases()) {
        INFO(example.name);
        TrainedModel model = example.model;
        CHECK(count_collisions(lay_out(picture_of(model.classifier(), max_depth))) == 0);
        for (ColumnInfo& column : model.schema.columns) {
            column.name += " 아주 길고 긴 한국어 이름을 가진 열의 제목입니다";
            if (!column.values.empty()) column.values.front().append(100, 'W');
        }
        CHECK(count_collisions(lay_out(picture_of(model.classifier(), max_depth))) == 0);
    }
}

TEST_CASE("a small tree grows downwards, and a wide one to the right") {
    const TreeLayout small = lay_out(picture_of(passengers().classifier(), {}));
    CHECK(small.places.front().card.corner.y == 0);
    const TreeLayout wide = lay_out(picture_of(random_case(1, Growth::bushy).model.classifier(), {}));
    CHECK(wide.places.front().card.corner.x == 0);
}

TEST_CASE("long labels wrap at spaces, and endless ones are cut short") {
    CHECK(wrapped("How satisfied are you with the service?") ==
          Lines{"How satisfied are you with", "the service?"});
    const Lines endless = wrapped(std::string(10'000, 'x'));
    CHECK(endless.size() == 8);
    CHECK(endless.back().ends_with("…"));
}

TEST_CASE("a bar gives each class its share") {
    const auto bar =
        share_bar(std::vector<BarPart>{{{"first"}, 250e6}, {{"tiny"}, 1}, {{"last"}, 750e6}}, 80);
    REQUIRE(bar.size() == 2);
    CHECK(bar[0].width == 20);
    CHECK(bar[1].paint.colour == "last");
    CHECK(bar[1].start == 20);
    CHECK(bar[1].width == 60);
}

TEST_CASE("26 classes have 26 colours") {
    std::set<std::string> colours;
    for (std::size_t label = 0; label < 26; ++label) colours.insert(palette::colour(label));
    CHECK(colours.size() == 26);
}

}  // namespace
}  // namespace id3::test
