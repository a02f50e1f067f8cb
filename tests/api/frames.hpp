// Tables in memory for the library's tests, made without the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <id3/id3.hpp>
#include <sstream>

namespace id3::test {

// `csv` has no quotes. A column of digits becomes numbers.
inline Frame frame_of(const std::string& csv) {
    Frame frame;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);) {
        const bool is_header = frame.empty();
        std::istringstream cells(line + ',');
        std::size_t column = 0;
        for (std::string cell; std::getline(cells, cell, ',');)
            is_header ? frame.push_back({cell}) : frame[column++].text.push_back(cell);
    }
    for (Series& series : frame) {
        const auto is_number = [](const std::string& cell) {
            return cell.find_first_not_of("0123456789.") == std::string::npos;
        };
        if (!std::ranges::all_of(series.text, is_number)) continue;
        for (const std::string& cell : series.text)
            series.numbers.push_back(cell.empty() ? NAN : std::stod(cell));
        series.text.clear();
    }
    return frame;
}

inline std::string written_by(const std::function<void(std::ostream&)>& write) {
    std::ostringstream out;
    write(out);
    return out.str();
}

}  // namespace id3::test
