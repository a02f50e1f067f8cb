#include "read/memory/memory_source.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <exception>
#include <set>
#include <unordered_map>
#include <utility>

#include "io/input_file.hpp"
#include "io/time_zone.hpp"
#include "read/memory/floats.hpp"
#include "table/limits.hpp"
#include "table/text_index.hpp"
#include "text/date.hpp"
#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A batch of about this many cells stays in one core's cache.
constexpr std::size_t cells_in_a_batch = std::size_t{1} << 16;
constexpr std::size_t least_rows_in_a_batch = 256;

// A text of this length is no number, date or identifier, and more of it would tell inference nothing.
std::string_view sampled_part(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 1'000);
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
    return text.substr(0, end);
}

bool holds_text(const SourceColumn& column) {
    return column.cells == CellType::text || column.cells == CellType::category;
}

void require_supported(const SourceSchema& schema, std::size_t position) {
    const SourceColumn& column = schema.header[position];
    if (column.cells == CellType::unsupported)
        throw data_error("{}: {} {}; convert it, or leave it out", schema.name, in_quotes(column.name),
                         column.problem);
}

TimeZone zone_called(const std::string& name) {
    const std::optional<TimeZone> zone = TimeZone::find(name);
    if (!zone) throw data_error("this system does not know the time zone {}", in_quotes(name));
    return *zone;
}

void to_clock_times(std::span<double> utc_moments, const TimeZone& zone) {
    for (double& moment : utc_moments) {
        if (!std::isfinite(moment)) continue;
        const ClockTime utc = clock_time_of(moment);
        moment = moment_of(utc + zone.offset_at(utc));
    }
}

// "2024-03-01 14:05:07+02:00"
std::string format_with_offset(double utc_moment, const TimeZone& zone) {
    const ClockTime utc = clock_time_of(utc_moment);
    const auto offset = std::chrono::round<std::chrono::minutes>(zone.offset_at(utc));
    const auto minutes = std::abs(offset.count());
    return fmt::format("{}{}{:02}:{:02}", format_in_full(moment_of(utc + offset)),
                       offset.count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
}

class MemorySource : public BatchSource {
public:
    MemorySource(SourceSchema schema, std::size_t rows, ChunkReader chunks, Feedback feedback)
        : schema_(std::move(schema)),
          rows_(rows),
          chunks_(std::move(chunks)),
          feedback_(std::move(feedback)) {}

    [[nodiscard]] const SourceSchema& schema() const override { return schema_; }
    [[nodiscard]] std::size_t slots() const override { return slots_; }
    [[nodiscard]] std::size_t expected_rows() const override { return rows_; }

    void read(const Pass& pass) override {
        for (const DecodeRequest& request : pass.columns) require_supported(schema_, request.position);
        const std::size_t batch_rows =
            std::max(least_rows_in_a_batch, cells_in_a_batch / (pass.columns.size() + 1));
        std::deque<MemoryBatch> batches;
        for (std::size_t slot = 0; slot < slots_; ++slot) batches.emplace_back(schema_).slot = slot;

        feedback_.begin_stage("reading", rows_);
        std::size_t rows = 0;
        for (std::size_t index = 0; const std::shared_ptr<const TableChunk> chunk = chunks_(pass, index);
             ++index) {
            check_row_limit(rows + chunk->size(), schema_.name);
            for (std::size_t first = 0; first < chunk->size();) {
                std::size_t filled = 0;
                for (; filled < slots_ && first < chunk->size(); ++filled) {
                    const std::size_t count = std::min(batch_rows, chunk->size() - first);
                    batches[filled].assign(chunk, first, count);
                    batches[filled].first_line = rows + 1;
                    first += count;
                    rows += count;
                }
                run(pass, batches, filled);
            }
        }
    }

private:
    void run(const Pass& pass, std::deque<MemoryBatch>& batches, std::size_t count) const {
        // An error waits for the batches above it, so that the threads cannot change which one is reported.
        std::vector<std::exception_ptr> errors(count);
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t slot) {
            try {
                MemoryBatch& batch = batches[slot];
                pass.filter(batch);
                batch.decode(pass.columns, pass.missing, batch.columns);
                pass.work(batch);
            } catch (const Error&) {
                errors[slot] = std::current_exception();
            }
        });
        for (std::size_t slot = 0; slot < count; ++slot) {
            if (errors[slot]) std::rethrow_exception(errors[slot]);
            pass.commit(batches[slot]);
            feedback_.advance(batches[slot].rows.size());
        }
        feedback_.throw_if_stopped();
    }

    SourceSchema schema_;
    std::size_t rows_;
    ChunkReader chunks_;
    Feedback feedback_;
    std::size_t slots_ = 2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
};

NumberView numbers_of(const Series& column) {
    return column.view.size > 0 ? column.view : NumberView{column.numbers.data(), column.numbers.size()};
}

std::size_t length_of(const Series& column) {
    return numbers_of(column).size + column.text.size();
}

SourceColumn column_of_series(const Series& column) {
    if (numbers_of(column).size == 0) return {.name = column.name};
    const bool is_timestamp = !column.time_zone.empty();
    return {.name = column.name,
            .type = is_timestamp ? Declared::dates : Declared::numbers,
            .cells = is_timestamp ? CellType::timestamp : CellType::number,
            .time_zone = column.time_zone};
}

class FrameChunk : public TableChunk {
public:
    explicit FrameChunk(std::shared_ptr<const Frame> frame) : frame_(std::move(frame)) {}

    [[nodiscard]] std::size_t size() const override { return length_of(frame_->front()); }
    [[nodiscard]] std::string_view text(std::size_t column, std::size_t row) const override {
        return (*frame_)[column].text[row];
    }
    void get_numbers(std::size_t column, std::span<const SourceRow> rows,
                     std::span<double> into) const override {
        const NumberView view = numbers_of((*frame_)[column]);
        const auto gather = [&](const auto* first) {
            for (std::size_t i = 0; i < rows.size(); ++i) into[i] = first[rows[i].start * view.stride];
        };
        std::visit(gather, view.first);
        if (std::holds_alternative<const float*>(view.first)) to_shortest_decimals(into);
        if (!(*frame_)[column].time_zone.empty())
            std::ranges::transform(into, into.begin(), moment_of_timestamp);
    }

private:
    std::shared_ptr<const Frame> frame_;
};

}  // namespace

double moment_of_timestamp(double seconds) {
    constexpr double first = -62'167'219'200;
    constexpr double end = 253'402'300'800;
    if (std::isnan(seconds)) return missing_number;
    if (seconds < first || seconds >= end) return std::copysign(HUGE_VAL, seconds);
    return moment_of(ClockTime(std::chrono::seconds(std::llround(std::floor(seconds)))));
}

void MemoryBatch::assign(std::shared_ptr<const TableChunk> chunk, std::size_t first, std::size_t count) {
    chunk_ = std::move(chunk);
    rows.resize(count);
    for (std::uint32_t row = 0; row < count; ++row)
        rows[row] = {static_cast<std::uint32_t>(first + row), row};
}

void MemoryBatch::decode(std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                         std::vector<BatchColumn>& into) const {
    into.resize(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const DecodeRequest& request = requests[i];
        BatchColumn& column = into[i];
        require_supported(schema_, request.position);
        // Only the numbers are large enough for their memory to be worth reusing.
        BatchColumn used = std::exchange(column, {});
        column.numbers = std::move(used.numbers);
        holds_text(schema_.header[request.position]) ? decode_text(request, column)
                                                     : decode_numbers(request, column);
        for (const double marker :
             request.read_as == ReadAs::timestamps ? missing.moments() : missing.numbers())
            std::ranges::replace(column.numbers, marker, missing_number);
    }
}

// Also reads any numbers that are asked for, and those cells get no key.
void MemoryBatch::find_keys(const DecodeRequest& request, BatchColumn& column) const {
    const bool as_text = request.read_as == ReadAs::text;
    column.numbers.resize(as_text ? 0 : rows.size());
    column.keys.resize(rows.size());
    if (as_text && chunk_->get_keys(request.position, rows, column.keys)) return;

    std::vector<std::string_view> texts;  // of the rows that get a key
    texts.reserve(rows.size());
    for (RowId row = 0; row < rows.size(); ++row) {
        const std::string_view text = limited_text(rows[row], request.position);
        if (!as_text) {
            const std::string_view bare = trimmed(text);
            const auto number = parse_exact_number(bare, request.mark);
            column.numbers[row] = number.value_or(missing_number);
            if (number && request.with_styles) column.styles.add(bare, request.mark);
            if (number && bare.size() < text.size()) record_padding(text, bare, column.written);
            if (number) continue;
            column.other_rows.push_back(row);
        }
        texts.push_back(text);
    }

    column.keys.resize(texts.size());
    TextIndex().find_or_add(texts, column.keys);
}

void MemoryBatch::decode_text(const DecodeRequest& request, BatchColumn& column) const {
    const bool as_text = request.read_as == ReadAs::text;
    find_keys(request, column);
    for (std::size_t i = 0; i < column.keys.size(); ++i) {
        if (column.keys[i] == column.dictionary.size()) {
            const SourceRow row = rows[as_text ? i : column.other_rows[i]];
            const std::string& text = column.rewritten.emplace_front(value(row, request.position));
            column.dictionary.push_back({text, {0, row.line}});
            const std::string_view written = chunk_->text(request.position, row.start);
            const std::string_view bare = trimmed(written);
            record_padding(written, bare, column.written);
            if (as_text && bare != text) column.written.variants.emplace(bare, text);
        }
        ++column.dictionary[column.keys[i]].cells.count;
    }
}

void MemoryBatch::decode_numbers(const DecodeRequest& request, BatchColumn& column) const {
    const bool is_timestamp = schema_.header[request.position].cells == CellType::timestamp;
    const bool keeps_values = request.read_as == (is_timestamp ? ReadAs::timestamps : ReadAs::numbers);
    column.numbers.resize(rows.size());
    chunk_->get_numbers(request.position, rows, column.numbers);
    const std::string& own_zone = schema_.header[request.position].time_zone;
    if (keeps_values && !own_zone.empty())
        to_clock_times(column.numbers, zone_called(request.time_zone.empty() ? own_zone : request.time_zone));

    const std::span<double> numbers = column.numbers;
    for (double& number : numbers) number += 0.0;  // which turns -0 into 0
    if (keeps_values && std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
        return;

    std::unordered_map<std::uint64_t, std::uint32_t> key_of_bits;
    for (RowId row = 0; row < numbers.size(); ++row) {
        const double number = numbers[row];
        if (keeps_values && std::isfinite(number)) continue;

        auto key = static_cast<std::uint32_t>(column.dictionary.size());
        // From 2^53 on, different integers share a double, so each cell gets an entry.
        if (!std::isfinite(number) || std::abs(number) < 0x1p53)
            key = key_of_bits.try_emplace(std::bit_cast<std::uint64_t>(number), key).first->second;
        if (key == column.dictionary.size()) {
            column.dictionary.push_back(
                {column.rewritten.emplace_front(label(number, rows[row], request.position)),
                 {0, rows[row].line}});
        }
        ++column.dictionary[key].cells.count;
        column.keys.push_back(key);
        numbers[row] = missing_number;
        if (request.read_as != ReadAs::text) column.other_rows.push_back(row);
    }
    if (request.read_as == ReadAs::text) column.numbers.clear();
}

Occurrences MemoryBatch::drop_rows_without(std::size_t position, const MissingMarkers& missing) {
    require_supported(schema_, position);
    const SourceColumn& column = schema_.header[position];
    const bool has_own_markers = missing != MissingMarkers{};
    std::vector<double> numbers(holds_text(column) ? 0 : rows.size());
    if (!numbers.empty()) chunk_->get_numbers(position, rows, numbers);

    const auto is_missing = [&](std::size_t i) {
        if (has_own_markers)
            return (column.cells == CellType::number && missing.contains(numbers[i])) ||
                   missing.contains(value(rows[i], position));
        return numbers.empty() ? missing.contains(trimmed(chunk_->text(position, rows[i].start)))
                               : std::isnan(numbers[i]);
    };
    Occurrences dropped;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (is_missing(i)) {
            dropped.add(rows[i].line);
        } else {
            rows[i - dropped.count] = rows[i];
        }
    }
    rows.resize(rows.size() - dropped.count);
    return dropped;
}

std::string MemoryBatch::value(SourceRow row, std::size_t position) const {
    require_supported(schema_, position);
    if (holds_text(schema_.header[position])) return normalized(checked_text(row, position));
    double number = 0;
    chunk_->get_numbers(position, {&row, 1}, {&number, 1});
    return label(number + 0.0, row, position);
}

void MemoryBatch::append_csv(SourceRow row, std::string& text) const {
    for (std::size_t position = 0; position < schema_.width(); ++position) {
        const SourceColumn& column = schema_.header[position];
        if (position > 0) text += ',';
        if (column.cells == CellType::unsupported) continue;
        const std::string cell =
            holds_text(column) ? std::string(checked_text(row, position)) : value(row, position);
        // A missing cell is not left empty, since a reader would skip a row of those.
        append_cell(trimmed(cell).empty() ? std::string_view("?") : cell, ',', text);
    }
}

std::string_view MemoryBatch::limited_text(SourceRow row, std::size_t position) const {
    const std::string_view text = chunk_->text(position, row.start);
    if (text.size() <= limits::record_bytes) return text;
    throw data_error("{}:{}: in {}, this cell is over the limit of {} MiB", schema_.name,
                     first_line + row.line, in_quotes(schema_.header[position].name),
                     limits::record_bytes >> 20);
}

std::string_view MemoryBatch::checked_text(SourceRow row, std::size_t position) const {
    const std::string_view text = limited_text(row, position);
    if (!find_invalid_text(text)) return text;
    throw data_error("{}:{}: in {}, this is not UTF-8 text, or it holds a NUL byte", schema_.name,
                     first_line + row.line, in_quotes(schema_.header[position].name));
}

// The name of a value that serves as a category, or that a message or a scored file shows.
std::string MemoryBatch::label(double number, SourceRow row, std::size_t position) const {
    const CellType type = schema_.header[position].cells;
    if (std::isnan(number)) return "";
    if (type == CellType::boolean) return number == 0 ? "false" : "true";
    if (type == CellType::timestamp && std::isfinite(number)) {
        const std::string& zone = schema_.header[position].time_zone;
        if (!zone.empty()) return format_with_offset(number, zone_called(zone));
        return number == std::floor(number) ? format_moment(number) : format_in_full(number);
    }
    std::string digits = std::abs(number) < 0x1p53 ? "" : chunk_->exact_digits(position, row.start);
    if (digits.empty()) digits = format_number(number);
    std::ranges::replace(digits, '.', static_cast<char>(schema_.stated_mark.value_or(DecimalMark::point)));
    return digits;
}

SourceSchema memory_schema(std::string name, std::vector<SourceColumn> header, const CsvOptions& options) {
    if (!options.encoding.empty())
        throw usage_error("{} does not apply to {}, whose text is UTF-8", option::encoding, name);
    require_no_layout(options, name, "columns in memory");
    check_column_limit(header.size(), name);
    std::set<std::string_view> names;
    for (SourceColumn& column : header) {
        if (find_invalid_text(column.name) || trimmed(column.name).empty())
            throw usage_error("{}: column {} needs a name, in UTF-8", name, names.size() + 1);
        column.written = column.name = normalized(column.name);
        column.unnamed = column.unnamed || is_no_name(column.name);
        if (!names.insert(column.name).second)
            throw usage_error("{} has two columns called {}", name, in_quotes(column.name));
    }
    return {.name = std::move(name),
            .header = std::move(header),
            .stated_mark = stated_mark_in(options).value_or(DecimalMark::point),
            .has_fixed_layout = true};
}

bool fill_sample(SourceSchema& schema, const TableChunk& chunk) {
    for (std::size_t row = 0; row < chunk.size() && schema.first_rows.size() < sample_records; ++row) {
        SourceSchema::Row& cells = schema.first_rows.emplace_back(schema.width());
        for (std::size_t column = 0; column < schema.width(); ++column) {
            const std::string_view text =
                holds_text(schema.header[column]) ? sampled_part(chunk.text(column, row)) : "";
            if (!find_invalid_text(text)) cells[column] = normalized(text);
        }
    }
    return schema.first_rows.size() == sample_records;
}

std::unique_ptr<BatchSource> memory_source(SourceSchema schema, std::size_t rows, ChunkReader chunks,
                                           const Feedback& feedback) {
    if (schema.header.empty()) throw usage_error("{} has no columns", schema.name);
    return std::make_unique<MemorySource>(std::move(schema), rows, std::move(chunks), feedback);
}

std::unique_ptr<BatchSource> open_frame(const Input& input, const Feedback& feedback) {
    const auto& frame = std::get<std::shared_ptr<const Frame>>(input.source);
    std::vector<SourceColumn> header;
    for (const Series& column : *frame) header.push_back(column_of_series(column));
    SourceSchema schema = memory_schema(label_of(input), std::move(header), input.csv);

    const std::size_t rows = frame->empty() ? 0 : length_of(frame->front());
    for (const Series& column : *frame) {
        if (numbers_of(column).size > 0 && !column.text.empty())
            throw usage_error("{}: {} has both numbers and text; fill one", schema.name,
                              in_quotes(column.name));
        if (column.view.size > 0 && !column.numbers.empty())
            throw usage_error("{}: {} has both numbers and a view; fill one", schema.name,
                              in_quotes(column.name));
        if (!column.time_zone.empty() && !column.text.empty())
            throw usage_error("{}: {} has a time zone, which applies only to numbers", schema.name,
                              in_quotes(column.name));
        if (length_of(column) != rows) {
            throw usage_error("{}: {} has {}, but {} has {}", schema.name, in_quotes(column.name),
                              count_of(length_of(column), "row"), in_quotes(frame->front().name),
                              with_commas(rows));
        }
    }
    const auto chunk = std::make_shared<FrameChunk>(frame);
    if (rows > 0) fill_sample(schema, *chunk);
    const auto chunks = [chunk](const Pass& /*pass*/, std::size_t index) {
        return index == 0 ? chunk : nullptr;
    };
    return memory_source(std::move(schema), rows, chunks, feedback);
}

}  // namespace id3
