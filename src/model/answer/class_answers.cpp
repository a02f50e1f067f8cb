#include "model/answer/class_answers.hpp"

namespace id3 {

void ClassAnswers::add(ClassCounts counts, ClassId label) {
    counts_.insert(counts_.end(), counts.begin(), counts.end());
    entries_.push_back({.label = label,
                        .correct = count_of_class(counts, label).rows,
                        .rows = total_rows(counts),
                        .counts_end = static_cast<std::uint32_t>(counts_.size()),
                        .weight = total_weight(counts)});
}

void ClassAnswers::remove_last() {
    counts_.resize(counts_.size() - counts(size() - 1).size());
    entries_.pop_back();
}

ClassCounts ClassAnswers::counts(AnswerId answer) const {
    const std::uint32_t begin = answer == 0 ? 0 : entries_[answer - 1].counts_end;
    return std::span(counts_).subspan(begin, entries_[answer].counts_end - begin);
}

double ClassAnswers::share(AnswerId answer, ClassId label) const {
    const ClassCount count = count_of_class(counts(answer), label);
    return share_of({count.rows, count.weight}, {rows(answer), weight(answer)});
}

std::vector<double> ClassAnswers::shares(AnswerId answer, std::size_t classes) const {
    std::vector<double> by_class(classes);
    for (const ClassCount& count : counts(answer)) by_class[count.label] = share(answer, count.label);
    return by_class;
}

double ClassAnswers::coverage(AnswerId answer) const {
    return share_of({rows(answer), weight(answer)}, {rows(overall_answer), weight(overall_answer)});
}

AnswersAlike ClassAnswers::alike() const {
    return [this](AnswerId first, AnswerId second) {
        return label(first) == label(second) &&
               (!aim_.positive || share(first, *aim_.positive) == share(second, *aim_.positive));
    };
}

ClassAnswers ClassAnswers::only(std::span<const AnswerId> kept) const {
    ClassAnswers chosen(aim_);
    for (const AnswerId answer : kept) chosen.add(counts(answer), label(answer));
    return chosen;
}

}  // namespace id3
