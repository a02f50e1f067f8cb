#include "read/layout/names.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace id3 {

std::string placeholder_name(std::size_t column) {
    return fmt::format("c{}", column + 1);
}

std::vector<HeaderCell> uniquely_named(std::span<const std::string> cells) {
    std::unordered_set<std::string> taken(cells.begin(), cells.end());
    std::unordered_set<std::string_view> used;
    std::unordered_map<std::string, std::size_t> copies;
    std::vector<HeaderCell> header;
    for (const std::string& written : cells) {
        std::string name = written;
        if (written.empty() || !used.insert(written).second) {
            const std::string stem = written.empty() ? placeholder_name(header.size()) : written;
            std::size_t& copy = copies.try_emplace(stem, 1).first->second;
            name = stem;
            while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++copy);
        }
        header.push_back({name, written});
    }
    return header;
}

}  // namespace id3
