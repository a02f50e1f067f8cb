#include "read/infer/column_choice.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "table/text_index.hpp"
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

std::size_t find_target(const Header& header, const TableOptions& options,
                        std::optional<std::size_t> weights) {
    if (options.target) return header.position_of(*options.target, option::target);
    const std::size_t last = header.names.size() - 1;
    return last == weights && last > 0 ? last - 1 : last;
}

void put_in_order(std::span<ColumnRequest> requests, std::span<const OrderedColumn> columns,
                  const Header& header) {
    for (const auto& [name, values] : columns) {
        ColumnRequest& request =
            *std::ranges::find(requests, header.position_of(name, option::ordered), &ColumnRequest::position);
        if (values.size() < 2)
            throw usage_error("{}: list two values or more for {}, from low to high", option::ordered,
                              in_quotes(name));
        if (!request.order.empty())
            throw usage_error("{}: {} is given twice", option::ordered, in_quotes(name));
        request.order = values;
    }
}

// Gives each request its hints, and makes dates of a column whose first cells fit a general pattern.
void apply_date_options(const SourceSchema& source, const TableOptions& options,
                        std::span<const DateFormat> formats, ColumnChoice& choice) {
    bool has_dates = choice.finds_dates;
    for (ColumnRequest& request : choice.requests) {
        DateHints& hints = request.date_hints = date_hints_for(source, request.position, formats);
        hints.known.order = options.date_order;
        if (!hints.patterns.empty() &&
            (request.type == Declared::nothing || request.type == Declared::text)) {
            const DistinctValues values = first_values_of(source, request.position);
            if (holds_dates(values, choice.no_target, hints) &&
                read_dates(values, choice.no_target, hints).fitting > 0)
                request.type = Declared::dates;
        }
        has_dates |= request.type == Declared::dates;
    }
    if (formats.empty() || has_dates) return;
    throw usage_error("{}: {} fits no column of {}; correct it, or name the column, as in day=%d/%m/%Y",
                      option::date_format, in_quotes(formats.front().pattern), source.name);
}

Error in_both(const std::string& name, Option option, Option other) {
    return usage_error("{} is in both {} and {}; take it out of one", in_quotes(name), option, other);
}

}  // namespace

ColumnChoice choose_columns(const SourceSchema& source, const TableOptions& options, const CsvOptions& csv) {
    check_date_formats(source, csv.date_formats);
    const std::vector<std::string> names = source.names();
    const NameIndex index(names);
    const Header header{source, names, index};
    ColumnChoice choice{.task = options.task,
                        .may_switch_to_regression = options.if_measured == IfMeasured::take_numbers,
                        .weighting = weighting_by(options.frequency, options.weight),
                        .finds_dates = options.find_dates};
    choice.no_target.add(csv.missing);
    const Option weighting_option = choice.weighting ? WeightingOptions().of(*choice.weighting) : Option();
    std::optional<std::size_t> weights;
    if (choice.weighting) {
        weights = choice.weighting_position = header.position_of(choice.weighting->column, weighting_option);
        choice.weighting->column = names[choice.weighting_position];
    }
    const std::size_t target = find_target(header, options, weights);
    if (target == weights) {
        throw usage_error("{}: {} is the target; name another target with {}", weighting_option,
                          in_quotes(names[target]), option::target);
    }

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
            if (position == weights && listing.type && listing.type != Declared::numbers)
                throw in_both(names[position], listing.option, weighting_option);
            if (const Listing* other = std::exchange(listed_in[position], &listing);
                other != nullptr && other != &listing) {
                throw in_both(names[position], other->option, listing.option);
            }
        }
    }
    const auto type_of = [&](std::size_t position) {
        return listed_in[position] != nullptr ? listed_in[position]->type : source.header[position].type;
    };

    choice.target_is_named = options.target.has_value();
    choice.target_is_categorical = type_of(target) == Declared::categories ||
                                   source.header[target].cells == CellType::category ||
                                   options.if_measured == IfMeasured::take_classes;
    for (std::size_t position = 0; position < names.size(); ++position) {
        if (const auto type = type_of(position); type && position != target && position != weights)
            choice.requests.push_back({position, *type, listed_in[position] != nullptr});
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
