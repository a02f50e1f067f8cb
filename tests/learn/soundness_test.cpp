// Plain tables on which a self-tuning model must find all that is there, and nothing else.
#include <fmt/format.h>

#include <map>
#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "text/phrase.hpp"

namespace id3::test {
namespace {

using Json = nlohmann::json;

// The standard's distributions differ between libraries.
class Chance {
public:
    explicit Chance(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool happens(double rate) { return static_cast<double>(below(10'000)) < 10'000 * rate; }
    const char* answer(double rate) { return happens(rate) ? "yes" : "no"; }

    // Close to a standard normal, in steps of a thousandth.
    double normal() { return (static_cast<double>(below(2001) + below(2001) + below(2001)) - 3000) / 1000; }

    std::string noise(std::size_t columns) {
        std::string cells;
        while (columns-- > 0) cells += fmt::format("{},", normal());
        return cells;
    }

private:
    std::mt19937 random_;
};

std::string names(std::size_t columns) {
    std::string header;
    while (columns-- > 0) header += fmt::format("n{},", columns);
    return header;
}

template <typename Line>
std::string lines_of(const std::string& header, std::size_t rows, const Line& line) {
    std::string csv = header + "\n";
    while (rows-- > 0) csv += line() + "\n";
    return csv;
}

Json trained_on(const std::string& csv, const std::string& flags) {
    const Scratch scratch;
    scratch.write("t.csv", csv);
    return scratch.shell("id3 train t.csv --json " + flags).json();
}

bool tests_column(const Json& model, const std::string& column) {
    return model["rules"].dump().find(fmt::format(R"("column":"{}")", column)) != std::string::npos;
}

TEST_CASE("of 20 tables of noise, at most 2 get more than one rule", "[repeats]") {
    const std::string flags = GENERATE("--auto --positive yes", "--rule-list --positive yes", "--rule-list");
    const double rate = GENERATE(0.5, 0.08);
    CAPTURE(flags, rate);
    int with_rules = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
        Chance chance(seed);
        const std::string csv = lines_of(names(2) + "a,b,y", 400, [&] {
            const std::string numbers = chance.noise(2);
            const std::size_t cell = chance.below(24);
            return fmt::format("{}a{},b{},{}", numbers, cell / 8, cell % 8, chance.answer(rate));
        });
        with_rules += trained_on(csv, flags)["rules"].size() > 1 ? 1 : 0;
    }
    CHECK(with_rules <= 2);
}

TEST_CASE("a model of noise says that no group differs by more than chance") {
    const std::string flags =
        GENERATE("--auto --positive yes", "--rule-list --positive yes", "--positive yes");
    Chance chance(1);
    const Scratch scratch;
    scratch.write("t.csv", lines_of(names(3) + "y", 300, [&] {
                      const std::string cells = chance.noise(3);
                      return cells + chance.answer(0.2);
                  }));
    CHECK_THAT(scratch.shell("id3 train t.csv " + flags).out, has("ALWAYS") && has("by more than chance"));
    CHECK_THAT(scratch.shell("id3 train t.csv --max-rules 1 --auto").out, !has("by more than chance"));
}

TEST_CASE("a small group that differs greatly is found, and mostly with no groups of noise beside it") {
    const std::string flags = GENERATE("--auto", "--rule-list");
    int alone = 0;
    for (unsigned seed = 0; seed < 8; ++seed) {
        Chance chance(seed);
        const std::string csv = lines_of(names(2) + "x,y", 4'000, [&] {
            const std::string cells = chance.noise(2);
            const std::size_t x = chance.below(1000);
            return fmt::format("{}{},{}", cells, x, chance.answer(x < 15 ? 0.8 : 0.1));
        });
        const Json model = trained_on(csv, flags + " --positive yes");
        CHECK(tests_column(model, "x"));
        alone += model["rules"].size() == 2 ? 1 : 0;
    }
    CHECK(alone >= 5);
}

// The target is a + the level of the shop, and `other` is as wide a column of noise.
Json trained_on_shops(std::size_t shops, const std::string& flags) {
    Chance chance(3);
    std::vector<double> levels(shops);
    for (double& level : levels) level = chance.normal();
    const auto line = [&] {
        const std::size_t shop = chance.below(shops);
        const std::size_t other = chance.below(shops);
        const double a = chance.normal();
        return fmt::format("{},s{},t{},{:.3f}", a, shop, other, a + levels[shop] + 0.3 * chance.normal());
    };
    const Scratch scratch;
    scratch.write("t.csv", lines_of("a,shop,other,y", 20 * shops, line));
    scratch.write("new.csv", lines_of("a,shop,other,y", 3'000, line));
    return scratch.shell("id3 train t.csv --test new.csv --json " + flags).json();
}

TEST_CASE("the level of each of a thousand shops is learned") {
    CHECK(trained_on_shops(1'000, "--auto")["test"]["r2"] > 0.9);
    const Json formulas = trained_on_shops(1'000, "--leaves linear");
    CHECK(formulas["test"]["r2"] > 0.93);
    CHECK_FALSE(tests_column(formulas, "other"));
}

TEST_CASE("the level of each of ten thousand shops is learned", "[repeats]") {
    CHECK(trained_on_shops(10'000, "--auto")["test"]["r2"] > 0.9);
}

TEST_CASE("a wide column of noise loses to a weak one, in a sorted file and in one of frequencies") {
    Chance chance(4);
    std::map<std::pair<std::string, std::string>, int> counts;  // by class, and then by inputs
    for (int row = 0; row < 6'000; ++row) {
        const std::size_t zone = chance.below(300);
        const bool is_high = chance.happens(0.5);
        ++counts[{chance.answer(is_high ? 0.6 : 0.4), fmt::format("z{},{}", zone, is_high)}];
    }
    std::string sorted = "zone,high,y\n";
    std::string counted = "zone,high,y,n\n";
    for (const auto& [cells, count] : counts) {
        for (int copy = 0; copy < count; ++copy) sorted += fmt::format("{},{}\n", cells.second, cells.first);
        counted += fmt::format("{},{},{}\n", cells.second, cells.first, count);
    }
    const std::string stump = "--auto --no-group --splits binary --prune none --max-depth 1";
    for (const Json& model : {trained_on(sorted, stump), trained_on(counted, stump + " --frequency n")}) {
        CHECK(tests_column(model, "high"));
        CHECK_FALSE(tests_column(model, "zone"));
    }
}

TEST_CASE("a number that the XOR of two categories sets gets four rules, beside columns of noise") {
    const std::size_t columns = GENERATE(5, 12);
    Chance chance(5);
    const std::string csv = lines_of(names(columns) + "a,b,y", 5'000, [&] {
        const std::string cells = chance.noise(columns);
        const std::size_t both = chance.below(4);
        return fmt::format("{}a{},b{},{:.3f}", cells, both / 2, both % 2,
                           (both % 3 == 0 ? 0 : 10) + 0.6 * chance.normal());
    });
    const Json model = trained_on(csv, "--auto --holdout 10%");
    CHECK(model["rules"].size() == 4);
    CHECK(model["test"]["r2"] > 0.98);
}

TEST_CASE("one extreme target stops the training at its line, until it is skipped or kept") {
    Chance chance(6);
    int line = 1;
    const Scratch scratch;
    scratch.write("t.csv", lines_of("x,y", 1'000, [&] {
                      const double x = chance.normal();
                      return fmt::format("{},{:.2f}", x,
                                         ++line == 413 ? 8412.7 : 2 * x + 0.1 * chance.normal());
                  }));
    for (const char* command : {"train t.csv --leaves linear", "train t.csv --auto", "regress t.csv"}) {
        const Run run = scratch.shell(fmt::format("id3 {}", command));
        CHECK(run.status == 1);
        CHECK_THAT(run.err, has("t.csv:413:") && has("\"8412.70\"") && has("--missing") && has("--numeric"));
    }
    CHECK_THAT(scratch.shell("id3 train t.csv --leaves linear --missing 8412.70").out,
               has(" × x") && has("RMSE 0.1"));
    CHECK(scratch.shell("id3 train t.csv --leaves linear --numeric y").status == 0);
}

TEST_CASE("a long tail, or a few claims among zeros, has no outlier") {
    const Scratch scratch;
    for (unsigned seed = 0; seed < 10; ++seed) {
        Chance chance(seed);
        scratch.write("t.csv", lines_of("x,tail,claim", 500, [&] {
                          const double tail = 1e6 / static_cast<double>(1 + chance.below(1'000'000));
                          return fmt::format("{},{:.3f},{}", seed, tail, tail > 100 ? tail : 0);
                      }));
        CHECK(scratch.shell("id3 train t.csv -t tail --leaves mean --max-depth 0").status == 0);
        CHECK(scratch.shell("id3 train t.csv -t claim --leaves mean --max-depth 0").status == 0);
    }
}

TEST_CASE("a formula has as many terms as the sum that it stands for") {
    const std::size_t columns = GENERATE(20, 45);
    Chance chance(7);
    const std::string csv = lines_of(names(columns) + "y", 1'000, [&] {
        std::string cells;
        double sum = 0.3 * chance.normal();
        for (std::size_t column = 0; column < columns; ++column) {
            const double number = chance.normal();
            cells += fmt::format("{},", number);
            sum += number;
        }
        return fmt::format("{}{:.3f}", cells, sum);
    });
    const Json model = trained_on(csv, "--leaves linear --holdout 20%");
    REQUIRE(model["rules"].size() == 1);
    CHECK(model["rules"][0]["coefficients"].size() == columns + 1);
    CHECK(model["test"]["r2"] > 0.99);
}

TEST_CASE("no term rests on one house, and importance counts the terms") {
    Chance chance(8);
    int house = 0;
    const std::string csv = lines_of("area,porch,pool,roof,price", 1'000, [&] {
        const double area = chance.normal();
        const bool has_porch = chance.happens(0.5);
        const bool is_odd = ++house == 7;
        return fmt::format("{},{},{},{},{:.2f}", area, has_porch, is_odd ? 500 : 0, is_odd ? "clay" : "tile",
                           (has_porch ? 60 : 40) * area + (is_odd ? 440 : 0) + 5 * chance.normal());
    });
    const Scratch scratch;
    scratch.write("t.csv", csv);
    const Json model = scratch.shell("id3 train t.csv --leaves linear --json -o m.json").json();
    CHECK(tests_column(model, "porch"));
    CHECK_FALSE(tests_column(model, "pool"));
    CHECK_FALSE(tests_column(model, "roof"));
    CHECK(model["importance"][0]["column"] == "area");
    CHECK(model["importance"][0]["share"] > 0.9);
    CHECK(scratch.shell("id3 show m.json --json").json()["importance"] == model["importance"]);
}

// A fifth of the loans lack the ratio, and have that rate. The few with a high ratio have 95%.
std::string loans(double rate_if_missing) {
    Chance chance(9);
    return lines_of("ratio,late,y", 5'000, [&] {
        const std::size_t ratio = chance.below(46);
        const bool is_late = chance.happens(0.3);
        if (chance.happens(0.2)) return fmt::format(",{},{}", is_late, chance.answer(rate_if_missing));
        return fmt::format("{},{},{}", ratio, is_late,
                           chance.answer(ratio > 44 ? 0.95
                                         : is_late  ? 0.2
                                                    : 0.03));
    });
}

TEST_CASE("missing cells that behave differently get a rule of their own") {
    const std::string flags = GENERATE("--auto", "--auto --max-rules 4", "--auto --positive yes",
                                       "--auto --cost yes=2", "--rule-list");
    CAPTURE(flags);
    const Scratch scratch;
    scratch.write("t.csv", loans(0.62));
    CHECK_THAT(scratch.shell("id3 train t.csv " + flags).out, !has("> 44 OR ratio is missing"));
}

TEST_CASE("missing cells that behave alike share a rule, which says how many they are") {
    const std::string csv = loans(0.95);
    std::size_t missing = 0;
    for (std::size_t place = 0; (place = csv.find("\n,", place + 1)) != std::string::npos;) ++missing;
    const Scratch scratch;
    scratch.write("t.csv", csv);
    const std::string count = fmt::format("missing: ratio in {} rows", with_commas(missing));
    for (const char* command : {"id3 train t.csv --auto -o m.json", "id3 show m.json"})
        CHECK_THAT(scratch.shell(command).out, has("> 44 OR ratio is missing") && has(count));
    CHECK_THAT(scratch.shell("id3 show m.json --as markdown").out, has("missing: ratio in "));
    const Json rules = scratch.shell("id3 show m.json --json").json()["rules"];
    CHECK(rules[1]["missing"] == Json::array({{{"column", "ratio"}, {"rows", missing}}}));
    CHECK_FALSE(rules[0].contains("missing"));
}

TEST_CASE("a list does not learn the rows of a large table of frequencies by heart") {
    Chance chance(10);
    const std::string csv = lines_of(names(2) + "x,y,n", 2'500, [&] {
        const std::string cells = chance.noise(2);
        const bool is_high = chance.happens(0.5);
        const char* answer = chance.answer(is_high ? 0.8 : 0.2);
        return fmt::format("{}{},{},{}", cells, is_high, answer, 5 + chance.below(10));
    });
    CHECK(trained_on(csv, "--rule-list --frequency n --no-group")["rules"].size() == 2);
}

}  // namespace
}  // namespace id3::test
