// A temporary folder in which tests write files and run the real binary.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace id3::test {

struct Run {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::json json() const;
};

class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

    // Returns the file's full path.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    std::string write(const std::string& name, std::string_view content) const;
    [[nodiscard]] std::string read(const std::string& name) const;

    // Runs id3 with these arguments.
    Run id3(const std::vector<std::string>& arguments) const;  // NOLINT(modernize-use-nodiscard)

    // Runs a bash script, in which `id3` is the binary under test.
    Run shell(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

private:
    std::filesystem::path folder_;
};

std::string read_file(const std::string& path);

// The full path of a file in the repository.
std::string source_path(const std::string& relative);

// A small table on one line: " / " separates its lines, and " x3" repeats one.
std::string table(std::string_view shorthand);

}  // namespace id3::test
