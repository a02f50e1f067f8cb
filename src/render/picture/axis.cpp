#include "render/picture/axis.hpp"

#include <algorithm>
#include <cmath>

#include "render/words/linear_wording.hpp"
#include "text/date.hpp"

namespace id3 {
namespace {

constexpr long double spare_share = 0.04L;

// 1, 2 or 5 times a power of ten.
long double round_step_from(long double least) {
    const long double power = std::pow(10.0L, std::floor(std::log10(least)));
    for (const long double multiple : {1.0L, 2.0L, 5.0L}) {
        if (multiple * power >= least) return multiple * power;
    }
    return 10 * power;
}

std::string tick_label(double number, Axis::Scale scale, int digits) {
    if (scale == Axis::Scale::dates) return format_moment(number);
    if (scale == Axis::Scale::shares) return significant(100 * number, digits) + "%";
    return significant(scale == Axis::Scale::doublings ? std::exp2(number) : number, digits);
}

}  // namespace

Axis::Axis(Extent extent, Scale scale) : start_(extent.least), length_(extent.most - start_), scale_(scale) {
    const long double room = length_ > 0 ? spare_share * length_ : std::max(1.0L, std::abs(start_));
    start_ -= room;
    length_ += 2 * room;
}

double Axis::share(double number) const {
    return static_cast<double>((number - start_) / length_);
}

std::vector<Tick> Axis::ticks(int most) const {
    const bool is_whole = scale_ == Scale::whole || scale_ == Scale::doublings;
    const long double step = round_step_from(std::max(length_ / most, is_whole ? 1.0L : 0.0L));
    const long double first = std::ceil(start_ / step);
    // Enough to tell neighbours apart, and to write millions out.
    const int digits = std::max(8, static_cast<int>(std::log10(std::abs(first) + most)) + 2);
    std::vector<Tick> ticks;
    for (int i = 0; i <= most; ++i) {
        const auto number = static_cast<double>((first + i) * step);
        const double place = share(number);
        if (place >= 0 && place <= 1 && (ticks.empty() || place > ticks.back().share))
            ticks.push_back({place, tick_label(number, scale_, digits)});
    }
    return ticks;
}

}  // namespace id3
