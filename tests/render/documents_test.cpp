// What each format makes of a document, and of a model as one.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "render/document/html.hpp"
#include "render/document/text_formats.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using BlockTexts = std::vector<std::string>;

const BlockTexts markup_lookalikes{"</script><b>", "=1+1",
                                   "a|b",          "a\\|b",
                                   "ends\\",       "*a* _b_ __c__ d_e",
                                   "`x` ``",       "[a](b) ![c](d)",
                                   "<=a@b.c>",     "<http://a>",
                                   "&amp; &#35;",  "~~a~~ $b$",
                                   "# a #",        "> a",
                                   "- a",          "+ a",
                                   "1. a",         "2) a",
                                   "---",          "<!-- a -->",
                                   "3\" pipe",     "x <= 3 AND y < 4"};

// The text of each block and cell, by Python's parser. Any element that the formats do not write shows up
// too.
BlockTexts texts_in_html(const std::string& command, const std::string& input) {
    constexpr std::string_view script = R"(
import json, sys
from html.parser import HTMLParser
class Texts(HTMLParser):
    texts, inside = [], False
    def handle_starttag(self, tag, attributes):
        if tag in ("h1", "p", "td", "th"):
            self.texts.append("")
            self.inside = True
        elif tag != "span" and self.inside:
            self.texts[-1] += "<" + tag + " element>"
    def handle_endtag(self, tag):
        self.inside = self.inside and tag == "span"
    def handle_data(self, text):
        if self.inside:
            self.texts[-1] += text
parser = Texts()
parser.feed(sys.stdin.read())
print(json.dumps(parser.texts)))";
    return nlohmann::json::parse(output_of(fmt::format("{} | python3 -I -c '{}'", command, script), input));
}

TEST_CASE("text that looks like markup stays text, and Markdown and HTML say the same") {
    doc::Document document{doc::Heading{"</title># a #"}};
    doc::Table table{.headings = {"a|b", "<b>"}};
    BlockTexts expected{"</title># a #"};
    for (const std::string& text : markup_lookalikes) {
        document.emplace_back(doc::Paragraph{text});
        expected.push_back(text);
        table.add({text, text});
    }
    document.emplace_back(table);
    expected.insert(expected.end(), table.headings.begin(), table.headings.end());
    for (const std::string& text : markup_lookalikes) expected.insert(expected.end(), 2, text);

    CHECK(texts_in_html("cat input", captured([&](Output& out) { doc::write_html(out, document); })) ==
          expected);
    CHECK(texts_in_html("cmark-gfm --unsafe -e table -e strikethrough input",
                        captured([&](Output& out) { doc::write_markdown(out, document); })) == expected);
}

TEST_CASE("a spreadsheet gets plain numbers, and no formula to run") {
    doc::Table table{.headings = {"=a", "b"}};
    table.add({"=1+1", doc::share_cell(0.125)});
    table.add({"@SUM(A1), \"b\"", doc::count_cell(1234)});
    table.add({"-1+1\nnext", {"-2.5", -2.5}});
    table.add({"a|b"});
    CHECK(captured([&](Output& out) { doc::write_csv(out, table); }) ==
          "'=a,b\n'=1+1,0.125\n\"'@SUM(A1), \"\"b\"\"\",1234\n'-1+1 next,-2.5\na|b,\n");
}

TEST_CASE("text sets blocks apart, and passes over what only a page can show") {
    doc::Table table{
        .caption = "Sizes", .headings = {"name", "rows"}, .alignments = "lr", .note = "Below.", .indent = 2};
    table.add({"a", doc::count_cell(1234)});
    const doc::Outline outline{
        .lines = {{.test = "all", .rows = "14"}, {1, 1, "x > 1", "rule 1", "yes", "9"}}};
    const doc::Document document{doc::Heading{"Title"}, Chart{}, table, doc::Form{}, outline};
    CHECK(captured([&](Output& out) { doc::write_text(out, document); }) ==
          "Title\n\nSizes:\n  name   rows\n  a     1,234\nBelow.\n\nall                   14\n  x > 1  rule "
          "1  yes   9\n");
}

void check_documents_of(const RuleSet& model) {
    const auto shown_as = [&](Format format) { return shown_model(model, {.format = format}); };
    const std::string page = shown_as(Format::html);
    const std::string_view opening = R"(type="application/json">)";
    if (const std::size_t start = page.find(opening); !model.used_columns().empty()) {
        const std::size_t json = start + opening.size();
        CHECK(nlohmann::json::parse(page.substr(json, page.find('<', json) - json)).at("nodes").size() ==
              model.shape.size());
    }
    CHECK(page.find("<b>") == std::string::npos);
    CHECK(output_of("python3 -I -c 'import csv; print(len({len(row) for row in csv.reader(open(\"input\", "
                    "encoding=\"utf-8\"))}))'",
                    shown_as(Format::csv)) == "1\n");
    if (model.linear) return;
    CHECK(output_of("cmark-gfm -e table input | sed '/<.table>/,$d' | grep -c '<tr>'",
                    shown_as(Format::markdown)) == fmt::format("{}\n", model.shape.rule_count() + 1));
}

TEST_CASE("random models of every kind, with hostile names, make a whole page and whole tables") {
    for (const ExportCase& example : export_cases()) {
        INFO(example.name);
        check_documents_of(example.model);
    }
    for (const Leaves leaves : {Leaves::mean, Leaves::linear})
        check_documents_of(number_case(export_cases().front(), leaves).model);
    check_documents_of(linear_case(1, 2).model);
}

}  // namespace
}  // namespace id3::test
