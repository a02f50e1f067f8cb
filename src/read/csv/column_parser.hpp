// Decodes the fields of a chunk of CSV into the columns of a batch.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "read/csv/scanner.hpp"

namespace id3 {

// Cells are read a word at a time, so this many bytes after a chunk's text can be read too.
constexpr std::size_t chunk_padding = 16;

// Numbers the distinct texts in one column of one chunk. Every categorical cell passes through here.
// Each text lies in a chunk, so 16 bytes from its start can be read, and none of its own is NUL.
class Dictionary {
public:
    // A short text padded with zeros, which two comparisons then tell from any other. A long text is hashed.
    struct Key {
        std::uint64_t head = 0, tail = 0;

        bool operator==(const Key& other) const { return ((head ^ other.head) | (tail ^ other.tail)) == 0; }
    };

    struct Entry {
        std::string_view text;
        std::uint32_t first_row = 0;
    };

    void clear();

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    // By entry: how many of the indexes are its own.
    [[nodiscard]] std::vector<std::uint32_t> count(std::span<const std::uint32_t> indexes) const;

    // The index in entries().
    std::uint32_t intern(std::string_view text, std::uint32_t row);

    // Interns each row from `row` on. If the first rows hardly repeat, the rest are assumed not to either,
    // and each gets an entry without a lookup.
    template <typename Texts>
    void intern_all(Texts texts, std::size_t row, std::span<std::uint32_t> indexes) {
        while ((row = find_existing(texts, row, indexes)) < indexes.size() && !is_mostly_distinct(row)) {
            indexes[row] = intern(texts[row], static_cast<std::uint32_t>(row));
            ++row;
        }
        for (; row < indexes.size(); ++row) {
            indexes[row] = static_cast<std::uint32_t>(entries_.size());
            entries_.push_back({texts[row], static_cast<std::uint32_t>(row)});
        }
    }

private:
    struct alignas(32) Slot {
        Key key{0, 2};  // which no text has
        std::uint32_t index = 0;

        [[nodiscard]] bool is_vacant() const { return key == Slot{}.key; }
    };

    [[nodiscard]] bool is_mostly_distinct(std::size_t rows) const {
        return rows >= 256 && entries_.size() > rows - rows / 64;
    }

    // Goes on from `row` while each text is short and in its first slot. With no call in it, this loop
    // keeps all that it needs in registers. It must not write to a slot: later cells would then wait for each
    // other, and take twice the time.
    template <typename Texts>
    [[nodiscard, gnu::noinline]] std::size_t find_existing(Texts texts, std::size_t row,
                                                           std::span<std::uint32_t> indexes) const {
        const Slot* const slots = slots_.data();
        const std::size_t shift = shift_;
        for (; row < indexes.size(); ++row) {
            const std::string_view text = texts[row];
            if (text.size() > sizeof(Key)) break;
            const Key key = short_key(text);
            const Slot& slot = slots[hash_of(key) >> shift];
            if (slot.key.head != key.head || slot.key.tail != key.tail) break;
            indexes[row] = slot.index;
        }
        return row;
    }

    // By length: the bytes of a head that are the text's, and then those of a tail.
    static constexpr auto masks = [] {
        std::array<std::array<std::uint64_t, sizeof(Key) + 1>, 2> kept{};
        for (std::size_t bytes = 1; bytes <= sizeof(Key); ++bytes) {
            kept[0][bytes] = kept[0][bytes - 1] << 8 | 255;
            kept[1][bytes] = bytes <= 8 ? 0 : kept[0][bytes - 8];
        }
        return kept;
    }();

    static Key short_key(std::string_view text) {
        const auto word_at = [&](std::size_t offset) {
            std::uint64_t word = 0;
            std::memcpy(&word, text.data() + offset, sizeof word);
            return word;
        };
        return {word_at(0) & masks[0][text.size()], word_at(8) & masks[1][text.size()]};
    }

    static std::uint64_t hash_of(Key key) { return (key.head + 5 * key.tail) * 0x9E3779B97F4A7C15U; }

    [[nodiscard]] std::size_t next_slot(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }
    void grow();

    std::vector<Entry> entries_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> taken_;  // slots
    std::size_t shift_ = 64 - 3;        // leaves as many bits of a hash as number the slots
};

// Threads may share one.
class ColumnParser {
public:
    // As Batch::decode, for some `rows` of a chunk's `text`.
    void parse(const char* text, const Fields& fields, std::span<const SourceRow> rows,
               std::span<const DecodeRequest> requests, const MissingMarkers& missing,
               std::vector<BatchColumn>& columns);

private:
    // Scratch memory, by request. They point into the chunk.
    tbb::enumerable_thread_specific<std::vector<Dictionary>> dictionaries_{
        [] { return std::vector<Dictionary>(); }};
};

}  // namespace id3
