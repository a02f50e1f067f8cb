#include "model/answer/class_answers.hpp"

#include <algorithm>

namespace id3 {

void ClassAnswers::add(ClassCounts counts, ClassId label) {
    const auto own = std::ranges::find(counts, label, &ClassCount::label);
    counts_.insert(counts_.end(), counts.begin(), counts.end());
    entries_.push_back({.label = label,
                        .correct = own == counts.end() ? 0 : own->rows,
                        .rows = total_rows(counts),
                        .counts_end = static_cast<std::uint32_t>(counts_.size())});
}

ClassCounts ClassAnswers::counts(AnswerId answer) const {
    const std::uint32_t begin = answer == 0 ? 0 : entries_[answer - 1].counts_end;
    return std::span(counts_).subspan(begin, entries_[answer].counts_end - begin);
}

ClassAnswers ClassAnswers::only(std::span<const AnswerId> kept) const {
    ClassAnswers chosen;
    for (const AnswerId answer : kept) chosen.add(counts(answer), label(answer));
    return chosen;
}

}  // namespace id3
