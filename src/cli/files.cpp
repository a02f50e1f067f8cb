#include "cli/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "io/input_file.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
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

bool names_another_format(const std::string& path) {
    constexpr std::array<std::string_view, 11> others{".c",   ".csv", ".dot", ".html", ".md", ".pdf",
                                                      ".png", ".py",  ".sql", ".svg",  ".txt"};
    return std::ranges::find(others, extension_of(path)) != others.end();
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
        if (input && are_one_file(place_of_input(*input), *output)) throw overwrite_error(flag.name, *output);
    }
    const std::filesystem::path place = destination_of(*output);
    for (const std::optional<std::string>& other : other_outputs) {
        if (other && (place == destination_of(*other) || are_one_file(place, *other)))
            throw overwrite_error(flag.name, *output);
    }
    require_replaceable(*output, flag.kind);
}

void SavedFiles::save(std::string_view what, const std::optional<std::string>& path,
                      const std::function<void(std::ostream&)>& write) {
    save_with(what, path, [&](const std::string& place) {
        std::ostringstream content;
        write(content);
        save_file(place, content.view());
    });
}

void SavedFiles::save_model(const std::optional<std::string>& path, const Fit& fit) {
    save_with("model", path, [&](const std::string& place) { fit.model().save(place); });
    if (path && names_another_format(*path)) {
        context_.on_note(
            {"-o saves the model as JSON, whatever the file is called; "
             "for a picture, a page or code, run: id3 show MODEL --as FORMAT"});
    }
}

void SavedFiles::save_with(std::string_view what, const std::optional<std::string>& path,
                           const std::function<void(const std::string&)>& save_at) {
    if (!path) return;
    context_.on_progress({"writing"});
    save_at(*path);
    saved_.push_back(fmt::format("the {} was saved in {}", what, printable(*path)));
}

void SavedFiles::mention_if_fails(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (saved_.empty()) throw;
        throw Error(error.kind(), fmt::format("{}; {}", error.what(), list_of(saved_)), error.options());
    } catch (...) {
        if (!saved_.empty()) context_.on_note({list_of(saved_) + ", before this failure:", true});
        throw;
    }
}

void ReportFile::declare(const Flags& flags) {
    flags.text(
        {"--report", "FILE", "Write a page to send to a colleague: FILE.html, or FILE.md for Markdown"},
        path_);
}

void ReportFile::declare_verbose(const Flags& flags) {
    flags.toggle("--verbose", "In the page of --report, also show the rules of under five rows",
                 options_.verbose);
}

void ReportFile::refuse_needless_verbose() const {
    if (options_.verbose && !path_) throw usage_error("--verbose applies only to the page of --report");
}

void ReportFile::check(Paths inputs, Paths other_outputs) const {
    if (!path_) return;
    check_output({"--report", report_file_kind}, path_, inputs, other_outputs);
    const std::string ending = extension_of(*path_);
    if (!ending.empty() && ending != ".html" && ending != ".htm" && ending != ".md")
        throw usage_error(
            "--report writes HTML or Markdown, so name a file that ends in .html or .md, not {}",
            in_quotes(*path_));
}

}  // namespace id3::cli
