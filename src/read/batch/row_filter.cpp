#include "read/batch/row_filter.hpp"

#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {

WeightColumn::WeightColumn(const BatchSource& source, Weighting weighting, std::size_t position,
                           DecimalMark mark)
    : source_(source.schema()),
      weighting_(std::move(weighting)),
      request_{position, ReadAs::numbers, mark, needs_styles(source_, position, mark)},
      reader_(info_, mark, markers_),
      slots_(source.slots()) {}

bool WeightColumn::is_usable(double number) const {
    return number >= 0 &&
           (counts_rows() ? std::floor(number) == number : number == 0 || std::isnormal(number));
}

Message WeightColumn::problem_with(double number, const std::string& written) const {
    if (markers_.contains(written)) return "is missing; write 0 to leave the row out";
    if (std::isnan(number)) return fmt::format("is {}, which is no number", in_quotes(written));
    if (number < 0) return fmt::format("is {}, and cannot be negative", in_quotes(written));
    if (!counts_rows())
        return fmt::format("is {}, too small to hold; multiply all the weights by one number, or write 0",
                           in_quotes(written));
    const bool may_be_grouped = column().cells == CellType::text && written.find('.') != std::string::npos &&
                                parse_amount(written, DecimalMark::comma);
    return message("is {}, which is no whole number of rows; {}", in_quotes(written),
                   may_be_grouped ? message("if the point separates thousands, add {}", option::decimal_comma)
                                  : message("{} takes fractions", option::weight));
}

void WeightColumn::filter(Batch& batch) {
    auto& [columns, reader, fault, zeros] = slots_[batch.slot];
    batch.decode({&request_, 1}, markers_, columns);
    reader.emplace(info_, request_.mark, markers_).read(columns.front(), batch.rows);

    Buffer<double>& numbers = columns.front().numbers;
    Cells& into = batch.amounts;
    std::size_t kept = 0;
    zeros = 0;
    fault.reset();
    for (std::size_t row = 0; row < numbers.size() && !fault; ++row) {
        const SourceRow record = batch.rows[row];
        if (!is_usable(numbers[row])) {
            fault = {record.line, problem_with(numbers[row], batch.value(record, request_.position))};
        } else if (numbers[row] == 0) {
            ++zeros;
        } else {
            batch.rows[kept] = record;
            numbers[kept++] = numbers[row];
        }
    }
    batch.rows.resize(kept);
    numbers.resize(kept);

    if (!counts_rows()) return into.weights.assign(numbers.begin(), numbers.end());
    into.copies.resize(kept);
    std::ranges::transform(numbers, into.copies.begin(), [](double number) {
        return static_cast<RowCount>(std::fmin(number, limits::rows));  // commit refuses any more
    });
}

void WeightColumn::commit(const Batch& batch) {
    const Slot& state = slots_[batch.slot];
    const auto error = [&](std::size_t line, const Message& problem) {
        return data_error("{}:{}: the {} in {} {}", source_.name, batch.first_line + line, weighting_.word(),
                          in_quotes(column().name), problem);
    };
    for (std::size_t row = 0; row < batch.rows.size(); ++row) {
        const double number = state.columns.front().numbers[row];
        extent_.include(number);
        if (!counts_rows() && extent_.most > extent_.least * limits::weight_ratio) {
            throw error(batch.rows[row].line,
                        fmt::format("makes the weights run from {} to {}, too far apart to compare; write 0 "
                                    "for a row that should not count",
                                    format_number(extent_.least), format_number(extent_.most)));
        }
        total_ += number;
        if (total_ <= (counts_rows() ? limits::rows : limits::total_weight)) continue;
        throw error(batch.rows[row].line,
                    counts_rows()
                        ? message("brings the total over {}, the most that can be counted exactly; {} "
                                  "takes larger numbers",
                                  count_of(limits::rows, "row"), option::weight)
                        : "makes the total too large to hold; divide all the weights by one number");
    }
    if (state.fault) throw error(state.fault->line, state.fault->problem);
    reader_.add(state.reader.value(), batch.first_line);
    zeros_ += state.zeros;
}

void WeightColumn::report(const Feedback& feedback) const {
    if (total_ == 0 && zeros_ > 0) {
        throw data_error("{}: every {} in {} is 0, which leaves no rows", source_.name, weighting_.word(),
                         in_quotes(column().name));
    }
    if (const auto doubt = reader_.doubt_of_mark(source_, request_.position))
        throw doubt->as_error(Error::Kind::data);
    reader_.report(source_, request_.position, feedback);
}

void RowFilter::read(const Pass& pass) {
    std::vector<Occurrences> dropped(source_.slots());
    const auto filter = [&](Batch& batch) {
        if (target_) dropped[batch.slot] = batch.drop_rows_without(*target_, no_target_);
        if (weights_) weights_->filter(batch);
        batch.amounts.rows = batch.rows.size();
    };
    const auto work = [&](Batch& batch) {
        const Buffer<RowCount>& copies = batch.amounts.copies;
        for (BatchColumn& column : batch.columns) {
            for (std::size_t i = 0; !copies.empty() && i < column.keys.size(); ++i) {
                const std::size_t row = column.numbers.empty() ? i : column.other_rows[i];
                column.dictionary[column.keys[i]].cells.count += copies[row] - 1;
            }
        }
        pass.work(batch);
    };
    const auto commit = [&](const Batch& batch) {
        if (weights_) weights_->commit(batch);
        rows_without_target_.add(dropped[batch.slot], batch.first_line);
        pass.commit(batch);
    };
    Pass filtered{pass.columns, pass.missing, filter, work, commit};
    if (target_) filtered.also_reads.push_back(*target_);
    if (weights_) filtered.also_reads.push_back(weights_->position());
    source_.read(filtered);
}

void note_rows_without_target(const Occurrences& rows, const SourceSchema& source, std::size_t target,
                              const Feedback& feedback) {
    if (rows.count == 0) return;
    feedback.note({Note::Code::rows_skipped, source.header[target].name},
                  "{}: skipped {} with no {} (first on line {})", source.name, count_of(rows.count, "row"),
                  in_quotes(source.header[target].name), rows.first_line);
}

void drop_rows_without_number(Cells& cells, const std::string& file_name, std::string_view target,
                              const Feedback& feedback) {
    Buffer<RowId> rows = all_rows(cells.rows);
    const std::size_t dropped =
        std::erase_if(rows, [&](RowId row) { return std::isnan(cells.target.numbers[row]); });
    if (dropped == 0) return;
    if (rows.empty()) throw data_error("{}: there are no rows to learn from", file_name);
    feedback.note({Note::Code::rows_skipped, std::string(target)}, "{}: skipped {} in which {} is no number",
                  file_name, count_of(dropped, "row"), in_quotes(target));
    Cells kept;
    kept.append_rows(cells, rows);
    cells = std::move(kept);
}

}  // namespace id3
