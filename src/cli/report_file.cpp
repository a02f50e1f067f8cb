#include "cli/report_file.hpp"

#include <filesystem>

#include "render/document/html.hpp"
#include "render/document/markdown.hpp"
#include "render/page/report.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

std::string quoted_for_shell(const std::string& word) {
    const auto is_plain = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char letter : word) letter == '\'' ? quoted.append("'\\''") : quoted.append(1, letter);
    return quoted + '\'';
}

}  // namespace

// --threads is left out, so that the bytes of a report do not depend on it.
Provenance origin_of(const Context& context) {
    Provenance origin{.program = "id3 " ID3_VERSION, .command = "id3", .notes = context.notes};
    for (std::size_t i = 0; i < context.words.size(); ++i) {
        const std::string& word = context.words[i];
        if (word == "--threads") {
            ++i;
        } else if (!word.starts_with("--threads=")) {
            origin.command += " " + quoted_for_shell(word);
        }
    }
    return origin;
}

void ReportFile::declare(const Flags& flags) {
    flags.text(
        {"--report", "FILE", "Write a page to send to a colleague: FILE.html, or FILE.md for Markdown"},
        path_);
}

void ReportFile::check(Paths inputs, Paths other_outputs) const {
    if (!path_) return;
    check_output("--report", path_, inputs, other_outputs);
    const std::string ending = extension();
    if (!ending.empty() && ending != ".html" && ending != ".htm" && ending != ".md")
        throw usage_error(
            "--report writes HTML or Markdown, so name a file that ends in .html or .md, not {}",
            in_quotes(*path_));
}

void ReportFile::save(SavedFiles& files, const TrainedModel& model, Findings findings) const {
    const doc::Document report = report_on(model, std::move(findings));
    const auto write = extension() == ".md" ? doc::write_markdown : doc::write_html;
    files.save("report", path_, [&](Output& out) { write(out, report); });
}

std::string ReportFile::extension() const {
    return case_folded(std::filesystem::path(path_.value()).extension().string());
}

}  // namespace id3::cli
