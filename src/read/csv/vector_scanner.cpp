#include "read/csv/scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "read/csv/vector_scanner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace id3::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint32_t block_bytes = 64;

// Bit i stands for byte i of a block.
using Bits = std::uint64_t;

struct Block {
    Bits separators = 0, quotes = 0, line_feeds = 0, returns = 0, unusual = 0;
};

HWY_INLINE Block classify(const char* text, char separator) {
    const hn::CappedTag<std::int8_t, block_bytes> tag;
    Block block;
    for (std::size_t i = 0; i < block_bytes; i += hn::Lanes(tag)) {
        const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::int8_t*>(text + i));
        const auto bits_of = [&](auto mask) HWY_ATTR {
            Bits bits = 0;
            hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
            return bits << i;
        };
        block.separators |= bits_of(hn::Eq(bytes, hn::Set(tag, static_cast<std::int8_t>(separator))));
        block.quotes |= bits_of(hn::Eq(bytes, hn::Set(tag, '"')));
        block.line_feeds |= bits_of(hn::Eq(bytes, hn::Set(tag, '\n')));
        block.returns |= bits_of(hn::Eq(bytes, hn::Set(tag, '\r')));
        block.unusual |= bits_of(hn::Lt(bytes, hn::Set(tag, 1)));
    }
    return block;
}

// Bit i is set if an odd number of bits up to i are: from an opening quote to just before its closing one.
HWY_INLINE Bits running_parity(Bits bits) {
    for (unsigned shift = 1; shift < block_bytes; shift *= 2) bits ^= bits << shift;
    return bits;
}

HWY_INLINE std::uint32_t count_bits(Bits bits) {
    return static_cast<std::uint32_t>(hwy::PopCount(bits));
}

// write_offsets stores whole vectors, and lets the next overwrite the surplus, because a loop that stopped at
// the exact count would be mispredicted on most blocks.
#if HWY_TARGET <= HWY_AVX3

HWY_INLINE void write_offsets(Bits bits, std::uint32_t base, std::uint32_t* into) {
    const hn::CappedTag<std::uint32_t, 16> tag;
    const auto lanes = static_cast<std::uint32_t>(hn::Lanes(tag));
    auto offsets = hn::Iota(tag, base);
#pragma GCC unroll 8
    for (std::uint32_t shift = 0; shift < block_bytes; shift += lanes) {
        const Bits own = bits >> shift & ((Bits{1} << lanes) - 1);
        hn::StoreU(hn::CompressBits(offsets, reinterpret_cast<const std::uint8_t*>(&own)), tag, into);
        into += count_bits(own);
        offsets = hn::Add(offsets, hn::Set(tag, lanes));
    }
}

#else

// By byte: the positions of its set bits. Without AVX-512, CompressBits needs such a table too, and Highway
// 1.0 copies its own to the stack on every call, which makes the scan ten times as slow.
alignas(32) constexpr auto set_bits = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned bits = byte, i = 0; bits != 0; bits &= bits - 1, ++i)
            table[byte][i] = static_cast<std::uint32_t>(std::countr_zero(bits));
    }
    return table;
}();

HWY_INLINE void write_offsets(Bits bits, std::uint32_t base, std::uint32_t* into) {
    const hn::CappedTag<std::uint32_t, 8> tag;
#pragma GCC unroll 8
    for (std::uint32_t shift = 0; shift < block_bytes; shift += 8) {
        const Bits own = bits >> shift & 0xFF;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(tag))
            hn::StoreU(hn::Add(hn::Set(tag, base + shift), hn::Load(tag, &set_bits[own][i])), tag, into + i);
        into += count_bits(own);
    }
}

#endif

bool scan_blocks(std::string_view text, char separator, Fields& fields) {
    fields.reset();
    fields.starts.resize(text.size() + std::size_t{2} * block_bytes);
    std::uint32_t* const starts = fields.starts.data();
    std::uint32_t start_count = 1;
    std::uint32_t line = 0;
    Bits unusual = 0;
    // What the last byte of the block before leaves to this one.
    Bits in_quotes = 0;
    Bits may_open = 1;
    Bits just_closed = 0;

    std::array<char, block_bytes> tail{};
    tail.fill(separator == 'x' ? 'y' : 'x');
    for (std::uint32_t base = 0; base < text.size(); base += block_bytes) {
        const std::size_t left = text.size() - base;
        if (left < block_bytes) text.copy(tail.data(), left, base);
        const Block block = classify(left < block_bytes ? tail.data() : text.data() + base, separator);
        const Bits line_feed_follows = left > block_bytes && text[base + block_bytes] == '\n' ? 1 : 0;
        const Bits line_ends =
            block.line_feeds | (block.returns & ~(block.line_feeds >> 1 | line_feed_follows << 63));
        Bits field_ends = block.separators | line_ends;
        unusual |= block.unusual;

        if ((block.quotes | in_quotes | just_closed) != 0) {
            const Bits quoted = running_parity(block.quotes) ^ in_quotes;
            const Bits closing = block.quotes & ~quoted;
            const Bits misplaced =
                block.quotes & quoted & ~((field_ends | closing) << 1 | may_open | just_closed);
            const Bits trailing = (closing << 1 | just_closed) & ~(field_ends | block.quotes | block.returns);
            if ((misplaced | trailing) != 0) return false;
            field_ends &= ~quoted;
            in_quotes = Bits{0} - (quoted >> 63);
            just_closed = closing >> 63;
        }
        may_open = field_ends >> 63;

        write_offsets(field_ends, base + 1, starts + start_count);
        for (Bits ends = line_ends & field_ends; ends != 0; ends &= ends - 1) {
            const Bits before = (ends - 1) & ~ends;
            fields.records.push_back(
                {start_count + count_bits(field_ends & before), line + count_bits(line_ends & before) + 1});
        }
        start_count += count_bits(field_ends);
        line += count_bits(line_ends);
    }
    fields.starts.resize(start_count);
    fields.plain_ascii = unusual == 0;
    return in_quotes == 0;
}

}  // namespace id3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace id3 {

static_assert(std::endian::native == std::endian::little, "bit masks are read as little-endian words");

HWY_EXPORT(scan_blocks);

bool scan_with_vectors(std::string_view text, char separator, Fields& fields) {
    return HWY_DYNAMIC_DISPATCH(scan_blocks)(text, separator, fields);
}

}  // namespace id3
#endif
