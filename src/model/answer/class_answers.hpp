// Answers that are classes, each with the training rows behind it.
#pragma once

#include <vector>

#include "model/answer/class_counts.hpp"
#include "model/shape/answer_id.hpp"

namespace id3 {

class ClassAnswers {
public:
    // Takes the next AnswerId.
    void add(ClassCounts counts, ClassId label);

    [[nodiscard]] ClassId label(AnswerId answer) const { return entries_[answer].label; }
    [[nodiscard]] ClassCounts counts(AnswerId answer) const;
    [[nodiscard]] RowCount rows(AnswerId answer) const { return entries_[answer].rows; }
    [[nodiscard]] RowCount correct(AnswerId answer) const { return entries_[answer].correct; }
    [[nodiscard]] double confidence(AnswerId answer) const {
        return static_cast<double>(correct(answer)) / rows(answer);
    }

    // The result refers to this object.
    [[nodiscard]] AnswersAlike alike() const {
        return [this](AnswerId first, AnswerId second) { return label(first) == label(second); };
    }

    // Numbered anew, in the order given.
    [[nodiscard]] ClassAnswers only(std::span<const AnswerId> kept) const;

    bool operator==(const ClassAnswers&) const = default;

private:
    struct Entry {
        ClassId label;
        RowCount correct;
        RowCount rows;
        std::uint32_t counts_end;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries_;
    std::vector<ClassCount> counts_;
};

}  // namespace id3
