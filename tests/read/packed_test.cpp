// Compressed files and archives.
#include <id3/read.hpp>
#include <sstream>

#include "read/cases.hpp"

namespace id3::test {
namespace {

TEST_CASE("a packed table is read from a pipe too, and twice where a column turns out to be text") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 0,a / 1,b x300000 / 3+,c x2"));
    const std::string rules = scratch.shell("id3 train t.csv -o m.json").out;
    const std::string scored = scratch.shell("id3 predict m.json t.csv").out;
    REQUIRE_THAT(rules, has("x = 3+"));
    for (const std::string pack : {"cat t.csv", "gzip <t.csv", "xz -1 <t.csv", "bzip2 <t.csv", "zstd <t.csv",
                                   "zip -q - t.csv", "tar -cJ t.csv", "zip -q - t.csv | gzip"}) {
        INFO(pack);
        CHECK(scratch.shell(pack + " | id3 train -").out == rules);
        CHECK((scratch.shell(pack + " | id3 predict m.json -").out == scored));
    }
}

TEST_CASE("a packed file that is cut or changed anywhere is an error, never another table") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y" + numbered(40)));
    const ColumnTexts whole = read_path(scratch.path("t.csv")).columns;
    const std::string pack = GENERATE("gzip <t.csv", "xz <t.csv", "bzip2 <t.csv", "zstd <t.csv",
                                      "zip -qX - t.csv", "tar -cz t.csv");
    const std::string packed = scratch.shell(pack).out;
    const auto read_bytes = [](const std::string& bytes) {
        std::istringstream stream(bytes);
        return read_path(stream);
    };
    REQUIRE(read_bytes(packed).columns == whole);
    for (std::size_t size = 10; size < packed.size(); ++size) {
        CAPTURE(pack, size);
        CHECK_THAT(read_bytes(packed.substr(0, size)).messages, has("truncated"));
        std::string changed = packed;
        changed[size] = static_cast<char>(changed[size] ^ 4);
        const ColumnTexts columns = read_bytes(changed).columns;
        CHECK((columns.empty() || columns == whole));
    }
    if (!pack.starts_with("zip")) CHECK(read_bytes(packed + "41,b\n").columns.empty());
}

TEST_CASE("a long file that is cut short gives no figures") {
    const Run run = Scratch().shell(R"(printf 'x,y\n1,a\n2,b\n' | id3 train - -o m.json >/dev/null
        { echo x,y; seq -f %g,a 300000; } | gzip | head -c -4 | id3 evaluate m.json -)");
    CHECK(run.status == 1);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, has("truncated"));
}

TEST_CASE("an archive's one table is found among its other files, and several are listed") {
    const Scratch scratch;
    scratch.write("données.csv", table("x,y / p,a / q,b"));
    REQUIRE(
        scratch
            .shell("mkdir -p __MACOSX; touch README.txt notes.pdf __MACOSX/._t.csv; cp données.csv more.txt\n"
                   "zip -qr one.zip données.csv README.txt notes.pdf __MACOSX; zip -q two.zip données.csv "
                   "more.txt\n"
                   "zip -q none.zip README.txt notes.pdf; zip -q -P secret locked.zip données.csv")
            .status == 0);
    const Run one = scratch.shell("id3 train one.zip");
    CHECK(one.out == scratch.shell("id3 train données.csv").out);
    CHECK_THAT(one.err, has("read \"données.csv\", the only table in this archive"));
    CHECK_THAT(scratch.shell("id3 train two.zip").err,
               has("\"données.csv\" and \"more.txt\"") && has("unzip -p two.zip NAME | id3"));
    CHECK_THAT(scratch.shell("id3 train none.zip").err, has("holds no table"));
    CHECK_THAT(scratch.shell("id3 train locked.zip").err, has("it has a password"));
}

TEST_CASE("the limits hold for what a small file unpacks to") {
    const Scratch scratch;
    for (const std::string pack : {"zstd", "zip -q - -"}) {
        CHECK_THAT(
            scratch.shell("{ echo x,y; head -c 20M /dev/zero | tr '\\0' a; } | " + pack + " | id3 train -")
                .err,
            has(":2: this record is over the limit of 16 MiB"));
    }
    CHECK_THAT(scratch.shell(R"({ printf 'PK\3\4'; head -c 70M /dev/zero; } | zstd | id3 train -)").err,
               has("unpacks to over 64 MiB"));
}

TEST_CASE("the version lists the formats, and a build without Parquet offers a pipe") {
    const Scratch scratch;
    const bool has_parquet = std::ranges::count(input_formats(), "Parquet") > 0;
    CHECK_THAT(scratch.id3({"--version"}).out, has(has_parquet ? "xlsx, Parquet, gzip" : "xlsx, gzip"));
    CHECK_THAT(
        scratch.shell(R"(printf 'PAR1\x15 and no more' >t.parquet; id3 train t.parquet)").err,
        has(has_parquet ? "the Parquet data are truncated or damaged"
                        : "duckdb -c \"COPY (FROM read_parquet('t.parquet')) TO '/dev/stdout'\" | id3"));
}

}  // namespace
}  // namespace id3::test
