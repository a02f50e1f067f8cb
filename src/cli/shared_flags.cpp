#include "cli/shared_flags.hpp"

#include "text/amount.hpp"
#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/number.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

void set_separator(const std::string& typed, CsvOptions& options) {
    if (typed == "spaces") {
        options.aligned = true;
    } else if (typed == "tab" || typed == "\\t") {
        options.separator = '\t';
    } else if (typed.size() == 1 && can_separate(typed.front())) {
        options.separator = typed.front();
    } else {
        throw usage_error(
            "--separator needs one punctuation mark, a space, or the word tab or spaces, not {}",
            in_quotes(typed));
    }
}

double share_in(const std::string& typed) {
    const bool is_percent = typed.ends_with('%');
    const auto number = parse_number(std::string_view(typed).substr(0, typed.size() - (is_percent ? 1 : 0)));
    const double share = number.value_or(0) / (is_percent ? 100 : 1);
    if (share > 0 && share < 1) return share;
    throw usage_error("--holdout needs a share above 0 and below 1, such as 0.25 or 25%, not {}",
                      in_quotes(typed));
}

// A class may itself hold "=".
Cost cost_of_class(const std::string& typed) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos)
        throw usage_error("--cost needs CLASS=N or the word balanced, not {}", in_quotes(typed));
    const std::string_view written = trimmed(std::string_view(typed).substr(equals + 1));
    const auto cost = parse_amount(written, DecimalMark::point);
    if (!cost)
        throw usage_error("--cost {}: a cost must be a number, not {}", printable(typed), in_quotes(written));
    return {typed.substr(0, equals), std::nullopt, *cost};
}

OrderedColumn ordered_column(const std::string& typed) {
    const std::size_t equals = typed.find('=');
    if (equals == std::string::npos)
        throw usage_error("--ordered needs a column and its values, as in size=S,M,L, not {}",
                          in_quotes(typed));
    return {typed.substr(0, equals), items_in(std::string_view(typed).substr(equals + 1))};
}

}  // namespace

void declare_csv_flags(const Flags& flags, CsvOptions& options) {
    const Flags csv = flags.in_group("Reading a table");
    csv.text({"--sheet", "NAME", "The sheet of a workbook (default: its only table)"}, options.sheet);
    csv.text({"--separator", "C", "A character, tab, or spaces for aligned text (default: found)"},
             [&options](const std::string& typed) { set_separator(typed, options); });
    csv.toggle("--decimal-comma", "Read 1,5 as one and a half", options.decimal_comma);
    csv.toggle("--decimal-point", "Read 1.250 as one and a quarter, and 1,250 as 1250",
               options.decimal_point);
    csv.repeated(
        {"--date-format", "[COLUMN=]PATTERN", "How dates are written, such as %d/%m/%Y"},
        [&options](const std::string& typed) { options.date_formats.push_back(date_format_in(typed)); });
    csv.text({"--encoding", "NAME", "The file's encoding, such as cp1252 or utf-16 (default: UTF-8)"},
             [&options](const std::string& name) { options.encoding = name; });
    csv.number({"--skip", "N", "Skip N lines above the header, and no other row"}, {}, options.skip);
    csv.toggle("--no-header", "The first row is data; call the columns c1, c2...", options.header, false);
    csv.list({"--missing", "A,B", "More spellings of a missing value, besides empty and ?"}, options.missing);
}

void declare_weight_flags(const Flags& flags, std::optional<std::string>& frequency,
                          std::optional<std::string>& weight) {
    const Flags rows = flags.in_group("Do some rows count for more?");
    rows.text({"--frequency", "COLUMN", "Each row stands for that many rows, as in a pivot table"},
              frequency);
    rows.text({"--weight", "COLUMN", "Each row matters that much, as in a survey"}, weight);
}

void declare_where(const Flags& flags, std::optional<std::string>& where) {
    flags.text(
        {"--where", "CONDITION", "Keep only the rows that meet it, as in \"age >= 18 AND plan != free\""},
        where);
}

void declare_target_flags(const Flags& flags, const std::string& about_target, TableOptions& table) {
    flags.text({"-t,--target", "COLUMN", about_target}, table.target);
    flags.text(
        {"--target-if", "CONDITION", "Predict yes or no by it, as in \"delivered > due\"; -t gives the name"},
        table.target_if);
}

void declare_column_flags(const Flags& flags, TableOptions& table) {
    const Flags columns = flags.in_group("Which columns count?");
    columns.list({"--ignore", "A,B", "Leave these columns out"}, table.ignore);
    columns.list({"--use", "A,B", "Leave all other columns out"}, table.use);
    declare_where(columns, table.where);
    columns.list({"--categorical", "A,B", "Read these columns as categories, and keep them"},
                 table.categorical);
    columns.list({"--numeric", "A,B", "Read these columns as numbers, with other cells as missing"},
                 table.numeric);
    columns.list({"--dates", "A,B", "Read these columns as dates or times"}, table.dates);
    columns.choice("--date-order", "The order of dates such as 3/1/24, where no cell shows it",
                   date_order_names, table.date_order);
}

void declare_ordered(const Flags& flags, TableOptions& table) {
    flags.in_group("Which columns count?")
        .repeated({"--ordered", "COLUMN=LOW,…,HIGH", "Split this column only by a cut in this order"},
                  [&table](const std::string& typed) { table.ordered.push_back(ordered_column(typed)); });
}

void declare_split_flags(const Flags& flags, TableOptions& table) {
    const Flags trial = flags.in_group("Can it be trusted?");
    trial.text(
        {"--group", "COLUMN", "Keep the rows of one value, such as one person, together in every split"},
        table.group);
    trial.toggle("--no-group", "Do not group by a repeated identifier, or keep copies together",
                 table.find_groups, false);
    trial.text({"--time", "COLUMN", "Test on later rows than those of training, by this date or number"},
               table.time);
}

void FitArguments::declare(const Flags& flags, const std::string& about_target) {
    flags.argument("DATA", "The table to learn from, or - for standard input", data);
    declare_target_flags(flags, about_target, table);
    flags.text({"-o,--output", "MODEL", "Save the model to this file"}, model);
    flags.text({"--holdout", "SHARE", "Set aside this share of the rows, such as 25%, and evaluate on them"},
               [this](const std::string& typed) { checks.holdout = share_in(typed); });
    declare_column_flags(flags, table);
    const Flags trial = flags.in_group("Can it be trusted?");
    report.declare(trial);
    trial.text({"--test", "FILE", "Evaluate the model on this file"}, test);
    trial.number({"--cv", "K", "Evaluate the whole procedure by K-fold cross-validation"}, {.least = 2},
                 checks.folds);
    declare_split_flags(flags, table);
    trial.number({"--seed", "N", "Seed for rows drawn at random (default: 1)"}, {},
                 [this](std::uint64_t value) { seed = value; });
    declare_weight_flags(flags, table.frequency, table.weight);
}

void FitArguments::declare_steps(const Flags& flags) {
    flags.in_group("Can it be trusted?").toggle("--steps", "Show the worked solution", checks.steps);
}

void FitArguments::refuse_needless_seed() const {
    if (seed && !checks.folds && !checks.holdout)
        throw usage_error("--seed has no effect here, since only --cv and --holdout draw rows at random");
}

// A workbook may be tested on a CSV file, or the other way round, and --sheet is then for the workbook alone.
Input FitArguments::input_at(const std::string& path) const {
    const auto is_workbook = [](const std::string& name) { return extension_of(name).starts_with(".xls"); };
    Input input(path, csv);
    if (!is_workbook(path) && (is_workbook(data) || is_workbook(test.value_or("")))) input.csv.sheet.reset();
    return input;
}

std::optional<Input> FitArguments::read_alike(const std::optional<std::string>& path) const {
    return path ? std::optional(input_at(*path)) : std::nullopt;
}

void RuleArguments::declare(const Flags& flags, FitArguments& fit) {
    fit.report.declare_verbose(flags.in_group("Can it be trusted?"));
    declare_ordered(flags, fit.table);
    const Flags risk = flags.in_group("Who is at risk?");
    risk.text({"--positive", "CLASS", "Aim at this class's rate, and rank the rules by it"},
              options.positive);
    risk.repeated(
        {"--cost", "CLASS=N", "Getting this class wrong costs N, and others 1; or the word balanced"},
        [this](const std::string& typed) {
            if (typed == "balanced") {
                options.balanced_costs = true;
            } else {
                options.costs.push_back(cost_of_class(typed));
            }
        });
    risk.text({"--costs", "FILE", "A CSV of costs, with the header actual,predicted,cost"}, costs_file);
    flags.in_group("How much will it be?")
        .choice("--leaves", "What each rule answers: a class, a mean, or a short formula", leaves_names,
                options.train.leaves);
}

void RuleArguments::settle(const FitArguments& fit) {
    options.train.seed = fit.seed.value_or(options.train.seed);
    if (costs_file) options.costs_file = Input(*costs_file, {.encoding = fit.csv.encoding});
}

}  // namespace id3::cli
