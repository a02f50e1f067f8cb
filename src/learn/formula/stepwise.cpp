#include "learn/formula/stepwise.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace id3 {
namespace {

// Variables that are equal on paper differ by less, and the leftmost of them is preferred.
constexpr double tie_factor = 1 + 1e-7;

// How much the squared error moves if the variable is swept, in or out.
double worth_of(const CrossProducts& products, std::size_t variable) {
    const double product = products(variable, products.size() - 1);
    return product * product / std::abs(products(variable, variable));
}

// Whether the swept variables leave no more of this one's `squares` than rounding could, which grows with the
// coefficients that it takes to explain it.
bool is_explained(const CrossProducts& products, std::span<const std::size_t> swept, std::size_t variable,
                  double squares) {
    double reach = 1;
    for (const std::size_t other : swept) reach += std::abs(products(other, variable));
    return products(variable, variable) <= 1e-12 * squares * reach * reach;
}

}  // namespace

std::vector<std::size_t> sweep_all(CrossProducts& products) {
    std::vector<double> squares(products.size() - 1);
    for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = products(i, i);
    std::vector<std::size_t> swept;
    while (true) {
        std::optional<std::size_t> best;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            if (!(products(i, i) > 0) ||
                (best && worth_of(products, i) <= tie_factor * worth_of(products, *best)))
                continue;
            if (!is_explained(products, swept, i, squares[i])) best = i;
        }
        if (!best) return swept;
        products.sweep(*best);
        swept.push_back(*best);
    }
}

std::vector<std::size_t> keep_useful(CrossProducts& products, std::vector<std::size_t> swept,
                                     double least_fall, std::size_t most) {
    std::ranges::sort(swept);
    while (!swept.empty()) {
        auto weakest = swept.begin();
        for (auto other = weakest; other != swept.end(); ++other) {
            if (worth_of(products, *other) <= tie_factor * worth_of(products, *weakest)) weakest = other;
        }
        if (swept.size() <= most && worth_of(products, *weakest) > least_fall) break;
        products.sweep(*weakest);
        swept.erase(weakest);
    }
    return swept;
}

}  // namespace id3
