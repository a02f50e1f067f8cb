#include "api/aim_request.hpp"

#include "model/answer/class_tree.hpp"
#include "read/columns/decimal_mark.hpp"
#include "read/csv/csv_file.hpp"
#include "read/known/column_matching.hpp"
#include "read/scan/cell.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view balanced = "balanced";

// Where a class or a cost was written: a flag, or a line of a file.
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

double cost_in(std::string_view text, DecimalMark mark, const Origin& origin) {
    const auto cost = parse_amount(text, mark);
    if (cost && *cost >= 0 && *cost <= limits::cost) return *cost;
    throw origin.error(
        fmt::format("a cost must be a number from 0 to {:g}, not {}", limits::cost, in_quotes(text)));
}

Origin origin_of_cost(const std::string& typed) {
    return {"--cost " + printable(typed), Error::Kind::usage};
}

// A class may itself hold "=".
std::pair<std::string, double> split_cost(const std::string& typed) {
    const std::size_t equals = typed.rfind('=');
    if (equals == std::string::npos)
        throw usage_error("--cost needs CLASS=N or the word balanced, not {}", in_quotes(typed));
    return {typed.substr(0, equals),
            cost_in(trimmed(typed.substr(equals + 1)), DecimalMark::point, origin_of_cost(typed))};
}

Costs costs_by_class(std::span<const std::string> typed_costs, const ColumnInfo& target) {
    const ClassFinder finder(target);
    std::vector<double> by_class(target.values.size(), 1);
    std::vector<bool> is_named(by_class.size());
    for (const std::string& typed : typed_costs) {
        const auto [name, cost] = split_cost(typed);
        const Origin origin = origin_of_cost(typed);
        const ClassId label = finder.find(name, origin);
        if (is_named[label]) throw origin.error(in_quotes(target.values[label]) + " has a cost already");
        is_named[label] = true;
        by_class[label] = cost;
    }
    return Costs(std::move(by_class));
}

Costs costs_in_file(const CsvInput& input, const ColumnInfo& target, const Feedback& feedback) {
    const Schema schema{.columns = {{.name = "actual", .values = target.values},
                                    {.name = "predicted", .values = target.values}},
                        .target = {.name = "cost", .kind = ColumnKind::numeric}};
    CsvFile file(input.path, input.options, &schema, feedback);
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

    const ClassFinder finder(target);
    Costs::Pairs pairs;
    const auto commit = [&](std::size_t /*slot*/, const Records& records, std::size_t first_line) {
        for (const Fields::Record& row : records.rows) {
            const Origin origin{fmt::format("{}:{}", file.name(), first_line + row.line), Error::Kind::data};
            const auto cell = [&](std::size_t position) { return cell_value(records.cell(row, position)); };
            const std::pair pair{finder.find(cell(actual), origin), finder.find(cell(predicted), origin)};
            if (pairs.emplace(pair, cost_in(cell(cost), mark, origin)).second) continue;
            throw origin.error(fmt::format("answering {} for {} has a cost already",
                                           in_quotes(cell(predicted)), in_quotes(cell(actual))));
        }
    };
    file.read({[](std::size_t, Records&) {}, commit});
    if (pairs.empty()) throw data_error("{}: it lists no costs", file.name());
    return Costs(std::vector<double>(target.values.size(), 1), std::move(pairs));
}

}  // namespace

void check_request(const AimRequest& request) {
    if (request.costs_file && !request.costs.empty())
        throw usage_error("give --cost or --costs, but not both");
    for (const std::string& typed : request.costs) {
        if (typed != balanced) {
            split_cost(typed);
        } else if (request.costs.size() > 1) {
            throw usage_error("--cost balanced sets the cost of every class, so it takes no other --cost");
        }
    }
}

Aim aim_for(const AimRequest& request, const Dataset& data, const Feedback& feedback) {
    const ColumnInfo& target = data.schema.target;
    const auto counts = [&] {
        const Selection all(data.cells);
        return count_classes(all, all.rows());
    };
    Aim aim;
    if (request.positive) aim.positive = positive_class(target, counts(), *request.positive);
    if (request.costs_file) aim.costs = costs_in_file(*request.costs_file, target, feedback);
    if (!request.costs.empty()) {
        aim.costs = request.costs.front() == balanced ? Costs::balanced(counts(), target.values.size())
                                                      : costs_by_class(request.costs, target);
    }
    return aim;
}

ClassId positive_class(const ColumnInfo& target, ClassCounts counts, const std::string& typed) {
    const Origin origin{"--positive", Error::Kind::usage};
    const ClassId label = ClassFinder(target).find(typed, origin);
    if (count_of_class(counts, label).rows == 0)
        throw origin.error(
            fmt::format("the model was grown on no row of {}", in_quotes(target.values[label])));
    return label;
}

}  // namespace id3
