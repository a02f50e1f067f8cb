#include "cli/saved_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "cli/paths.hpp"
#include "io/output_file.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

bool names_another_format(const std::string& path) {
    constexpr std::array<std::string_view, 11> others{".c",   ".csv", ".dot", ".html", ".md", ".pdf",
                                                      ".png", ".py",  ".sql", ".svg",  ".txt"};
    return std::ranges::find(others, extension_of(path)) != others.end();
}

}  // namespace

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
        throw Error(error.kind(), fmt::format("{}; {}", error.what(), list_of(saved_)));
    } catch (...) {
        if (!saved_.empty()) context_.on_note({list_of(saved_) + ", before this failure:", true});
        throw;
    }
}

}  // namespace id3::cli
