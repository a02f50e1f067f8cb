#include "read/csv/csv_file.hpp"

#include <tbb/parallel_invoke.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "read/csv/slot_pool.hpp"
#include "read/layout/comments.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// With the offsets of its fields, a chunk of this size stays in one core's cache.
constexpr std::size_t usual_chunk_bytes = std::size_t{1} << 18;
// Each chunk costs something for each column, so a very wide table needs larger ones.
constexpr std::size_t least_chunk_rows = 128;
constexpr std::size_t least_head_lines = 32;

}  // namespace

CsvFile::CsvFile(const Input& input, ReadFor purpose, Feedback feedback, ReadTuning tuning)
    : source_(input, purpose.model == nullptr ? Passes::several : Passes::one),
      feedback_(std::move(feedback)),
      tuning_(tuning),
      threads_(static_cast<std::size_t>(tbb::this_task_arena::max_concurrency())) {
    read_head();
    // The idle task has a second thread start meanwhile, which takes about as long.
    tbb::parallel_invoke([] {}, [&] { layout_ = find_layout(head_, source_, purpose, feedback_); });
}

void CsvFile::read_head() {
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
                         source_.name(), option::skip.set_to(skipped), skipped + 1);
    }
}

std::size_t CsvFile::usual_row_bytes() const {
    return layout_.first_rows.empty() ? head_.size() : layout_.first_rows_bytes / layout_.first_rows.size();
}

std::size_t CsvFile::expected_rows() const {
    const std::size_t rows = source_.size().value_or(0) / usual_row_bytes();
    return rows + rows / 8;
}

SetAside CsvFile::read(const ChunkSteps& steps) {
    if (read_before_) {
        source_.rewind();
        read_head();
    }
    const std::size_t chunk_bytes = tuning_.chunk_bytes.value_or(
        std::clamp(least_chunk_rows * usual_row_bytes(), usual_chunk_bytes, limits::record_bytes));
    const std::string_view start =
        std::string_view(head_).substr(std::min(layout_.data_offset, head_.size()));
    Chunker chunker(source_, start, layout_.separator, chunk_bytes, tuning_.scanner);
    std::vector<Records> records(slots());
    SlotPool pool(slots());
    std::size_t line = layout_.data_line;
    std::size_t rows = 0;
    SetAside set_aside;
    if (const auto suspect = layout_.totals.suspected_line()) set_aside.suspected_totals.add(line + *suspect);
    std::exception_ptr unreadable;

    const auto cut = [&](tbb::flow_control& flow) {
        const std::size_t slot = pool.take();
        try {
            if (!chunker.next(records[slot].chunk)) flow.stop();
        } catch (const Error&) {
            // It waits for the chunks above, so that the threads cannot change which fault is reported.
            unreadable = std::current_exception();
            flow.stop();
        }
        return slot;
    };
    const auto parse = [&](std::size_t slot) {
        records[slot].find_rows(layout_, tuning_.scanner);
        steps.parse(slot, records[slot]);
        return slot;
    };
    const auto commit = [&](std::size_t slot) {
        const Records& part = records[slot];
        rows += part.rows.size();
        if (rows > limits::rows)
            throw data_error("{}: it is over the limit of {}", name(), count_of(limits::rows, "row"));
        steps.commit(slot, part, line);
        part.throw_if_badly_formed(layout_, line);
        set_aside.add(part.set_aside, line);
        line += part.line_count();
        feedback_.advance(part.chunk.size);
        pool.give_back(slot);
    };
    feedback_.begin_stage("reading", source_.size().value_or(0));
    tbb::parallel_pipeline(
        threads_ + 1, tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, cut) &
                          tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, parse) &
                          tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, commit));

    if (unreadable) std::rethrow_exception(unreadable);
    if (!std::exchange(read_before_, true)) set_aside.report(layout_, feedback_);
    return set_aside;
}

}  // namespace id3
