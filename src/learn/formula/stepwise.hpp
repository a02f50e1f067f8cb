// Chooses the variables of a regression, one at a time. The last variable is the one to explain.
#pragma once

#include "learn/formula/cross_products.hpp"

namespace id3 {

// Sweeps every variable that those before it do not explain, the most useful first, and returns them.
std::vector<std::size_t> sweep_all(CrossProducts& products);

// Takes the least useful of the `swept` out again, until at most `most` are left and each lowers the squared
// error by `least_fall`. Returns the rest, ascending.
std::vector<std::size_t> keep_useful(CrossProducts& products, std::vector<std::size_t> swept,
                                     double least_fall, std::size_t most);

}  // namespace id3
