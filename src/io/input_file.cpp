#include "io/input_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <istream>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

Error open_error(const std::string& name) {
    return data_error("{}: cannot open it: {}", name, system_reason());
}

}  // namespace

std::string label_of(const Input& input) {
    if (!input.name.empty()) return printable(input.name);
    if (const auto* path = std::get_if<std::string>(&input.source))
        return *path == "-" ? "standard input" : printable(*path);
    if (std::holds_alternative<std::shared_ptr<ArrowArrayStream>>(input.source)) return "the Arrow stream";
    return std::holds_alternative<std::istream*>(input.source) ? "the stream" : "the frame";
}

void check_readable(const Input& input) {
    const std::string name = label_of(input);
    const auto* path = std::get_if<std::string>(&input.source);
    if (path != nullptr && *path != "-" && access(path->c_str(), R_OK) != 0) throw open_error(name);
}

std::string place_of_input(const std::string& path) {
    return path == "-" ? "/dev/stdin" : path;
}

InputFile::InputFile(const Input& input) : name_(label_of(input)) {
    if (const auto* path = std::get_if<std::string>(&input.source)) {
        open(*path);
    } else if (std::istream* const* stream = std::get_if<std::istream*>(&input.source)) {
        stream_ = *stream;
        if (stream_->fail())
            throw data_error("{}: cannot read it, since it is not open or has failed", name_);
    } else {
        throw usage_error("{} holds columns, and this needs a file or a stream", name_);
    }
}

void InputFile::open(const std::string& path) {
    file_.reset(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
    struct stat status {};
    if (!file_ || fstat(fileno(file_.get()), &status) != 0) throw open_error(name_);
    if (S_ISDIR(status.st_mode)) throw data_error("{}: this is a directory; name a file in it", name_);
    if (S_ISREG(status.st_mode)) {
        start_ = std::ftell(file_.get());
        size_ = static_cast<std::size_t>(std::max<long>(status.st_size - start_, 0));
    }
}

std::size_t InputFile::read(std::span<char> into) {
    if (stream_ != nullptr) return read_stream(into);
    const std::size_t bytes = std::fread(into.data(), 1, into.size(), file_.get());
    if (std::ferror(file_.get()) != 0) throw data_error("{}: cannot read it: {}", name_, system_reason());
    return bytes;
}

// From its buffer, since a stream that is set to throw would do so at its end.
std::size_t InputFile::read_stream(std::span<char> into) {
    try {
        return static_cast<std::size_t>(stream_->rdbuf()->sgetn(into.data(), std::ssize(into)));
    } catch (const std::ios_base::failure& failure) {
        throw data_error("{}: cannot read it: {}", name_, failure.code().message());
    }
}

void InputFile::seek(std::size_t offset) {
    if (std::fseek(file_.get(), start_ + static_cast<long>(offset), SEEK_SET) != 0) {
        throw data_error("{}: cannot read it again: {}", name_, system_reason());
    }
}

}  // namespace id3
