#include "run/aim_request.hpp"

#include "model/answer/class_tree.hpp"
#include "read/columns/decimal_mark.hpp"
#include "read/csv/csv_file.hpp"
#include "read/known/value_matcher.hpp"
#include "read/scan/cell.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Where a class or a cost was written: an option, or a line of a file.
struct Origin {
    std::string place;
    Error::Kind kind;

    [[nodiscard]] Error error(std::string_view problem) const {
        return {kind, fmt::format("{}: {}", place, problem)};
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

Origin origin_of(const Cost& given) {
    return {fmt::format("{} {}={}", option::costs, printable(given.actual), given.cost), Error::Kind::usage};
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

Costs costs_in_file(const Input& input, const ColumnInfo& target, const Feedback& feedback) {
    const Schema schema{.columns = {{.name = "actual", .values = target.values},
                                    {.name = "predicted", .values = target.values}},
                        .target = {.name = "cost", .kind = ColumnKind::numeric}};
    CsvFile file(input, {&schema}, feedback);
    const std::vector<std::string> names = file.layout().names();
    const auto position_of = [&](std::string_view name) {
        if (const auto position = find_name(names, name)) return *position;
        throw data_error("{}: there is no column {}; costs need the header actual,predicted,cost",
                         file.name(), in_quotes(name));
    };
    const std::size_t actual = position_of("actual");
    const std::size_t predicted = position_of("predicted");
    const std::size_t cost = position_of("cost");
    const DecimalMark mark = mark_of_column(
        file.layout(), cost, file.layout().has_semicolons ? DecimalMark::comma : DecimalMark::point);

    CostList list(target);
    const auto commit = [&](std::size_t /*slot*/, const Records& records, std::size_t first_line) {
        for (const Fields::Record& row : records.rows) {
            const Origin origin{fmt::format("{}:{}", file.name(), first_line + row.line), Error::Kind::data};
            const auto cell = [&](std::size_t position) { return cell_value(records.cell(row, position)); };
            list.add({cell(actual), cell(predicted),
                      checked_cost(parse_amount(cell(cost), mark), cell(cost), origin)},
                     origin);
        }
    };
    file.read({[](std::size_t, Records&) {}, commit});
    if (!list.has_pairs()) throw data_error("{}: it lists no costs", file.name());
    return list.costs();
}

}  // namespace

bool has_aim(const RuleOptions& options) {
    return options.positive || !options.costs.empty() || options.balanced_costs || options.costs_file;
}

void check_aim(const RuleOptions& options) {
    if (options.costs_file && (options.balanced_costs || !options.costs.empty()))
        throw usage_error("give {} or {}, but not both",
                          options.costs.empty() ? option::balanced_costs : option::costs, option::costs_file);
    if (options.balanced_costs && !options.costs.empty())
        throw usage_error("{} sets the cost of every class, so it takes no other {}", option::balanced_costs,
                          option::costs);
    for (const Cost& given : options.costs)
        checked_cost(given.cost, format_number(given.cost), origin_of(given));
}

Aim aim_for(const RuleOptions& options, const Dataset& data, const Feedback& feedback) {
    const ColumnInfo& target = data.schema.target;
    const auto counts = [&] {
        const Selection all(data.cells);
        return count_classes(all, all.rows());
    };
    Aim aim;
    if (options.positive)
        aim.positive = positive_class(target, counts(), *options.positive, option::positive);
    if (options.costs_file) aim.costs = costs_in_file(*options.costs_file, target, feedback);
    if (options.balanced_costs) aim.costs = Costs::balanced(counts(), target.values.size());
    if (!options.costs.empty()) {
        CostList list(target);
        for (const Cost& given : options.costs) list.add(given, origin_of(given));
        aim.costs = list.costs();
    }
    return aim;
}

ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed,
                       Option option) {
    const Origin origin{option.marked(), Error::Kind::usage};
    const ClassId label = ClassFinder(target).find(typed, origin);
    if (count_of_class(counts, label).rows == 0)
        throw origin.error(
            fmt::format("the model was grown on no row of {}", in_quotes(target.values[label])));
    return label;
}

}  // namespace id3
