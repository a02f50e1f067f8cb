#include "python/keywords.hpp"

#include <nanobind/stl/string.h>

#include <algorithm>

#include "text/message.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3::python {
namespace {

[[noreturn]] void refuse(const char* name, std::string_view wanted, nb::handle given) {
    throw nb::type_error(
        fmt::format("{}= needs {}, not {}", name, wanted, cut_short(nb::repr(given).c_str(), 60)).c_str());
}

// NumPy's scalars then count as Python's own.
nb::object plain(nb::handle given) {
    const bool is_scalar = nb::isinstance(given, nb::module_::import_("numpy").attr("generic"));
    return is_scalar ? given.attr("item")() : nb::borrow(given);
}

bool is_number(nb::handle given) {
    return nb::isinstance<nb::float_>(given) || nb::isinstance<nb::int_>(given);
}

std::string string_of(nb::handle given) {
    const auto bytes = nb::cast<nb::bytes>(nb::str(given).attr("encode")());
    return {bytes.c_str(), bytes.size()};
}

// A data frame's column may be called by a number.
std::string column_in(const char* name, nb::handle given) {
    const nb::object column = plain(given);
    if (nb::isinstance<nb::bool_>(column) || (!nb::isinstance<nb::str>(column) && !is_number(column)))
        refuse(name, "the name of a column", given);
    return string_of(column);
}

// What the library calls a cell of that value.
std::string value_in(const char* name, nb::handle given) {
    const nb::object cell = plain(given);
    if (nb::isinstance<nb::bool_>(cell)) return nb::cast<bool>(cell) ? "true" : "false";
    if (nb::isinstance<nb::float_>(cell)) return format_number(nb::cast<double>(cell));
    if (!nb::isinstance<nb::str>(cell) && !is_number(cell))
        refuse(name, "a string, a number or a bool", given);
    return string_of(cell);
}

double number_in(const char* name, nb::handle given) {
    const nb::object number = plain(given);
    if (!is_number(number) || nb::isinstance<nb::bool_>(number)) refuse(name, "a number", given);
    return nb::cast<double>(nb::float_(number));
}

// A single item needs no list, and a string is never split.
std::vector<std::string> items_in(const char* name, nb::handle given,
                                  std::string (*item_in)(const char*, nb::handle)) {
    if (!given.is_valid()) return {};
    if (nb::isinstance<nb::str>(given) || !nb::isinstance<nb::iterable>(given)) return {item_in(name, given)};
    std::vector<std::string> items;
    for (const nb::handle item : given) items.push_back(item_in(name, item));
    return items;
}

void set_separator(const std::string& given, CsvOptions& options) {
    if (given == "spaces") {
        options.aligned = true;
    } else if (given == "tab" || given.size() == 1) {
        options.separator = given == "tab" ? '\t' : given.front();
    } else {
        throw usage_error(R"({} needs one character, "tab" or "spaces", not {})", option::separator,
                          in_quotes(given));
    }
}

std::vector<DateFormat> date_formats_in(nb::handle given) {
    std::vector<DateFormat> formats;
    if (given.is_valid() && nb::isinstance<nb::dict>(given)) {
        for (const auto [column, pattern] : nb::borrow<nb::dict>(given))
            formats.push_back({value_in("date_format", pattern), column_in("date_format", column)});
        return formats;
    }
    for (const std::string& typed : items_in("date_format", given, value_in))
        formats.push_back(date_format_in(typed));
    return formats;
}

std::vector<OrderedColumn> ordered_columns_in(nb::handle given) {
    if (!given.is_valid()) return {};
    if (!nb::isinstance<nb::dict>(given))
        refuse("ordered", R"(a dict such as {"size": ["S", "M", "L"]})", given);
    std::vector<OrderedColumn> columns;
    for (const auto [column, values] : nb::borrow<nb::dict>(given))
        columns.push_back({column_in("ordered", column), items_in("ordered", values, value_in)});
    return columns;
}

// The key is a class, or a pair of the actual and the predicted one.
Cost cost_in(nb::handle key, nb::handle cost) {
    if (nb::isinstance<nb::tuple>(key) && nb::len(key) == 2)
        return {value_in("cost", key[0]), value_in("cost", key[1]), number_in("cost", cost)};
    return {value_in("cost", key), std::nullopt, number_in("cost", cost)};
}

}  // namespace

void Keywords::refuse_others() const {
    for (const auto [key, given] : given_) {
        const std::string name = string_of(key);
        if (std::ranges::count(asked_for_, name) > 0) continue;
        throw nb::type_error(
            fmt::format("unexpected keyword {}{}", in_quotes(name), did_you_mean(name, asked_for_)).c_str());
    }
}

// The handle is not valid if the keyword is absent or None.
nb::handle Keywords::find(const char* name) {
    asked_for_.emplace_back(name);
    const nb::handle given = PyDict_GetItemString(given_.ptr(), name);
    return given.is_valid() && given.is_none() ? nb::handle() : given;
}

void Keywords::toggle(const char* name, bool& into, bool if_true) {
    const nb::handle given = find(name);
    if (!given.is_valid()) return;
    if (!nb::isinstance<nb::bool_>(plain(given))) refuse(name, "True or False", given);
    into = nb::cast<bool>(plain(given)) == if_true;
}

void Keywords::text(const char* name, std::optional<std::string>& into) {
    const nb::handle given = find(name);
    if (!given.is_valid()) return;
    if (!nb::isinstance<nb::str>(given)) refuse(name, "a string", given);
    into = string_of(given);
}

void Keywords::column(const char* name, std::optional<std::string>& into) {
    if (const nb::handle given = find(name); given.is_valid()) into = column_in(name, given);
}

void Keywords::columns(const char* name, std::vector<std::string>& into) {
    into = items_in(name, find(name), column_in);
}

void Keywords::value(const char* name, std::optional<std::string>& into) {
    if (const nb::handle given = find(name); given.is_valid()) into = value_in(name, given);
}

std::optional<std::size_t> Keywords::count(const char* name, std::size_t least) {
    const nb::handle given = find(name);
    if (!given.is_valid()) return std::nullopt;
    const nb::object number = plain(given);
    if (!nb::isinstance<nb::int_>(number) || nb::isinstance<nb::bool_>(number))
        refuse(name, "a whole number", given);
    if (std::size_t whole = 0; nb::try_cast(number, whole) && whole >= least) return whole;
    throw usage_error("{}= needs a whole number from {} up, not {}", name, least, string_of(number));
}

std::optional<std::size_t> Keywords::position_among(const char* name,
                                                    std::span<const std::string_view> choices) {
    std::optional<std::string> given;
    text(name, given);
    if (!given) return std::nullopt;
    const std::vector<std::string> names(choices.begin(), choices.end());
    std::string spelled = *given;
    std::ranges::replace(spelled, '_', '-');
    if (const auto position = find_name(names, spelled)) return position;
    throw usage_error("{}= needs one of {}, not {}", name, quoted_list(names, names.size()),
                      in_quotes(*given));
}

std::optional<Input> Keywords::input(const char* name, const CsvOptions& csv) {
    const nb::handle given = find(name);
    return given.is_valid() ? std::optional(nb::cast<const Source&>(given).read_alike(csv)) : std::nullopt;
}

CsvOptions Keywords::csv_options() {
    CsvOptions csv;
    std::optional<std::string> separator;
    std::optional<std::string> encoding;
    text("sheet", csv.sheet);
    text("separator", separator);
    if (separator) set_separator(*separator, csv);
    text("encoding", encoding);
    csv.encoding = encoding.value_or("");
    toggle("decimal_comma", csv.decimal_comma);
    toggle("decimal_point", csv.decimal_point);
    toggle("no_header", csv.header, false);
    csv.skip = count("skip");
    csv.missing = items_in("missing", find("missing"), value_in);
    csv.date_formats = date_formats_in(find("date_format"));
    return csv;
}

TableOptions Keywords::table_options() {
    TableOptions table;
    column("target", table.target);
    text("target_if", table.target_if);
    text("where", table.where);
    columns("ignore", table.ignore);
    columns("use", table.use);
    if (table.use.empty() && find("use").is_valid())
        throw usage_error("{} needs at least one column", option::use);
    columns("categorical", table.categorical);
    columns("numeric", table.numeric);
    columns("dates", table.dates);
    choice("date_order", date_order_names, table.date_order);
    table.ordered = ordered_columns_in(find("ordered"));
    column("frequency", table.frequency);
    column("weight", table.weight);
    column("group", table.group);
    toggle("no_group", table.find_groups, false);
    column("time", table.time);
    return table;
}

Checks Keywords::checks(const CsvOptions& csv) {
    Checks checks{.folds = count("cv", 2), .test = input("test", csv)};
    if (const nb::handle share = find("holdout"); share.is_valid())
        checks.holdout = number_in("holdout", share);
    toggle("steps", checks.steps);
    return checks;
}

template <typename Options>
void Keywords::objective(Options& options) {
    value("positive", options.positive);
    const nb::handle given = find("cost");
    if (!given.is_valid()) return;
    options.balanced_costs = nb::isinstance<nb::str>(given) && string_of(given) == "balanced";
    if (options.balanced_costs) return;
    if (!nb::isinstance<nb::dict>(given)) refuse("cost", R"("balanced" or a dict such as {"yes": 5})", given);
    for (const auto [key, cost] : nb::borrow<nb::dict>(given)) options.costs.push_back(cost_in(key, cost));
}

RuleOptions Keywords::rule_options() {
    RuleOptions options;
    TrainOptions& train = options.train;
    toggle("auto", train.automatic);
    toggle("rule_list", train.rule_list);
    toggle("points", train.points);
    choice("leaves", leaves_names, train.leaves);
    choice("criterion", criterion_names, train.criterion);
    choice("splits", splits_names, train.splits);
    choice("prune", pruning_names, train.pruning);
    train.max_rules = count("max_rules", 1);
    train.max_depth = count("max_depth");
    train.min_rows = count("min_rows", 1);
    train.seed = count("seed").value_or(train.seed);
    objective(options);
    column("first", options.first);
    columns("rising", options.rising);
    columns("falling", options.falling);
    return options;
}

RefitOptions Keywords::refit_options() {
    RefitOptions options{.table = table_options()};
    choice("leaves", leaves_names, options.leaves);
    objective(options);
    options.seed = count("seed").value_or(options.seed);
    return options;
}

RegressOptions Keywords::regress_options() {
    const std::optional<std::size_t> degree = count("degree", 1);
    RegressOptions options{.degree = degree.value_or(1), .lists_one_degree = degree.has_value()};
    options.seed = count("seed").value_or(options.seed);
    return options;
}

DescribeOptions Keywords::describe_options() {
    DescribeOptions options{.table = table_options()};
    value("positive", options.positive);
    return options;
}

template <typename Options>
Options Keywords::measuring_options() {
    Options options;
    value("positive", options.positive);
    column("frequency", options.frequency);
    column("weight", options.weight);
    column("group", options.group);
    text("where", options.where);
    return options;
}

AssessOptions Keywords::assess_options() {
    auto options = measuring_options<AssessOptions>();
    column("by", options.by);
    return options;
}

CompareOptions Keywords::compare_options() {
    return measuring_options<CompareOptions>();
}

RenderOptions Keywords::render_options() {
    RenderOptions options{.format = static_cast<Format>(position_among("format", format_names).value_or(0))};
    options.max_depth = count("max_depth");
    choice("dialect", dialect_names, options.dialect);
    text("table", options.table);
    text("prefix", options.prefix);
    toggle("shares", options.shares);
    toggle("typed", options.typed);
    toggle("verbose", options.verbose);
    return options;
}

}  // namespace id3::python
