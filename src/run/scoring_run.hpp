// Streams rows through a model, and then says what a person should know about their answers.
#pragma once

#include <atomic>

#include "model/file/trained_model.hpp"
#include "read/csv/batches.hpp"

namespace id3 {

// A batch, with where each row went.
struct RoutedRows {
    const Cells& cells;
    const Records& records;
    std::span<const AnswerId> answers;

    // In the order of the file: `on_row` takes a row's index, and `on_unanswered` a record that is no data.
    template <typename OnRow, typename OnUnanswered>
    void for_each_record(const OnRow& on_row, const OnUnanswered& on_unanswered) const {
        std::size_t row = 0;
        for (const Records::Unanswered& record : records.unanswered) {
            while (row < record.rows_above) on_row(row++);
            on_unanswered(record);
        }
        while (row < cells.rows) on_row(row++);
    }
};

class ScoringRun {
public:
    // It refers to the model and the feedback.
    ScoringRun(const TrainedModel& model, const Input& input, const Feedback& feedback);

    [[nodiscard]] const BatchReader& reader() const { return reader_; }

    // Once only. The steps and their slots are those of BatchSteps, and `first_line` is that of Batch.
    void read(const std::function<void(std::size_t slot, const RoutedRows&)>& work,
              const std::function<void(std::size_t slot, std::size_t first_line)>& emit);

    // Of a model of numbers, on any thread. None if it is too large to hold.
    std::optional<double> estimate(const RoutedRows& rows, std::size_t row);

private:
    const TrainedModel& model_;
    const Feedback& feedback_;
    BatchReader reader_;
    std::atomic<std::size_t> overflows_ = 0;
};

}  // namespace id3
