// The forms in which people save a table, each through train, predict and evaluate.
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// Its tree tests every column, so that a misreading of any of them shows.
constexpr std::string_view parcels =
    "city,price,weight,sold / Zürich,1200,1.5,yes / Zürich,2500,2.25,yes / Zürich,2900,2.5,yes / "
    "Zürich,1700,3.5,yes / Zürich,14000,1.75,no / Zürich,15500,2,no / Zürich,1300,8.5,no / "
    "Zürich,1800,9.25,no / 서울,1250,1.5,no / 서울,2400,2.25,no / 서울,1900,2.5,no / 서울,2700,3,no";

struct Form {
    std::string filter;   // a shell command that turns the clean file into this form
    std::string note{};   // empty if the form must be read without a word
    std::string flags{};  // for all three commands
    // Below the header, and no data. They get lines of their own from predict, which has its own tests of
    // that.
    bool has_other_records = false;
};

// Each answer of predict starts with its line, which differs between forms.
std::string without_lines(std::string text) {
    for (std::size_t at = 0; (at = text.find("\"line\": ", at)) != std::string::npos;)
        text.erase(at, text.find(',', at) - at);
    return text;
}

// Runs each command on a clean table, to compare other forms of it with.
class Comparison {
public:
    explicit Comparison(std::string_view clean) {
        scratch_.write("clean.csv", clean);
        REQUIRE(scratch_.shell("cp clean.csv data.csv && id3 train data.csv -o model.json").status == 0);
        for (const std::string& command : commands_) {
            const Run run = scratch_.shell(command);
            REQUIRE(run.err.empty());
            expected_.push_back(without_lines(run.out));
        }
    }

    void check(const std::vector<Form>& forms) const {
        for (const Form& form : forms) {
            INFO(form.filter);
            REQUIRE(scratch_.shell("(" + form.filter + ") <clean.csv >data.csv").status == 0);
            REQUIRE(scratch_.read("data.csv") != scratch_.read("clean.csv"));
            for (std::size_t i = 0; i < commands_.size() - (form.has_other_records ? 1 : 0); ++i) {
                const Run run = scratch_.shell(commands_[i] + " " + form.flags);
                INFO(commands_[i] << "\n" << run.err);
                CHECK(run.status == 0);
                CHECK(without_lines(run.out) == expected_[i]);
                CHECK(run.err.empty() == form.note.empty());
                CHECK_THAT(run.err, has(form.note));
            }
        }
    }

    [[nodiscard]] const std::string& rules() const { return expected_.front(); }

private:
    Scratch scratch_;
    std::vector<std::string> commands_{"id3 train data.csv", "id3 evaluate model.json data.csv",
                                       "id3 predict model.json data.csv --json"};
    std::vector<std::string> expected_;
};

void check_on_both_tables(const std::vector<Form>& forms) {
    Comparison(read_file(source_path("data/play_tennis.csv"))).check(forms);
    Comparison(table(parcels)).check(forms);
}

TEST_CASE("separators, line ends, spaces and quotes change nothing, and draw no note") {
    check_on_both_tables({
        {"tr , ';'"},
        {R"(tr , '\t')"},
        {"tr , '|'"},
        {"echo 'sep=;'; tr , ';'"},
        {"echo 'sep=;;;'; tr , ';'"},
        {R"(printf '"sep=:"\r\n'; tr , :)"},
        {R"(printf '\xef\xbb\xbf'; cat)"},
        {R"(sed 's/$/\r/')"},
        {R"(tr '\n' '\r')"},
        {R"(sed '1~3s/$/\r/' | sed -z 's/\n/\r/5')"},
        {"head -c -1"},
        {"echo; sed G"},
        {"cat; echo ,,,; echo ,,,", "", "", true},
        {"cat; yes ,,, | head -n 100000", "", "", true},
        {"sed 's/$/,/'"},
        {"sed '2,$s/$/,/'"},
        {"sed 's/,/ , /g; s/.*/ & /'"},
        {R"(sed 's/,/\xc2\xa0,/g')"},
        {R"(sed 's/,/","/g; s/.*/"&"/')"},
        {R"(sed 's/,/", "/g; s/.*/"&"\r/')"},
        {"gzip"},
        {"split -l 5 --filter=gzip; head -c 100 /dev/zero"},
        {"split -l 5 --filter=xz"},
        {"split -l 5 --filter='bzip2 -1'"},
        {"split -l 5 --filter=zstd"},
        {"zip -q - -"},
        {"cat >t.csv; tar -cz t.csv"},
    });
}

TEST_CASE("what surrounds a table is skipped with a note") {
    check_on_both_tables({
        {"echo 'Survey 2024'; cat", "data.csv:2: the table starts here"},
        {"echo 'Survey,,,'; echo ,,,; cat", "data.csv:3: the table starts here"},
        {"echo 'Sales, by day'; echo 'Exported:,2024-05-01'; echo; cat", "data.csv:4: the table starts here"},
        {"echo '# made by hand, twice'; cat", "data.csv:2: the table starts here"},
        {"echo '# a, b, c, d, e'; echo '#second'; sed '4a # checked'; echo '# end'",
         "skipped 2 comment lines", "", true},
        {"sed '5a Total,,,'", "data.csv:6: skipped a row of totals", "", true},
        {"cat; echo Total,,,; echo Printed by the desk", "skipped a line of text below the table", "", true},
        {"echo '```csv'; cat; echo '```'", "data.csv:1: skipped a code fence"},
        {"sed '1{p; s/[^,]*/(unit)/g}'", "data.csv:2: skipped a row of units", "", true},
        {"sed '1{p; s/[^,]*/---/g}'", "data.csv:2: skipped a row of units", "", true},
        {"sed '1h; 6G'", "data.csv:7: skipped 1 repeat of the header", "", true},
        {"cat; echo Total,,,", "skipped a row of totals", "", true},
        {"cat; echo Total,,,; yes ,,, | head -n 100000", "skipped a row of totals", "", true},
    });
}

TEST_CASE("flags settle a form by hand") {
    check_on_both_tables({
        {"tr , :", "", "--separator :"},
        {"tr , ' '", "", "--separator ' '"},
        {R"(sed 's/,/   /g; 2~2s/^/  /; 3~3s/  /\t/; s/$/ \r/')", "", "--separator spaces"},
        {R"(printf '\xef\xbb\xbf  '; sed 's/,/"  "/g; s/.*/"&"/')", "", "--separator spaces"},
        {"tr , ' ' | iconv -f utf-8 -t utf-16 | gzip", "", "--separator spaces --encoding utf-16"},
        {"echo a,b,c,d; echo 1,2,3,4; cat", "", "--skip 2"},
        {"iconv -f utf-8 -t utf-16", "", "--encoding utf-16"},
        {"iconv -f utf-8 -t gb18030 | tr , ';'", "", "--encoding gb18030"},
    });
}

TEST_CASE("numbers and accents are the same however they are spelt") {
    const Comparison comparison(table(parcels));
    for (const char* test : {"city =", "price <=", "weight <="}) REQUIRE_THAT(comparison.rules(), has(test));
    comparison.check({
        {"sed 's/00,/e2,/; s/,1.5,/,15E-1,/'"},
        {"sed 's/00,/00.0,/'"},
        {"sed 's/,1/,+01/'"},
        {R"(sed 's/ü/u\xcc\x88/')"},
        {R"(sed '2~2s/ü/u\xcc\x88/')"},
        {"tr ,. ';,'", "with a decimal comma"},
        {"tr ,. ';,'", "", "--decimal-comma"},
        {R"(sed -E 's/([0-9]+)\.([0-9]+)/"\1,\2"/')", "with a decimal comma"},
        {R"(sed -E 's/,([0-9]+)([0-9]{3}),/,"\1,\2",/')", R"(read "1,200" as 1200)"},
        {R"(sed -E 's/,([0-9]+)([0-9]{3}),/,\1 \2,/')", R"(read "1 200" as 1200)"},
        {R"(tr ,. ';,' | sed -E 's/;([0-9]+)([0-9]{3});/;\1.\2 €;/')", R"(read "1.200 €" as 1200)"},
        {R"(sed -E 's/,([0-9]+)([0-9]{3}),/,"$\1,\2.00",/')", R"(read "$1,200.00" as 1200)"},
        {R"(sed -E 's/,(yes|no)/%&/')", R"(read "1.5%" as 1.5)"},
        {"sed '1a ,EUR,kg,'", "data.csv:2: skipped a row of units", "", true},
        {"sed '1a Stadt,Preis,Gewicht,verkauft'", "data.csv:2: skipped a row of units or a second header", "",
         true},
        {"cat; echo Total,49150,40.5,", "data.csv:14: skipped a row of totals", "", true},
    });
}

TEST_CASE("the index columns of pandas and R are no part of the table") {
    const std::string note = R"(called column 1 "c1")";
    check_on_both_tables({
        {R"(awk '{ print (NR == 1 ? "" : NR - 2) "," $0 }')", note},
        {R"(awk '{ print "\"" (NR == 1 ? "" : NR - 1) "\"," $0 }')", note},
        {R"(sed 's/,/","/g; s/.*/"&"/' | awk '{ print (NR == 1 ? "" : "\"" NR - 1 "\",") $0 }')", note},
    });
}

TEST_CASE("a file that cannot be read is refused by every command, with the cause") {
    const Scratch scratch;
    scratch.write("clean.csv", table(parcels));
    REQUIRE(scratch.shell("id3 train clean.csv -o model.json").status == 0);
    const std::vector<Form> forms{
        {R"(printf 'PK\x03\x04'; cat)", "data.csv: the zip data are truncated or damaged"},
        {R"(printf '\xd0\xcf\x11\xe0'; cat)", "pipe it: in2csv -f xls data.csv | id3"},
        {"tar -cz clean.csv clean.csv --hard-dereference",
         "this archive holds 2 files that could be the table"},
        {"gzip | gzip | xz | gzip | zstd", "packed more than 4 times over"},
        {"gzip | head -c -9", "data.csv: the gzip data are truncated"},
        {"gzip; echo Zürich,1,1,no", "data.csv: other bytes follow the gzip data"},
        {"cat model.json", "data.csv: this is an id3 model"},
        {R"(sed '4s/ü/\xfc/')", "data.csv:4: this is not UTF-8 text"},
        {R"(sed '4s/ü/\x00/')", "data.csv:4: this is not UTF-8 text"},
        {"iconv -f utf-8 -t utf-16", "name its encoding with --encoding"},
        {R"(sed 's/ü/u/')", "data.csv:10: this is not ascii text", "--encoding ascii"},
        {"sed '7s/$/,more/'", "data.csv:7: 5 fields, but the header has 4; quote values that hold commas"},
        {"sed '7s/,no//'", "data.csv:7: 3 fields, but the header has 4"},
        {R"(sed '5s/^/"/')", "data.csv:5: a quote opens here and is not closed"},
        {R"(sed '5s/^/"/; 8s/Zürich/"&"/')", "data.csv:5: a quote opens here and is not closed"},
        {R"(sed '1s/^/"/')", "data.csv:1: a quote opens here and is not closed"},
        {"cat", "nothing is left after --skip 99", "--skip 99"},
    };
    for (const Form& form : forms) {
        REQUIRE(scratch.shell("(" + form.filter + ") <clean.csv >data.csv").status == 0);
        for (const std::string command : {"train", "predict model.json", "evaluate model.json"}) {
            INFO(form.filter << " | id3 " << command);
            const Run run = scratch.shell("id3 " + command + " data.csv " + form.flags);
            CHECK(run.status == 1);
            CHECK_THAT(run.err, has(form.note));
        }
    }
}

TEST_CASE("a file with no header is refused, and --no-header reads all of it") {
    const Scratch scratch;
    for (const std::string& text : {read_file(source_path("data/play_tennis.csv")), table(parcels)}) {
        scratch.write("clean.csv", text);
        const auto rules = scratch.shell("id3 train clean.csv --json").json()["rules"];
        CHECK_THAT(scratch.shell("tail -n +2 clean.csv | tee data.csv | id3 train -").err,
                   has("--no-header"));
        const Run run = scratch.shell("id3 train data.csv --no-header --json -o model.json");
        CHECK(run.err.empty());
        CHECK(run.json()["rules"].size() == rules.size());
        CHECK(scratch.shell("id3 evaluate model.json data.csv --no-header --json").json()["accuracy"] == 1);
        CHECK(scratch.shell("id3 predict model.json data.csv --no-header").out.starts_with("c1,c2,c3,"));
        for (const std::string command : {"predict", "evaluate"})
            CHECK_THAT(scratch.shell("id3 " + command + " model.json data.csv").err, has("--no-header"));
    }
}

TEST_CASE("values with commas and quotes survive saving, loading and flags") {
    const Scratch scratch;
    scratch.write("data.csv", table(R"(city,y / "Lyon, FR",a x2 / "say ""hi""",b x2)"));
    CHECK(scratch.shell("id3 train data.csv -o model.json --json").json()["rules"].size() == 2);
    const Run run = scratch.shell(R"(id3 predict model.json --city 'Lyon, FR'
                                     id3 predict model.json --city 'say "hi"')");
    CHECK(run.out == "a\nb\n");
    CHECK(run.err.empty());
}

TEST_CASE("a byte order mark and CRLF are no part of any name or value") {
    const Scratch scratch;
    scratch.write("data.csv", "\uFEFFsky,y\r\nsun,go\r\nrain,stay\r\n");
    REQUIRE(scratch.shell("id3 train data.csv -o model.json").status == 0);
    CHECK(scratch.shell("id3 predict model.json --sky sun").out == "go\n");
}

TEST_CASE("paths, names and values may be in any script and any named encoding") {
    const Scratch scratch;
    scratch.write("날씨 é.csv", table("하늘,놀이 / 맑음,예 x2 / 비,아니요 x2"));
    const Run run = scratch.shell(R"(
        iconv -f utf-8 -t cp949 '날씨 é.csv' >옛.csv
        id3 train 옛.csv --encoding cp949 -o 模型.json >/dev/null
        id3 predict 模型.json --하늘 비
        id3 predict 模型.json '날씨 é.csv' | sed -n 2p
        printf 'caf\xe9,y\n\x80,a\nb,c\n' | id3 train - --encoding cp1252 | grep -o 'café = €')");
    CHECK(run.out == "아니요\n맑음,예,예,1,1\ncafé = €\n");
    CHECK(run.err.empty());
    CHECK(scratch.shell("id3 train 옛.csv --encoding klingon").status == 2);
}

TEST_CASE("a decoder that waits for an accent still gives the last letter") {
    const Scratch scratch;
    scratch.write("hebrew", "x,y\np,כן\nq,לא");
    scratch.write("vietnamese", "x,y\np,có\nq,sai");
    CHECK(scratch.shell(R"(iconv -t cp1255 -f utf-8 hebrew | id3 train - --encoding cp1255 --json)")
              .json()["classes"] == nlohmann::json{"כן", "לא"});
    CHECK(scratch.shell(R"(iconv -t cp1258 -f utf-8 vietnamese | id3 train - --encoding cp1258 --json)")
              .json()["classes"] == nlohmann::json{"có", "sai"});
}

TEST_CASE("a model's column types and missing markers rule when it is applied") {
    const Scratch scratch;
    scratch.write("train.csv",
                  table("rooms,income,y / 1,10,ok x2 / 1,-999,check x2 / 3+,10,big x3 / 3+,-999,big x2"));
    scratch.write("later.csv", table("y,INCOME,rooms / ok,12,1.0 / check,-999.0,1 / check,NA,1 / ,5,1"));
    REQUIRE(scratch.shell("id3 train train.csv --missing=-999 -o model.json").status == 0);
    const Run run = scratch.shell("id3 evaluate model.json later.csv --json");
    CHECK(run.json()["rows"] == 3);
    CHECK(run.json()["correct"] == 3);
    CHECK_THAT(run.err, has(R"(took "1.0" as the known value "1")"));
    CHECK_THAT(run.err, has(R"(skipped 1 row with no "y")"));
}

TEST_CASE("a row of bare separators inside a table is skipped without a word") {
    const Scratch scratch;
    scratch.write("data.csv", table("x,y / p,a x2 / , / q,b x2"));
    CHECK(scratch.shell("id3 train data.csv -o model.json").err.empty());
    CHECK(scratch.shell("id3 evaluate model.json data.csv --json").json()["rows"] == 4);
}

}  // namespace
}  // namespace id3::test
