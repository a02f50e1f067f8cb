// Options, as plain structs for designated initialisers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace id3 {

/// How some dates are written.
struct DateFormat {
    std::string pattern{};                ///< As strftime takes it, such as "%d/%m/%Y".
    std::optional<std::string> column{};  ///< If unset, it is for each column that it fits.

    bool operator==(const DateFormat&) const = default;
};

/// How a file is written. What is left unset is worked out from the file.
struct CsvOptions {
    std::optional<char> separator{};  ///< A punctuation mark, a space or a tab.
    bool decimal_comma = false;
    std::string encoding{};              ///< A name that iconv knows. Empty means UTF-8.
    std::optional<std::size_t> skip{};   ///< Lines above the header. When set, no other row is set aside.
    bool header = true;                  ///< Without one, the columns are c1, c2…
    std::vector<std::string> missing{};  ///< Spellings of a missing value, besides the empty cell and "?".
    bool aligned = false;        ///< Runs of spaces and tabs part the fields. `separator` must then be unset.
    bool decimal_point = false;  ///< 1.250 is one and a quarter, where the cells leave that open.
    std::vector<DateFormat> date_formats{};
    std::optional<std::string> sheet{};  ///< Of a workbook, in which several could be the table.

    bool operator==(const CsvOptions&) const = default;
};

enum class Task { classification, regression };

/// Whether 3/1/2024 is the 3rd of January or March the 1st. With `ymd`, 24-03-01 is in 2024.
enum class DateOrder { dmy, mdy, ymd };

/// A column whose categories are split only by a cut in this order.
struct OrderedColumn {
    std::string name{};
    std::vector<std::string> values{};  ///< From low to high. A cell that is none of them is an error.
};

/// What becomes of a target that is read for Task::classification, but looks like a measurement.
enum class IfMeasured { refuse, take_numbers, take_classes };

/// Which columns of a file to learn from, and what to predict.
struct TableOptions {
    std::optional<std::string> target{};  ///< The last column if unset.
    Task task = Task::classification;
    std::vector<std::string> ignore{};
    std::vector<std::string> categorical{};  ///< Read as categories, whatever they look like.
    std::vector<std::string> numeric{};      ///< Read as numbers, with any other cell as missing.
    std::optional<std::string> frequency{};  ///< A column that says how many rows each row stands for.
    std::optional<std::string> weight{};     ///< A column that says how much each row matters. Not both.
    std::vector<std::string> dates{};        ///< Read as dates or times, with any other cell as missing.
    bool find_dates = false;                 ///< Also read as dates any column that holds them.
    std::optional<DateOrder> date_order{};   ///< For the columns whose cells do not show it.
    std::vector<OrderedColumn> ordered{};
    IfMeasured if_measured = IfMeasured::refuse;
    /// Rows with one value in this column stay together in every split. It is not learned from.
    std::optional<std::string> group{};
    /// Takes a repeated identifier for `group`, and keeps together copies that chance cannot explain.
    bool find_groups = true;
    /// A column of dates or numbers. Every split then tests on later rows than it trains on.
    std::optional<std::string> time{};
    std::vector<std::string> use{};  ///< If any are listed, the other columns are ignored.
    /// A condition in the rule language. Only the rows that meet it are read, in a test file too.
    std::optional<std::string> where{};
    /// A condition that makes a new target of yes and no, which `target` may name. The columns that it names
    /// are left out.
    std::optional<std::string> target_if{};
};

enum class Criterion { gain, gain_ratio, gini };
enum class Splits { multiway, binary };
enum class Pruning { none, reduced_error, pessimistic, cost_complexity };

/// What each rule of a tree answers: a class, the mean of its rows, or a short formula.
enum class Leaves { label, mean, linear };

/// With nothing set, this is textbook ID3. With `automatic`, cross-validation chooses what is unset.
/// It can be constexpr, so the options that hold text are in RuleOptions.
struct TrainOptions {
    bool automatic = false;
    std::optional<Criterion> criterion{};
    std::optional<Splits> splits{};
    std::optional<Pruning> pruning{};
    std::optional<std::size_t> max_depth{};
    std::optional<std::size_t> min_rows{};   ///< At least two branches of a split hold this many rows.
    std::optional<std::size_t> max_rules{};  ///< Unless `pruning` is set, this also prunes for noise.
    std::uint64_t seed = 1;                  ///< For folds and hold-outs.
    std::optional<Leaves> leaves{};          ///< `mean` and `linear` need a table for Task::regression.
    bool rule_list = false;  ///< An ordered list of rules in place of a tree. It tunes itself.
    bool points = false;     ///< A scorecard in place of a tree. It tunes itself, up to 20 rules by default.
};

constexpr std::size_t highest_degree = 100;

struct RegressOptions {
    std::size_t degree = 1;  ///< The highest power of each numeric column.
    std::uint64_t seed = 1;  ///< For folds and a hold-out.
    bool lists_one_degree =
        false;  ///< A report compares the degrees up to this one, even if it is the first.
};

/// For a linear model, `rules` is its equation. `html` is a whole page, and `markdown` and `csv` are tables
/// of rules. `json` is what `id3 show --json` prints, and not the model file. `text` is the rule language.
enum class Format { rules, tree, dot, svg, sql, c, python, html, markdown, csv, json, text };
enum class SqlDialect { standard, spark };

struct RenderOptions {
    Format format = Format::rules;
    std::optional<std::size_t> max_depth{};  ///< For tree, dot and svg: folds what lies deeper.
    std::optional<SqlDialect> dialect{};     ///< For sql.
    std::optional<std::string> table{};      ///< For sql: the table to read, "data" if unset.
    bool shares = false;   ///< For sql: also select the rule's number and each class's share.
    bool typed = false;    ///< For sql: assume properly typed columns, with NULL as the only missing value.
    bool verbose = false;  ///< For html: as in ReportOptions.
    std::optional<std::string> prefix{};       ///< For sql: goes before the name of each added column.
    std::optional<std::size_t> first_rules{};  ///< For rules and tree: as in ReportOptions.
};

struct ReportOptions {
    bool verbose = false;  ///< A page also shows its rules of under five rows, which tell of those very rows.
    std::optional<std::size_t> first_rules{};  ///< Text shows only so many, and says how many remain.
};

}  // namespace id3
