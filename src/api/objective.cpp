#include "api/objective.hpp"

#include "model/answers.hpp"
#include "read/conform.hpp"
#include "table/limits.hpp"
#include "table/number_patterns.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Where a class or a cost was written: an option, or a line of a file.
struct Origin {
    Message place;
    Error::Kind kind;

    [[nodiscard]] Error error(std::string_view problem) const {
        return message("{}: {}", place, problem).as_error(kind);
    }
};

class ClassFinder {
public:
    explicit ClassFinder(const ColumnInfo& target) : target_(target), matcher_(target) {}

    [[nodiscard]] ClassId find(std::string_view typed, const Origin& origin) const {
        const std::string name = find_invalid_text(typed) ? std::string(typed) : composed(trimmed(typed));
        if (const auto label = matcher_.exactly(name)) return *label;
        if (const auto label = matcher_.nearly(name)) return *label;
        const std::string hint = did_you_mean(name, target_.values);
        throw origin.error(fmt::format("{} has no class {}{}", in_quotes(target_.name), in_quotes(name),
                                       hint.empty() ? "; it has " + quoted_list(target_.values) : hint));
    }

private:
    const ColumnInfo& target_;
    ValueMatcher matcher_;
};

// `written` is the cost as the user gave it.
double checked_cost(std::optional<double> cost, std::string_view written, const Origin& origin) {
    if (cost && *cost >= 0 && *cost <= limits::cost) return *cost;
    throw origin.error(
        fmt::format("a cost must be a number from 0 to {:g}, not {}", limits::cost, in_quotes(written)));
}

Origin origin_of(const Cost& given, Option option) {
    return {message("{} {}={}", option, printable(given.actual), given.cost), Error::Kind::usage};
}

// Gathers costs, of which each may be given once.
class CostList {
public:
    explicit CostList(const ColumnInfo& target)
        : target_(target), finder_(target), by_class_(target.values.size()) {}

    void add(const Cost& given, const Origin& origin) {
        const ClassId actual = finder_.find(given.actual, origin);
        const std::string name = in_quotes(target_.values[actual]);
        if (!given.predicted) {
            if (std::exchange(by_class_[actual], given.cost))
                throw origin.error(name + " has a cost already");
            return;
        }
        const ClassId predicted = finder_.find(*given.predicted, origin);
        if (pairs_.emplace(std::pair{actual, predicted}, given.cost).second) return;
        throw origin.error(fmt::format("answering {} for {} has a cost already",
                                       in_quotes(target_.values[predicted]), name));
    }

    [[nodiscard]] bool has_pairs() const { return !pairs_.empty(); }

    [[nodiscard]] Costs costs() const {
        std::vector<double> by_class(by_class_.size());
        std::ranges::transform(by_class_, by_class.begin(),
                               [](std::optional<double> cost) { return cost.value_or(1); });
        return Costs(std::move(by_class), pairs_);
    }

private:
    const ColumnInfo& target_;
    ClassFinder finder_;
    std::vector<std::optional<double>> by_class_;
    Costs::Pairs pairs_;
};

Costs costs_given(std::span<const Cost> costs, const ColumnInfo& target, Option option) {
    CostList list(target);
    for (const Cost& given : costs) {
        checked_cost(given.cost, format_number(given.cost), origin_of(given, option));
        list.add(given, origin_of(given, option));
    }
    return list.costs();
}

std::vector<ClassCount> counts_in(const Dataset& data) {
    const Selection all(data.cells);
    return count_classes(all, all.rows());
}

Costs costs_in_file(const Input& input, const ColumnInfo& target, const Feedback& feedback) {
    const Schema schema{.columns = {{.name = "actual", .values = target.values},
                                    {.name = "predicted", .values = target.values}},
                        .target = {.name = "cost", .kind = ColumnKind::numeric}};
    const std::unique_ptr<BatchSource> source = open_source(input, {&schema}, feedback);
    const SourceSchema& file = source->schema();
    const std::vector<std::string> names = file.names();
    const auto position_of = [&](std::string_view name) {
        if (const auto position = find_name(names, name)) return *position;
        throw data_error("{}: there is no column {}; costs need the header actual,predicted,cost", file.name,
                         in_quotes(name));
    };
    const std::size_t actual = position_of("actual");
    const std::size_t predicted = position_of("predicted");
    const std::size_t cost = position_of("cost");
    const DecimalMark mark =
        mark_of_column(file, cost, file.separator == ';' ? DecimalMark::comma : DecimalMark::point);

    CostList list(target);
    const DecodeRequest request{cost, ReadAs::numbers, mark};
    const auto commit = [&](const Batch& batch) {
        std::vector<BatchColumn> costs;
        batch.decode({&request, 1}, schema.missing, costs);
        for (std::size_t i = 0; i < batch.rows.size(); ++i) {
            const SourceRow row = batch.rows[i];
            const Origin origin{fmt::format("{}:{}", file.name, batch.first_line + row.line),
                                Error::Kind::data};
            const std::string written = batch.value(row, cost);
            const double plain = costs.front().numbers[i];
            list.add({batch.value(row, actual), batch.value(row, predicted),
                      checked_cost(std::isnan(plain) ? parse_amount(written, mark) : plain, written, origin)},
                     origin);
        }
    };
    source->read({.columns = {},
                  .missing = schema.missing,
                  .commit = commit,
                  .also_reads = {actual, predicted, cost}});
    if (!list.has_pairs()) throw data_error("{}: it lists no costs", file.name);
    return list.costs();
}

ColumnId constrained_column(const Dataset& data, const std::string& name, Option option) {
    const std::vector<std::string> names = data.schema.column_names();
    if (const auto found = find_name(names, name)) return static_cast<ColumnId>(*found);
    if (find_name(data.left_out, name) || find_name({&data.schema.target.name, 1}, name))
        throw usage_error("{}: {} is not among the columns that are learned from", option, in_quotes(name));
    throw usage_error("{}: the table has no column {}{}", option, in_quotes(name), name_hint(names, name));
}

void add_monotone_columns(const std::vector<std::string>& names, Direction direction, const Dataset& data,
                          Constraints& constraints) {
    const Option option = direction == Direction::rising ? option::rising : option::falling;
    for (const std::string& name : names) {
        const ColumnId column = constrained_column(data, name, option);
        const ColumnInfo& info = data.schema.columns[column];
        if (info.date)
            throw usage_error("{}: {} holds dates, whose weekdays and months go round", option,
                              in_quotes(info.name));
        if (!info.is_numeric() && !info.is_ordered)
            throw usage_error("{}: {} holds categories; give them an order with {}", option,
                              in_quotes(info.name), option::ordered);
        if (constraints.monotone.try_emplace(column, direction).first->second != direction)
            throw usage_error("{} is in both {} and {}; take it out of one", in_quotes(info.name),
                              option::rising, option::falling);
    }
}

}  // namespace

bool has_objective(const RuleOptions& options) {
    return options.positive || !options.costs.empty() || options.balanced_costs || options.costs_file;
}

void check_objective(const RuleOptions& options) {
    if (options.costs_file && (options.balanced_costs || !options.costs.empty()))
        throw usage_error("give {} or {}, but not both",
                          options.costs.empty() ? option::balanced_costs : option::costs, option::costs_file);
    if (options.balanced_costs && !options.costs.empty())
        throw usage_error("{} sets the cost of every class, so it takes no other {}", option::balanced_costs,
                          option::costs);
    for (const Cost& given : options.costs)
        checked_cost(given.cost, format_number(given.cost), origin_of(given, option::costs));
}

Objective objective_for(const RuleOptions& options, const Dataset& data, const Feedback& feedback) {
    const ColumnInfo& target = data.schema.target;

    Objective objective;
    if (options.positive)
        objective.positive = positive_class(target, counts_in(data), *options.positive, option::positive);
    if (options.costs_file) objective.costs = costs_in_file(*options.costs_file, target, feedback);
    if (options.balanced_costs) objective.costs = Costs::balanced(counts_in(data), target.values.size());
    if (!options.costs.empty()) objective.costs = costs_given(options.costs, target, option::costs);
    if (options.train.points) choose_class_for_points(objective, data, feedback);
    return objective;
}

ClassId likelier_positive(const ColumnInfo& target, ClassCounts counts) {
    constexpr std::array<std::string_view, 5> words_for_yes{"1", "t", "true", "y", "yes"};
    const auto means_yes = [&](const ClassCount& count) {
        return std::ranges::count(words_for_yes, case_folded(target.values[count.label])) > 0;
    };
    const ClassCount& first = counts.front();
    const ClassCount& second = counts.back();
    return !means_yes(second) && (means_yes(first) || first.weight < second.weight) ? first.label
                                                                                    : second.label;
}

void choose_class_for_points(Objective& objective, const Dataset& data, const Feedback& feedback) {
    const ColumnInfo& target = data.schema.target;
    if (target.is_numeric()) return;
    const std::vector<ClassCount> counts = counts_in(data);
    if (counts.size() == 1)
        throw data_error("every training row of {} has {}, and points need rows of another class too",
                         in_quotes(target.name), in_quotes(target.values[counts.front().label]));
    if (objective.positive) return;
    if (target.values.size() > 2)
        throw usage_error("points count towards one class, and {} has {}; name one with {}{}",
                          in_quotes(target.name), count_of(target.values.size(), "class"), option::positive,
                          std::ranges::all_of(target.values, reads_as_number)
                              ? message(", or add up an amount with {}", option::mean_leaves)
                              : Message());
    objective.positive = likelier_positive(target, counts);
    feedback.note({Note::Code::output, target.name},
                  "the points count towards {}; {} can name the other class",
                  in_quotes(target.values[*objective.positive]), option::positive);
}

Objective objective_for(const Rules& rules, const Dataset& data) {
    const ColumnInfo& target = data.schema.target;
    Objective objective;
    if (rules.positive)
        objective.positive =
            positive_class(target, counts_in(data), *rules.positive, option::written_positive);
    if (!rules.costs.empty()) objective.costs = costs_given(rules.costs, target, option::written_costs);
    return objective;
}

void check_constraints(const RuleOptions& options) {
    const TrainOptions& train = options.train;
    const Option monotone = options.rising.empty() ? option::falling : option::rising;
    const bool is_monotone = !options.rising.empty() || !options.falling.empty();
    if (train.rule_list && (options.first || is_monotone))
        throw usage_error("{} applies to a tree, not to {}", options.first ? option::first : monotone,
                          option::rule_list);
    if (train.points && options.first)
        throw usage_error("{} applies to a tree, not to {}", option::first, option::points);
    if (is_monotone && train.leaves == Leaves::linear)
        throw usage_error("{} holds a rate or a mean in order, and {} gives formulas; use {}", monotone,
                          option::linear_leaves, option::mean_leaves);
    if (options.first && (train.max_rules == 1 || train.max_depth == 0))
        throw usage_error("{} needs a test, which {} does not allow", option::first,
                          train.max_rules == 1 ? set_to(option::max_rules, 1) : set_to(option::max_depth, 0));
}

Constraints constraints_for(const RuleOptions& options, const Dataset& data, const Objective& objective) {
    Constraints constraints;
    if (options.first) constraints.first = constrained_column(data, *options.first, option::first);
    add_monotone_columns(options.rising, Direction::rising, data, constraints);
    add_monotone_columns(options.falling, Direction::falling, data, constraints);
    const ColumnInfo& target = data.schema.target;
    if (constraints.monotone.empty() || target.is_numeric()) return constraints;
    if (!objective.positive && target.values.size() > 2)
        throw usage_error("{} and {} hold the rate of one class in order, and {} has {}; name one with {}",
                          option::rising, option::falling, in_quotes(target.name),
                          count_of(target.values.size(), "class"), option::positive);
    constraints.rated = objective.positive.value_or(static_cast<ClassId>(target.values.size() - 1));
    return constraints;
}

ClassId class_called(const ColumnInfo& target, const std::string& typed, Option option) {
    return ClassFinder(target).find(typed, {option, Error::Kind::usage});
}

ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed,
                       Option option) {
    const ClassId label = class_called(target, typed, option);
    if (count_of_class(counts, label).rows == 0)
        throw data_error(
            "{}: no training row has {}, since all of its rows were set aside; train with a smaller {}, or "
            "without {}",
            option, in_quotes(target.values[label]), option::holdout, option::time);
    return label;
}

}  // namespace id3
