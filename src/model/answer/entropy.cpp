#include "model/answer/entropy.hpp"

#include <cmath>
#include <map>

namespace id3 {

double entropy(ClassCounts counts) {
    const double rows = total_rows(counts);
    double bits = 0;
    for (const ClassCount& count : counts) bits += count.rows / rows * std::log2(rows / count.rows);
    return bits;
}

double gini(ClassCounts counts) {
    const double rows = total_rows(counts);
    double chance = 0;
    for (const ClassCount& count : counts) chance += count.rows / rows * (1 - count.rows / rows);
    return chance;
}

std::vector<Importance> importances(const Tree& tree) {
    const auto bits_in = [&](NodeId node) { return tree.rows(node) * entropy(tree.counts(node)); };
    std::map<ColumnId, double> bits_gained;
    double total = 0;
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (tree.is_leaf(node)) continue;
        double gain = bits_in(node);
        for (const NodeId child : tree.children(node)) gain -= bits_in(child);
        if (gain < 1e-9) gain = 0;  // rounding noise around a gain of zero
        bits_gained[tree.split(node).column] += gain;
        total += gain;
    }
    std::vector<Importance> shares;
    if (total == 0) return shares;
    shares.reserve(bits_gained.size());
    for (const auto& [column, bits] : bits_gained) shares.push_back({column, bits / total});
    std::ranges::stable_sort(shares, std::greater{}, &Importance::share);
    return shares;
}

}  // namespace id3
