// What a picture shows without words: shares by thickness, and rates by colour.
#include <fmt/format.h>

#include <cmath>

#include "render/picture/palette.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// What follows each `key` in the text, up to a quote or a comma.
std::vector<std::string> values_after(const std::string& text, std::string_view key) {
    std::vector<std::string> values;
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at)) {
        at += key.size();
        values.push_back(text.substr(at, text.find_first_of("\",", at) - at));
    }
    return values;
}

class DrawnModel {
public:
    DrawnModel(std::string_view shorthand, const std::string& flags) {
        scratch_.write("t.csv", table(shorthand));
        REQUIRE(scratch_.shell("id3 train t.csv -o m.json " + flags).status == 0);
    }

    [[nodiscard]] std::string as(const std::string& format) const {
        return scratch_.shell("id3 show m.json --as " + format).out;
    }

    // For each element of a class in the SVG.
    [[nodiscard]] std::vector<std::string> attributes(std::string_view of_class,
                                                      std::string_view name) const {
        const std::string query = fmt::format(R"(//*[@class="{}"]/@{})", of_class, name);
        return values_after(as("svg | xmllint --xpath '" + query + "' -"), "=\"");
    }

private:
    Scratch scratch_;
};

void check_thicknesses(const DrawnModel& model, const std::vector<double>& shares) {
    const std::vector<std::string> pixels = model.attributes("branch", "stroke-width");
    const std::vector<std::string> points = values_after(model.as("dot"), "penwidth=");
    REQUIRE(pixels.size() == shares.size());
    REQUIRE(points.size() == shares.size());
    for (std::size_t i = 0; i < shares.size(); ++i) {
        CHECK(std::abs(std::stod(pixels[i]) - (1.5 + 28 * shares[i])) < 0.06);
        CHECK(std::abs(std::stod(points[i]) - 0.75 * (1.5 + 28 * shares[i])) < 0.06);
    }
}

// As the Web Content Accessibility Guidelines define it.
double luminance_of(std::string_view colour) {
    const auto channel = [&](std::size_t at) {
        const double level = std::stoi(std::string(colour.substr(at, 2)), nullptr, 16) / 255.0;
        return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}

TEST_CASE("a branch is as thick as its share of the rows") {
    const std::string flags = GENERATE("--leaves class", "--leaves mean", "--leaves class --positive 1");
    check_thicknesses({"c,y / p,1 x60 / q,2 x30 / r,3 x10", flags + " --splits multiway"}, {0.6, 0.3, 0.1});
}

TEST_CASE("with weights, a branch is as thick as its share of the weight") {
    const std::string leaves = GENERATE("class", "mean");
    const DrawnModel model("c,w,y / p,1,1 x30 / q,9,2 x10", "--weight w --leaves " + leaves);
    check_thicknesses(model, {0.25, 0.75});
    CHECK_THAT(model.as("svg"), has("thicker branches carry more weight"));
}

TEST_CASE("a ladder's rail thins by what each rule takes") {
    const DrawnModel model("c,y / p,a x100 / q,b x60 / r,c x40", "--rule-list");
    const std::vector<std::string> rows = values_after(model.as("rules --json"), "\"rows\": ");
    REQUIRE(rows.size() >= 3);
    const auto share_of_rule = [&](std::size_t rule) {
        return std::stod(rows[rows.size() - 4 + rule]) / 200;
    };
    check_thicknesses(model, {share_of_rule(1), 1 - share_of_rule(1), share_of_rule(2), share_of_rule(3)});
}

TEST_CASE("a risk tree's rules are coloured by their rates, though all answer alike") {
    const DrawnModel model("c,y / p,no x500 / q,no x450 / q,yes x50 / r,no x400 / r,yes x100",
                           "--positive yes --splits multiway");
    const std::vector<std::string> fills{palette::risk_tint(0), palette::risk_tint(0.5),
                                         palette::risk_tint(1)};
    CHECK(model.attributes("card", "fill") ==
          std::vector<std::string>{"#ffffff", fills[0], fills[1], fills[2]});
    for (const char* format : {"svg", "dot"}) {
        CHECK_THAT(model.as(format), has(">rate of yes<") && has(">0%<") && has(">5%<") && has(">20%<") &&
                                         !has(">25%<") && has(fills[1]));
    }
}

TEST_CASE("the colours of rates darken all the way, and text can be read on each") {
    for (int step = 1; step <= 20; ++step) {
        const double level = step / 20.0;
        CHECK(luminance_of(palette::risk(level)) < luminance_of(palette::risk(level - 0.05)));
        CHECK(luminance_of(palette::risk_tint(level)) < luminance_of(palette::risk_tint(level - 0.05)));
        CHECK((luminance_of(palette::risk_tint(level)) + 0.05) / (luminance_of(palette::ink) + 0.05) > 4.5);
    }
}

}  // namespace
}  // namespace id3::test
