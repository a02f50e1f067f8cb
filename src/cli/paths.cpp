#include "cli/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

Error overwrite_error(std::string_view flag, const std::string& output) {
    return usage_error("{} would overwrite {}, which this command also uses; choose another name", flag,
                       printable(output));
}

bool are_one_file(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code unknown;
    return std::filesystem::equivalent(first, second, unknown);
}

}  // namespace

std::string extension_of(const std::string& path) {
    return case_folded(std::filesystem::path(path).extension().string());
}

void check_inputs(Paths inputs) {
    if (std::ranges::count(inputs, std::optional<std::string>("")) > 0)
        throw usage_error("the name of a file to read is empty");
    if (std::ranges::count(inputs, std::optional<std::string>("-")) > 1) {
        throw usage_error("standard input can be read only once; name a file for the other \"-\"");
    }
}

void check_output(const OutputFlag& flag, const std::optional<std::string>& output, Paths inputs,
                  Paths other_outputs) {
    if (!output) return;
    if (output->empty() || *output == "-") throw usage_error("{} needs the name of a file", flag.name);
    if (output->starts_with('-')) {
        throw usage_error(
            "{0} needs the name of a file, and {1} looks like an option; if it is a name, write ./{1}",
            flag.name, printable(*output));
    }
    for (const std::optional<std::string>& input : inputs) {
        if (input && are_one_file(*input == "-" ? "/dev/stdin" : *input, *output))
            throw overwrite_error(flag.name, *output);
    }
    const std::filesystem::path place = destination_of(*output);
    for (const std::optional<std::string>& other : other_outputs) {
        if (other && (place == destination_of(*other) || are_one_file(place, *other)))
            throw overwrite_error(flag.name, *output);
    }
    require_replaceable(*output, flag.kind);
}

}  // namespace id3::cli
