#include "cli/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

namespace fs = std::filesystem;

// Neither needs to exist yet.
bool are_one_file(const fs::path& first, const fs::path& second) {
    std::error_code unknown;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
    };
    return fs::equivalent(first, second, unknown) ||
           (!resolved(first).empty() && resolved(first) == resolved(second));
}

}  // namespace

void check_inputs(Paths inputs) {
    if (std::ranges::count(inputs, std::optional<std::string>("-")) > 1) {
        throw usage_error("standard input can be read only once; name a file for the other \"-\"");
    }
}

void check_output(std::string_view flag, const std::optional<std::string>& output, Paths others) {
    if (!output) return;
    if (output->empty() || *output == "-") throw usage_error("{} needs the name of a file", flag);
    for (const std::optional<std::string>& other : others) {
        if (other && are_one_file(*other == "-" ? "/dev/stdin" : *other, *output)) {
            throw usage_error("{} would overwrite {}, which this command also uses; choose another name",
                              flag, printable(*output));
        }
    }
    std::error_code unknown;
    const fs::path folder = fs::path(*output).parent_path();
    if (!folder.empty() && !fs::is_directory(folder, unknown)) {
        throw data_error("{}: cannot write to it: there is no such directory", printable(*output));
    }
}

}  // namespace id3::cli
