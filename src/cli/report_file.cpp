#include "cli/report_file.hpp"

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3::cli {

void ReportFile::declare(const Flags& flags) {
    flags.text(
        {"--report", "FILE", "Write a page to send to a colleague: FILE.html, or FILE.md for Markdown"},
        path_);
}

void ReportFile::declare_verbose(const Flags& flags) {
    flags.toggle("--verbose", "In the page of --report, also show the rules of under five rows",
                 options_.verbose);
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
