// The names of the options and of their choices.
#pragma once

#include <array>
#include <id3/options.hpp>
#include <string_view>

namespace id3 {

// What the command line calls an option, what the library does, and what Python does.
struct Option {
    std::string_view flag;
    std::string_view field;
    std::string_view keyword;

    bool operator==(const Option&) const = default;
};

namespace option {

// Reading a file.
constexpr Option separator{"--separator", "CsvOptions::separator", "separator="};
constexpr Option aligned{"--separator spaces", "CsvOptions::aligned", R"(separator="spaces")"};
constexpr Option decimal_comma{"--decimal-comma", "CsvOptions::decimal_comma", "decimal_comma=True"};
constexpr Option decimal_point{"--decimal-point", "CsvOptions::decimal_point", "decimal_point=True"};
constexpr Option date_format{"--date-format", "CsvOptions::date_formats", "date_format="};
constexpr Option encoding{"--encoding", "CsvOptions::encoding", "encoding="};
constexpr Option sheet{"--sheet", "CsvOptions::sheet", "sheet="};
constexpr Option skip{"--skip", "CsvOptions::skip", "skip="};
constexpr Option no_header{"--no-header", "CsvOptions::header = false", "no_header=True"};
constexpr Option missing{"--missing", "CsvOptions::missing", "missing="};

// Its columns.
constexpr Option target{"-t", "TableOptions::target", "target="};
constexpr Option ignore{"--ignore", "TableOptions::ignore", "ignore="};
constexpr Option categorical{"--categorical", "TableOptions::categorical", "categorical="};
constexpr Option numeric{"--numeric", "TableOptions::numeric", "numeric="};
constexpr Option dates{"--dates", "TableOptions::dates", "dates="};
constexpr Option date_order{"--date-order", "TableOptions::date_order", "date_order="};
constexpr Option ordered{"--ordered", "TableOptions::ordered", "ordered="};
constexpr Option frequency{"--frequency", "TableOptions::frequency", "frequency="};
constexpr Option weight{"--weight", "TableOptions::weight", "weight="};
constexpr Option group{"--group", "TableOptions::group", "group="};
constexpr Option no_grouping{"--no-group", "TableOptions::find_groups = false", "no_group=True"};
constexpr Option time{"--time", "TableOptions::time", "time="};
constexpr Option use{"--use", "TableOptions::use", "use="};
constexpr Option where{"--where", "the option where", "where="};
constexpr Option target_if{"--target-if", "TableOptions::target_if", "target_if="};

// Learning.
constexpr Option automatic{"--auto", "TrainOptions::automatic", "auto=True"};
constexpr Option criterion{"--criterion", "TrainOptions::criterion", "criterion="};
constexpr Option splits{"--splits", "TrainOptions::splits", "splits="};
constexpr Option pruning{"--prune", "TrainOptions::pruning", "prune="};
constexpr Option no_pruning{"--prune none", "Pruning::none", R"(prune="none")"};
constexpr Option reduced_error{"--prune reduced-error", "Pruning::reduced_error", R"(prune="reduced-error")"};
constexpr Option max_depth{"--max-depth", "TrainOptions::max_depth", "max_depth="};
constexpr Option min_rows{"--min-rows", "TrainOptions::min_rows", "min_rows="};
constexpr Option max_rules{"--max-rules", "TrainOptions::max_rules", "max_rules="};
constexpr Option rule_list{"--rule-list", "TrainOptions::rule_list", "rule_list=True"};
constexpr Option points{"--points", "TrainOptions::points", "points=True"};
constexpr Option class_leaves{"--leaves class", "IfMeasured::take_classes", R"(leaves="class")"};
constexpr Option mean_leaves{"--leaves mean", "Leaves::mean", R"(leaves="mean")"};
constexpr Option linear_leaves{"--leaves linear", "Leaves::linear", R"(leaves="linear")"};
constexpr Option positive{"--positive", "RuleOptions::positive", "positive="};
constexpr Option costs{"--cost", "RuleOptions::costs", "cost="};
constexpr Option balanced_costs{"--cost balanced", "RuleOptions::balanced_costs", R"(cost="balanced")"};
constexpr Option costs_file{"--costs", "RuleOptions::costs_file", "costs="};
constexpr Option written_positive{"--positive", "Rules::positive", "positive="};
constexpr Option written_costs{"--cost", "Rules::costs", "cost="};
constexpr Option validation{"--validation", "RuleOptions::validation", "validation="};
constexpr Option first{"--first", "RuleOptions::first", "first="};
constexpr Option rising{"--rising", "RuleOptions::rising", "rising="};
constexpr Option falling{"--falling", "RuleOptions::falling", "falling="};
constexpr Option leaves{"--leaves", "the option leaves", "leaves="};
constexpr Option degree{"--degree", "RegressOptions::degree", "degree="};

// Checking.
constexpr Option folds{"--cv", "Checks::folds", "cv="};
constexpr Option holdout{"--holdout", "Checks::holdout", "holdout="};
constexpr Option test{"--test", "Checks::test", "test="};
constexpr Option steps{"--steps", "Checks::steps", "steps=True"};
constexpr Option assessed_positive{"--positive", "AssessOptions::positive", "positive="};
constexpr Option assessed_frequency{"--frequency", "AssessOptions::frequency", "frequency="};
constexpr Option assessed_weight{"--weight", "AssessOptions::weight", "weight="};
constexpr Option assessed_group{"--group", "AssessOptions::group", "group="};
constexpr Option described_positive{"--positive", "DescribeOptions::positive", "positive="};
constexpr Option by{"--by", "AssessOptions::by", "by="};

// Answering and showing.
constexpr Option class_shares{"--id3-shares", "the option shares", "predict_proba()"};
constexpr Option verbatim{"--verbatim", "ScoredFileOptions::verbatim", "verbatim=True"};
constexpr Option shown_depth{"--max-depth", "RenderOptions::max_depth", "max_depth="};
constexpr Option dialect{"--dialect", "RenderOptions::dialect", "dialect="};
constexpr Option sql_table{"--table", "RenderOptions::table", "table="};
constexpr Option sql_shares{"--shares", "RenderOptions::shares", "shares=True"};
constexpr Option sql_prefix{"--prefix", "RenderOptions::prefix", "prefix="};
constexpr Option typed{"--typed", "RenderOptions::typed", "typed=True"};
constexpr Option verbose{"--verbose", "the option verbose", "verbose=True"};
constexpr Option format{"--as ", "Format::", "the format "};  // its value follows

// Whole steps.
constexpr Option regression{"--leaves mean or id3 regress", "Task::regression",
                            R"(leaves="mean" or regress())"};
constexpr Option classification{"id3 train --leaves class", "Task::classification",
                                R"(train() and leaves="class")"};
constexpr Option saving{"id3 train DATA -o MODEL", "Model::save", "Model.save()"};
constexpr Option regressing{"id3 regress", "fit_equation", "regress()"};
constexpr Option plotting{"id3 regress --plot", "write_plot", "Model.plot()"};

}  // namespace option

// What the command line, the reports and the model file call each choice. Each is in the order of its enum.
constexpr std::array<std::string_view, 3> criterion_names{"gain", "gain-ratio", "gini"};
constexpr std::array<std::string_view, 2> splits_names{"multiway", "binary"};
constexpr std::array<std::string_view, 4> pruning_names{"none", "reduced-error", "pessimistic",
                                                        "cost-complexity"};
constexpr std::array<std::string_view, 3> leaves_names{"class", "mean", "linear"};
constexpr std::array<std::string_view, 12> format_names{"rules",  "tree", "dot",      "svg", "sql",  "c",
                                                        "python", "html", "markdown", "csv", "json", "text"};
constexpr std::array<std::string_view, 3> date_order_names{"dmy", "mdy", "ymd"};
constexpr std::array<std::string_view, 2> dialect_names{"standard", "spark"};

// From [COLUMN=]PATTERN. A column's name may hold "=", and a pattern hardly does.
inline DateFormat date_format_in(const std::string& typed) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos) return {typed};
    return {typed.substr(equals + 1), typed.substr(0, equals)};
}

template <typename Enum, std::size_t Size>
constexpr std::string_view name_in(const std::array<std::string_view, Size>& names, Enum choice) {
    return names.at(static_cast<std::size_t>(choice));
}

}  // namespace id3
