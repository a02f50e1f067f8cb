#include "learn/prune/least_rows.hpp"

#include "learn/prune/ranking_loss.hpp"

namespace id3 {
namespace {

// A rate from few rows is mostly luck, and more so for a rare class.
std::size_t rows_for_a_rate(ClassId positive, const Selection& rows) {
    const auto all = static_cast<double>(rows.size());
    const auto rarer = static_cast<double>(rows_of_rarer(positive, rows));
    if (rarer == 0) return 1;
    const double variance = rarer / all * (1 - rarer / all);
    return static_cast<std::size_t>(std::clamp(std::sqrt(all / variance) / 4, 1.0, rarer));
}

// As a multiple of the square root of all the rows.
std::size_t rows_for_a_leaf(double multiple, const Selection& rows) {
    constexpr double plenty = 500;
    return static_cast<std::size_t>(std::min(std::ceil(multiple * std::sqrt(rows.size())), plenty));
}

}  // namespace

std::size_t least_rows_for(Leaves leaves, const Aim& aim, const Selection& rows) {
    if (leaves != Leaves::label) return rows_for_a_leaf(leaves == Leaves::mean ? 0.15 : 0.5, rows);
    return aim.positive ? rows_for_a_rate(*aim.positive, rows) : 1;
}

}  // namespace id3
