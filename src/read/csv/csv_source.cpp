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

// With the offsets of its fields, a chunk of this size stays in one core's cache.
constexpr std::size_t usual_chunk_bytes = std::size_t{1} << 18;
// Each chunk costs something for each column, so a very wide table needs larger ones.
constexpr std::size_t least_chunk_rows = 128;
constexpr std::size_t least_head_lines = 32;

class CsvSource : public BatchSource {
public:
    CsvSource(CsvInput input, ReadFor purpose, Feedback feedback, ReadTuning tuning)
        : source_(std::move(input)),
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
        SlotPool pool(slots());
        std::size_t line = layout_.data_line;
        std::size_t rows = 0;
        bool is_in_gap = false;
        NonDataCounts non_data;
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
            if (layout_.is_sheet) batch.stop_at_uncalculated(pass.positions());
            pass.filter(batch);
            batch.decode(pass.columns, pass.missing, batch.columns);
            pass.work(batch);
            return slot;
        };
        const auto commit = [&](std::size_t slot) {
            CsvBatch& batch = batches[slot];
            batch.first_line = line;
            check_row_limit(rows += batch.rows.size(), layout_.name);
            is_in_gap = batch.require_one_table(is_in_gap, pass.missing);
            pass.commit(batch);
            batch.throw_if_badly_formed();
            non_data.add(batch.non_data, line);
            line += batch.line_count();
            feedback_.advance(batch.chunk.size);
            feedback_.throw_if_stopped();
            pool.give_back(slot);
        };
        feedback_.begin_stage("reading", source_.size().value_or(0));
        tbb::parallel_pipeline(
            threads_ + 1, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, cut) &
                              tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, parse) &
                              tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, commit));

        if (unreadable) std::rethrow_exception(unreadable);
        if (!std::exchange(read_before_, true)) non_data.report(layout_, feedback_);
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

std::unique_ptr<BatchSource> open_csv(CsvInput input, ReadFor purpose, const Feedback& feedback,
                                      ReadTuning tuning) {
    return std::make_unique<CsvSource>(std::move(input), purpose, feedback, tuning);
}

}  // namespace id3
