#include "model/answer/original_units.hpp"

namespace id3 {
namespace {

// Horner's shift, which turns a polynomial in t - offset into one in t. Returns the constant that it gains.
Wide shift(std::span<Wide> powers, Wide offset) {
    const auto carry_down_to = [&](std::size_t lowest) {
        for (std::size_t k = powers.size() - 1; k > lowest; --k)
            powers[k - 1] = powers[k - 1] - offset * powers[k];
    };
    carry_down_to(0);
    const Wide constant = Wide{} - offset * powers.front();
    for (std::size_t lowest = 0; lowest < powers.size(); ++lowest) carry_down_to(lowest);
    return constant;
}

}  // namespace

std::vector<Wide> in_original_units(const Design& design, std::vector<Wide> weights) {
    // Backwards, so that the first power met of each column is its highest.
    for (std::size_t end = weights.size(); end > 1;) {
        const Term& last = design.terms[end - 1];
        if (last.kind != Term::Kind::power) {
            --end;
            continue;
        }
        end -= last.power;
        const std::span<Wide> powers = std::span(weights).subspan(end, last.power);
        const auto [mean, scale] = design.scaling_of(last);
        weights.front() = weights.front() + shift(powers, {mean / scale});
        int exponent = 0;
        for (Wide& power : powers) {
            exponent -= std::ilogb(scale);
            power = {std::ldexp(power.high, exponent), std::ldexp(power.low, exponent)};
        }
    }
    return weights;
}

std::vector<Wide> in_original_units(const Design& design, std::span<const double> weights) {
    std::vector<Wide> wide;
    for (const double weight : weights) wide.push_back({weight});
    return in_original_units(design, std::move(wide));
}

std::vector<double> uncancelled_sizes(Design design, std::vector<double> weights) {
    for (Encoding& encoding : design.encodings) encoding.scaling.mean = -std::abs(encoding.scaling.mean);
    for (double& weight : weights) weight = std::abs(weight);
    std::vector<double> sizes;
    for (const Wide& size : in_original_units(design, weights)) sizes.push_back(size.high);
    return sizes;
}

}  // namespace id3
