#include "io/input_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

Error open_error(const std::string& path) {
    const std::string reason = system_reason();  // before another call can change errno
    return data_error("{}: cannot open it: {}", file_label(path), reason);
}

}  // namespace

std::string file_label(const std::string& path) {
    return path == "-" ? "standard input" : printable(path);
}

void check_readable(const std::string& path) {
    if (path != "-" && access(path.c_str(), R_OK) != 0) throw open_error(path);
}

InputFile::InputFile(const std::string& path)
    : name_(file_label(path)),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
            [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }) {
    struct stat status {};
    if (!file_ || fstat(fileno(file_.get()), &status) != 0) throw open_error(path);
    if (S_ISDIR(status.st_mode)) throw data_error("{}: this is a directory; name a file in it", name_);
    if (S_ISREG(status.st_mode)) {
        size_ = static_cast<std::size_t>(status.st_size);
        start_ = std::ftell(file_.get());
    }
}

std::size_t InputFile::read(std::span<char> into) {
    const std::size_t bytes = std::fread(into.data(), 1, into.size(), file_.get());
    if (std::ferror(file_.get()) != 0) throw data_error("{}: cannot read it: {}", name_, system_reason());
    return bytes;
}

void InputFile::rewind() {
    if (std::fseek(file_.get(), start_, SEEK_SET) != 0) {
        throw data_error("{}: cannot read it again: {}", name_, system_reason());
    }
}

}  // namespace id3
