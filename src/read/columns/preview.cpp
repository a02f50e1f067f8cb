#include "read/columns/preview.hpp"

namespace id3 {

std::vector<std::string> Preview::names() const {
    std::vector<std::string> all;
    all.reserve(header.size());
    for (const HeaderCell& cell : header) all.push_back(cell.name);
    return all;
}

}  // namespace id3
