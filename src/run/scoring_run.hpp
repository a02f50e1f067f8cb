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
};

class ScoringRun {
public:
    // It refers to the model and the feedback.
    ScoringRun(const TrainedModel& model, const Input& input, const Feedback& feedback);

    [[nodiscard]] const BatchReader& reader() const { return reader_; }

    // Once only. The steps and their slots are those of BatchSteps.
    void read(const std::function<void(std::size_t slot, const RoutedRows&)>& work,
              const std::function<void(std::size_t slot)>& emit);

    // Of a model of numbers, on any thread. None if it is too large to hold.
    std::optional<double> estimate(const RoutedRows& rows, std::size_t row);

private:
    const TrainedModel& model_;
    const Feedback& feedback_;
    BatchReader reader_;
    std::atomic<std::size_t> overflows_ = 0;
};

}  // namespace id3
