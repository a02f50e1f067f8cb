#include "io/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>

#include "io/destination.hpp"
#include "io/draft.hpp"
#include "io/held_signals.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Fewer if the file is shorter, and none if it may not be read.
std::string first_bytes_of(const std::filesystem::path& path, std::size_t count) {
    std::string bytes(count, '\0');
    std::ifstream file(path, std::ios::binary);
    bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), std::ssize(bytes)).gcount()));
    return bytes;
}

// The old bytes keep their room on the disk until the end, so that they can be put back even if it is full.
void overwrite_in_place(const OutputFile& file, const std::filesystem::path& path, std::string_view content) {
    const std::string covered = first_bytes_of(path, content.size());
    const off_t old_size = lseek(file.descriptor(), 0, SEEK_END);
    const HeldSignals held;
    try {
        file.write_from_start(content);
        file.sync();
        file.require(ftruncate(file.descriptor(), std::ssize(content)) == 0);
    } catch (...) {
        if (ftruncate(file.descriptor(), old_size) == 0) file.write_from_start(covered);
        throw;
    }
}

void write_new_file(const std::filesystem::path& path, const std::string& name, const WriteContent& write) {
    Draft draft(path, name);
    if (!draft.create() || !draft.publish(write)) throw write_error(name);
}

void write_old_file(const std::filesystem::path& path, const std::string& name, const WriteContent& write) {
    OutputFile old(name);
    old.open(path, O_WRONLY);
    if (Draft draft(path, name); draft.create() && draft.pass_for(old) && draft.publish(write)) return;
    overwrite_in_place(old, path, captured(write));
    old.close();
}

void write_stream(const std::filesystem::path& path, const std::string& name, const WriteContent& write) {
    OutputFile stream(name);
    stream.open(path, O_WRONLY | O_APPEND);
    stream.fill(write);
    stream.close();
}

}  // namespace

void write_atomically(const std::string& path, const WriteContent& write) {
    const std::string name = printable(path);
    const Destination destination = destination_of(path);
    switch (destination.kind) {
        case Destination::Kind::new_file: return write_new_file(destination.path, name, write);
        case Destination::Kind::old_file: return write_old_file(destination.path, name, write);
        case Destination::Kind::stream: return write_stream(destination.path, name, write);
        // Opened anew, it would have a position of its own, and other output would overwrite this.
        case Destination::Kind::own_descriptor: return write_all(destination.descriptor, write, name);
    }
}

}  // namespace id3
