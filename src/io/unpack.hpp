// Compressed data and archives, unpacked as they are read. Data that are truncated or damaged are an error.
#pragma once

#include <id3/error.hpp>
#include <string>
#include <vector>

#include "io/byte_source.hpp"

namespace id3 {

// A source that nothing else reads while it is being unpacked.
struct Packed {
    std::shared_ptr<ByteSource> bytes;
    std::string name;         // of the file, for messages
    std::string_view format;  // such as "zip", likewise

    [[nodiscard]] Error damaged(std::string_view detail) const;
};

// This uses zlib, since libarchive does not check gzip's checksum, and so reads a damaged file as other rows.
std::shared_ptr<ByteSource> gunzipped(Packed packed);

// For xz, bzip2 and zstd.
std::shared_ptr<ByteSource> decompressed(Packed packed);

struct ArchiveMember {
    std::string path;
    std::size_t index = 0;  // among all the entries, folders included
};

// The regular files of a tar archive, or of a zip archive whose size is known.
std::vector<ArchiveMember> members_of(const Packed& archive);
std::shared_ptr<ByteSource> member_bytes(Packed archive, const ArchiveMember& member);

}  // namespace id3
