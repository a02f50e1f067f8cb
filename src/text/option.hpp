// Options, as messages name them. A message holds both names of each, until it reaches the one who reads it.
#pragma once

#include <fmt/format.h>

#include <id3/context.hpp>
#include <string>
#include <string_view>

namespace id3 {

struct Option {
    std::string_view flag;
    std::string_view field;

    // Both names between control characters, which a user's text cannot bring, since messages escape it.
    [[nodiscard]] std::string marked() const;

    // "--skip 3" and "CsvOptions::skip = 3"
    [[nodiscard]] std::string set_to(std::size_t value) const;

    // "--skip N", and the field alone.
    [[nodiscard]] std::string taking(std::string_view placeholder) const;

    bool operator==(const Option&) const = default;
};

// Keeps one name of each option.
std::string with_names(std::string_view message, OptionNames names);

namespace option {

// Reading a file.
constexpr Option separator{"--separator", "CsvOptions::separator"};
constexpr Option aligned{"--separator spaces", "CsvOptions::aligned"};
constexpr Option decimal_comma{"--decimal-comma", "CsvOptions::decimal_comma"};
constexpr Option encoding{"--encoding", "CsvOptions::encoding"};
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
constexpr Option class_leaves{"--leaves class", "IfMeasured::take_classes"};
constexpr Option mean_leaves{"--leaves mean", "Leaves::mean"};
constexpr Option linear_leaves{"--leaves linear", "Leaves::linear"};
constexpr Option positive{"--positive", "RuleOptions::positive"};
constexpr Option costs{"--cost", "RuleOptions::costs"};
constexpr Option balanced_costs{"--cost balanced", "RuleOptions::balanced_costs"};
constexpr Option costs_file{"--costs", "RuleOptions::costs_file"};
constexpr Option validation{"--validation", "RuleOptions::validation"};
constexpr Option degree{"--degree", "RegressOptions::degree"};

// Checking.
constexpr Option folds{"--cv", "Checks::folds"};
constexpr Option holdout{"--holdout", "Checks::holdout"};
constexpr Option test{"--test", "Checks::test"};
constexpr Option steps{"--steps", "Checks::steps"};
constexpr Option assessed_positive{"--positive", "AssessOptions::positive"};
constexpr Option assessed_frequency{"--frequency", "AssessOptions::frequency"};
constexpr Option assessed_weight{"--weight", "AssessOptions::weight"};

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
constexpr Option plotting{"id3 regress --plot", "write_plot"};

}  // namespace option
}  // namespace id3

template <>
struct fmt::formatter<id3::Option> : fmt::formatter<std::string_view> {
    auto format(const id3::Option& option, fmt::format_context& context) const {
        return fmt::formatter<std::string_view>::format(option.marked(), context);
    }
};
