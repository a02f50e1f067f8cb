// Tables that an SQL engine reads otherwise than predict does, through the real binary and SQLite.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

std::string sql_trained_on(const std::string& rows, const std::string& command = "train") {
    const Scratch scratch;
    scratch.write("rows.csv", table(rows));
    REQUIRE(scratch.shell("id3 " + command + " rows.csv -o model.json").status == 0);
    return scratch.id3({"show", "model.json", "--as", "sql"}).out;
}

Run sqlite_on(const std::string& query_for_data, const std::string& sql) {
    const Scratch scratch;
    scratch.write("script.sql", "CREATE TABLE data AS " + query_for_data + ";\n" + sql);
    return scratch.shell("sqlite3 -bail -header < script.sql");
}

TEST_CASE("SQL reads true and false as text in any letter case") {
    const std::string sql = sql_trained_on("paid,y / True,a x2 / False,b x2 / ,c x3");
    CHECK(sqlite_on("SELECT column1 AS paid FROM (VALUES ('tRUE'), ('FALSE'), (NULL))", sql).out ==
          "paid|predicted\ntRUE|a\nFALSE|b\n|c\n");
}

TEST_CASE("SQL keeps several spellings of true apart, and takes a boolean for the plainest") {
    const std::string rows = "SELECT column1 AS paid FROM (VALUES (TRUE), ('TRUE'), ('True'), ('true'))";
    CHECK(sqlite_on(rows,
                    sql_trained_on("paid,y / TRUE,a x2 / true,b x2 / False,c x3", "train --categorical paid"))
              .out == "paid|predicted\n1|b\nTRUE|a\nTrue|c\ntrue|b\n");
    CHECK(sqlite_on(rows,
                    sql_trained_on("paid,y / TRUE,a x2 / True,b x2 / False,c x3", "train --categorical paid"))
              .out == "paid|predicted\n1|a\nTRUE|a\nTrue|b\ntrue|a\n");
}

TEST_CASE("a column that only happens to hold F, 1 or no keeps its plain SQL") {
    const std::string rows = GENERATE("x,y / F,a / M,b", "x,y / 0,a / 1,b / 2+,c / none,d / few,e",
                                      "x,y / no,a / se,b", "x,y / 0,a / 1,b / 2,c");
    CHECK_THAT(sql_trained_on(rows), !has("true") && !has("false"));
}

TEST_CASE("a saved model still shows that a numeric column held only 0 and 1") {
    const std::string command = GENERATE("train", "regress");
    const std::string sql = sql_trained_on("x,y / 0,3 x2 / 1,5 x2", command);
    CHECK_THAT(sqlite_on("SELECT 'true' AS x", sql).out, has("true|5"));
    CHECK_THAT(sqlite_on("SELECT 'false' AS x", sql).out, has("false|3"));
}

TEST_CASE("a collation changes no answer") {
    const auto [collation, cell] = GENERATE(std::pair{"NOCASE", "P"}, std::pair{"RTRIM", "p  "});
    const Scratch scratch;
    scratch.write("script.sql",
                  fmt::format("CREATE TABLE data (x COLLATE {}); INSERT INTO data VALUES ('{}');\n{}",
                              collation, cell, sql_trained_on("x,y / p,a / q,b x2")));
    CHECK(scratch.shell("sqlite3 -bail < script.sql").out == fmt::format("{}|a\n", cell));
}

TEST_CASE("SQLite is stopped where it would read one column for its twin in another letter case") {
    const std::string rows =
        GENERATE("v,V,y / p,p,a / p,q,b / q,p,b / q,q,a", "v,V,y / p,p,a / q,p,a / p,q,b / q,q,b");
    const Run run = sqlite_on("SELECT 'p' AS v, 'q' AS V", sql_trained_on(rows));
    CHECK(run.status != 0);
    CHECK_THAT(run.err, has("names differ only in letter case"));
}

TEST_CASE("twin names that SQLite reads rightly are let through") {
    CHECK_THAT(
        sqlite_on("SELECT 'q' AS v, 'p' AS V", sql_trained_on("v,V,y / p,p,a / p,q,a / q,p,b / q,q,b")).out,
        has("q|p|b"));
    CHECK_THAT(
        sqlite_on("SELECT 'p' AS é, 'q' AS É", sql_trained_on("é,É,y / p,p,a / p,q,b / q,p,b / q,q,a")).out,
        has("p|q|b"));
}

TEST_CASE("the answer takes another name if the training file had a column called predicted") {
    CHECK(sqlite_on("SELECT 'q' AS predicted", sql_trained_on("predicted,y / p,a / q,b")).out ==
          "predicted|id3_predicted\nq|b\n");
    // As a column that no rule tests, as an identifier that is left out, and as the target.
    const std::string rows = GENERATE("x,Predicted,y / p,u,a / q,u,b", "x,predicted / p,a / q,b",
                                      "x,predicted,y / p,i,a / q,j,b / p,k,a / q,l,b / p,m,a");
    CHECK(sqlite_on("SELECT 'q' AS x, 'old' AS predicted",
                    "CREATE VIEW scored AS " + sql_trained_on(rows) + "SELECT id3_predicted FROM scored;")
              .out == "id3_predicted\nb\n");
}

TEST_CASE("a view never gives a table's old answers for the new ones, which a prefix names apart") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,y / p,a / q,b"));
    const auto select = [&](const std::string& column, const std::string& flags) {
        const Run run =
            scratch.shell("id3 train rows.csv -o m.json > /dev/null; id3 show m.json --as sql " + flags);
        return sqlite_on("SELECT 'q' AS x, 'old' AS predicted",
                         fmt::format("CREATE VIEW scored AS {} SELECT {} FROM scored;", run.out, column));
    };
    const std::string form = GENERATE("", "--typed", "--shares");
    CHECK_THAT(select("predicted", form).err, has("ambiguous column name: predicted"));
    CHECK(select("new_predicted", form + " --prefix new_").out == "new_predicted\nb\n");
}

}  // namespace
}  // namespace id3::test
