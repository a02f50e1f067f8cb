// --report, and show's formats for readers. tests/browser tries the page itself.
#include <fmt/format.h>

#include <random>
#include <regex>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// A folder with the sample tables in it.
class ReportFolder : public Scratch {
public:
    ReportFolder() { std::filesystem::create_directory_symlink(source_path("data"), path("data")); }

    [[nodiscard]] std::string out_of(const std::string& script) const {
        const Run run = shell(script);
        INFO(run.err);
        REQUIRE(run.status == 0);
        return run.out;
    }

    [[nodiscard]] std::string report_of(const std::string& arguments,
                                        const std::string& file = "r.html") const {
        return out_of(fmt::format("id3 {0} --report {1} > /dev/null && cat {1}", arguments, file));
    }
};

const std::string tennis_training = "train data/play_tennis.csv -o m.json";
const std::string penguin_table = " data/penguins_train.csv -o m.json";

TEST_CASE("the rules make a table for a wiki") {
    CHECK(ReportFolder().out_of("id3 " + tennis_training + " > /dev/null; id3 show m.json --as markdown") ==
          R"(PlayTennis from 4 columns, 14 rows

| rule | conditions | answer | right | rows | coverage |
| ---: | --- | --- | ---: | ---: | ---: |
| 1 | IF Outlook = Overcast | Yes | 100% | 4 | 29% |
| 2 | IF Outlook = Rain AND Wind = Strong | No | 100% | 2 | 14% |
| 3 | IF Outlook = Rain AND Wind = Weak | Yes | 100% | 3 | 21% |
| 4 | IF Outlook = Sunny AND Humidity = High | No | 100% | 3 | 21% |
| 5 | IF Outlook = Sunny AND Humidity = Normal | Yes | 100% | 2 | 14% |

For values that no rule covers:

| where | answer | right |
| --- | --- | ---: |
| Outlook is missing or new in rules 1–5 | Yes | 64% |
| Wind is missing or new in rules 2–3 | Yes | 60% |
| Humidity is missing or new in rules 4–5 | No | 60% |
)");
}

TEST_CASE("the rules make a table for a spreadsheet, with the fallbacks last") {
    const ReportFolder folder;
    folder.write("t.csv", table("=x,y / a|b,=1+1 x3 / c,</script><b>"));
    CHECK(folder.out_of("id3 train t.csv -o m.json > /dev/null; id3 show m.json --as csv") ==
          R"(rule,conditions,answer,right,rows,coverage
1,"IF ""=x"" = a|b",'=1+1,1,3,0.75
2,"IF ""=x"" = c",</script><b>,1,1,0.25
fallback,OTHERWISE,'=1+1,0.75,4,1
)");
    folder.write("line.csv", table("x,y / 0,1 / 1,3"));
    CHECK(folder.out_of("id3 regress line.csv -o m.json > /dev/null; id3 show m.json --as csv") ==
          "term,estimate,std. error,remark\nintercept,1,-,\nx,2,-,\n");
}

TEST_CASE("a report's first sentence has the figure, the baseline and the rows that they are from") {
    const ReportFolder folder;
    CHECK_THAT(folder.report_of(tennis_training),
               has("5 rules predict PlayTennis correctly for 100.0% of the 14 training rows, against 64.3% "
                   "for always answering Yes.") &&
                   has("No unseen rows") && has("--holdout"));
    CHECK_THAT(folder.out_of("id3 show m.json --as html"),
               has("100.0% of the 14 training rows") && has("--holdout"));
    CHECK_THAT(folder.report_of("evaluate m.json data/play_tennis.csv"),
               has("these figures flatter") && !has("fair guide"));

    folder.write("new.csv",
                 table("Outlook,Humidity,Wind,PlayTennis / Overcast,High,Weak,No / Sunny,High,Weak,No x3"));
    CHECK_THAT(folder.report_of("evaluate m.json new.csv", "r.md"),
               has("for 75.0% of the 4 rows of new.csv, against 0.0%") && has("| test right | test rows |") &&
                   has("| 1 | IF Outlook = Overcast | Yes | 100% | 4 | 29% | 0% | 1 |") &&
                   has("| 2 | IF Outlook = Rain AND Wind = Strong | No | 100% | 2 | 14% | - | 0 |"));
}

TEST_CASE("a report gives the figures of --json, for held-out rows and for folds") {
    const ReportFolder folder;
    const auto [options, key, rows] =
        GENERATE(std::tuple{" --holdout 25%", "test", "held-out rows"},
                 std::tuple{" --cv 4", "cv", "rows in 4-fold cross-validation"});
    const auto figures_of = [&, own = key](const std::string& arguments) {
        return folder.shell("id3 " + arguments + " --json --report r.html").json().at(own);
    };
    const auto risk = figures_of("train" + penguin_table + " -t sex --positive male" + options);
    CHECK_THAT(folder.read("r.html"),
               has(fmt::format("an AUC of {:.3f} on {} {}", risk.at("auc").get<double>(),
                               risk.at("rows").get<int>(), rows)) &&
                   has("unseen") && has("ROC curve") && has("Gains") && has("Confusion matrix") &&
                   has("AUC against size"));
    for (const std::string command : {"regress", "train --leaves linear"}) {
        const auto errors = figures_of(command + penguin_table + " -t bill_length_mm" + options);
        CHECK_THAT(folder.read("r.html"),
                   has(fmt::format("(RMSE) of {:.3g} on {} {}", errors.at("rmse").get<double>(),
                                   errors.at("rows").get<int>(), rows)) &&
                       has("Predicted against actual"));
    }
}

TEST_CASE("a model alone knows the training figures that its rows gave") {
    const std::string command =
        GENERATE("regress", "train --leaves mean --max-depth 2", "train --leaves linear");
    const ReportFolder folder;
    const auto lead_of = [](const std::string& page) {
        const std::size_t start = page.find("class=\"lead\"");
        return page.substr(start, page.find('\n', start) - start);
    };
    const std::string lead = lead_of(folder.report_of(command + penguin_table + " -t body_mass_g"));
    CHECK_THAT(lead, has("training rows, against"));
    CHECK(lead_of(folder.out_of("id3 show m.json --as html")) == lead);
    CHECK_THAT(folder.report_of("evaluate m.json data/penguins_train.csv"),
               has("these figures flatter") && has("Predicted against actual"));
    CHECK_THAT(folder.report_of(command + penguin_table + " -t body_mass_g --test data/penguins_test.csv"),
               has("fair guide") && has("Predicted against actual"));
}

TEST_CASE("the gains and ROC curves of a perfect ranking have their corner where they should") {
    const ReportFolder folder;
    folder.write("t.csv", table("x,y / a,yes x10 / b,no x30"));
    const std::string page = folder.report_of("train t.csv --positive yes");
    const std::regex curve(
        R"re(class="main"[^>]* points="([\d.]+),[\d.]+ ([\d.]+),([\d.]+) ([\d.]+),([\d.]+) ")re");
    std::vector<double> corners;
    for (std::sregex_iterator match(page.begin(), page.end(), curve); match != std::sregex_iterator();
         ++match) {
        const auto at = [&](int group) { return std::stod(match->str(group)); };
        CHECK(at(3) == at(5));
        corners.push_back((at(2) - at(1)) / (at(4) - at(1)));
    }
    REQUIRE(corners.size() == 2);
    CHECK_THAT(corners[0], WithinAbs(0.25, 1e-3));
    CHECK_THAT(corners[1], WithinAbs(0, 1e-3));
}

TEST_CASE("a report says when the test rows could not try the ranking") {
    const ReportFolder folder;
    folder.write("no.csv", table("Outlook,Humidity,Wind,PlayTennis / Sunny,High,Weak,No x3"));
    CHECK_THAT(folder.report_of(tennis_training + " --positive Yes --prune none --test no.csv"),
               has("The ranking went untested") && !has("ROC curve"));
}

TEST_CASE("a report's first sentence rounds neither a mistake nor a mean's spread away") {
    const ReportFolder folder;
    folder.write("t.csv", table("x,y / a,p x3000 / a,q / b,q x9"));
    CHECK_THAT(folder.report_of("train t.csv"), has("correctly for &gt;99.9%"));
    folder.write("t.csv", table("x,y / a,1000000000.25 x5 / b,1000000000.75 x5"));
    CHECK_THAT(folder.report_of("train t.csv --leaves mean"), has("the mean, 1000000000.5."));
}

TEST_CASE("evaluate --positive ranks the whole report by that class") {
    const ReportFolder folder;
    CHECK_THAT(folder.report_of(tennis_training + " --positive Yes --prune none", "r.md"),
               has("rate of Yes"));
    CHECK_THAT(
        folder.report_of("evaluate m.json data/play_tennis.csv --positive No", "r.md"),
        has("# Which rows have PlayTennis = No?") && has("| No | 100% | 2.8x |") && !has("rate of Yes"));
}

TEST_CASE("a report tells what was left out, every note even if quiet, and the command") {
    const ReportFolder folder;
    std::string rows = "id,my x,spare,y\n";
    for (int row = 0; row < 120; ++row) rows += fmt::format("secret{0},{1},1,{1}{1}\n", row, "ab"[row % 2]);
    folder.write("it's.csv", rows);
    const std::string page = folder.report_of("train \"it's.csv\" --ignore spare --quiet --threads 1");
    CHECK_THAT(page, has("id and spare") && has("Note: it's.csv: left out &quot;id&quot;") &&
                         has("Warning: ") && has("See the warning") &&
                         has(R"(id3 train 'it'\''s.csv' --ignore spare --quiet --report r.html)") &&
                         !has("secret"));
}

TEST_CASE("a report has the same bytes on any number of threads, and changes nothing that is printed",
          "[repeats]") {
    const std::string arguments =
        GENERATE("train --leaves linear", "regress --degree 2") + penguin_table + " -t body_mass_g --cv 5";
    const ReportFolder folder;
    CHECK(folder.report_of(arguments + " --threads 1") == folder.report_of(arguments + " --threads=3"));
    CHECK(folder.out_of("id3 " + arguments + " --report r.html 2>&1") ==
          folder.out_of("id3 " + arguments + " 2>&1"));
}

TEST_CASE("a report does not grow with the rows") {
    const std::string arguments =
        GENERATE("regress t.csv --ignore high",
                 "train t.csv -t high --ignore y --positive true --max-depth 3 --prune none");
    const ReportFolder folder;
    const auto size_for = [&](int count) {
        std::mt19937 dice(1);
        std::string rows = "x,high,y\n";
        for (int row = 0; row < count; ++row) {
            const auto x = dice() % 100'000;
            const auto y = x + dice() % 10'000;
            rows += fmt::format("{},{},{}\n", x, y > 60'000, y);
        }
        folder.write("t.csv", rows);
        return static_cast<double>(folder.report_of(arguments + " --holdout 50%").size());
    };
    // Only a few more of the plot's squares fill.
    CHECK(size_for(100'000) < 1.15 * size_for(10'000));
}

TEST_CASE("a report is refused where it would destroy a file, or its name promises another format") {
    const ReportFolder folder;
    folder.write("t.html", table("x,y / 1,2 / 2,5 / 3,6"));
    folder.shell("id3 train t.html -o m.json");
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"train t.html --report t.html", "would overwrite"},
             {"train t.html -o r.html --report r.html", "would overwrite"},
             {"regress t.html --plot p --report p", "would overwrite"},
             {"evaluate t.html data/play_tennis.csv --report t.html", "would overwrite"},
             {"train t.html --report r.pdf", "ends in .html or .md"},
             {"train t.html --report -", "needs the name of a file"},
             {"show m.json --as html --typed", "--typed applies only to --as sql"},
             {"show m.json --as csv --json", "--json does not apply"}}) {
        const Run run = folder.shell("id3 " + arguments);
        CAPTURE(arguments);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has(message));
    }
}

TEST_CASE("a model of too many rules for a report is still saved") {
    const ReportFolder folder;
    std::string rows = "x,y\n";
    for (int row = 0; row <= 10'000; ++row) rows += fmt::format("v{},{}\n", row, "ab"[row % 2]);
    folder.write("t.csv", rows);
    const Run run = folder.shell("id3 train t.csv --categorical x -o m.json --report r.html");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("at most 10,000 rules, and this model has 10,001") &&
                            has("the model was saved in m.json"));
}

TEST_CASE("a report is written even if the reader of the rules stops early") {
    const ReportFolder folder;
    CHECK_THAT(folder.out_of("id3 " + tennis_training + " --report r.html | true; cat r.html"),
               has("</html>"));
}

}  // namespace
}  // namespace id3::test
