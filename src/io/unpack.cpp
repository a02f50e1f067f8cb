#include "io/unpack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <exception>
#include <limits>
#include <new>

#include "text/message.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t packed_block_bytes = std::size_t{1} << 16;

// Unpackers pass over what follows the compressed data, and that may be rows which were appended.
Error trailing_bytes_error(const Packed& packed) {
    return data_error("{}: other bytes follow the {} data; pack the whole file again", packed.name,
                      packed.format);
}

class Gunzip final : public ByteSource {
public:
    explicit Gunzip(Packed packed) : packed_(std::move(packed)) {
        constexpr int gzip_window_bits = MAX_WBITS + 16;
        if (inflateInit2(&stream_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
    }
    Gunzip(const Gunzip&) = delete;
    Gunzip& operator=(const Gunzip&) = delete;
    ~Gunzip() override { inflateEnd(&stream_); }

    std::size_t read(std::span<char> into) override {
        std::size_t filled = 0;
        while (filled < into.size()) {
            if (unread_.empty()) unread_ = std::string_view(block_).substr(0, packed_.bytes->read(block_));
            if (between_members_) {
                if (unread_.empty()) break;
                // Tapes and some archivers pad a file with zeros.
                unread_.remove_prefix(std::min(unread_.find_first_not_of('\0'), unread_.size()));
                if (unread_.empty()) continue;
                if (unread_.front() != '\x1F') throw trailing_bytes_error(packed_);
                inflateReset(&stream_);
            }
            filled += unpack(into.subspan(filled));
        }
        return filled;
    }

    void rewind() override {
        packed_.bytes->rewind();
        unread_ = {};
        between_members_ = true;
    }

private:
    std::size_t unpack(std::span<char> into) {
        const auto room =
            static_cast<uInt>(std::min<std::size_t>(into.size(), std::numeric_limits<uInt>::max()));
        stream_.next_in = reinterpret_cast<Bytef*>(block_.data() + (unread_.data() - block_.data()));
        stream_.avail_in = static_cast<uInt>(unread_.size());
        stream_.next_out = reinterpret_cast<Bytef*>(into.data());
        stream_.avail_out = room;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        unread_.remove_prefix(unread_.size() - stream_.avail_in);
        between_members_ = status == Z_STREAM_END;

        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status == Z_BUF_ERROR) throw packed_.damaged("they end too soon");
        if (status != Z_OK && status != Z_STREAM_END)
            throw packed_.damaged(stream_.msg != nullptr ? stream_.msg : zError(status));
        return room - stream_.avail_out;
    }

    Packed packed_;
    std::string block_ = std::string(packed_block_bytes, '\0');
    std::string_view unread_;      // of the block
    bool between_members_ = true;  // files that were joined end to end are one stream
    z_stream stream_{};
};

// libarchive gives names in the encoding of the thread's locale, and no name that it cannot put so.
class Utf8Locale {
public:
    Utf8Locale() {
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        before_ = uselocale(utf8);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() { uselocale(before_); }

private:
    locale_t before_;
};

// One reading by libarchive, from the start of the source. It refers to `packed`.
class ArchiveReader {
public:
    ArchiveReader(const Packed& packed, bool has_members) : packed_(packed) {
        const Utf8Locale locale;
        archive* const reader = archive_.get();
        if (reader == nullptr) throw std::bad_alloc();
        if (has_members) {
            // Only the directory at the end of a zip archive shows that none of it is cut off.
            archive_read_support_format_zip_seekable(reader);
            archive_read_support_format_tar(reader);
        } else {
            archive_read_support_filter_xz(reader);
            archive_read_support_filter_bzip2(reader);
            archive_read_support_filter_zstd(reader);
            archive_read_support_format_raw(reader);
        }
        packed_.bytes->rewind();
        if (has_members && packed_.bytes->size()) archive_read_set_seek_callback(reader, seek_source);
        check(archive_read_open(reader, this, nullptr, read_source, nullptr));
        if (!has_members && archive_filter_count(reader) == 1) throw packed_.damaged("their header is wrong");
    }
    ArchiveReader(const ArchiveReader&) = delete;  // libarchive points at it
    ArchiveReader& operator=(const ArchiveReader&) = delete;

    struct Entry {
        std::string path;
        bool is_file = false;
    };

    std::optional<Entry> next_entry() {
        const Utf8Locale locale;
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) return std::nullopt;
        // A warning here is about a name or an attribute, and the data have their own checks.
        if (status != ARCHIVE_WARN) check(status);
        const char* const path = archive_entry_pathname(entry);
        is_encrypted_ = archive_entry_is_encrypted(entry) != 0;
        return Entry{path != nullptr ? path : "?", archive_entry_filetype(entry) == AE_IFREG};
    }

    // Of the latest entry.
    std::size_t read(std::span<char> into) {
        if (is_encrypted_) throw data_error("{}: it has a password; unpack it first", packed_.name);
        std::size_t filled = 0;
        for (la_ssize_t more = 1; more > 0 && filled < into.size(); filled += static_cast<std::size_t>(more))
            check(more = archive_read_data(archive_.get(), into.data() + filled, into.size() - filled));
        return filled;
    }

    [[nodiscard]] bool has_unused_bytes() const {
        return archive_filter_bytes(archive_.get(), -1) < position_ || skip(*packed_.bytes, 1) > 0;
    }

private:
    void check(la_ssize_t status) const {
        if (thrown_) std::rethrow_exception(thrown_);
        if (status >= ARCHIVE_OK) return;
        if (archive_errno(archive_.get()) == ENOMEM) throw std::bad_alloc();
        const char* const detail = archive_error_string(archive_.get());
        throw packed_.damaged(detail != nullptr ? trimmed(detail) : "they end too soon");
    }

    // An exception must not pass through C, so it waits for check().
    template <typename Step>
    static la_int64_t guarded(void* reader, const Step& step) {
        auto& self = *static_cast<ArchiveReader*>(reader);
        try {
            return step(self);
        } catch (...) {
            self.thrown_ = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    static la_ssize_t read_source(archive* /*archive*/, void* reader, const void** block) {
        return guarded(reader, [&](ArchiveReader& self) {
            *block = self.block_.data();
            const auto bytes = static_cast<la_int64_t>(self.packed_.bytes->read(self.block_));
            self.position_ += bytes;
            return bytes;
        });
    }

    static la_int64_t seek_source(archive* /*archive*/, void* reader, la_int64_t offset, int whence) {
        return guarded(reader, [&](ArchiveReader& self) {
            const auto size = static_cast<la_int64_t>(self.packed_.bytes->size().value());
            const la_int64_t from = whence == SEEK_END ? size : whence == SEEK_CUR ? self.position_ : 0;
            self.position_ = from + std::clamp(offset, -from, size - from);
            self.packed_.bytes->seek(static_cast<std::size_t>(self.position_));
            return self.position_;
        });
    }

    const Packed& packed_;
    std::string block_ = std::string(packed_block_bytes, '\0');
    la_int64_t position_ = 0;  // in the source
    bool is_encrypted_ = false;
    std::exception_ptr thrown_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

// One member of an archive or, without an index, the whole of some compressed data.
class Unpacked final : public ByteSource {
public:
    Unpacked(Packed packed, std::optional<std::size_t> index) : packed_(std::move(packed)), index_(index) {}

    std::size_t read(std::span<char> into) override {
        ArchiveReader& reader = reader_ ? *reader_ : start();
        const std::size_t bytes = reader.read(into);
        if (!index_ && bytes < into.size() && reader.has_unused_bytes()) throw trailing_bytes_error(packed_);
        return bytes;
    }

    void rewind() override { reader_.reset(); }

private:
    ArchiveReader& start() {
        ArchiveReader& reader = reader_.emplace(packed_, index_.has_value());
        for (std::size_t entry = 0; entry <= index_.value_or(0); ++entry) {
            if (!reader.next_entry()) throw packed_.damaged("they end too soon");
        }
        return reader;
    }

    Packed packed_;
    std::optional<std::size_t> index_;
    std::optional<ArchiveReader> reader_;
};

}  // namespace

Error Packed::damaged(std::string_view detail) const {
    return data_error("{}: the {} data are truncated or damaged ({}); copy or download the file again", name,
                      format, printable(detail));
}

std::shared_ptr<ByteSource> gunzipped(Packed packed) {
    return std::make_shared<Gunzip>(std::move(packed));
}

std::shared_ptr<ByteSource> decompressed(Packed packed) {
    return std::make_shared<Unpacked>(std::move(packed), std::nullopt);
}

std::vector<ArchiveMember> members_of(const Packed& archive) {
    constexpr std::size_t most_entries = 100'000;
    std::vector<ArchiveMember> members;
    ArchiveReader reader(archive, true);
    for (std::size_t index = 0; const auto entry = reader.next_entry(); ++index) {
        if (index == most_entries)
            throw data_error("{}: this archive is over the limit of 100,000 files", archive.name);
        if (entry->is_file) members.push_back({entry->path, index});
    }
    // The checksum of a compressed tar archive lies beyond its last member.
    if (!archive.bytes->size()) skip(*archive.bytes, std::numeric_limits<std::size_t>::max());
    return members;
}

std::shared_ptr<ByteSource> member_bytes(Packed archive, const ArchiveMember& member) {
    return std::make_shared<Unpacked>(std::move(archive), member.index);
}

}  // namespace id3
