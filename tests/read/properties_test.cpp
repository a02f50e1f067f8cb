// Seeded random inputs: tables load back equal, and every fast path equals its plain twin.
#include <fmt/ranges.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <map>
#include <numeric>
#include <random>
#include <set>

#include "read/conform.hpp"
#include "read/csv/column_parser.hpp"
#include "read/csv/csv_source.hpp"
#include "read/csv/decimals.hpp"
#include "read/csv/scanner.hpp"
#include "read/csv/totals.hpp"
#include "read/reading.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"
#include "table/number_patterns.hpp"
#include "table/text_index.hpp"
#include "text/escapes.hpp"

namespace id3::test {
namespace {

using Texts = std::vector<std::string>;

// It uses no standard distribution, since those differ between libraries.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string pick(const Texts& choices) { return choices[below(choices.size())]; }

    std::string text(const Texts& pieces, std::size_t most) {
        std::string joined;
        for (std::size_t left = below(most + 1); left > 0; --left) joined += pick(pieces);
        return joined;
    }

private:
    std::mt19937 engine_;
};

// A random table in a random dialect, with what it must load as.
class RandomFile {
public:
    explicit RandomFile(unsigned seed) : dice_(seed) {
        const std::size_t width = 2 + dice_.below(5);
        Texts names;
        for (std::size_t i = 0; i < width; ++i) {
            is_numeric_.push_back(i + 1 < width && dice_.one_in(2));
            names.push_back(dice_.pick({"name ", "größe", "열"}) + std::to_string(i));
            columns.push_back(names.back() + ":");
        }
        if (dice_.one_in(4)) text = "\uFEFF";
        write_record(names);
        for (std::size_t row = 0, rows = 40 + dice_.below(200); row < rows; ++row) add_row(row);
        if (dice_.one_in(3)) text.erase(text.find_last_not_of("\r\n") + 1);
    }

    std::string text;
    ColumnTexts columns;

private:
    void add_row(std::size_t row) {
        Texts cells;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i] += row == 0 ? " " : " | ";
            if (i + 1 < columns.size() && dice_.one_in(12)) {
                cells.push_back(dice_.pick({"", "?"}));
                columns[i] += "?";
            } else if (is_numeric_[i]) {
                const double number = (static_cast<double>(dice_.below(2'000'000)) - 1e6) / 100;
                cells.push_back(dice_.one_in(5) ? fmt::format("{:e}", number) : format_number(number));
                if (decimal_comma_) std::ranges::replace(cells.back(), '.', ',');
                columns[i] += "#" + format_number(number);
            } else {
                // In the target, NA would be no class.
                cells.push_back(dice_.pick({"red", "a,b", "c;d", "e|f", "g\th", "say \"hi\"", "two\nlines",
                                            "é", "맑음", "🌧", i + 1 < columns.size() ? "NA" : "None",
                                            "longer than sixteen bytes"}));
                columns[i] += cells.back();
            }
        }
        write_record(cells);
    }

    void write_record(const Texts& cells) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            std::string cell = written_cell(cells[i], separator_);
            if (quotes_all_ && !cell.starts_with('"')) cell = fmt::format("\"{}\"", cell);
            text += fmt::format("{0}{1}{0}", padding_, cell);
            if (i + 1 < cells.size() || trailing_separator_) text += separator_;
        }
        do {
            text += line_end_.empty() ? dice_.pick({"\n", "\r\n", "\r"}) : line_end_;
        } while (dice_.one_in(20));
    }

    Dice dice_;
    char separator_ = dice_.pick({",", ";", "\t", "|"}).front();
    std::string line_end_ = dice_.pick({"\n", "\r\n", "\r", ""});  // empty for a mixture
    std::string padding_ = dice_.pick({"", "", " "});
    bool quotes_all_ = dice_.one_in(3);
    bool trailing_separator_ = dice_.one_in(4);
    bool decimal_comma_ = dice_.one_in(3);
    std::vector<bool> is_numeric_;
};

ColumnTexts read_for_model(const std::string& path, const Schema& schema, ReadTuning tuning = {}) {
    const Buffer<RowId> columns = all_rows(schema.columns.size());
    const BatchRequest request{schema, {columns.begin(), columns.end()}, Purpose::measuring};
    return column_texts(schema, BatchReader(path, request, {}, tuning).read_all());
}

// Chunks that start at one byte end after nearly every record, and the others put borders everywhere else.
void in_every_way(const std::function<void(ReadTuning)>& read) {
    for (const int threads : {1, 2, 7}) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        tbb::task_arena(threads).execute([&] {
            for (const Scanner scanner : {Scanner::vector, Scanner::plain}) {
                for (const std::size_t chunk_bytes : {1, 37, 64, 1000}) {
                    INFO(threads << " threads, chunks of " << chunk_bytes);
                    read({chunk_bytes, scanner});
                }
            }
        });
    }
}

TEST_CASE("random tables in random dialects load back equal, to learn from and for a model") {
    const Scratch scratch;
    for (unsigned seed = 0; seed < seeds(200); ++seed) {
        const RandomFile file(seed);
        const std::string path = scratch.write("data.csv", file.text);
        const Reading reading = read_path(path);
        INFO("seed " << seed << "\n" << reading.messages << file.text.substr(0, 400));
        REQUIRE(reading.columns == file.columns);
        REQUIRE(read_for_model(path, reading.schema) == file.columns);
    }
}

TEST_CASE("cells and notes do not depend on threads, vector instructions or chunk size") {
    const Scratch scratch;
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        INFO("seed " << seed);
        const RandomFile file(seed);
        const std::string path =
            scratch.write("data.csv", file.text + "\nTotal\n" +
                                          (seed % 2 == 0 ? std::string(3000, '\n') : "Printed today\n"));
        const Reading usual = read_path(path);
        REQUIRE_THAT(usual.messages, has("skipped a row of totals"));
        in_every_way([&](ReadTuning tuning) {
            const Reading reading = read_path(path, {}, tuning);
            CHECK(reading.columns == file.columns);
            CHECK(reading.messages == usual.messages);
            CHECK(read_for_model(path, usual.schema, tuning) == file.columns);
        });
    }
}

TEST_CASE("a chunk border may fall on any byte: in quotes, in a CRLF or in a character") {
    const std::string rows = "\"a,\r\n\"\"b\"\"\",1.5,맑음\r\n🌧,NA,é\r3\" pipe,-2,é\r\n";
    std::string text = "x,n,y\r\n";
    for (int i = 0; i < 60; ++i) text += rows;
    const Scratch scratch;
    const std::string path = scratch.write("data.csv", text + "z,oops,é\r\n");
    const Reading whole = read_path(path);
    REQUIRE(whole.columns.at(0).starts_with("x: a,\n\"b\" | 🌧 | 3\" pipe | a,"));
    REQUIRE_THAT(whole.messages, has(R"(data.csv:242: in "n", "oops")"));
    for (std::size_t chunk_bytes = 1; chunk_bytes <= 3 * rows.size(); ++chunk_bytes) {
        INFO("chunks of " << chunk_bytes);
        const Reading reading = read_path(path, {}, {chunk_bytes});
        CHECK(reading.columns == whole.columns);
        CHECK(reading.messages == whole.messages);
    }
}

TEST_CASE("a second table is found wherever a chunk border falls") {
    std::string text = "x,y\n1,a\n2,b\n3,a\n,\n\"A title\nof two lines\",\ncode,name\n";
    for (int i = 0; i < 400; ++i) text += "7,c\n";
    const Scratch scratch;
    const std::string path = scratch.write("data.csv", text);
    for (std::size_t chunk_bytes = 1; chunk_bytes <= 64; ++chunk_bytes) {
        INFO("chunks of " << chunk_bytes);
        CHECK_THAT(read_path(path, {}, {chunk_bytes}).messages, has("data.csv:8: a second table"));
    }
}

TEST_CASE("of several bad lines, the first is always the one reported") {
    const Texts faults{"p,1,a,more", "p,1", "\xFF,1,a", "\"p,1,a"};
    const Scratch scratch;
    Dice dice(1);
    for (std::size_t round = 0; round < 12; ++round) {
        Texts lines(600, "\"p\",1,a");
        const std::size_t first = 2 + dice.below(400);
        lines[first] = faults[round % faults.size()];
        for (const std::size_t gap : {1, 5, 190}) lines[first + 1 + dice.below(gap)] = dice.pick(faults);
        std::string text = "x,n,y\n";
        for (const std::string& line : lines) text += line + "\n";
        const std::string path = scratch.write("data.csv", text);
        const std::string error = read_path(path).messages;
        CHECK_THAT(error, has(fmt::format("error: {}:{}: ", path, first + 2)));
        in_every_way([&](ReadTuning tuning) { CHECK(read_path(path, {}, tuning).messages == error); });
    }
}

TEST_CASE("the vector scanner equals the plain one, on every instruction set of this processor") {
    const Texts regular{"a,",   "bcd,", ",", "\n", "\r\n", "\r", "é,", R"("x""y",)", "\"p,\r\nq\"\r\n",
                        "\"\","};
    const Texts wild{"a", "bcdefgh", ",", "\"", "\"\"", " ", "\n", "\r", "é", std::string(1, '\0')};
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Dice dice(2);
        for (int round = 0; round < 2000; ++round) {
            const std::string text = dice.text(regular, 80) + dice.text(wild, round % 2 == 0 ? 0 : 12);
            Fields plain;
            Fields fast;
            scan(text, ',', plain, Scanner::plain);
            const bool took_it = scan_with_vectors(text, ',', fast);
            INFO(hwy::TargetName(target) << ": " << text);
            CHECK((took_it ? fast == plain : round % 2 == 1));
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a short decimal is the number that the general parser gives") {
    const Texts digits{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    const Texts others{".", ",", ".", ",", "", "-", "+", "e", " ", "/", ":", "é", "\xB9", ".."};
    Dice dice(3);
    std::size_t taken = 0;
    for (int round = 0; round < 50'000; ++round) {
        std::string text = dice.pick({"", "-"});
        text += dice.text(digits, 6);
        text += dice.pick(others);
        text += dice.text(digits, 5);
        const std::string padded = text + "-1234567890";
        for (const DecimalMark mark : {DecimalMark::point, DecimalMark::comma}) {
            const auto fast = parse_short_decimal({padded.data(), text.size()}, mark);
            if (!fast) continue;
            ++taken;
            INFO(text);
            REQUIRE(format_number(fast->value) == format_number(parse_number(text, mark).value()));
            NumberStyles of_fast;
            NumberStyles of_text;
            of_fast.add(fast->style);
            of_text.add(text, mark);
            REQUIRE(of_fast == of_text);
        }
    }
    CHECK(taken > 10'000);
}

TEST_CASE("each instruction set reads short decimals as one at a time does") {
    const Texts digits{"0", "1", "2", "5", "8", "9"};
    const Texts others{".", ",", ".", ",", "", "", "-", "+", "e", " ", "/", ":", "é", "\xB9", ".."};
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Dice dice(8);
        for (std::size_t round = 0; round < 60; ++round) {
            const DecimalMark mark = round % 2 == 0 ? DecimalMark::point : DecimalMark::comma;
            DecimalWords words;
            std::vector<double> expected(round % 3 == 0 ? round : DecimalWords::size);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                std::string text = dice.pick({"", "-"});
                text += dice.text(digits, 8);
                text += round % 4 == 0 ? "." : dice.pick(others);
                text += dice.text(digits, 7);
                const std::string padded = text + ";1234567890";
                const auto plain = parse_short_decimal({padded.data(), text.size()}, mark);
                words.put(i, {padded.data(), text.size()});
                expected[i] = plain && target != HWY_SCALAR ? plain->value : missing_number;
            }
            std::vector<double> found(expected.size());
            const bool took_all = parse_with_vectors(words, static_cast<char>(mark), found);
            INFO(hwy::TargetName(target));
            REQUIRE(fmt::format("{}", fmt::join(found, " ")) == fmt::format("{}", fmt::join(expected, " ")));
            REQUIRE(took_all == std::ranges::none_of(expected, [](double each) { return std::isnan(each); }));
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("each instruction set appends and recodes as a loop does") {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Dice dice(9);
        for (Code values = 1; values < 20; ++values) {
            std::vector<Code> shuffled(values);
            for (Code& code : shuffled) code = static_cast<Code>(dice.below(values));
            std::vector<Code> new_code = shuffled;
            new_code.back() = missing_code;
            std::vector<std::uint32_t> keys(150 + values);
            for (std::uint32_t& key : keys) key = static_cast<std::uint32_t>(dice.below(values));
            Codes codes;
            codes.append(keys, shuffled);
            codes.recode(new_code);
            for (std::size_t row = 0; row < keys.size(); ++row)
                REQUIRE(codes[row] == new_code[shuffled[keys[row]]]);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the extent of many numbers is that of one at a time") {
    Dice dice(11);
    for (std::size_t count = 0; count < 40; ++count) {
        std::vector<double> numbers(count);
        Extent plain;
        for (double& number : numbers)
            plain.include(number =
                              dice.one_in(4) ? missing_number : static_cast<double>(dice.below(99)) - 50);
        Extent fast;
        include_all(numbers, fast);
        CHECK(fast == plain);
    }
}

TEST_CASE("a column that hardly repeats keeps every cell's value") {
    Dice dice(10);
    Texts cells(6'000);
    std::string csv = "code,y\n";
    for (std::string& cell : cells) {
        cell = dice.pick({"v", "a start that many values share ", "é"});
        cell += std::to_string(dice.below(40'000));
    }
    for (std::size_t row = 0; row < cells.size(); ++row)
        csv += fmt::format(row % 50 == 0 ? fmt::runtime("\" {}\",{}\n") : fmt::runtime("{},{}\n"), cells[row],
                           row % 2);
    const Dataset data = dataset_of(csv);
    const std::set<std::string> distinct(cells.begin(), cells.end());
    REQUIRE(data.schema.columns[0].values == Texts(distinct.begin(), distinct.end()));
    for (std::size_t row = 0; row < cells.size(); ++row)
        REQUIRE(data.schema.columns[0].values[data.cells.columns[0].codes[row]] == cells[row]);
}

TEST_CASE("the dictionary numbers spellings as a map does") {
    Dice dice(4);
    Texts padded(5000);
    for (std::string& text : padded) {
        text = dice.pick({"", "eight by", "fifteen letters", "more than sixteen bytes"});
        text += dice.text({"a", "b", "\x01"}, 5);
        text += std::string(chunk_padding, static_cast<char>(dice.below(100)));
    }
    std::vector<std::string_view> cells;
    std::vector<std::uint32_t> expected;
    std::map<std::string_view, std::uint32_t> plain;
    for (const std::string& text : padded) {
        cells.emplace_back(text.data(), text.size() - chunk_padding);
        expected.push_back(plain.try_emplace(cells.back(), plain.size()).first->second);
    }
    Dictionary dictionary;
    dictionary.clear();
    std::vector<std::uint32_t> indexes(cells.size());
    dictionary.intern_all(std::span(cells), 0, indexes);
    CHECK(indexes == expected);
    const std::vector<std::uint32_t> counts = dictionary.count(std::span(indexes).subspan(1));
    for (const auto& [cell, index] : plain) {
        REQUIRE(dictionary.entries()[index].text == cell);
        REQUIRE(counts[index] == std::count(expected.begin() + 1, expected.end(), index));
    }
}

TEST_CASE("a thread gets its own slot back, and never one that is in use") {
    SlotPool pool(4);
    const std::size_t own = pool.take();
    pool.give_back(own);
    std::size_t others = own;
    std::thread([&] { pool.give_back(others = pool.take()); }).join();
    CHECK(others != own);
    CHECK(pool.take() == own);
    const std::set<std::size_t> all{own, pool.take(), pool.take(), pool.take()};
    CHECK(all == std::set<std::size_t>{0, 1, 2, 3});
}

TEST_CASE("the text index tells apart texts of any length that differ in one byte") {
    Texts texts;
    for (std::size_t length = 0; length <= 20; ++length) {
        texts.emplace_back(length, 'a');
        for (std::size_t place = 0; place < length; ++place) texts.emplace_back(length, 'a')[place] = 'b';
    }
    const std::vector<std::string_view> views(texts.begin(), texts.end());
    std::vector<Code> expected(texts.size());
    std::iota(expected.begin(), expected.end(), 0);
    for (TextIndex index : {TextIndex(), TextIndex(0), TextIndex(texts.size())}) {
        for (int pass = 0; pass < 2; ++pass) {
            std::vector<Code> codes(texts.size());
            index.find_or_add(views, codes);
            CHECK(codes == expected);
        }
    }
}

TEST_CASE("the text index numbers texts as a map does") {
    Dice dice(6);
    TextIndex index;
    std::map<std::string, Code> plain;
    Texts texts(20'000);
    for (std::string& text : texts) {
        text = dice.text({"a", "b", "c", "é", "a long stretch of text"}, 8);
        const auto [place, is_new] = plain.try_emplace(text, plain.size());
        REQUIRE(index.find(text) == (is_new ? std::nullopt : std::optional(place->second)));
        if (is_new) REQUIRE(index.add(text) == place->second);
    }
    CHECK(plain.size() > 5'000);

    std::vector<Code> codes(texts.size());
    TextIndex().find_or_add(std::vector<std::string_view>(texts.begin(), texts.end()), codes);
    for (std::size_t i = 0; i < texts.size(); ++i) REQUIRE(codes[i] == plain.at(texts[i]));
}

TEST_CASE("the name index finds what a search finds") {
    Dice dice(7);
    const Texts letters{"a", "A", "b", "é", "É", "ß", "SS"};
    std::set<std::string> distinct;
    while (distinct.size() < 60) distinct.insert(dice.text(letters, 3));
    const Texts names(distinct.begin(), distinct.end());
    const NameIndex index(names);
    for (int round = 0; round < 1000; ++round) {
        const std::string wanted = dice.text(letters, 2) + dice.pick({"", " ", "e\u0301", "B"});
        REQUIRE(index.find(wanted) == find_name(names, wanted));
    }
}

TEST_CASE("the quick test for totals passes each cell that starts with a word for them") {
    for (const char* cell : {"Total", "TOTAL:", "sum", "Sum of sales", "Subtotal (3)", "Sub-total",
                             "Grand Total", "Gesamtergebnis", "Итого", "ИТОГО", "합계", "合計 (円)"}) {
        INFO(cell);
        CHECK(totals_label_in(cell) >= TotalsLabel::mention);
        CHECK(may_start_totals(cell));
    }
    for (const char* cell : {"Totally agree", "summer", "Sunny"})
        CHECK(totals_label_in(cell) == TotalsLabel::none);
}

TEST_CASE("a cell that starts plainly keeps its first byte") {
    Dice dice(5);
    for (int round = 0; round < 2000; ++round) {
        const std::string cell = dice.text({"a", "?", "\"", " ", "\t", "\u00A0", "\uFEFF"}, 4);
        if (starts_plainly(cell)) CHECK(cell_value(cell).starts_with(cell.front()));
    }
}

TEST_CASE("a column is the same whether its first rows suggested numbers or text") {
    Dice dice(6);
    for (int round = 0; round < 50; ++round) {
        const Texts odd{dice.pick({"NA", "3+", "inf", "$5", "\"1,5\"", "12345678901234567890", "1e3", "?"}),
                        "7"};
        std::string rows;
        for (int row = 0; row < 120; ++row)
            rows += (dice.one_in(10) ? dice.pick(odd) : std::to_string(dice.below(5 + round))) + ",a\n";
        const std::string gaps = table(",a x100");
        const Reading as_numbers = read_text(fmt::format("x,y\n{}{}", rows, gaps));
        const Reading as_text = read_text(fmt::format("x,y\n{}{}", gaps, rows));
        std::string gap_cells;
        for (int row = 0; row < 100; ++row) gap_cells += " | ?";
        INFO(odd.front());
        CHECK(as_numbers.schema == as_text.schema);
        CHECK(as_numbers.columns.at(0) ==
              "x:" + as_text.columns.at(0).substr(2 + gap_cells.size()) + gap_cells);
    }
}

}  // namespace
}  // namespace id3::test
