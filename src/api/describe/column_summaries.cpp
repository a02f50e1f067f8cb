#include "api/describe/column_summaries.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "evaluate/single_column.hpp"
#include "render/words/wording.hpp"
#include "table/groups.hpp"

namespace id3 {
namespace {

using Summary = TableSummary::Column;

std::vector<double> filled_in_order(std::span<const double> numbers, Rows rows) {
    std::vector<double> filled;
    for (const RowId row : rows) {
        if (!std::isnan(numbers[row])) filled.push_back(numbers[row]);
    }
    std::ranges::sort(filled);
    return filled;
}

std::size_t copies_in(const Selection& rows, Rows some) {
    std::size_t copies = 0;
    for (const RowId row : some) copies += rows.copies_of(row);
    return copies;
}

// A column's cells, counted.
struct Tally {
    Summary summary;
    std::vector<double> sorted{};              // of numbers
    std::vector<std::size_t> rows_by_value{};  // of categories

    Tally(const ColumnInfo& info, const Column& column, const Selection& rows)
        : summary{info.name}, rows_by_value(info.values.size()) {
        summary.type = info.date ? Summary::Type::date
                                 : (info.is_numeric() ? Summary::Type::number : Summary::Type::category);
        for (const RowId row : rows.rows()) {
            if (column.is_missing(row)) {
                summary.missing += rows.copies_of(row);
            } else if (!info.is_numeric()) {
                rows_by_value[column.codes[row]] += rows.copies_of(row);
            }
        }
        summary.distinct =
            rows_by_value.size() - static_cast<std::size_t>(std::ranges::count(rows_by_value, 0));
        if (info.is_numeric()) sorted = filled_in_order(column.numbers, rows.rows());
        if (sorted.empty()) return;
        for (std::size_t i = 0; i < sorted.size(); ++i)
            summary.distinct += i == 0 || sorted[i] != sorted[i - 1] ? 1 : 0;
        summary.least = sorted.front();
        summary.most = sorted.back();
    }
};

// It refers to its arguments, and threads may share it.
class Summarizer {
public:
    Summarizer(const Dataset& data, const Selection& rows, const std::optional<DescribedTarget>& target)
        : data_(data), rows_(rows), target_(target) {
        if (target) meter_.emplace(rows, target->positive);
    }

    [[nodiscard]] Summary summary_of(ColumnId column) const {
        const ColumnInfo& info = data_.schema.columns[column];
        const Column& cells = data_.cells.columns[column];
        if (data_.is_time(column)) return Tally(info, {.numbers = data_.cells.times}, rows_).summary;
        auto [summary, sorted, rows_by_value] = Tally(info, cells, rows_);
        const ColumnBins bins =
            info.is_numeric()
                ? bins_of_numbers(column, sorted, target_ ? Binning::equal_rows : Binning::equal_widths,
                                  info.is(DatePart::moment))
                : bins_of_categories(column, rows_by_value);
        Buffer<std::uint32_t> bin_by_row = bins.bins_of(data_.cells, all_rows(data_.cells.rows));
        summary.bands = bands_of(bins, bin_by_row);
        if (!meter_) return summary;
        // A rule can name any value, and so the rare ones are not pooled here.
        const auto values = static_cast<Code>(info.values.size());
        for (std::size_t row = 0; row < cells.codes.size(); ++row)
            bin_by_row[row] = std::min(cells.codes[row], values);
        summary.strength = meter_->strength_of(bin_by_row, info.is_numeric() ? bins.size() : values + 1);
        return summary;
    }

private:
    [[nodiscard]] std::vector<TableSummary::Band> bands_of(const ColumnBins& bins,
                                                           std::span<const std::uint32_t> bin_by_row) const {
        std::vector<Buffer<RowId>> rows_by_bin(bins.size());
        for (const RowId row : rows_.rows()) rows_by_bin[bin_by_row[row]].push_back(row);
        std::vector<TableSummary::Band> bands;
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            const Rows own = rows_by_bin[bin];
            if (own.empty()) continue;
            TableSummary::Band& band = bands.emplace_back(band_of(bins.condition_of(bin), own));
            if (!target_) continue;
            const auto [figure, label] = outcome_among(rows_, own, target_->positive);
            band.outcome = figure;
            if (label) band.label = data_.schema.target.values[*label];
        }
        return bands;
    }

    [[nodiscard]] TableSummary::Band band_of(const Condition& condition, Rows own) const {
        TableSummary::Band band{.rows = copies_in(rows_, own), .is_missing = condition.or_missing};
        const std::span<const double> numbers = data_.cells.columns[condition.column].numbers;
        const ColumnInfo& info = data_.schema.columns[condition.column];
        const std::vector<double> sorted = filled_in_order(numbers, numbers.empty() ? Rows() : own);
        if (!sorted.empty()) band.median = sorted[sorted.size() / 2];
        if (!sorted.empty() && sorted.front() == sorted.back() && !info.is(DatePart::moment)) {
            band.text = fmt::format("{} = {}", shown(info), format_number(sorted.front()));
        } else {
            band.text =
                condition.test == Test::none_of ? "any other value" : describe(data_.schema, condition);
        }
        return band;
    }

    const Dataset& data_;
    const Selection& rows_;
    const std::optional<DescribedTarget>& target_;
    std::optional<StrengthMeter> meter_;
};

Summary summary_of_unused(const UnusedColumn& column) {
    using enum UnusedColumn::Reason;
    Summary summary{.name = column.name, .missing = column.missing, .distinct = column.distinct};
    summary.type = column.reason == empty               ? Summary::Type::empty
                   : column.reason == identifier        ? Summary::Type::identifier
                   : column.reason == ambiguous_numbers ? Summary::Type::number
                                                        : Summary::Type::date;
    if (column.reason == ambiguous_numbers || column.reason == ambiguous_dates)
        summary.concern = Summary::Concern::ambiguous;
    return summary;
}

}  // namespace

Outcome outcome_among(const Selection& rows, Rows some, std::optional<ClassId> positive) {
    Amount all;
    for (const RowId row : some) all += rows.amount_of(row);
    if (const Buffer<double>& targets = rows.cells().target.numbers; !targets.empty()) {
        double mean = 0;
        for (const RowId row : some) mean += rows.amount_of(row).weight / all.weight * targets[row];
        return {rounded_to_digits(mean, 12)};
    }
    const std::vector<ClassCount> counts = count_classes(rows, some);
    const ClassCount own = count_of_class(counts, positive.value_or(majority(counts)));
    return {share_of({own.rows, own.weight}, all), own.label};
}

std::vector<Summary> summarize_columns(const Dataset& data, const Selection& rows,
                                       const std::optional<DescribedTarget>& target,
                                       const Feedback& feedback) {
    const Schema& schema = data.schema;
    const Summarizer summarizer(data, rows, target);
    std::vector<Summary> columns(target ? schema.columns.size() : schema.file_columns().size());
    tbb::parallel_for(ColumnId{0}, static_cast<ColumnId>(columns.size()), [&](ColumnId column) {
        if (!feedback.stop_token().stop_requested()) columns[column] = summarizer.summary_of(column);
    });
    feedback.throw_if_stopped();
    // A date is as strong as the best of its moment, its weekday, its month and its hour.
    for (auto part = static_cast<ColumnId>(schema.file_columns().size()); part < columns.size(); ++part) {
        Summary& date = columns[schema.source_of(part)];
        if (columns[part].strength <= date.strength) continue;
        date.strength = columns[part].strength;
        date.bands = std::move(columns[part].bands);
        for (TableSummary::Band& band : date.bands) band.median.reset();
    }
    columns.resize(schema.file_columns().size());

    std::ranges::transform(data.unused, std::back_inserter(columns), summary_of_unused);
    if (schema.group && std::ranges::count(data.unused, *schema.group, &UnusedColumn::name) == 0) {
        const Selection alone = rows.where([&](RowId row) { return data.cells.group_of(row) == no_group; });
        columns.push_back({*schema.group, Summary::Type::identifier, alone.size(), groups_in(rows).size()});
    }
    if (target)
        columns.emplace_back(Tally(schema.target, data.cells.target, rows).summary).missing =
            data.rows_without_target;
    return columns;
}

}  // namespace id3
