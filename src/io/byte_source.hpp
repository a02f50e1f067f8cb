// Bytes that can be read from their start again: those of a file, or what another source unpacks to.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace id3 {

class ByteSource {
public:
    ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    // Fills `into` unless the bytes end first, and returns how much it read.
    virtual std::size_t read(std::span<char> into) = 0;
    virtual void rewind() = 0;
    // Unknown for a pipe, and for bytes that are made as they are read.
    [[nodiscard]] virtual std::optional<std::size_t> size() const { return std::nullopt; }
    // Unless the size is known, this reads all that lies before the offset.
    virtual void seek(std::size_t offset);
};

// A pipe that may be read twice has to be kept in memory.
enum class Passes { one, several };

// Keeps what it reads of another source in memory, so that even a pipe can be read again.
class KeptBytes final : public ByteSource {
public:
    explicit KeptBytes(std::shared_ptr<ByteSource> source) : source_(std::move(source)) {}

    std::size_t read(std::span<char> into) override;
    void rewind() override { position_ = 0; }
    // Known once the source has been read to its end.
    [[nodiscard]] std::optional<std::size_t> size() const override;
    void seek(std::size_t offset) override;

    [[nodiscard]] std::size_t kept() const { return kept_; }
    // It cannot be rewound after this.
    void stop_keeping() { is_keeping_ = false; }

private:
    void keep(std::string_view bytes);

    std::shared_ptr<ByteSource> source_;
    std::vector<std::string> blocks_;  // of one size but for the last, so that nothing is moved as they grow
    std::size_t kept_ = 0;
    std::size_t position_ = 0;
    bool is_keeping_ = true;
    bool is_whole_ = false;
};

// Reads on for that many bytes or to the end, and returns how many it passed.
std::size_t skip(ByteSource& source, std::size_t bytes);

}  // namespace id3
