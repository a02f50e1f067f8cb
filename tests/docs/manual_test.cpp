#include <filesystem>
#include <regex>
#include <set>
#include <span>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Lines = std::vector<std::string>;

struct Example {
    std::string command;
    Lines output;
};

Lines lines_of(const std::string& text) {
    Lines lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::set<std::string> pages() {
    std::set<std::string> paths{source_path("README.md")};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("docs")))
        if (entry.path().extension() == ".md") paths.insert(entry.path());
    return paths;
}

std::vector<Example> examples_in(const std::string& page) {
    std::vector<Example> examples;
    bool in_console = false;
    for (const std::string& line : lines_of(read_file(page))) {
        if (line.starts_with("```")) {
            in_console = line == "```console";
        } else if (in_console && line.starts_with("$ ")) {
            examples.push_back({line.substr(2), {}});
        } else if (in_console) {
            examples.at(examples.size() - 1).output.push_back(line);
        }
    }
    return examples;
}

// A line of "…" stands for any lines.
bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
    if (shown.empty()) return printed.empty();
    if (shown.front() == "…")
        return matches(shown.subspan(1), printed) || (!printed.empty() && matches(shown, printed.subspan(1)));
    return !printed.empty() && shown.front() == printed.front() &&
           matches(shown.subspan(1), printed.subspan(1));
}

std::set<std::string> flags_in(const std::string& text) {
    const std::regex flag("--[a-z][a-z0-9-]*");
    return {std::sregex_token_iterator(text.begin(), text.end(), flag), std::sregex_token_iterator()};
}

}  // namespace

TEST_CASE("an example may skip lines, but not differ") {
    CHECK(matches(Lines{"a", "…", "d"}, Lines{"a", "b", "c", "d"}));
    CHECK_FALSE(matches(Lines{"a", "…", "c"}, Lines{"a", "b", "c", "d"}));
    CHECK_FALSE(matches(Lines{"a", "b"}, Lines{"a"}));
}

TEST_CASE("the examples in the README and the manual print what they show") {
    REQUIRE_FALSE(examples_in(source_path("README.md")).empty());
    for (const std::string& page : pages()) {
        const Scratch scratch;
        std::filesystem::create_directory_symlink(source_path("data"), scratch.path("data"));
        for (const Example& example : examples_in(page)) {
            // The test is already part of a build, so it calls what `./dev run` would.
            const std::string command =
                std::regex_replace(example.command, std::regex(R"(^\./dev run)"), "id3");
            const Run run = scratch.shell("exec 2>&1\n" + command);
            CAPTURE(page, command, run.out);
            CHECK(run.status == 0);
            CHECK(matches(example.output, lines_of(run.out)));
        }
    }
}

TEST_CASE("the manual shows the library example that the install test builds") {
    CHECK_THAT(read_file(source_path("docs/library.md")), has(read_file(source_path("examples/prices.cpp"))));
}

TEST_CASE("every flag is in the manual and in the man page") {
    const Scratch scratch;
    const std::set<std::string> offered = flags_in(
        scratch
            .shell("for command in describe train predict evaluate refit compare drift show regress; do id3 "
                   "$command --help; done")
            .out);
    REQUIRE(offered.contains("--max-rules"));
    CHECK(flags_in(std::regex_replace(read_file(source_path("docs/id3.1")), std::regex(R"(\\-)"), "-")) ==
          offered);

    const std::set<std::string> documented =
        flags_in(read_file(source_path("docs/commands.md")) + read_file(source_path("docs/input.md")));
    for (const std::string& flag : offered) {
        CAPTURE(flag);
        CHECK(documented.contains(flag));
    }
}

}  // namespace id3::test
