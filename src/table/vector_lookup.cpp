#include "table/vector_lookup.hpp"

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "table/vector_lookup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace id3::HWY_NAMESPACE {

void look_up(std::span<std::uint8_t> bytes, const ByteTable& table) {
    std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<std::uint8_t> tag;
    const auto replacements = hn::LoadDup128(tag, table.data());
    for (; done + hn::Lanes(tag) <= bytes.size(); done += hn::Lanes(tag))
        hn::StoreU(hn::TableLookupBytes(replacements, hn::LoadU(tag, &bytes[done])), tag, &bytes[done]);
#endif
    for (std::uint8_t& byte : bytes.subspan(done)) byte = table[byte];
}

}  // namespace id3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace id3 {

HWY_EXPORT(look_up);

void look_up_bytes(std::span<std::uint8_t> bytes, const ByteTable& table) {
    HWY_DYNAMIC_DISPATCH(look_up)(bytes, table);
}

}  // namespace id3
#endif
