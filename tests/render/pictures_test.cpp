#include <algorithm>
#include <set>
#include <sstream>

#include "render/picture/cards.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/page.hpp"
#include "render/picture/palette.hpp"
#include "render/picture/svg.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

std::string svg_of(const RuleSet& model, std::optional<std::size_t> max_depth = {}) {
    return captured([&](Output& out) { write_svg(out, picture_of(model, max_depth)); });
}

std::string dot_of(const RuleSet& model, std::optional<std::size_t> max_depth = {}) {
    return captured([&](Output& out) { write_dot(out, picture_of(model, max_depth)); });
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

// Without regard to how they are set in lines.
Lines sorted_words(const std::string& svg) {
    Lines words;
    for (const std::string& text : sorted_texts(svg)) {
        std::istringstream line(text);
        for (std::string word; line >> word;) {
            if (word != "·") words.push_back(word);
        }
    }
    std::ranges::sort(words);
    return words;
}

void check_same_words_in_graphviz(const RuleSet& model, std::optional<std::size_t> max_depth = {}) {
    const Picture picture = picture_of(model, max_depth);
    const Page page =
        page_of(picture, {picture.is_rule_list ? PageForm::ladder : PageForm::downwards, dot_wrapping});
    CHECK(sorted_words(output_of("dot -Tsvg input", dot_of(model, max_depth))) ==
          sorted_words(captured([&](Output& out) { write_svg(out, picture, page); })));
}

// sex: female, or male and then age at 3.5.
RuleSet passengers() {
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
    return model_of({.columns = {{.name = "sex", .values = {"female", "male"}},
                                 {.name = "age", .kind = ColumnKind::numeric}},
                     .target = {.name = "fate", .values = {"died", "lived"}}},
                    std::move(builder).finish());
}

TEST_CASE("a picture names columns, values, classes, rules and rows") {
    CHECK(sorted_texts(svg_of(passengers())) ==
          Lines{"1 row",
                "11 rows · else died",
                "3 rows",
                "3 rules from 11 rows · thicker branches carry more rows",
                "6 of 7 rows",
                "8 rows",
                "> 3.5 or missing",
                "age",
                "died",
                "died",
                "fate",
                "female",
                "lived",
                "lived",
                "lived",
                "male",
                "rule 1:",
                "rule 2:",
                "rule 3:",
                "sex",
                "“else” answers where no branch fits",
                "≤ 3.5"});
}

TEST_CASE("a list is drawn as a ladder of questions, each with its answer beside it") {
    const Dataset data = dataset_of("x,c,y\n1,p,a\n1,q,b\n2,p,b\n2,q,b\n");
    const RuleList list({{{.column = 0, .test = Test::range, .up_to = 1.5},
                          {.column = 1, .test = Test::equals, .values = {0}}}});
    const RuleSet model = model_of(data.schema, answered(list, Selection(data.cells), {}));
    CHECK(sorted_texts(svg_of(model)) ==
          Lines{"1 row", "2 rules from 4 rows · thicker branches carry more rows", "3 rows", "4 rows", "a",
                "a", "b", "b", "no", "rule 1:", "rule 2:", "the first rule that fits answers",
                "x <= 1.5 AND c = p", "y", "yes"});
    const Picture picture = picture_of(model, {});
    const std::vector<Placement> places = page_of(picture, design_for_slide(picture)).tree.places;
    CHECK(places[1].card.corner.x > places[0].card.size.width);
    CHECK(places[2].card.corner.y > places[0].card.size.height);
}

TEST_CASE("a picture counts a long list of values, and names the target of a class that is a number") {
    std::string csv = "x,y\n";
    for (int i = 0; i < 42; ++i) csv += fmt::format("v{},{}\n", i % 14, i % 14 < 6 ? 1 : 0);
    const Dataset data = dataset_of(csv);
    CHECK_THAT(svg_of(model_of(data.schema, grown(data, {.splits = Splits::binary}))),
               has(">6 values: v0, v1") && has(">any other value<") && has(">y = 1<"));
}

TEST_CASE("a folded node keeps the numbers of the rules below it") {
    const Picture picture = picture_of(passengers(), 1);
    REQUIRE(picture.cards.size() == 3);
    CHECK(picture.cards[2].title == Lines{"most often died"});
    CHECK(picture.cards[2].rules == "rules 2–3");
    CHECK(picture.cards[2].facts == Lines{"6 of 8 rows"});
    CHECK(picture_of(passengers(), 0).cards.size() == 1);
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
        check_same_words_in_graphviz(example.model, 3);
    }
}

TEST_CASE("Graphviz draws a label, or a last line, of nothing but closing brackets") {
    RuleSet model = passengers();
    model.schema.columns[0] = {.name = "]", .values = {"]]", "a list that wraps before its ]"}};
    model.schema.target.values = {"[0, 1]", "]"};
    check_same_words_in_graphviz(model);
}

TEST_CASE("long labels wrap at spaces, and endless ones are cut short") {
    CHECK(wrapped("How satisfied are you with the service?") ==
          Lines{"How satisfied are you with", "the service?"});
    const Lines endless = wrapped(std::string(10'000, 'x'));
    CHECK(endless.size() == 8);
    CHECK(endless.back().ends_with("…"));
}

TEST_CASE("phrases share a line where they fit, and a list breaks at its commas") {
    CHECK(flowed(Lines{"a b", "c d", "e f"}, 8, "; ") == Lines{"a b; c d", "e f"});
    CHECK(flowed(Lines{"One year, Two year"}, 14) == Lines{"One year,", "Two year"});
}

TEST_CASE("narrow lines break no ordinary word, and lose no more of an endless phrase than wide ones") {
    CHECK(flowed(Lines{"not Month-to-month"}, 8) == Lines{"not", "Month-to-month"});
    const auto kept = [](std::size_t columns) {
        std::string text;
        for (const std::string& line : flowed(Lines{std::string(10'000, 'x')}, columns)) text += line;
        return text;
    };
    CHECK(kept(12) == std::string(240, 'x') + "…");
    CHECK(kept(130) == kept(12));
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
