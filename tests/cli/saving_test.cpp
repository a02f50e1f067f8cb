// Saving destroys nothing that it should not, and a later failure does not lose the model.
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <id3/id3.hpp>

#include "io/output_file.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

constexpr uid_t nobody = 65534;

// Holds t.csv, which both commands can learn from, and an old out/m.json.
class SavingFolder : public Scratch {
public:
    SavingFolder() {
        write("t.csv", table("x,y / 1,2 x2 / 2,6 x2 / 3,4 x2"));
        rules =
            shell("mkdir out; id3 regress t.csv -o out/m.json >/dev/null; id3 train t.csv -o model.json").out;
        model = read("model.json");
        old = read("out/m.json");
    }

    void run(const std::string& script) const {
        const Run outcome = shell("set -e; " + script);
        CAPTURE(script, outcome.err);
        REQUIRE(outcome.status == 0);
    }

    [[nodiscard]] std::string files_in_out() const { return shell("ls -A out").out; }

    std::string rules;
    std::string model;
    std::string old;
};

// Returns the status that waitpid gives.
int in_child_process(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child == 0) {
        try {
            work();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return status;
}

// Root may write anywhere, so it becomes another user first.
bool saves_as_ordinary_user(const SavingFolder& folder) {
    folder.run("chmod 755 .");
    return in_child_process([&] {
               if (geteuid() == 0 && (setgid(nobody) != 0 || setuid(nobody) != 0)) _exit(2);
               save_file(folder.path("out/m.json"), "new");
           }) == 0;
}

TEST_CASE("a bad test file does not lose the model") {
    const std::string command = GENERATE("train t.csv", "regress t.csv --plot out/p.svg --cv 2");
    const std::string test_file = GENERATE("z,y / 1,2", "x,y / 1,2 / 1,2,3 / 2,6");
    const SavingFolder folder;
    folder.write("test.csv", table(test_file));
    folder.run("id3 " + command + " -o model.json; rm -f out/*");
    const Run run = folder.shell("id3 " + command + " -o out/m.json --test test.csv --quiet");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("test.csv") && has("the model was saved in out/m.json"));
    CHECK(folder.read("out/m.json") == folder.read("model.json"));
    CHECK(folder.files_in_out() == (command.starts_with("train") ? "m.json\n" : "m.json\np.svg\n"));
    CHECK_THAT(folder.shell("id3 " + command + " --test test.csv").err, !has("model was saved"));
}

TEST_CASE("a failed plot or failed folds do not lose the model") {
    const std::string arguments = GENERATE("t.csv --plot /dev/full", "t.csv --degree 3 --cv 2");
    const SavingFolder folder;
    const Run run = folder.shell("id3 regress -o out/m.json " + arguments);
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("the model was saved in out/m.json"));
    folder.run("id3 show out/m.json");
}

TEST_CASE("a place that cannot be written to is refused before the data is read") {
    const SavingFolder folder;
    folder.run("ln -s loop loop; ln -s absent/m.json astray; : >empty.csv");
    for (const std::string place :
         {"out", "loop", "astray", "t.csv/m.json", "/dev/fd/9 9>&-", "/dev/fd/9 9<t.csv"}) {
        CAPTURE(place);
        CHECK_THAT(folder.shell("id3 train empty.csv -o " + place).err, has("cannot write to it"));
    }
    CHECK(folder.shell("ln -s p.svg link; id3 regress t.csv -o link --plot p.svg").status == 2);
}

TEST_CASE("a descriptor is written where it stands") {
    const SavingFolder folder;
    folder.run("ln -s /dev/stdout link");
    for (const std::string place :
         {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/proc/thread-self/fd/1", "link"}) {
        CAPTURE(place);
        folder.run(
            fmt::format("echo old >log; id3 train t.csv -o {0} >>log; id3 train t.csv -o {0} >new", place));
        CHECK(folder.read("log") == "old\n" + folder.model + folder.rules);
        CHECK(folder.read("new") == folder.model + folder.rules);
    }
    for (const std::string script :
         {"id3 train t.csv --quiet -o /dev/stderr 2>>log", "id3 train t.csv -o /dev/fd/7 7>>log",
          "exec 7>>log; id3 train t.csv -o /proc/$$/fd/7", "id3 train t.csv -o >(cat >>log); wait $!"}) {
        folder.run("echo old >log; " + script);
        CHECK(folder.read("log") == "old\n" + folder.model);
    }
    folder.run("echo old >log; id3 regress t.csv --plot p.svg; id3 regress t.csv --plot /dev/fd/7 7>>log");
    CHECK(folder.read("log") == "old\n" + folder.read("p.svg"));
}

TEST_CASE("symbolic links stay, and the file at their end is made or replaced") {
    const SavingFolder folder;
    folder.run("mkdir deep; ln -s ../out/new.json deep/second; ln -s deep/second first");
    for (const std::string before : {"true", "cp out/m.json out/new.json"}) {
        folder.run(before + "; id3 train t.csv -o first; test -L first; test -L deep/second");
        CHECK(folder.read("out/new.json") == folder.model);
    }
}

TEST_CASE("an old file keeps its owner and its permissions") {
    const SavingFolder folder;
    const std::string path = folder.path("out/m.json");
    if (geteuid() == 0) REQUIRE(chown(path.c_str(), nobody, nobody) == 0);
    folder.run("chmod 640 out/m.json");
    const std::string before = folder.shell("stat -c %u:%g:%a out/m.json").out;
    CHECK(folder.shell("id3 train t.csv -o out/m.json >/dev/null; stat -c %u:%g:%a out/m.json").out ==
          before);
    CHECK(folder.read("out/m.json") == folder.model);
}

TEST_CASE("a file with two names changes under both") {
    const SavingFolder folder;
    folder.run("ln out/m.json twin; id3 train t.csv -o out/m.json; test twin -ef out/m.json");
    CHECK(folder.read("twin") == folder.model);
    CHECK(folder.files_in_out() == "m.json\n");
}

TEST_CASE("a failed write leaves the old file, and nothing else") {
    const SavingFolder folder;
    const Run failed = folder.shell(
        "(echo x,y; seq 900 | sed 's/.*/&,c&/') >big.csv; ulimit -f 1\n"
        "id3 train big.csv --categorical y --quiet -o out/m.json");
    CHECK_THAT(failed.err, has("out/m.json: cannot write to it"));
    CHECK(folder.read("out/m.json") == folder.old);
    CHECK(folder.files_in_out() == "m.json\n");
}

TEST_CASE("the file's permissions decide whether it is written, and not the folder's") {
    const SavingFolder folder;
    folder.run("chmod 777 out; chmod 444 out/m.json");
    CHECK_FALSE(saves_as_ordinary_user(folder));
    CHECK(folder.read("out/m.json") == folder.old);

    folder.run(fmt::format("chmod 666 out/m.json; chmod {} out", GENERATE("555", "1777", "777")));
    CHECK(saves_as_ordinary_user(folder));
    CHECK(folder.read("out/m.json") == "new");
    folder.run("chmod 755 out; test -O out/m.json");
}

// Loaded into id3, this lists the calls that make a file last.
constexpr std::string_view tracer_source = R"(
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    struct stat status;
    fputs(fstat(file, &status) == 0 && S_ISDIR(status.st_mode) ? "sync folder\n" : "sync file\n", stderr);
    return syscall(SYS_fsync, file);
}
int rename(const char* from, const char* to) {
    fputs("rename\n", stderr);
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}
)";

TEST_CASE("a saved file is synced before it gets its name, and its folder afterwards") {
    const SavingFolder folder;
    folder.write("tracer.c", tracer_source);
    folder.run("${CC:-cc} -shared -fPIC tracer.c -o tracer.so");
    const Run run = folder.shell(
        "LD_PRELOAD=./tracer.so ASAN_OPTIONS=verify_asan_link_order=0 id3 train t.csv --quiet -o out/m.json");
    CHECK(run.err == "sync file\nrename\nsync folder\n");
}

TEST_CASE("an output replaces only an empty file, or one of its own kind") {
    const auto [flag, name] = GENERATE(Catch::Generators::table<std::string, std::string>(
        {{"-o", "b.csv"}, {"--report", "README.md"}, {"--report", "index.html"}, {"--plot", "logo.svg"}}));
    const SavingFolder folder;
    const std::string command = fmt::format("id3 regress t.csv {} {}", flag, name);
    for (const std::string precious :
         {"x,format\n1,\"id3-model\"\n", "{\"format\": 2}", "<svg width=\"9\"/>", "# Notes\n"}) {
        CAPTURE(command, precious);
        folder.write(name, precious);
        const Run run = folder.shell(command);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has(name + " is there already"));
        CHECK(folder.read(name) == precious);
    }
    folder.run(fmt::format(": > {0}; {1}; {1}; test -s {0}", name, command));
}

TEST_CASE("a plot does not replace a tree's picture, nor a report a document that quotes one") {
    const SavingFolder folder;
    folder.run("id3 train t.csv -o tree.json --positive 2 --report r.md && id3 train t.csv --report r.md");
    folder.run("id3 show tree.json --as svg > tree.svg; (echo '# Minutes'; cat r.md) > minutes.md");
    CHECK_THAT(folder.shell("id3 regress t.csv --plot tree.svg").err, has("is not an id3 plot"));
    CHECK_THAT(folder.shell("id3 train t.csv --report minutes.md").err, has("is not an id3 report"));
}

TEST_CASE("the library does not save a model over a table") {
    const SavingFolder folder;
    const Model model = model_from_string(folder.model);
    CHECK_THROWS_WITH(model.save(folder.path("t.csv")), has("is not an id3 model"));
    model.save(folder.path("out/m.json"));
    CHECK(folder.read("out/m.json") == folder.model);
}

TEST_CASE("an option is never taken for the value of the one before it") {
    const SavingFolder folder;
    const std::string before = folder.shell("ls").out;
    for (const std::string flags :
         {"--report --auto", "-o --auto", "-o -t y", "--report --atuo", "--missing --cv=3", "-o"}) {
        CAPTURE(flags);
        const Run run = folder.shell("id3 train t.csv " + flags);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has(flags.substr(0, flags.find(' ')) + " needs "));
    }
    CHECK(folder.shell("ls").out == before);
    folder.run("id3 train t.csv --missing -999 --missing -- --missing=--auto -o ./--auto; test -s ./--auto");
}

TEST_CASE("a report is refused where it would destroy a file, or its name promises another format") {
    const Scratch folder;
    folder.write("t.html", table("x,y / 1,2 / 2,5 / 3,6"));
    folder.shell("cp t.html u.csv; id3 train t.html -o m.json");
    for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
             {"train t.html --report t.html", "would overwrite"},
             {"train t.html -o r.html --report r.html", "would overwrite"},
             {"regress t.html --plot p --report p", "would overwrite"},
             {"evaluate t.html u.csv --report t.html", "would overwrite"},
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
    const Scratch folder;
    std::string rows = "x,y\n";
    for (int row = 0; row <= 10'000; ++row) rows += fmt::format("v{},{}\n", row, "ab"[row % 2]);
    folder.write("t.csv", rows);
    const Run run = folder.shell("id3 train t.csv --categorical x -o m.json --report r.html");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("at most 10,000 rules, and this model has 10,001") &&
                            has("the model was saved in m.json"));
}

}  // namespace
}  // namespace id3::test
