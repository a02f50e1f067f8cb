#include "io/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

Error write_error(const std::string& name) {
    return data_error("{}: cannot write to it: {}", name, system_reason());
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) throw write_error(name);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void write_all(int descriptor, const WriteContent& write, const std::string& name) {
    Output out([&](std::string_view bytes) { write_all(descriptor, bytes, name); });
    write(out);
    out.flush();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool OutputFile::try_open(const std::string& path, int flags) {
    descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    return descriptor_ >= 0;
}

void OutputFile::write_from_start(std::string_view bytes) const {
    require(lseek(descriptor_, 0, SEEK_SET) == 0);
    write_all(descriptor_, bytes, name_);
}

void OutputFile::sync() const {
    require(fsync(descriptor_) == 0);
}

void OutputFile::close() {
    require(::close(std::exchange(descriptor_, -1)) == 0);
}

void OutputFile::require(bool succeeded) const {
    if (!succeeded) throw write_error(name_);
}

}  // namespace id3
