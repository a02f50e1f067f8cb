// Replaces bytes through a small table, with the best vector instructions that the processor has.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace id3 {

using ByteTable = std::array<std::uint8_t, 16>;

// Each byte must be an index of the table.
void look_up_bytes(std::span<std::uint8_t> bytes, const ByteTable& table);

}  // namespace id3
