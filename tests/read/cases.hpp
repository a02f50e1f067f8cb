// Small tables, each with what the loader must make of its first column and say about it.
#pragma once

#include "read/reading.hpp"
#include "support/catch.hpp"

namespace id3::test {

struct ReadCase {
    std::string table;         // in shorthand
    std::string first_column;  // as `abridged` gives it
    std::string message{};     // empty if there must be none
    TableOptions options{};
    CsvOptions csv{};
};

// The whole column, with five or more equal cells as "a x5", and five or more that count up as "#1 .. #5".
inline std::string abridged(const std::string& column) {
    constexpr std::size_t shortest_run = 5;
    std::vector<std::string> cells;
    const std::size_t name_end = column.find(": ");
    for (std::size_t start = name_end + 2, end = 0; end != std::string::npos; start = end + 3) {
        end = column.find(" | ", start);
        cells.push_back(column.substr(start, end - start));
    }
    const auto successor = [](const std::string& cell) {
        const std::size_t digits = cell.find_last_not_of("0123456789") + 1;
        return digits == cell.size()
                   ? ""
                   : cell.substr(0, digits) + format_number(std::stod(cell.substr(digits)) + 1);
    };
    std::string text = column.substr(0, name_end + 2);
    for (std::size_t first = 0; first < cells.size();) {
        std::size_t equal = 1;
        while (first + equal < cells.size() && cells[first + equal] == cells[first]) ++equal;
        std::size_t rising = 1;
        while (first + rising < cells.size() && cells[first + rising] == successor(cells[first + rising - 1]))
            ++rising;
        text += (first == 0 ? "" : " | ") + cells[first];
        if (equal >= shortest_run) text += fmt::format(" x{}", equal);
        if (rising >= shortest_run) text += " .. " + cells[first + rising - 1];
        first += std::max(equal, rising) >= shortest_run ? std::max(equal, rising) : 1;
    }
    return text;
}

inline void check(const std::vector<ReadCase>& cases) {
    for (const ReadCase& expected : cases) {
        const Reading reading = read_text(table(expected.table), expected.options, expected.csv);
        INFO(expected.table << "\n" << reading.messages);
        CHECK((reading.columns.empty() ? "refused" : abridged(reading.columns.front())) ==
              expected.first_column);
        CHECK(reading.messages.empty() == expected.message.empty());
        CHECK_THAT(reading.messages, has(expected.message));
    }
}

// Rows in shorthand, in which {} stands for 1, 2, 3…
inline std::string numbered(int count, const std::string& row = "{},a") {
    std::string rows;
    for (int number = 1; number <= count; ++number) rows += " / " + fmt::format(fmt::runtime(row), number);
    return rows;
}

}  // namespace id3::test
