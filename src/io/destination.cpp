#include "io/destination.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "io/output_file.hpp"
#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

namespace fs = std::filesystem;

// /proc/PID/fd, where /dev/stdout and /dev/fd/N lead. Its links stand for open files, and not for names.
bool lists_descriptors(const fs::path& folder) {
    return folder.filename() == "fd" && folder.string().starts_with("/proc/");
}

bool is_of_this_process(const fs::path& folder) {
    std::error_code unknown;
    return folder.string().starts_with((fs::canonical("/proc/self", unknown) / "").string());
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path end_of_links(fs::path path, const std::string& name) {
    constexpr int most_links = 40;  // as in Linux
    for (int links = 0; links <= most_links; ++links) {
        std::error_code fault;
        const fs::path folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", fault);
        if (fault) throw data_error("{}: cannot write to it: there is no such directory", name);
        path = folder / path.filename();
        const fs::path next = fs::read_symlink(path, fault);
        if (fault || lists_descriptors(folder)) break;
        path = folder / next;
    }
    return path;
}

bool is_writable(const fs::path& path) {
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

}  // namespace

Destination destination_of(const std::string& path) {
    const std::string name = printable(path);
    struct stat status {};
    // The system goes first, so that a loop, or a link that it forbids this user to follow, is refused.
    const bool exists = stat(path.c_str(), &status) == 0;
    if (!exists && errno != ENOENT) throw write_error(name);
    if (exists && S_ISDIR(status.st_mode))
        throw data_error("{}: cannot write to it: this is a directory; name a file in it", name);

    const fs::path end = end_of_links(path, name);
    const fs::path folder = end.parent_path();
    const bool is_descriptor = lists_descriptors(folder);
    if (is_descriptor && is_of_this_process(folder)) {
        const int descriptor = exists ? std::stoi(end.filename()) : -1;
        if (!exists || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
            throw data_error("{}: cannot write to it: it is not open for writing", name);
        return {Destination::Kind::own_descriptor, end, descriptor};
    }
    if (!is_writable(exists ? end : folder)) throw write_error(name);
    if (!exists) return {Destination::Kind::new_file, end};
    return {
        S_ISREG(status.st_mode) && !is_descriptor ? Destination::Kind::old_file : Destination::Kind::stream,
        end};
}

}  // namespace id3
