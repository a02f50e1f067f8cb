// Answers that are classes, each with the training rows behind it.
#pragma once

#include <vector>

#include "model/answer/aim.hpp"
#include "model/shape/answer_id.hpp"

namespace id3 {

class ClassAnswers {
public:
    explicit ClassAnswers(Aim aim = {}) : aim_(std::move(aim)) {}

    // Takes the next AnswerId.
    void add(ClassCounts counts, ClassId label);

    // The same, with the class that the aim decides on.
    void add_decided(ClassCounts counts, std::optional<AnswerId> parent) {
        add(counts, aim_.decide(counts, parent ? std::optional(label(*parent)) : std::nullopt));
    }

    void remove_last();

    [[nodiscard]] const Aim& aim() const { return aim_; }
    [[nodiscard]] AnswerId size() const { return static_cast<AnswerId>(entries_.size()); }

    [[nodiscard]] ClassId label(AnswerId answer) const { return entries_[answer].label; }
    [[nodiscard]] ClassCounts counts(AnswerId answer) const;
    [[nodiscard]] RowCount rows(AnswerId answer) const { return entries_[answer].rows; }
    [[nodiscard]] RowCount correct(AnswerId answer) const { return entries_[answer].correct; }
    [[nodiscard]] double weight(AnswerId answer) const { return entries_[answer].weight; }

    // These go by weight, and never by costs.
    [[nodiscard]] double share(AnswerId answer, ClassId label) const;
    [[nodiscard]] std::vector<double> shares(AnswerId answer, std::size_t classes) const;
    [[nodiscard]] double confidence(AnswerId answer) const { return share(answer, label(answer)); }
    [[nodiscard]] double coverage(AnswerId answer) const;  // of all the training rows
    [[nodiscard]] double lift(AnswerId answer, ClassId label) const {
        return share(answer, label) / share(overall_answer, label);
    }

    // In class, and in the share of any positive class. The result refers to this object.
    [[nodiscard]] AnswersAlike alike() const;

    // Numbered anew, in the order given.
    [[nodiscard]] ClassAnswers only(std::span<const AnswerId> kept) const;

    bool operator==(const ClassAnswers&) const = default;

private:
    struct Entry {
        ClassId label;
        RowCount correct;
        RowCount rows;
        std::uint32_t counts_end;
        double weight;

        bool operator==(const Entry&) const = default;
    };

    Aim aim_;
    std::vector<Entry> entries_;
    std::vector<ClassCount> counts_;
};

}  // namespace id3
