// For engines too heavy for this suite: tests/engines/run takes the export cases from here.
#include <array>
#include <cstdlib>
#include <fstream>

#include "render/sql/sql.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/spelled_cases.hpp"
#include "text/json_writer.hpp"

namespace id3::test {
namespace {

void write_typed_table(JsonWriter& json, const Runnable& example) {
    constexpr std::array<std::string_view, 4> type_names{"TEXT", "DOUBLE", "BOOLEAN", "CLOCK_TIME"};
    const Schema& schema = example.model.schema;
    std::vector<std::string> types;
    for (const ColumnInfo& column : schema.file_columns())
        types.emplace_back(type_names.at(static_cast<std::size_t>(proper_type(column))));
    std::vector<Row> rows = example.rows;
    for (Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i] = typed_cell(row[i], schema.columns[i], schema.missing);
    }
    json.field("proper_types", types);
    json.field("typed_rows", rows);
}

std::vector<Row> with_plain_numbers(const Runnable& example) {
    std::vector<Row> rows = example.rows;
    for (Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const ColumnInfo& column = example.model.schema.columns[i];
            if (const auto number = number_in(row[i], column); number && column.holds_numbers())
                row[i] = format_number(*number);
        }
    }
    return rows;
}

// The predictions are those of the statement's last column.
void write_case(JsonWriter& json, const std::string& name, const auto& example, const auto& predictions,
                const std::vector<std::string>& storages, bool with_shares = false) {
    const auto sql = [&](SqlDialect dialect, bool is_typed) {
        return captured([&](Output& out) {
            write_sql(out, example.model,
                      {.dialect = dialect, .with_shares = with_shares, .is_typed = is_typed});
        });
    };
    std::vector<std::string> numeric;
    std::vector<std::string> boolean;
    for (const ColumnInfo& column : example.model.schema.file_columns()) {
        if (column.holds_numbers()) numeric.push_back(column.name);
        if (is_boolean(column)) boolean.push_back(column.name);
    }
    json.field("name", name);
    json.field("columns", example.model.schema.column_names());
    json.field("numeric", numeric);
    json.field("boolean", boolean);
    json.field("storages", storages);
    json.field("rows", example.rows);
    json.field("plain_rows", with_plain_numbers(example));
    json.field("predictions", predictions);
    json.field("standard_sql", sql(SqlDialect::standard, false));
    json.field("spark_sql", sql(SqlDialect::spark, false));
    json.field("typed_standard_sql", sql(SqlDialect::standard, true));
    json.field("typed_spark_sql", sql(SqlDialect::spark, true));
    write_typed_table(json, example);
}

void write_case_with_shares(JsonWriter& json, ExportCase example) {
    // SQL refuses names that differ only in letter case.
    ClassId classes = 0;
    for (std::string& name : example.model.schema.target.values) name = fmt::format("{} {}", classes++, name);
    std::vector<double> last_shares;
    last_shares.reserve(example.nodes.size());
    for (const NodeId node : example.nodes)
        last_shares.push_back(example.model.answers.share(node, classes - 1));
    write_case(json, example.name + " with shares", example, last_shares, {"text", "typed"}, true);
}

// DuckDB takes minutes over the thousands of rules of the largest case, so a smaller one stands in for it.
std::vector<ExportCase> engine_cases() {
    std::vector<ExportCase> cases = export_cases();
    std::erase_if(cases, [](const ExportCase& example) { return example.model.shape.rule_count() > 2000; });
    cases.push_back(random_case(6, Growth::balanced));
    return cases;
}

std::string engine_cases_json() {
    return captured([](Output& out) {
        JsonWriter json(out);
        const auto add_tree = [&](const ExportCase& example, const std::vector<std::string>& storages) {
            json.object([&] { write_case(json, example.name, example, example.predictions, storages); });
        };
        const auto add_numbers = [&](const std::string& name, const NumberCase& example,
                                     const std::vector<std::string>& storages) {
            json.object([&] { write_case(json, name, example, example.estimates, storages); });
        };
        json.array([&] {
            add_tree(boolean_case(Growth::bushy, 300), {"text", "booleans", "typed"});
            add_tree(boolean_case(Growth::lopsided, 100), {"text", "booleans", "typed"});
            add_numbers("linear booleans", linear_boolean_case(), {"text", "doubles", "booleans", "typed"});
            add_tree(twin_values_case(), {"nocase"});
            add_numbers("linear twin values", linear_twin_values_case(), {"text", "nocase"});
            for (const ExportCase& example : engine_cases()) add_tree(example, {"text", "doubles", "typed"});
            for (const ExportCase& example :
                 {random_case(1, Growth::bushy, 60), date_case(Growth::bushy, 60)})
                json.object([&] { write_case_with_shares(json, example); });
            for (const int decimals : {0, 1})
                json.object([&] { write_case_with_shares(json, card_case(list_case(1, 20), decimals)); });
            add_numbers("amounts", number_card_case(list_case(2, 20), 0), {"text", "doubles", "typed"});
            add_numbers("amounts with decimals", number_card_case(date_list_case(), 2), {"text", "typed"});
            add_numbers("means", number_case(random_case(1, Growth::bushy), Leaves::mean),
                        {"text", "doubles", "typed"});
            add_numbers("formulas", number_case(random_case(2, Growth::bushy, 25), Leaves::linear),
                        {"text", "doubles", "typed"});
            add_numbers("formula booleans", number_case(boolean_case(Growth::bushy, 20), Leaves::linear),
                        {"text", "booleans", "typed"});
            add_numbers("formulas on dates", number_case(date_case(Growth::bushy, 25), Leaves::linear),
                        {"text", "typed"});
            add_numbers("linear dates", linear_date_case(), {"text", "typed"});
            for (unsigned seed = 0; seed < 2 * spelled_cases; ++seed) {
                const SpelledCase example = spelled_case(seed);
                if (!example.sql_reads_it) continue;
                add_numbers(example.spellings, example.line, {"text", "doubles"});
                if (seed < spelled_cases / 4) add_tree(example.tree, {"text", "typed"});
            }
            for (const unsigned degree : {1U, 3U})
                add_numbers(fmt::format("degree {}", degree), linear_case(degree, degree),
                            {"text", "doubles", "typed"});
        });
    });
}

TEST_CASE("Spark gets its own quotes, and no variable to expand") {
    const Schema schema{.columns = {{.name = "a`b"}}};
    const SqlSyntax spark(schema, {.dialect = SqlDialect::spark, .table = "sales.orders"});
    CHECK(spark.literal("it's a\\b ${x}") == R"('it\'s a\\b $\u007bx}')");
    CHECK(spark.text_cell(0) == "TRIM(CAST(data.`a``b` AS STRING))");
    CHECK(spark.source() == "`sales`.`orders` AS data");
}

TEST_CASE("write the cases for real SQL engines", "[.engine-cases]") {
    const char* path = std::getenv("ID3_ENGINE_CASES");
    REQUIRE(path != nullptr);
    std::ofstream file(path);
    file << engine_cases_json() << std::flush;
    CHECK(file.good());
}

}  // namespace
}  // namespace id3::test
