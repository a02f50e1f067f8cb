#include "support/export_runners.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "read/csv/scanner.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"
#include "text/date.hpp"
#include "text/escapes.hpp"
#include "text/unicode.hpp"

namespace id3::test {
namespace {

std::string hex(std::string_view text, std::string_view before_each_byte = "") {
    std::string digits;
    for (const char byte : text)
        digits += fmt::format("{}{:02x}", before_each_byte, static_cast<unsigned char>(byte));
    return digits;
}

Predictions from_hex_lines(const std::string& text) {
    Predictions answers;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::string& answer = answers.emplace_back();
        for (std::size_t i = 0; i < line.size(); i += 2) {
            answer += static_cast<char>(std::stoi(line.substr(i, 2), nullptr, 16));
        }
    }
    return answers;
}

std::string sqlite_value(const Cell& cell, const ColumnInfo& column, CellsAs storage) {
    if (const auto truth = truth_in(cell); truth && storage == CellsAs::booleans && is_boolean(column))
        return *truth ? "TRUE" : "FALSE";
    const bool as_double = storage == CellsAs::doubles && column.holds_numbers();
    const auto number = as_double ? number_in(cell, column) : std::nullopt;
    if (number) return fmt::format("CAST({} AS REAL)", *number);
    return cell && !as_double ? fmt::format("CAST(x'{}' AS TEXT)", hex(*cell)) : "NULL";
}

// A whole number becomes an INTEGER.
std::string typed_sqlite_value(const Cell& cell, const ColumnInfo& column) {
    if (!cell) return "NULL";
    if (proper_type(column) == SqlType::boolean) return truth_in(cell) == true ? "1" : "0";
    return proper_type(column) == SqlType::number ? *cell : sqlite_value(cell, column, CellsAs::text);
}

Cell typed_date(const std::string& text, const ColumnInfo& column, const MissingMarkers& missing) {
    const DateConvention& convention = column.date.value().convention;
    const auto read = convention.moment_of(parse_date(text, convention.formats));
    const auto moment = read ? std::optional(read->clock) : std::nullopt;
    if (!moment || std::ranges::count(missing.moments(), *moment) > 0) return std::nullopt;
    if (text.find(':') == std::string::npos && std::floor(*moment) == *moment) return format_moment(*moment);
    const std::size_t point = std::min(text.find('.', text.find(':')), text.size());
    return format_in_full(*moment) + text.substr(point, text.find_first_not_of(".0123456789", point) - point);
}

std::string c_value(const Cell& cell, const ColumnInfo& column) {
    if (!column.holds_numbers()) return cell ? fmt::format("\"{}\"", hex(*cell, "\\x")) : "NULL";
    const auto number = number_in(cell, column);
    if (number) return fmt::format("{:.17e}", *number);
    return cell == "inf" ? "INFINITY" : "NAN";
}

// Makes the view `scored`, whose `added` columns are those of the export.
std::string sqlite_script(const Runnable& example, CellsAs storage, RenderOptions options,
                          std::string_view added) {
    options.typed = storage == CellsAs::typed;
    const Schema& schema = example.model.schema;
    const auto columns = schema.file_columns();
    std::string script = "CREATE TABLE data (line";
    for (const ColumnInfo& column : columns)
        script +=
            fmt::format(", [{}]{}", column.name, storage == CellsAs::nocase_text ? " COLLATE NOCASE" : "");
    script += ");\n";
    for (const Row& row : example.rows) {
        script += "INSERT INTO data VALUES (1";
        for (std::size_t i = 0; i < row.size(); ++i) {
            script.append(", ").append(
                options.typed ? typed_sqlite_value(typed_cell(row[i], columns[i], schema.missing), columns[i])
                              : sqlite_value(row[i], columns[i], storage));
        }
        script += ");\n";
    }
    // The view names its columns anew, because a hostile table has its own column called "predicted".
    script += "CREATE VIEW scored (line, ";
    for (std::size_t i = 0; i < columns.size(); ++i) script += fmt::format("c{}, ", i);
    return script + fmt::format("{}) AS {}", added, shown_model(example.model, options));
}

// The export, and a list of `rows`.
std::string python_script(const Runnable& example, CellsAs storage) {
    const auto columns = example.model.schema.file_columns();
    auto rows = nlohmann::json::array();
    for (const Row& row : example.rows) {
        auto& cells = rows.emplace_back(nlohmann::json::object());
        for (std::size_t i = 0; i < row.size(); ++i) {
            const bool as_double = storage == CellsAs::doubles && columns[i].holds_numbers();
            const bool as_boolean = storage == CellsAs::booleans && is_boolean(columns[i]);
            if (const auto truth = truth_in(row[i]); as_boolean && truth) {
                cells[columns[i].name] = *truth;
            } else if (const auto number = number_in(row[i], columns[i]); as_double && number) {
                cells[columns[i].name] = *number;
            } else if (const Cell& text = row[i]; text && !as_double) {
                cells[columns[i].name] = *text;
            } else if (storage == CellsAs::doubles) {
                cells[columns[i].name] = nullptr;
            }
        }
    }
    return shown_model(example.model, {.format = Format::python}) +
           fmt::format("\nimport json\nrows = json.loads(bytes.fromhex('{}'))\n", hex(rows.dump()));
}

// The export, and an array of `rows`.
std::string c_program(const Runnable& example) {
    std::string program = shown_model(example.model, {.format = Format::c});
    program += "#include <stdio.h>\nstatic const struct id3_row rows[] = {\n";
    const std::vector<ColumnId> members = example.model.schema.sources_of(example.model.used_columns());
    for (const Row& row : example.rows) {
        std::vector<std::string> values;
        values.reserve(members.size());
        for (const ColumnId column : members)
            values.push_back(c_value(row[column], example.model.schema.columns[column]));
        if (values.empty()) values.emplace_back("0");
        program += fmt::format("{{{}}},\n", fmt::join(values, ", "));
    }
    return program + "};\n";
}

std::string run_c(const std::string& compiler, const std::string& program) {
    return output_of(
        compiler + " -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror input -o program && ./program",
        program);
}

Details details_in(const std::string& text) {
    Details details;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream numbers(line);
        details.emplace_back(std::istream_iterator<double>(numbers), std::istream_iterator<double>());
    }
    return details;
}

}  // namespace

SqlType proper_type(const ColumnInfo& column) {
    if (column.is_numeric()) return column.date ? SqlType::timestamp : SqlType::number;
    std::string words;
    for (const std::string& value : column.values) words += case_folded(value) + ' ';
    return words == "false true " || words == "true " ? SqlType::boolean : SqlType::text;
}

Cell typed_cell(const Cell& cell, const ColumnInfo& column, const MissingMarkers& missing) {
    const std::string text = cell_value(written_cell(cell.value_or(""), ','));
    if (missing.contains(text)) return std::nullopt;
    if (column.date) return typed_date(text, column, missing);
    if (!column.is_numeric()) {
        const auto value = find_name(column.values, text);
        return value ? column.values[*value] : text;
    }
    const auto number = number_in(cell, column);
    return number && !missing.contains(*number) ? Cell(format_number(*number)) : std::nullopt;
}

std::string output_of(const std::string& command, const std::string& input) {
    const Scratch scratch;
    scratch.write("input", input);
    const auto result = scratch.shell(command);
    INFO(command);
    INFO(result.err);
    REQUIRE(result.err.empty());
    REQUIRE(result.status == 0);
    return result.out;
}

Predictions run_in_sqlite(const Runnable& example, CellsAs storage) {
    const std::string script = sqlite_script(example, storage, {.format = Format::sql},
                                             example.model.curve             ? "answer, points, probability"
                                             : example.model.shape.is_card() ? "answer, points"
                                                                             : "answer");
    return from_hex_lines(output_of("sqlite3 -bail < input", script + "SELECT hex(answer) FROM scored;\n"));
}

Predictions run_in_python(const Runnable& example, CellsAs storage) {
    return from_hex_lines(output_of("python3 -I -S -W error input", python_script(example, storage) + R"(
for row in rows:
    answer = predict(row)
    assert answer == predict({name: float("nan") if cell is None else cell for name, cell in row.items()})
    print(str(answer).encode().hex())
)"));
}

Predictions run_in_c(const Runnable& example, const std::string& compiler) {
    std::string program = c_program(example) + "static const char *answer(const struct id3_row *row) {\n";
    program +=
        example.model.schema.target.is_numeric()
            ? R"(static char text[32]; snprintf(text, sizeof text, "%.17g", id3_predict(row)); return text;)"
            : "return id3_predict(row);";
    program += R"(}
int main(void) {
    for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) {
        for (const char *byte = answer(&rows[i]); *byte; ++byte) printf("%02x", (unsigned char)*byte);
        puts("");
    }
}
)";
    return from_hex_lines(run_c(compiler, program));
}

void check_estimates(const NumberCase& example, const Predictions& answers, double tolerance) {
    REQUIRE(answers.size() == example.estimates.size());
    for (std::size_t row = 0; row < answers.size(); ++row)
        REQUIRE_THAT(std::stod(answers[row]), WithinRel(example.estimates[row], tolerance));
}

void check_every_language(const NumberCase& example) {
    for (const CellsAs storage : {CellsAs::text, CellsAs::doubles}) {
        check_estimates(example, run_in_sqlite(example, storage), 1e-12);  // SQLite prints 15 digits
        check_estimates(example, run_in_python(example, storage), 0);
    }
    check_estimates(example, run_in_sqlite(example, CellsAs::typed), 1e-12);
    check_estimates(example, run_in_c(example, "cc -x c -std=c99"), 0);
    check_estimates(example, run_in_c(example, "c++ -x c++ -ffp-contract=off"), 0);
}

Details details_in_sqlite(const Runnable& example, CellsAs storage) {
    std::string shares;
    for (std::size_t i = 0; i < example.model.schema.target.values.size(); ++i)
        shares += fmt::format(", s{}", i);
    const bool has_shares = example.model.has_classes() || !example.model.is_sum();
    const std::string script =
        sqlite_script(example, storage, {.format = Format::sql, .shares = has_shares},
                      (example.model.curve ? "answer, number, probability" : "answer, number") + shares);
    return details_in(output_of("sqlite3 -bail -separator ' ' < input",
                                script + fmt::format("SELECT ifnull(number, 0){} FROM scored;\n", shares)));
}

Details details_in_python(const Runnable& example) {
    return details_in(output_of("python3 -I -S -W error input", python_script(example, CellsAs::text) + R"(
for row in rows:
    basis = predict_points(row) if "predict_points" in globals() else predict_rule(row)
    shares = {} if isinstance(predict(row), float) else predict_shares(row)
    assert (basis != 0 or "predict_points" in globals()) and (not shares or predict(row) in shares)
    print(basis or 0, *shares.values())
)"));
}

Details details_in_c(const Runnable& example) {
    const char* const basis = example.model.shape.is_card() ? "id3_predict_points" : "id3_predict_rule";
    return details_in(run_c("cc -x c -std=c99", c_program(example) + "#define BASIS " + basis + R"(
int main(void) {
    for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) {
        printf("%.17g", (double)BASIS(&rows[i]));
#ifdef ID3_CLASS_COUNT
        double shares[ID3_CLASS_COUNT];
        id3_predict_shares(&rows[i], shares);
        for (long label = 0; id3_class_name(label); ++label) printf(" %.17g", shares[label]);
#endif
        puts("");
    }
}
)"));
}

}  // namespace id3::test
