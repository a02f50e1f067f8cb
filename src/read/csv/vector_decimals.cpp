#include "read/csv/decimals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "read/csv/vector_decimals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace id3::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

bool parse_words(const DecimalWords& /*cells*/, char /*mark*/, double* numbers) {
    std::fill_n(numbers, DecimalWords::size, std::numeric_limits<double>::quiet_NaN());
    return false;
}

#else

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint64_t, 8>;
using Doubles = hn::Rebind<double, Words>;

// Of eight digits, one to a byte and the last on top. Neighbours are joined: to pairs, then fours, then all.
HWY_INLINE hn::Vec<Doubles> value_of(hn::Vec<Words> digits) {
    const hn::Repartition<std::uint16_t, Words> pairs;
    const hn::Repartition<std::uint32_t, Words> fours;
    auto two = hn::BitCast(pairs, digits);
    two = hn::Add(hn::Mul(hn::And(two, hn::Set(pairs, 255)), hn::Set(pairs, 10)), hn::ShiftRight<8>(two));
    auto four = hn::BitCast(fours, two);
    four =
        hn::Add(hn::Mul(hn::And(four, hn::Set(fours, 65535)), hn::Set(fours, 100)), hn::ShiftRight<16>(four));
    const auto all =
        hn::Add(hn::MulEven(four, hn::Set(fours, 10'000)), hn::ShiftRight<32>(hn::BitCast(Words(), four)));
    // The low bits of 2^52 count in ones.
    const auto base = hn::Set(Doubles(), 0x1p52);
    return hn::Sub(hn::Or(hn::BitCast(Doubles(), all), base), base);
}

// For an exponent below 8.
HWY_INLINE hn::Vec<Doubles> ten_to_the(hn::Vec<Words> exponent) {
    const auto factor = [&](std::uint64_t bit, double if_set) HWY_ATTR {
        const auto is_set = hn::RebindMask(Doubles(), hn::TestBit(exponent, hn::Set(Words(), bit)));
        return hn::IfThenElse(is_set, hn::Set(Doubles(), if_set), hn::Set(Doubles(), 1.0));
    };
    return hn::Mul(hn::Mul(factor(1, 1e1), factor(2, 1e2)), factor(4, 1e4));
}

bool parse_words(const DecimalWords& cells, char mark, double* numbers) {
    const Words words;
    const hn::Repartition<std::uint8_t, Words> bytes;
    const auto zero = hn::Zero(words);
    const auto one = hn::Set(words, 1);
    const auto each_byte = hn::BitCast(words, hn::Set(bytes, 1));
    const auto longest_shift = hn::Set(words, 56);
    auto all_faults = zero;
    for (std::size_t i = 0; i < DecimalWords::size; i += hn::Lanes(words)) {
        // One digit to a byte, the last in the top byte and zeros in front.
        const auto length_and_sign = hn::LoadU(words, &cells.lengths_and_signs[i]);
        const auto shift = hn::Sub(hn::Set(words, 64), hn::ShiftLeft<2>(hn::AndNot(one, length_and_sign)));
        const auto written =
            hn::Xor(hn::LoadU(words, &cells.characters[i]), hn::BitCast(words, hn::Set(bytes, '0')));
        const auto aligned = hn::BitCast(bytes, hn::Shl(written, hn::And(shift, longest_shift)));

        const auto is_mark = hn::Eq(aligned, hn::Set(bytes, static_cast<std::uint8_t>(mark ^ '0')));
        const auto digits = hn::IfThenZeroElse(is_mark, aligned);
        const auto marks = hn::And(hn::BitCast(words, hn::VecFromMask(bytes, is_mark)), each_byte);
        const auto before_mark = hn::IfThenZeroElse(hn::Eq(marks, zero), hn::Sub(marks, one));
        const auto after_mark = hn::ShiftLeft<8>(hn::Sub(zero, marks));
        const auto plain = hn::BitCast(words, digits);
        const auto closed_up =
            hn::Or(hn::ShiftLeft<8>(hn::And(plain, before_mark)), hn::AndNot(before_mark, plain));
        const auto decimals = hn::SumsOf8(hn::BitCast(bytes, hn::And(after_mark, each_byte)));

        // Both operands are exact, so the quotient is correctly rounded. Adding zero turns -0 into 0.
        const auto size = hn::Div(value_of(closed_up), ten_to_the(decimals));
        const auto sign = hn::BitCast(Doubles(), hn::ShiftLeft<63>(length_and_sign));
        const auto number = hn::Add(hn::Or(size, sign), hn::Zero(Doubles()));

        const auto bad_length = hn::AndNot(longest_shift, shift);
        const auto bad_digits = hn::BitCast(words, hn::SaturatedSub(digits, hn::Set(bytes, 9)));
        const auto bad_marks =
            hn::And(marks, hn::Or(hn::Sub(marks, one), hn::VecFromMask(words, hn::Eq(shift, longest_shift))));
        const auto faults = hn::Or(bad_length, hn::Or(bad_digits, bad_marks));
        all_faults = hn::Or(all_faults, faults);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(Doubles(), hn::Eq(faults, zero)), number,
                                  hn::Set(Doubles(), std::numeric_limits<double>::quiet_NaN())),
                   Doubles(), numbers + i);
    }
    return hn::AllTrue(words, hn::Eq(all_faults, zero));
}

#endif

}  // namespace id3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace id3 {

HWY_EXPORT(parse_words);

bool parse_with_vectors(const DecimalWords& cells, char mark, std::span<double> numbers) {
    if (numbers.size() == DecimalWords::size)
        return HWY_DYNAMIC_DISPATCH(parse_words)(cells, mark, numbers.data());
    std::array<double, DecimalWords::size> all{};
    HWY_DYNAMIC_DISPATCH(parse_words)(cells, mark, all.data());
    std::copy_n(all.begin(), numbers.size(), numbers.begin());
    return std::ranges::none_of(numbers, [](double number) { return std::isnan(number); });
}

}  // namespace id3
#endif
