#include "support/scratch.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace id3::test {
namespace {

std::string for_shell(std::string_view word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

nlohmann::json Run::json() const {
    if (status != 0) throw std::runtime_error(fmt::format("exit status {}: {}", status, err));
    return nlohmann::json::parse(out);
}

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "id3-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
    folder_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

std::string Scratch::read(const std::string& name) const {
    return read_file(path(name));
}

Run Scratch::id3(const std::vector<std::string>& arguments) const {
    std::string script = "id3";
    for (const std::string& argument : arguments) script += " " + for_shell(argument);
    return shell(script);
}

Run Scratch::shell(const std::string& script) const {
    write(".script", script);
    const std::string command = fmt::format(
        "cd {} && PATH={}:\"$PATH\" bash .script </dev/null >.out 2>.err", for_shell(folder_.string()),
        for_shell(std::filesystem::path(ID3_BINARY).parent_path().string()));
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"), read(".err")};
}

std::string read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path);
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

std::string source_path(const std::string& relative) {
    return std::filesystem::path(ID3_SOURCE_DIR) / relative;
}

std::string table(std::string_view shorthand) {
    std::string text;
    while (!shorthand.empty()) {
        std::string_view line = shorthand.substr(0, shorthand.find(" / "));
        shorthand.remove_prefix(std::min(shorthand.size(), line.size() + 3));
        int repeats = 1;
        const std::size_t mark = line.rfind(" x");
        if (mark != std::string_view::npos && mark + 2 < line.size() &&
            line.find_first_not_of("0123456789", mark + 2) == std::string_view::npos) {
            repeats = std::stoi(std::string(line.substr(mark + 2)));
            line = line.substr(0, mark);
        }
        for (int i = 0; i < repeats; ++i) text.append(line).append("\n");
    }
    return text;
}

}  // namespace id3::test
