#include "evaluate/scatter.hpp"

#include <utility>

namespace id3 {

void Scatter::record(double actual, double estimate, std::size_t rows) {
    if (!std::isfinite(estimate)) return;
    cover({std::min(actual, estimate), std::max(actual, estimate)});
    count({actual, estimate, rows});
}

void Scatter::add(const Scatter& more) {
    cover(more.extent_);
    for (const auto& [place, square] : more.squares_) count(square);
}

std::vector<Scatter::Square> Scatter::squares() const {
    std::vector<Square> all;
    all.reserve(squares_.size());
    for (const auto& [place, square] : squares_) all.push_back(square);
    std::ranges::sort(all, {},
                      [](const Square& square) { return std::pair(square.actual, square.estimate); });
    return all;
}

// A square lies wholly within one of any larger side, so its middle can stand for its rows.
void Scatter::cover(Extent more) {
    if (more.least >= extent_.least && more.most <= extent_.most) return;
    extent_.include(more.least);
    extent_.include(more.most);
    const double side_before = side_;
    constexpr double most_steps_from_zero = 0x1p40;
    const double farthest = std::max(-extent_.least, extent_.most);
    while (farthest / side_ > most_steps_from_zero ||
           step_of(extent_.most) - step_of(extent_.least) >= most_across)
        side_ *= 2;
    if (side_ == side_before) return;
    for (const auto& [place, square] : std::exchange(squares_, {})) count(square);
}

void Scatter::count(const Square& square) {
    const auto wrapped = [](std::int64_t step) { return (step % most_across + most_across) % most_across; };
    const auto middle = [&](std::int64_t step) { return (static_cast<double>(step) + 0.5) * side_; };
    const std::int64_t across = step_of(square.actual);
    const std::int64_t up = step_of(square.estimate);
    Square& own = squares_[wrapped(across) * most_across + wrapped(up)];
    own = {middle(across), middle(up), own.rows + square.rows};
}

std::int64_t Scatter::step_of(double number) const {
    return static_cast<std::int64_t>(std::floor(number / side_));
}

}  // namespace id3
