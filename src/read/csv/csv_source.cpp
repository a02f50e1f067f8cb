#include "read/csv/csv_source.hpp"

#include <tbb/parallel_invoke.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <numeric>
#include <utility>

#include "read/csv/header.hpp"
#include "read/csv/records.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"

namespace id3 {

SlotPool::SlotPool(std::size_t slots) : free_(slots), takers_(slots) {
    std::iota(free_.begin(), free_.end(), 0);
}

std::size_t SlotPool::take() {
    const std::scoped_lock lock(mutex_);
    const std::thread::id taker = std::this_thread::get_id();
    const auto own =
        std::find_if(free_.rbegin(), free_.rend(), [&](std::size_t slot) { return takers_[slot] == taker; });
    const std::size_t slot = own != free_.rend() ? *own : free_.front();
    std::erase(free_, slot);
    takers_[slot] = taker;
    return slot;
}

void SlotPool::give_back(std::size_t slot) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(slot);
}

namespace {

// Reading this far past each cut keeps the end of the file in the last chunk.
constexpr std::size_t look_ahead = 1024;
static_assert(look_ahead > footer_bytes + 2);

// Spreadsheets can leave a longer run of blank rows at the end, which must stay in the last chunk too.
bool could_be_footer(std::string_view text, char separator) {
    return text.find_first_not_of(std::string(" \t\r\n\"`") + separator) == std::string_view::npos;
}

// Cuts the input into chunks of whole records, which can then be parsed in any order.
class Chunker {
public:
    // `start` is what has been read from `source` already.
    Chunker(CsvText& source, std::string_view start, char separator, std::size_t chunk_bytes, Scanner scanner)
        : source_(source),
          carried_(start),
          separator_(separator),
          chunk_bytes_(chunk_bytes),
          scanner_(scanner) {}

    // False once the last chunk has been handed out.
    bool next(Chunk& chunk) {
        if (finished_) return false;
        Buffer<char>& bytes = chunk.bytes;
        std::size_t filled = 0;
        chunk.size = 0;
        chunk.overlong = false;
        for (std::size_t window = chunk_bytes_; chunk.size == 0;
             window = std::min(2 * window, limits::record_bytes)) {
            const std::size_t wanted = window + look_ahead;
            bytes.resize(wanted + chunk_padding + 1);
            const std::size_t reused = carried_.copy(bytes.data() + filled, wanted - filled);
            carried_.erase(0, reused);
            filled += reused;
            filled += source_.read(std::span(bytes).subspan(filled, wanted - filled));
            if (filled < wanted) {
                bytes[filled] = '\n';
                const bool has_line_end = filled > 0 && bytes[filled - 1] == '\n';
                chunk.size = filled = has_line_end ? filled : filled + 1;
                finished_ = true;
                break;
            }
            if (window < limits::record_bytes &&
                could_be_footer({bytes.data() + window, look_ahead}, separator_))
                continue;
            const bool splits_crlf = bytes[window - 1] == '\r' && bytes[window] == '\n';
            chunk.size = end_of_last_record({bytes.data(), window + (splits_crlf ? 1 : 0)});
            if (chunk.size == 0 && window >= limits::record_bytes) {
                chunk.size = window;
                chunk.overlong = finished_ = true;
            }
        }
        carried_.insert(0, bytes.data() + chunk.size, filled - chunk.size);
        std::fill_n(bytes.data() + chunk.size, chunk_padding, '\0');
        chunk.is_last = finished_;
        return true;
    }

private:
    std::size_t end_of_last_record(std::string_view text) {
        const std::size_t lines_end = text.find_last_of("\r\n") + 1;
        const std::string_view lines = text.substr(0, lines_end);
        if (lines.find('"') == std::string_view::npos) return lines_end;
        scan(lines, separator_, fields_, scanner_);
        return fields_.offset(fields_.record_count());
    }

    CsvText& source_;
    std::string carried_;
    char separator_;
    std::size_t chunk_bytes_;
    Scanner scanner_;
    Fields fields_;
    bool finished_ = false;
};

constexpr std::size_t most_watched_columns = 3;
constexpr std::size_t least_rows_to_dominate = 100;
constexpr double dominant_share = 0.2;  // of a column's sum; the total of half of its rows has a third

bool holds_numbers(const Layout& layout, std::size_t position) {
    const auto rows = std::span(layout.first_rows).first(std::min<std::size_t>(layout.first_rows.size(), 10));
    const auto numbers = std::ranges::count_if(
        rows, [&](const SourceSchema::Row& row) { return reads_as_number(row[position]); });
    return 2 * numbers > std::ssize(rows);
}

// Watches a long file for an unlabelled row of totals, which is as large as much of the others together.
class DominantRowDetector {
public:
    // It watches the last few of the requests whose first rows are numbers.
    DominantRowDetector(const Layout& layout, std::span<const DecodeRequest> requests, std::size_t slots)
        : layout_(layout) {
        for (std::size_t i = requests.size();
             layout.skips_non_data && i-- > 0 && watched_.size() < most_watched_columns;) {
            if (holds_numbers(layout, requests[i].position))
                watched_.push_back({i, requests[i].mark, std::vector<Magnitudes>(slots)});
        }
    }

    void measure(const Batch& batch) {
        for (Watched& watched : watched_) {
            const BatchColumn& column = batch.columns[watched.request];
            Magnitudes magnitudes;
            for (std::size_t row = 0; row < column.numbers.size(); ++row) {
                const double size = std::abs(column.numbers[row]);
                if (std::isnan(size)) continue;
                magnitudes.count += size > 0 ? 1 : 0;
                magnitudes.sum += size;
                if (size > magnitudes.next_largest) magnitudes.rank(size, batch.rows[row].line);
            }
            for (const auto& [value, cells] : column.dictionary) {
                const double size = std::abs(parse_amount(value, watched.mark).value_or(0));
                if (size == 0) continue;
                magnitudes.count += cells.count;
                magnitudes.sum += size * static_cast<double>(cells.count);
                magnitudes.rank(size, cells.first_line);
                if (cells.count > 1) magnitudes.rank(size, cells.first_line);
            }
            watched.by_slot[batch.slot] = magnitudes;
        }
    }

    void commit(const Batch& batch) {
        for (Watched& column : watched_) {
            const Magnitudes& more = column.by_slot[batch.slot];
            column.all.count += more.count;
            column.all.sum += more.sum;
            for (const double size : {more.largest, more.next_largest})
                column.all.rank(size, batch.first_line + more.line_of_largest);
        }
    }

    // Warns of such a row, unless another was suspected already.
    void report(const NonDataCounts& non_data, const Feedback& feedback) const {
        if (non_data.suspected_totals.count > 0) return;
        for (const Watched& column : watched_) {
            const Magnitudes& own = column.all;
            if (!own.is_dominated()) continue;
            const auto dominates_there_too = [&](const Watched& other) {
                return other.all.line_of_largest == own.line_of_largest && other.all.is_dominated();
            };
            // An outlier can dominate one column, but is hardly ever just the sum of the rest.
            const bool is_sum_of_rest =
                own.next_largest < own.largest / 2 && is_about(own.largest, own.sum - own.largest);
            if (is_sum_of_rest || std::ranges::count_if(watched_, dominates_there_too) > 1)
                return warn_of_suspected_totals(own.line_of_largest, layout_, feedback);
        }
    }

private:
    // The sizes of some numbers other than 0.
    struct Magnitudes {
        std::size_t count = 0;
        double sum = 0;
        double largest = 0;
        double next_largest = 0;
        std::size_t line_of_largest = 0;

        void rank(double size, std::size_t line) {
            next_largest = std::max(next_largest, std::min(size, largest));
            if (size <= largest) return;
            largest = size;
            line_of_largest = line;
        }

        [[nodiscard]] bool is_dominated() const {
            return count >= least_rows_to_dominate && largest > dominant_share * sum;
        }
    };

    struct Watched {
        std::size_t request;
        DecimalMark mark;
        std::vector<Magnitudes> by_slot;
        Magnitudes all{};
    };

    const Layout& layout_;
    std::vector<Watched> watched_;
};

// With the offsets of its fields, a chunk of this size stays in one core's cache.
constexpr std::size_t usual_chunk_bytes = std::size_t{1} << 18;
// Each chunk costs something for each column, so a very wide table needs larger ones.
constexpr std::size_t least_chunk_rows = 128;
constexpr std::size_t least_head_lines = 32;

class CsvSource : public BatchSource {
public:
    CsvSource(const Input& input, ReadFor purpose, Feedback feedback, ReadTuning tuning)
        : source_(input, purpose.model == nullptr ? Passes::several : Passes::one),
          feedback_(std::move(feedback)),
          tuning_(tuning),
          threads_(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency())) {
        read_head();
        // The empty task starts a second thread meanwhile, which takes about as long as finding the layout.
        tbb::parallel_invoke([] {}, [&] { layout_ = find_layout(head_, source_, purpose, feedback_); });
    }

    [[nodiscard]] const SourceSchema& schema() const override { return layout_; }
    // Two for each thread, so that it has a second of its own while the first waits its turn.
    [[nodiscard]] std::size_t slots() const override { return 2 * threads_; }

    [[nodiscard]] std::size_t expected_rows() const override {
        const std::size_t rows = source_.size().value_or(0) / usual_row_bytes();
        return rows + rows / 8;
    }

    // Commits the rows above a badly formed line before it throws.
    void read(const Pass& pass) override {
        if (read_before_) {
            source_.rewind();
            read_head();
        }
        const std::size_t chunk_bytes = tuning_.chunk_bytes.value_or(
            std::clamp(least_chunk_rows * usual_row_bytes(), usual_chunk_bytes, limits::record_bytes));
        const std::string_view start =
            std::string_view(head_).substr(std::min(layout_.data_offset, head_.size()));
        Chunker chunker(source_, start, layout_.separator, chunk_bytes, tuning_.scanner);
        ColumnParser parser;
        std::deque<CsvBatch> batches;
        for (std::size_t slot = 0; slot < slots(); ++slot) batches.emplace_back(layout_, parser).slot = slot;
        DominantRowDetector dominant_row(
            layout_, std::span(pass.columns).first(read_before_ ? 0 : pass.columns.size()), slots());
        SlotPool pool(slots());
        std::size_t line = layout_.data_line;
        std::size_t rows = 0;
        NonDataCounts non_data;
        if (const auto suspect = layout_.totals.suspected_line())
            non_data.suspected_totals.add(line + *suspect);
        std::exception_ptr unreadable;

        const auto cut = [&](tbb::flow_control& flow) {
            const std::size_t slot = pool.take();
            try {
                if (!chunker.next(batches[slot].chunk)) flow.stop();
            } catch (const Error&) {
                // It waits for the chunks above, so that the threads cannot change which fault is reported.
                unreadable = std::current_exception();
                flow.stop();
            }
            return slot;
        };
        const auto parse = [&](std::size_t slot) {
            CsvBatch& batch = batches[slot];
            batch.find_rows(tuning_.scanner);
            pass.filter(batch);
            batch.decode(pass.columns, pass.missing, batch.columns);
            dominant_row.measure(batch);
            pass.work(batch);
            return slot;
        };
        const auto commit = [&](std::size_t slot) {
            CsvBatch& batch = batches[slot];
            batch.first_line = line;
            check_row_limit(rows += batch.rows.size(), layout_.name);
            dominant_row.commit(batch);
            pass.commit(batch);
            batch.throw_if_badly_formed();
            non_data.add(batch.non_data, line);
            line += batch.line_count();
            feedback_.advance(batch.chunk.size);
            pool.give_back(slot);
        };
        feedback_.begin_stage("reading", source_.size().value_or(0));
        tbb::parallel_pipeline(
            threads_ + 1, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, cut) &
                              tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, parse) &
                              tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, commit));

        if (unreadable) std::rethrow_exception(unreadable);
        if (std::exchange(read_before_, true)) return;
        non_data.report(layout_, feedback_);
        dominant_row.report(non_data, feedback_);
    }

private:
    void read_head() {
        head_.clear();
        for (std::size_t wanted = std::size_t{1} << 16;; wanted *= 2) {
            const std::size_t filled = head_.size();
            head_.resize(wanted);
            head_.resize(filled + source_.read(std::span(head_).subspan(filled)));
            if (head_.size() < wanted) {
                if (!head_.ends_with('\n')) head_ += '\n';
                return;
            }
            const std::size_t lines = lines_before(head_, head_.size());
            const std::size_t skipped = source_.options().skip.value_or(0);
            if (lines >= least_head_lines &&
                lines - least_head_lines >= std::max(skipped, opening_prose_lines(head_)))
                return;
            if (wanted <= limits::record_bytes) continue;
            if (lines >= skipped) return;
            throw data_error("{}: {} passes over too much; cut those lines off first, as with tail -n +{}",
                             source_.name(), set_to(option::skip, skipped), skipped + 1);
        }
    }

    [[nodiscard]] std::size_t usual_row_bytes() const {
        return layout_.first_rows.empty() ? head_.size()
                                          : layout_.first_rows_bytes / layout_.first_rows.size();
    }

    CsvText source_;
    Feedback feedback_;
    ReadTuning tuning_;
    std::size_t threads_;
    std::string head_;
    Layout layout_;
    bool read_before_ = false;
};

}  // namespace

std::unique_ptr<BatchSource> open_csv(const Input& input, ReadFor purpose, const Feedback& feedback,
                                      ReadTuning tuning) {
    return std::make_unique<CsvSource>(input, purpose, feedback, tuning);
}

}  // namespace id3
