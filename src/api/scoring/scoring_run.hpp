// Streams rows through a model, and then says what a person should know about their answers.
#pragma once

#include <atomic>

#include "model/rule_set.hpp"
#include "read/conform.hpp"

namespace id3 {

// A batch, with where each row went.
struct RoutedRows {
    const Cells& cells;
    const Batch& batch;
    std::span<const AnswerId> answers;

    // In the order of the source: `on_row` takes a row's index, and `on_unanswered` a record that is not
    // data.
    template <typename OnRow, typename OnUnanswered>
    void for_each_record(const OnRow& on_row, const OnUnanswered& on_unanswered) const {
        std::size_t row = 0;
        for (const UnansweredRecord& record : batch.unanswered) {
            while (row < record.rows_above) on_row(row++);
            on_unanswered(record);
        }
        while (row < cells.rows) on_row(row++);
    }
};

class ScoringRun {
public:
    // It refers to the model and the feedback.
    ScoringRun(const RuleSet& model, const Input& input, const Feedback& feedback);

    [[nodiscard]] const BatchReader& reader() const { return reader_; }
    [[nodiscard]] const Feedback& feedback() const { return feedback_; }

    // Call it once. The steps run as those of BatchSteps do.
    void read(const std::function<void(const RoutedRows&)>& work,
              const std::function<void(const Batch&)>& commit, bool copies_rows = false);

    // For a model of numbers, on any thread. Empty if it is too large to hold.
    std::optional<double> estimate(const RoutedRows& rows, std::size_t row);

private:
    const RuleSet& model_;
    const Feedback& feedback_;
    BatchReader reader_;
    std::atomic<std::size_t> overflows_ = 0;
};

void warn_of_overflow(const std::string& source, std::size_t rows, const Feedback& feedback);

// Throws if the shares of classes are asked of a model of numbers.
void check_shares(const RuleSet& model, bool with_shares);

}  // namespace id3
