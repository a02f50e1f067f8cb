#include "read/csv/weight_column.hpp"

#include "read/scan/cell.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/number.hpp"
#include "text/phrase.hpp"

namespace id3 {

WeightColumn::WeightColumn(const Layout& layout, Weighting weighting, std::size_t position, DecimalMark mark,
                           std::size_t slots)
    : layout_(layout),
      weighting_(std::move(weighting)),
      info_{.name = layout.header[position].name, .kind = ColumnKind::numeric},
      column_(info_, layout, position, mark, markers_),
      slots_(slots) {}

bool WeightColumn::is_usable(double number) const {
    return number >= 0 &&
           (counts_rows() ? std::floor(number) == number : number == 0 || std::isnormal(number));
}

std::string WeightColumn::problem_with(double number, const std::string& written) const {
    if (markers_.contains(written)) return "is missing; write 0 to leave the row out";
    if (std::isnan(number)) return fmt::format("is {}, which is no number", in_quotes(written));
    if (number < 0) return fmt::format("is {}, and cannot be negative", in_quotes(written));
    if (!counts_rows())
        return fmt::format("is {}, too small to hold; multiply all the weights by one number, or write 0",
                           in_quotes(written));
    const bool may_be_grouped =
        written.find('.') != std::string::npos && parse_amount(written, DecimalMark::comma);
    return fmt::format("is {}, which is no whole number of rows; {}", in_quotes(written),
                       may_be_grouped
                           ? fmt::format("if the point separates thousands, add {}", option::decimal_comma)
                           : fmt::format("{} takes fractions", option::weight));
}

void WeightColumn::read(std::size_t slot, Records& records, Cells& into) {
    auto& [parser, pieces, cells, findings, fault, zeros] = slots_[slot];
    parser.parse(records, std::array{column_.request()}, markers_, pieces);
    std::vector<std::string> unseen;
    findings = column_.read(pieces.front(), cells, unseen);

    Buffer<double>& numbers = cells.numbers;
    std::size_t kept = 0;
    zeros = 0;
    fault.reset();
    for (std::size_t row = 0; row < numbers.size() && !fault; ++row) {
        const Fields::Record record = records.rows[row];
        if (!is_usable(numbers[row])) {
            fault = {record.line, problem_with(numbers[row],
                                               cell_value(records.cell(record, column_.request().position)))};
        } else if (numbers[row] == 0) {
            ++zeros;
        } else {
            records.rows[kept] = record;
            numbers[kept++] = numbers[row];
        }
    }
    records.rows.resize(kept);
    numbers.resize(kept);

    if (!counts_rows()) return into.weights.assign(numbers.begin(), numbers.end());
    into.copies.resize(kept);
    std::ranges::transform(numbers, into.copies.begin(), [](double number) {
        return static_cast<RowCount>(std::fmin(number, limits::rows));  // commit refuses any more
    });
}

void WeightColumn::commit(std::size_t slot, const Records& records, std::size_t first_line) {
    const Slot& state = slots_[slot];
    const auto error = [&](std::size_t line, std::string_view problem) {
        return data_error("{}:{}: the {} in {} {}", layout_.file_name, first_line + line, weighting_.word(),
                          in_quotes(info_.name), problem);
    };
    for (std::size_t row = 0; row < records.rows.size(); ++row) {
        const double number = state.cells.numbers[row];
        extent_.include(number);
        if (!counts_rows() && extent_.most > extent_.least * limits::weight_ratio) {
            throw error(records.rows[row].line,
                        fmt::format("makes the weights run from {} to {}, too far apart to compare; write 0 "
                                    "for a row that should not count",
                                    format_number(extent_.least), format_number(extent_.most)));
        }
        total_ += number;
        if (total_ <= (counts_rows() ? limits::rows : limits::total_weight)) continue;
        throw error(records.rows[row].line,
                    counts_rows()
                        ? fmt::format("brings the total over {}, the most that can be counted exactly; {} "
                                      "takes larger numbers",
                                      count_of(limits::rows, "row"), option::weight)
                        : "makes the total too large to hold; divide all the weights by one number");
    }
    if (state.fault) throw error(state.fault->line, state.fault->problem);
    column_.remember(state.findings.value(), first_line);
    zeros_ += state.zeros;
}

void WeightColumn::report(const Feedback& feedback) const {
    if (total_ == 0 && zeros_ > 0) {
        throw data_error("{}: every {} in {} is 0, which leaves no rows", layout_.file_name,
                         weighting_.word(), in_quotes(info_.name));
    }
    column_.report(layout_, feedback);
}

}  // namespace id3
