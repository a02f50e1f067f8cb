#include "io/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <utility>

#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

namespace fs = std::filesystem;

Error write_error(const std::string& name) {
    return data_error("{}: cannot write to it: {}", name, system_reason());
}

class OpenFile {
public:
    OpenFile(const fs::path& path, int flags, std::string name)
        : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666)), name_(std::move(name)) {
        require(descriptor_ >= 0);
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() {
        if (descriptor_ >= 0) ::close(descriptor_);
    }

    void fill(const std::function<void(Output&)>& write) const {
        Output out([this](std::string_view bytes) { write_all(descriptor_, bytes, name_); });
        write(out);
        out.flush();
    }

    void set_mode(mode_t mode) const { require(fchmod(descriptor_, mode) == 0); }
    void sync() const { require(fsync(descriptor_) == 0); }
    void close() { require(::close(std::exchange(descriptor_, -1)) == 0); }

private:
    void require(bool succeeded) const {
        if (!succeeded) throw write_error(name_);
    }

    int descriptor_;
    std::string name_;
};

}  // namespace

void write_atomically(const std::string& path, const std::function<void(Output&)>& write) {
    const std::string name = printable(path);
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A device or a pipe has no old content to keep, and must not be replaced by a file.
        OpenFile device(path, 0, name);
        device.fill(write);
        device.close();
        return;
    }
    if (exists && access(path.c_str(), W_OK) != 0) throw write_error(name);

    std::error_code fault;
    const fs::path target = exists ? fs::canonical(path, fault) : fs::path(path);  // keeps a link a link
    if (fault) throw data_error("{}: cannot write to it: {}", name, fault.message());
    const fs::path draft = target.parent_path() / fmt::format(".id3-{:08x}.tmp", std::random_device{}());
    OpenFile file(draft, O_CREAT | O_EXCL, name);
    try {
        if (exists) file.set_mode(old.st_mode & 0777);
        file.fill(write);
        file.sync();
        file.close();
        if (std::rename(draft.c_str(), target.c_str()) != 0) throw write_error(name);
    } catch (...) {
        unlink(draft.c_str());
        throw;
    }
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw write_error(name);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

}  // namespace id3
