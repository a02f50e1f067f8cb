// The population stability index, by which two distributions over the same bins are compared.
#pragma once

#include <cstddef>
#include <span>

namespace id3 {

// One bin's part of the index. A share under 0.0001 counts as that, so an empty bin does not make it
// infinite.
double stability_term(double then, double now);

double stability_index(std::span<const double> then, std::span<const double> now);

// The index that two samples of one population exceed one time in twenty.
double stability_index_by_chance(std::size_t bins, std::size_t rows_then, std::size_t rows_now);

}  // namespace id3
