#include "cli/saved_files.hpp"

#include "io/atomic_file.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {

void SavedFiles::save(std::string_view what, const std::optional<std::string>& path,
                      const WriteContent& write) {
    if (!path) return;
    feedback_.begin_stage("writing", 0);
    write_atomically(*path, write);
    saved_.push_back(fmt::format("the {} was saved in {}", what, printable(*path)));
}

void SavedFiles::mention_if_fails(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (saved_.empty()) throw;
        throw Error(error.kind(), fmt::format("{}; {}", error.what(), list_of(saved_)));
    } catch (...) {
        if (!saved_.empty()) feedback_.warn("{}, before this failure:", list_of(saved_));
        throw;
    }
}

}  // namespace id3::cli
