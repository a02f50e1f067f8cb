// Hostile input and a failing machine end in one clear line, lose nothing, and run nothing.
#include <fmt/format.h>

#include <algorithm>

#include "support/catch.hpp"
#include "support/scratch.hpp"

// AddressSanitizer maps terabytes, so it cannot start under a cap on address space.
#ifdef __SANITIZE_ADDRESS__
#define ID3_CANNOT_CAP_MEMORY
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ID3_CANNOT_CAP_MEMORY
#endif
#endif

namespace id3::test {
namespace {

#ifdef ID3_CANNOT_CAP_MEMORY
constexpr std::string_view memory_cap{};
#else
constexpr std::string_view memory_cap = "ulimit -v 600000\n";
#endif

// A folder that holds tennis.csv and its model.json.
class TennisFolder : public Scratch {
public:
    TennisFolder() {
        write("tennis.csv", read_file(source_path("data/play_tennis.csv")));
        REQUIRE(shell("id3 train tennis.csv -o model.json").status == 0);
    }

    void check_refused(const std::string& script, const std::string& message, int status = 1) const {
        INFO(script);
        const Run run = shell(script);
        CHECK(run.status == status);
        CHECK_THAT(run.err, has(message));
        CHECK(std::ranges::count(run.err, '\n') == 1);
    }

    // Each thread reserves address space, so their number is fixed.
    void check_refused_under_cap(const std::string& script, const std::string& message) const {
        check_refused(fmt::format("{}{} --threads 2", memory_cap, script), message);
    }
};

TEST_CASE("what is no table is refused by every command that reads one") {
    const TennisFolder folder;
    folder.write("empty.csv", "");
    folder.write("blank.csv", "\n \r\n,,\n");
    for (const std::string command : {"id3 train", "id3 predict model.json", "id3 evaluate model.json"}) {
        folder.check_refused(command + " .", ".: this is a directory");
        folder.check_refused(command + " absent.csv", "absent.csv: cannot open it");
        folder.check_refused(command + " empty.csv", "empty.csv: the file is empty");
        folder.check_refused(command + " blank.csv", "blank.csv: the file is empty");
        folder.check_refused(command + " - </dev/null", "standard input: the file is empty");
    }
    folder.check_refused("head -n 1 tennis.csv | id3 train -", "there are no rows to learn from");
}

TEST_CASE("an endless line or an endless quote is refused in bounded memory") {
    const TennisFolder folder;
    for (const std::string command :
         {"id3 train -", "id3 predict model.json -", "id3 evaluate model.json -"}) {
        const std::string then_command = " 2>/dev/null | " + command;
        folder.check_refused_under_cap(R"(tr '\0' a </dev/zero)" + then_command,
                                       "standard input:1: this record is over the limit of 16 MiB");
        folder.check_refused_under_cap(R"((cat tennis.csv; tr '\0' a </dev/zero))" + then_command,
                                       "standard input:16: this record is over the limit of 16 MiB");
        folder.check_refused_under_cap(R"((cat tennis.csv; echo '"'; yes a,b,c,d,e))" + then_command,
                                       "standard input:16: a quote opens here and is not closed");
    }
}

TEST_CASE("each limit is allowed, and one more is refused") {
    const TennisFolder folder;
    CHECK(folder.shell("(seq -s, -f c%g 100000; seq -s, 100000) | id3 train -").status == 0);
    folder.check_refused_under_cap("(seq -s, -f c%g 100001; seq -s, 100001) | id3 train -",
                                   "100,001 columns is over the limit of 100,000");
    CHECK(folder.shell("(echo x,y; seq -f p,class%g 10000) | id3 train -").status == 0);
    folder.check_refused_under_cap("(echo x,y; seq -f p,class%g 10001) | id3 train -",
                                   "has 10,001 classes, and the limit is 10,000");
    folder.write("deep.json", "{\"a\":" + std::string(1'000'000, '['));
    folder.check_refused_under_cap("id3 show deep.json", "it nests over 16 levels deep");
}

TEST_CASE("a huge or endless file that is no model is refused in bounded memory") {
    const TennisFolder folder;
    const std::string show_huge = " >huge.json; truncate -s 1025M huge.json; id3 show huge.json";
    for (const std::string start : {"cat model.json", "head -n 3 model.json", "head -c 26 model.json"})
        folder.check_refused_under_cap(start + show_huge, "the model is damaged: its JSON is invalid");
    folder.check_refused_under_cap("echo {" + show_huge, "this is not an id3 model");
    for (const std::string rest :
         {"cat /dev/zero", "yes", "yes ''", "yes 1", "yes a,b", R"(yes '"')", "yes '},{'"}) {
        folder.check_refused_under_cap("(head -n 3 model.json; " + rest + ") 2>/dev/null | id3 show -",
                                       "the model is damaged: its JSON is invalid");
    }
}

#ifndef ID3_CANNOT_CAP_MEMORY
TEST_CASE("running out of memory is one clear line") {
    TennisFolder().check_refused_under_cap("(echo a,b,c,y; yes 1,2,3,p) 2>/dev/null | id3 train -",
                                           "out of memory");
}
#endif

TEST_CASE("a failed write is an error") {
    const TennisFolder folder;
    for (const std::string command :
         {"train tennis.csv", "train tennis.csv --json", "predict model.json tennis.csv",
          "predict model.json --Outlook Overcast", "evaluate model.json tennis.csv", "show model.json",
          "--help"}) {
        folder.check_refused("id3 " + command + " >/dev/full", "standard output: cannot write to it");
    }
    folder.check_refused("id3 train tennis.csv -o /dev/full", "/dev/full: cannot write to it");
    folder.check_refused("id3 train tennis.csv -o absent/model.json", "there is no such directory");
}

TEST_CASE("a write that fails halfway leaves the old model whole, and no draft") {
    const TennisFolder folder;
    const std::string old_model = folder.read("model.json");
    folder.check_refused(
        "(echo x,y; seq 900 | sed 's/.*/&,c&/') >big.csv; ulimit -f 1\n"
        "id3 train big.csv --categorical y --quiet -o model.json",
        "model.json: cannot write to it");
    CHECK(folder.read("model.json") == old_model);
    CHECK(folder.shell("ls -A | grep tmp").out.empty());
}

TEST_CASE("-o refuses an input file under any of its names") {
    const TennisFolder folder;
    REQUIRE(folder.shell("ln -s tennis.csv soft; ln tennis.csv hard; cp tennis.csv other.csv").status == 0);
    for (const std::string arguments :
         {"tennis.csv -o tennis.csv", "tennis.csv -o ./tennis.csv", "tennis.csv -o soft",
          "tennis.csv -o hard", "- -o tennis.csv <tennis.csv", "other.csv --test tennis.csv -o tennis.csv",
          "other.csv --prune reduced-error --validation tennis.csv -o tennis.csv"}) {
        folder.check_refused("id3 train " + arguments, "-o would overwrite", 2);
    }
    CHECK(folder.read("tennis.csv") == folder.read("other.csv"));
}

TEST_CASE("terminal escapes in names, values and paths are shown, and never sent") {
    const Scratch scratch;
    scratch.write("data.csv",
                  table("x\x1B[2J,y\a / \x1B[31mred,\u009Bgo x2 / \x1B[31mRED,\"st\nop\u2028\" x2"));
    for (const std::string command :
         {"train data.csv --steps -o model.json", "show model.json --as tree", "evaluate model.json data.csv",
          R"(predict model.json --set $'x\e[2J=\e[31mred' --why)", "train data.csv -t absent",
          R"(train $'\e[2J.csv')"}) {
        INFO(command);
        const std::string shown = scratch.shell("id3 " + command + " 2>&1").out;
        CHECK_THAT(shown, has(R"(\x1b[)") || has(R"(\u009bgo)"));
        for (const char* control : {"\x1B", "\a", "\u009B", "\u2028", "st\nop"})
            CHECK_THAT(shown, !has(control));
    }
}

}  // namespace
}  // namespace id3::test
