// Small tables, each with what the loader must make of its first column and say about it.
#pragma once

#include "read/reading.hpp"
#include "support/catch.hpp"

namespace id3::test {

struct ReadCase {
    std::string table;         // in shorthand
    std::string first_column;  // how its text starts, or with $ at the end all of it
    std::string message{};     // empty if there must be none
    TableOptions options{};
};

inline void check(const std::vector<ReadCase>& cases) {
    for (const ReadCase& expected : cases) {
        const Reading reading = read_text(table(expected.table), expected.options);
        INFO(expected.table << "\n" << reading.messages);
        const std::string first_column = reading.columns.empty() ? "refused" : reading.columns.front() + "$";
        CHECK(first_column.substr(0, expected.first_column.size()) == expected.first_column);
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
