#include "learn/linear/vector_products.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/linear/vector_products.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace id3::HWY_NAMESPACE {

// A tile is four vectors of sums, one under another, which stay in registers while all the rows are added.
void add_in_tiles(std::span<const WeightedRow> rows, double* sums, std::size_t first, std::size_t size) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<double, widest_vector> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t stride = padded_length(size);
    for (std::size_t a = first; a < size; a += rows_in_a_tile) {
        const auto below = [&](std::size_t steps) { return std::min(a + steps, size - 1); };
        for (std::size_t b = a / lanes * lanes; b < size; b += lanes) {
            double* const tile = sums + a * stride + b;
            auto sums0 = hn::LoadU(tag, tile);
            auto sums1 = hn::LoadU(tag, tile + stride);
            auto sums2 = hn::LoadU(tag, tile + 2 * stride);
            auto sums3 = hn::LoadU(tag, tile + 3 * stride);
            for (const auto [values, weight] : rows) {
                const auto weighted = hn::Mul(hn::Set(tag, weight), hn::LoadU(tag, values + b));
                sums0 = hn::Add(sums0, hn::Mul(hn::Set(tag, values[a]), weighted));
                sums1 = hn::Add(sums1, hn::Mul(hn::Set(tag, values[below(1)]), weighted));
                sums2 = hn::Add(sums2, hn::Mul(hn::Set(tag, values[below(2)]), weighted));
                sums3 = hn::Add(sums3, hn::Mul(hn::Set(tag, values[below(3)]), weighted));
            }
            hn::StoreU(sums0, tag, tile);
            hn::StoreU(sums1, tag, tile + stride);
            hn::StoreU(sums2, tag, tile + 2 * stride);
            hn::StoreU(sums3, tag, tile + 3 * stride);
        }
    }
}

}  // namespace id3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace id3 {

HWY_EXPORT(add_in_tiles);

void add_outer_products(std::span<const WeightedRow> rows, double* sums, std::size_t first,
                        std::size_t size) {
    HWY_DYNAMIC_DISPATCH(add_in_tiles)(rows, sums, first, size);
}

}  // namespace id3
#endif
