// The names of the options and of their choices.
#pragma once

#include <array>
#include <id3/options.hpp>
#include <string_view>

namespace id3 {

// What the command line calls an option, and what the library does.
struct Option {
    std::string_view flag;
    std::string_view field;

    bool operator==(const Option&) const = default;
};

namespace option {

// Reading a file.
constexpr Option separator{"--separator", "CsvOptions::separator"};
constexpr Option aligned{"--separator spaces", "CsvOptions::aligned"};
constexpr Option decimal_comma{"--decimal-comma", "CsvOptions::decimal_comma"};
constexpr Option decimal_point{"--decimal-point", "CsvOptions::decimal_point"};
constexpr Option date_format{"--date-format", "CsvOptions::date_formats"};
constexpr Option encoding{"--encoding", "CsvOptions::encoding"};
constexpr Option sheet{"--sheet", "CsvOptions::sheet"};
constexpr Option skip{"--skip", "CsvOptions::skip"};
constexpr Option no_header{"--no-header", "CsvOptions::header = false"};
constexpr Option missing{"--missing", "CsvOptions::missing"};

// Its columns.
constexpr Option target{"-t", "TableOptions::target"};
constexpr Option ignore{"--ignore", "TableOptions::ignore"};
constexpr Option categorical{"--categorical", "TableOptions::categorical"};
constexpr Option numeric{"--numeric", "TableOptions::numeric"};
constexpr Option dates{"--dates", "TableOptions::dates"};
constexpr Option date_order{"--date-order", "TableOptions::date_order"};
constexpr Option ordered{"--ordered", "TableOptions::ordered"};
constexpr Option frequency{"--frequency", "TableOptions::frequency"};
constexpr Option weight{"--weight", "TableOptions::weight"};
constexpr Option group{"--group", "TableOptions::group"};
constexpr Option no_grouping{"--no-group", "TableOptions::find_groups = false"};
constexpr Option time{"--time", "TableOptions::time"};
constexpr Option use{"--use", "TableOptions::use"};
constexpr Option where{"--where", "the option where"};
constexpr Option target_if{"--target-if", "TableOptions::target_if"};

// Learning.
constexpr Option automatic{"--auto", "TrainOptions::automatic"};
constexpr Option criterion{"--criterion", "TrainOptions::criterion"};
constexpr Option splits{"--splits", "TrainOptions::splits"};
constexpr Option pruning{"--prune", "TrainOptions::pruning"};
constexpr Option no_pruning{"--prune none", "Pruning::none"};
constexpr Option reduced_error{"--prune reduced-error", "Pruning::reduced_error"};
constexpr Option max_depth{"--max-depth", "TrainOptions::max_depth"};
constexpr Option min_rows{"--min-rows", "TrainOptions::min_rows"};
constexpr Option max_rules{"--max-rules", "TrainOptions::max_rules"};
constexpr Option rule_list{"--rule-list", "TrainOptions::rule_list"};
constexpr Option points{"--points", "TrainOptions::points"};
constexpr Option class_leaves{"--leaves class", "IfMeasured::take_classes"};
constexpr Option mean_leaves{"--leaves mean", "Leaves::mean"};
constexpr Option linear_leaves{"--leaves linear", "Leaves::linear"};
constexpr Option positive{"--positive", "RuleOptions::positive"};
constexpr Option costs{"--cost", "RuleOptions::costs"};
constexpr Option balanced_costs{"--cost balanced", "RuleOptions::balanced_costs"};
constexpr Option costs_file{"--costs", "RuleOptions::costs_file"};
constexpr Option written_positive{"--positive", "Rules::positive"};
constexpr Option written_costs{"--cost", "Rules::costs"};
constexpr Option validation{"--validation", "RuleOptions::validation"};
constexpr Option first{"--first", "RuleOptions::first"};
constexpr Option rising{"--rising", "RuleOptions::rising"};
constexpr Option falling{"--falling", "RuleOptions::falling"};
constexpr Option leaves{"--leaves", "the option leaves"};
constexpr Option degree{"--degree", "RegressOptions::degree"};

// Checking.
constexpr Option folds{"--cv", "Checks::folds"};
constexpr Option holdout{"--holdout", "Checks::holdout"};
constexpr Option test{"--test", "Checks::test"};
constexpr Option steps{"--steps", "Checks::steps"};
constexpr Option assessed_positive{"--positive", "AssessOptions::positive"};
constexpr Option assessed_frequency{"--frequency", "AssessOptions::frequency"};
constexpr Option assessed_weight{"--weight", "AssessOptions::weight"};
constexpr Option assessed_group{"--group", "AssessOptions::group"};
constexpr Option described_positive{"--positive", "DescribeOptions::positive"};
constexpr Option by{"--by", "AssessOptions::by"};

// Answering and showing.
constexpr Option class_shares{"--id3-shares", "the option shares"};
constexpr Option verbatim{"--verbatim", "ScoredFileOptions::verbatim"};
constexpr Option shown_depth{"--max-depth", "RenderOptions::max_depth"};
constexpr Option dialect{"--dialect", "RenderOptions::dialect"};
constexpr Option sql_table{"--table", "RenderOptions::table"};
constexpr Option sql_shares{"--shares", "RenderOptions::shares"};
constexpr Option sql_prefix{"--prefix", "RenderOptions::prefix"};
constexpr Option typed{"--typed", "RenderOptions::typed"};
constexpr Option verbose{"--verbose", "the option verbose"};
constexpr Option format{"--as ", "Format::"};  // its value follows

// Whole steps.
constexpr Option regression{"--leaves mean or id3 regress", "Task::regression"};
constexpr Option classification{"id3 train --leaves class", "Task::classification"};
constexpr Option saving{"id3 train DATA -o MODEL", "Model::save"};
constexpr Option regressing{"id3 regress", "fit_equation"};
constexpr Option plotting{"id3 regress --plot", "write_plot"};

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

template <typename Enum, std::size_t Size>
constexpr std::string_view name_in(const std::array<std::string_view, Size>& names, Enum choice) {
    return names.at(static_cast<std::size_t>(choice));
}

}  // namespace id3
