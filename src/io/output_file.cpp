#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <random>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

namespace fs = std::filesystem;

void require_written(bool succeeded, const std::string& name) {
    if (!succeeded) throw data_error("{}: cannot write to it: {}", name, system_reason());
}

// Closes its descriptor, which is negative if the file could not be opened.
struct OpenFile {
    OpenFile(const fs::path& path, int flags) : descriptor(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor >= 0) close(descriptor);
    }

    int descriptor;
};

// /dev/stdout and /dev/fd/N lead into /proc/PID/fd, whose links stand for open files, and not for names.
bool is_descriptor(const fs::path& place) {
    return place.parent_path().filename() == "fd" && place.string().starts_with("/proc/");
}

bool is_own_descriptor(const fs::path& place) {
    return is_descriptor(place) && place.string().starts_with((fs::canonical("/proc/self") / "").string());
}

bool is_ordinary_file(const fs::path& place) {
    return !is_descriptor(place) && fs::is_regular_file(place);
}

// False if replacing the old file would still change more than its bytes: its other names, or who may use it.
bool take_permissions(const OpenFile& file, const fs::path& old) {
    struct stat status {};
    return stat(old.c_str(), &status) == 0 && status.st_nlink == 1 &&
           getxattr(old.c_str(), "system.posix_acl_access", nullptr, 0) < 0 &&
           fchown(file.descriptor, status.st_uid, status.st_gid) == 0 &&
           fchmod(file.descriptor, status.st_mode & 0777) == 0;
}

// False if the folder or the old file does not allow it.
bool replace_by_rename(const fs::path& place, std::string_view content, const std::string& name) {
    const fs::path temporary = place.parent_path() / fmt::format(".id3-{:08x}.tmp", std::random_device{}());
    const OpenFile file(temporary, O_WRONLY | O_CREAT | O_EXCL);
    // On a full disk, a plain write would lose the old file too.
    require_written(file.descriptor >= 0 || errno == EACCES || errno == EPERM || errno == EROFS, name);
    if (file.descriptor < 0) return false;
    const std::unique_ptr<const char, int (*)(const char*)> remover(temporary.c_str(), unlink);
    if (fs::exists(place) && !take_permissions(file, place)) return false;

    write_all(file.descriptor, content, name);
    require_written(fsync(file.descriptor) == 0, name);
    if (rename(temporary.c_str(), place.c_str()) != 0) return false;
    // The new name survives a crash only once its folder is synced, which some file systems cannot do.
    const OpenFile folder(place.parent_path(), O_RDONLY | O_DIRECTORY);
    require_written(folder.descriptor < 0 || fsync(folder.descriptor) == 0 || errno == EINVAL, name);
    return true;
}

}  // namespace

fs::path destination_of(const std::string& path) {
    const std::string name = printable(path);
    // stat comes first, so that a loop of links, or a link that this user may not follow, is refused.
    struct stat status {};
    const bool exists = stat(path.c_str(), &status) == 0;
    require_written(exists || errno == ENOENT, name);
    if (exists && S_ISDIR(status.st_mode))
        throw data_error("{}: cannot write to it: this is a directory; name a file in it", name);

    // Unlike fs::canonical, this follows a link to a file that does not exist yet.
    fs::path place = fs::absolute(path);
    while (true) {
        if (!fs::is_directory(place.parent_path()))
            throw data_error("{}: cannot write to it: there is no such directory", name);
        place = fs::canonical(place.parent_path()) / place.filename();
        if (is_descriptor(place) || !fs::is_symlink(place)) break;
        place = place.parent_path() / fs::read_symlink(place);
    }
    if (!is_own_descriptor(place)) {
        const fs::path changed = exists ? place : place.parent_path();
        require_written(faccessat(AT_FDCWD, changed.c_str(), W_OK, AT_EACCESS) == 0, name);
    } else if (!exists || (fcntl(std::stoi(place.filename()), F_GETFL) & O_ACCMODE) == O_RDONLY) {
        throw data_error("{}: cannot write to it: it is not open for writing", name);
    }
    return place;
}

void require_replaceable(const std::string& path, const FileKind& kind) {
    const fs::path place = destination_of(path);
    if (!is_ordinary_file(place) || fs::is_empty(place)) return;
    const auto size = static_cast<std::streamsize>(std::min<std::uintmax_t>(fs::file_size(place), 1 << 16));
    std::string ends(2 * static_cast<std::size_t>(size), '\0');
    std::ifstream file(place, std::ios::binary);
    file.read(ends.data(), size).seekg(-size, std::ios::end).read(ends.data() + size, size);
    const auto opens = [&](std::string_view opening) {
        return !opening.empty() && trimmed(ends).starts_with(opening);
    };
    if (std::ranges::any_of(kind.openings, opens) && ends.find(kind.signature) != std::string::npos) return;
    throw usage_error("{} is there already, and is not {}; choose another name, or delete it first",
                      printable(path), kind.name);
}

void save_file(const std::string& path, std::string_view content) {
    const std::string name = printable(path);
    const fs::path place = destination_of(path);
    // Opened anew, the descriptor would have a position of its own, and other output would overwrite this.
    if (is_own_descriptor(place)) return write_all(std::stoi(place.filename()), content, name);
    if ((!fs::exists(place) || is_ordinary_file(place)) && replace_by_rename(place, content, name)) return;

    const OpenFile file(
        place, O_WRONLY | (is_descriptor(place) ? O_APPEND : O_TRUNC) | (fs::exists(place) ? 0 : O_CREAT));
    require_written(file.descriptor >= 0, name);
    write_all(file.descriptor, content, name);
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        require_written(written >= 0 || errno == EINTR, name);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

}  // namespace id3
