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
    CHECK_THAT(
        page, has("id and spare") && has("Note: it's.csv: left out &quot;id&quot;") && has("Warning: ") &&
                  has(R"(id3 train 'it'\''s.csv' --ignore spare --quiet --report r.html)") && !has("secret"));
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

// A different one for each row, whose digits are found nowhere else on a page.
int salary_of(int row) {
    return 1'000'003 + 7919 * (row * row % 401);
}

// Rules of 40, 2 and 40 rows under one fork, of 1, 2 and 3 under another, and a rule of 60.
const std::string staff = table(
    "site,team,pay / a,p,41000 x40 / a,q,73313 x2 / a,r,45000 x40 / b,p,181117 / b,q,152229 x2 / "
    "b,r,163337 x3 / c,p,9000 x20 / c,q,9000 x20 / c,r,9000 x20");

TEST_CASE("a page of 200 salaries gives none of them, unless it is verbose") {
    const ReportFolder folder;
    std::string rows = "age,salary\n";
    for (int row = 0; row < 200; ++row) rows += fmt::format("{},{}\n", row, salary_of(row));
    folder.write("t.csv", rows);
    const std::string training = "id3 train t.csv --leaves mean --prune none -o m.json";
    const auto [command, ending] =
        GENERATE_COPY(std::pair{training + " --report r.html", " > /dev/null; cat r.html"},
                      std::pair{training + " --report r.md", " > /dev/null; cat r.md"},
                      std::pair{training + " > /dev/null; id3 evaluate m.json t.csv --report r.html",
                                " > /dev/null; cat r.html"},
                      std::pair{training + " > /dev/null; id3 show m.json --as html", ""});
    const auto salaries_in = [](const std::string& page) {
        int found = 0;
        for (int row = 0; row < 200; ++row)
            found += page.find(std::to_string(salary_of(row))) == std::string::npos ? 0 : 1;
        return found;
    };
    const std::string page = folder.out_of(command + ending);
    CHECK(salaries_in(page) == 0);
    CHECK_THAT(page,
               has("This page folds 200 rules of under 5 training rows") && has("--verbose shows them"));
    const std::string verbose = folder.out_of(command + " --verbose" + ending);
    CHECK(salaries_in(verbose) == 200);
    CHECK_THAT(verbose, !has("This page folds"));
}

TEST_CASE(
    "shown rules keep their numbers, and a fork's mean is withheld if it would give a folded rule away") {
    const ReportFolder folder;
    folder.write("t.csv", staff);
    CHECK_THAT(folder.report_of("train t.csv --leaves mean --prune none --splits multiway", "r.md"),
               has("This page folds 4 rules") && has("| 3 | IF site = a AND team = r | 45000 | 0 | 40 |") &&
                   has("| 4–6 | IF site = b | 162600 |") && has("| 7 | IF site = c | 9000 |") &&
                   has("team = q (2 rows) → folded, rule 2") && has("always answering the mean.") &&
                   has("| team is missing or new in rules 1–3 | folded | - |"));
    // The last two are the means of site a and of all rows.
    CHECK_THAT(folder.out_of("id3 train t.csv --leaves mean --prune none --splits multiway -o m.json > "
                             "/dev/null; id3 show m.json --as html"),
               !has("73313") && !has("181117") && !has("152229") && !has("163337") && !has("43739") &&
                   !has("34474"));
    CHECK_THAT(folder.out_of("id3 show m.json --as html --verbose"),
               has("73313") && has("43739") && has("34474"));
}

TEST_CASE("the bounds of a fork's formula do not give a folded rule away") {
    const ReportFolder folder;
    std::string rows = "site,x,pay\nb,1,987654\n";
    for (int row = 0; row < 120; ++row)
        rows += fmt::format("a,{},{}\n", row, row < 60 ? 3 * row : 900 - 5 * row);
    folder.write("t.csv", rows);
    const std::string training = "train t.csv --leaves linear --min-rows 1 --numeric pay --prune pessimistic";
    CHECK_THAT(folder.report_of(training + " --verbose"), has("987654"));
    CHECK_THAT(folder.report_of(training), has("This page folds") && !has("987654"));
}

TEST_CASE("a page folds the small rules of classes, in a tree and in a list") {
    const ReportFolder folder;
    folder.write("t.csv", table("x,y / a,no x60 / b,yes x60 / c,rare x4 / d,yes x5"));
    CHECK_THAT(folder.report_of("train t.csv", "r.md"),
               has("folds 1 rule of") && has("x = c (4 rows) → folded, rule 3") &&
                   has("| 4 | IF x = d | yes |") && !has("IF x = c"));
    CHECK_THAT(
        folder.report_of("train t.csv --positive rare --prune none --splits multiway --test t.csv", "r.md"),
        has("from the riskiest rows down") && !has("IF x = c"));
    CHECK_THAT(folder.report_of("train t.csv --rule-list", "r.md"),
               has("IF x = c | folded | - |") && !has("→ rare"));
    CHECK_THAT(folder.report_of("train t.csv --rule-list"),
               !has(R"("label": "rare")") && has(R"("label": "no")"));
}

TEST_CASE("a page folds from 100 training rows, and then also keeps back the mean of a few test rows") {
    const ReportFolder folder;
    folder.write("new.csv", table("x,y / a,12345"));
    const std::string training = "train t.csv --leaves mean --prune none --test new.csv";
    folder.write("t.csv", table("x,y / a,12000 x98 / b,77777"));
    CHECK_THAT(folder.report_of(training), has("77777") && has("12345") && !has("This page folds"));
    folder.write("t.csv", table("x,y / a,12000 x99 / b,77777"));
    CHECK_THAT(folder.report_of(training), !has("77777") && !has("12345") && has("This page folds"));
}

TEST_CASE("a page's notes quote no stray cell, and no value that its rules do not need") {
    const ReportFolder folder;
    std::string rows = "fee,due,mail,plan,y\nask Ann,call Bob,Cy@example.com,p,a\n";
    for (int row = 0; row < 60; ++row) {
        rows += fmt::format("{},2024-01-{},{}@example.com,{}\n", row % 30, 10 + row % 7,
                            row % 3 == 0 ? "cy" : "di", row % 2 == 0 ? "p,a" : "q,b");
    }
    folder.write("t.csv", rows);
    folder.write("new.csv", "fee,due,mail,plan,y\n1,2024-01-10,di@example.com,Eve's own,a\n");
    const std::string command = "id3 train t.csv --test new.csv --numeric fee --dates due --report r.md";
    const std::string told = folder.shell(command).err;
    const std::string page = folder.read("r.md");
    const std::string verbose_page = folder.out_of(command + " --verbose > /dev/null; cat r.md");
    for (const std::string cell : {"Ann", "Bob", "example", "Eve"}) {
        CHECK_THAT(told, has(cell));
        CHECK_THAT(verbose_page, has(cell));
        CHECK_THAT(page, !has(cell));
    }
    CHECK_THAT(page, has("is not a finite number"));
}

TEST_CASE("a report is written even if the reader of the rules stops early") {
    const ReportFolder folder;
    CHECK_THAT(folder.out_of("id3 " + tennis_training + " --report r.html | true; cat r.html"),
               has("</html>"));
}

}  // namespace
}  // namespace id3::test
