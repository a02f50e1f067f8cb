#include "read/infer/column_choice.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "table/text_index.hpp"
#include "text/amount.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A command line splits its lists at commas, and so also splits a name that holds one.
std::vector<std::string> rejoined(std::span<const std::string> parts, const NameIndex& names) {
    std::vector<std::string> whole;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string name = parts[i];
        std::size_t last = i;
        while (!names.find(name) && last + 1 < parts.size()) name += "," + parts[++last];
        if (names.find(name)) i = last;
        whole.push_back(i == last ? name : parts[i]);
    }
    return whole;
}

// What one of the options makes of the columns that it lists.
struct Listing {
    Option option;
    const std::vector<std::string>& names;
    std::optional<Declared> type;  // none for a column to leave out
};

void check_listed_target(const std::string& name, const Listing& listing, ColumnChoice& choice) {
    if (!listing.type)
        throw usage_error("{}: {} is the target; name another target with {}", option::ignore,
                          in_quotes(name), option::target);
    if (listing.type == Declared::dates || listing.option == option::ordered)
        throw usage_error("{}: {} is the target, and only other columns can be read so", listing.option,
                          in_quotes(name));
    if (listing.type == Declared::categories && choice.task == Task::regression)
        throw usage_error("{}: {} is the target, which must be numeric", option::categorical,
                          in_quotes(name));
    if (listing.type != Declared::numbers || choice.task == Task::regression) return;
    if (!choice.may_switch_to_regression)
        throw usage_error("{}: {} is the target, whose values are classes here", option::numeric,
                          in_quotes(name));
    choice.task = Task::regression;
}

struct Header {
    const SourceSchema& source;
    const std::vector<std::string>& names;
    const NameIndex& index;

    [[nodiscard]] std::size_t position_of(const std::string& name, Option option) const {
        if (const auto position = index.find(name)) return *position;
        throw usage_error("{}: {} has no column {}{}", option, source.name, in_quotes(name),
                          name_hint(names, name));
    }
};

Error in_both(const std::string& name, Option option, Option other) {
    return usage_error("{} is in both {} and {}; take it out of one", in_quotes(name), option, other);
}

// The columns that say something about each row, other than what is learned: its weight, group and time.
class Roles {
public:
    explicit Roles(const Header& header) : header_(header) {}

    std::optional<std::size_t> give(const std::optional<std::string>& name, Option option) {
        if (!name) return std::nullopt;
        const std::size_t position = header_.position_of(*name, option);
        if (const auto [other, is_new] = options_.emplace(position, option); !is_new)
            throw in_both(header_.names[position], other->second, option);
        return position;
    }

    // A weight must be a number, a time needs an order, and a group has none.
    void require_to_fit(std::size_t position, const Listing& listing) const {
        if (!options_.contains(position) || !listing.type) return;
        const Option role = options_.at(position);
        const bool is_weight = role != option::time && role != option::group;
        if (is_weight ? listing.type != Declared::numbers
                      : listing.option == (role == option::time ? option::categorical : option::ordered))
            throw in_both(header_.names[position], listing.option, role);
    }

    // The one that is named, or else the last column that has no role.
    [[nodiscard]] std::size_t find_target(const std::optional<std::string>& name) const {
        std::size_t target = name ? header_.position_of(*name, option::target) : header_.names.size() - 1;
        while (!name && target > 0 && options_.contains(target)) --target;
        if (!options_.contains(target)) return target;
        throw usage_error("{}: {} is the target; name another target with {}", options_.at(target),
                          in_quotes(header_.names[target]), option::target);
    }

private:
    const Header& header_;
    std::map<std::size_t, Option> options_;
};

// Numbers if its source or most of its first cells say so, and dates otherwise.
Declared type_of_time(const SourceSchema& source, std::size_t position) {
    const SourceColumn& column = source.header[position];
    if (column.type == Declared::numbers || column.type == Declared::dates) return column.type;
    const DistinctValues values = first_values_of(source, position);
    const auto numbers = std::ranges::count_if(values, reads_as_number, &DistinctValue::value);
    const auto dates = std::ranges::count_if(
        values, [](const DistinctValue& each) { return parse_date(each.value).is_date(); });
    return numbers > dates ? Declared::numbers : Declared::dates;
}

// `type` is none for a column that is ignored, which is read only for its time or to see if it is a group.
void add_request(ColumnChoice& choice, const SourceSchema& source, ColumnRequest request,
                 std::optional<Declared> type) {
    if (request.is_time) {
        choice.ignores_time = !type;
        if (!type || !request.is_stated) type = type_of_time(source, request.position);
        request.is_stated = true;
    }
    // Rows that share a cell from which the target is made share the target too, and yet are no group.
    if (!type && request.need && request.need->is_barred) return;
    if (!type) return choice.ignored.push_back(request.position);
    request.type = *type;
    choice.requests.push_back(std::move(request));
}

void put_in_order(std::span<ColumnRequest> requests, std::span<const OrderedColumn> columns,
                  const Header& header) {
    for (const auto& [name, values] : columns) {
        const auto found =
            std::ranges::find(requests, header.position_of(name, option::ordered), &ColumnRequest::position);
        if (found == requests.end()) continue;
        ColumnRequest& request = *found;
        if (values.size() < 2)
            throw usage_error("{}: list two values or more for {}, from low to high", option::ordered,
                              in_quotes(name));
        if (!request.order.empty())
            throw usage_error("{}: {} is given twice", option::ordered, in_quotes(name));
        request.order = values;
    }
    for (ColumnRequest& request : requests) {
        if (request.need && !request.is_stated) request.order = request.need->order;
    }
}

// By position. Two spellings of one name make one need.
std::vector<std::optional<NeededColumn>> needs_in(const Header& header,
                                                  std::span<const NeededColumn> needed) {
    std::vector<std::optional<NeededColumn>> needs(header.names.size());
    for (const NeededColumn& column : needed) {
        const std::optional<std::size_t> position = header.index.find(column.name);
        if (!position && column.error)
            throw column.error(fmt::format("{} has no column {}{}", header.source.name,
                                           in_quotes(column.name), name_hint(header.names, column.name)));
        if (!position) continue;
        std::optional<NeededColumn>& need = needs[*position];
        if (!need) need = column;
        if (need->type == Declared::nothing) need->type = column.type;
        need->may_hold_dates = need->may_hold_dates || column.may_hold_dates;
        need->is_barred = need->is_barred || column.is_barred;
        need->parts.insert(column.parts.begin(), column.parts.end());
    }
    return needs;
}

// An option goes before what rules need, and that before the source's own type. None for a column to leave
// out.
std::optional<Declared> type_for(const SourceColumn& column, const Listing* listing,
                                 const std::optional<NeededColumn>& need) {
    if (need && need->is_barred) return std::nullopt;
    if (listing != nullptr) return listing->type;
    return need && need->type != Declared::nothing && column.type != Declared::dates ? need->type
                                                                                     : column.type;
}

// By position: whether TableOptions::use lets the column in.
std::vector<bool> columns_in_use(const Header& header, const TableOptions& options) {
    if (!options.use.empty() && !options.ignore.empty())
        throw usage_error("give {} or {}, but not both", option::use, option::ignore);
    std::vector<bool> is_used(header.names.size(), options.use.empty());
    for (const std::string& name : rejoined(options.use, header.index))
        is_used[header.position_of(name, option::use)] = true;
    return is_used;
}

// Gives each request its hints, and makes dates of a column whose first cells fit a general pattern.
void apply_date_options(const SourceSchema& source, const TableOptions& options,
                        std::span<const DateFormat> formats, ColumnChoice& choice) {
    // A pattern may be meant for a column that only a condition reads.
    bool has_dates = choice.finds_dates || options.where || options.target_if;
    for (ColumnRequest& request : choice.requests) {
        DateHints& hints = request.date_hints = date_hints_for(source, request.position, formats);
        if (request.need) hints.known = request.need->dates;
        if (options.date_order) hints.known.order = options.date_order;
        if (!hints.patterns.empty() &&
            (request.type == Declared::nothing || request.type == Declared::text)) {
            const DistinctValues values = first_values_of(source, request.position);
            if (holds_dates(values, choice.no_target, hints) &&
                read_dates(values, choice.no_target, hints).fitting > 0)
                request.type = Declared::dates;
        }
        has_dates |= request.type == Declared::dates || request.need;
    }
    if (formats.empty() || has_dates) return;
    throw usage_error("{}: {} fits no column of {}; correct it, or name the column, as in day=%d/%m/%Y",
                      option::date_format, in_quotes(formats.front().pattern), source.name);
}

}  // namespace

ColumnChoice choose_columns(const SourceSchema& source, const TableOptions& options, const CsvOptions& csv,
                            std::span<const NeededColumn> needed) {
    check_date_formats(source, csv.date_formats);
    const std::vector<std::string> names = source.names();
    const NameIndex index(names);
    const Header header{source, names, index};
    const std::vector<std::optional<NeededColumn>> needs = needs_in(header, needed);
    ColumnChoice choice{.task = options.task,
                        .may_switch_to_regression = options.if_measured == IfMeasured::take_numbers,
                        .weighting = weighting_by(options.frequency, options.weight),
                        .finds_dates = options.find_dates};
    choice.no_target.add(csv.missing);
    const Option weighting_option = choice.weighting ? WeightingOptions().of(*choice.weighting) : Option();
    Roles roles(header);
    const auto weights = roles.give(options.frequency ? options.frequency : options.weight, weighting_option);
    if (weights) choice.weighting.value().column = names[choice.weighting_position = *weights];
    choice.group = roles.give(options.group, option::group);
    choice.finds_group = options.find_groups && !options.group;
    const auto time = roles.give(options.time, option::time);
    const std::size_t target = roles.find_target(options.target);

    std::vector<std::string> ordered;
    std::ranges::transform(options.ordered, std::back_inserter(ordered), &OrderedColumn::name);
    std::vector<std::string> dates = options.dates;
    for (const DateFormat& format : csv.date_formats) {
        if (format.column) dates.push_back(*format.column);
    }
    const std::array<Listing, 5> listings{
        {{option::ignore, options.ignore, std::nullopt},
         {option::categorical, options.categorical, Declared::categories},
         {option::numeric, options.numeric, Declared::numbers},
         {options.dates.empty() ? option::date_format : option::dates, dates, Declared::dates},
         {option::ordered, ordered, Declared::categories}}};
    std::vector<const Listing*> listed_in(names.size());
    for (const Listing& listing : listings) {
        for (const std::string& name : rejoined(listing.names, index)) {
            const std::size_t position = header.position_of(name, listing.option);
            if (position == target) check_listed_target(names[target], listing, choice);
            roles.require_to_fit(position, listing);
            if (const Listing* other = std::exchange(listed_in[position], &listing);
                other != nullptr && other != &listing) {
                throw in_both(names[position], other->option, listing.option);
            }
        }
    }
    const std::vector<bool> is_used = columns_in_use(header, options);
    const auto type_of = [&](std::size_t position) {
        if (position == target) return type_for(source.header[position], listed_in[position], std::nullopt);
        return is_used[position] ? type_for(source.header[position], listed_in[position], needs[position])
                                 : std::nullopt;
    };

    choice.target_is_named = options.target.has_value();
    choice.target_is_categorical = type_of(target) == Declared::categories ||
                                   source.header[target].cells == CellType::category ||
                                   options.if_measured == IfMeasured::take_classes;
    for (std::size_t position = 0; position < names.size(); ++position) {
        if (position == target || position == weights || position == choice.group) continue;
        add_request(choice, source,
                    {.position = position,
                     .is_stated = listed_in[position] != nullptr,
                     .is_time = position == time,
                     .need = needs[position]},
                    type_of(position));
    }
    apply_date_options(source, options, csv.date_formats, choice);
    put_in_order(choice.requests, options.ordered, header);
    const Declared numeric_type = type_of(target) == Declared::dates ? Declared::text : *type_of(target);
    choice.requests.push_back({target,
                               choice.task == Task::classification ? Declared::categories : numeric_type,
                               listed_in[target] != nullptr});
    return choice;
}

}  // namespace id3
