#include "model/answer/class_list.hpp"

namespace id3 {

std::vector<ClassCount> counts_reaching(const ClassAnswers& answers, AnswerId rule) {
    std::vector<ClassCount> counts;
    for (; rule < answers.size(); ++rule) std::ranges::copy(answers.counts(rule), std::back_inserter(counts));
    return merged(std::move(counts));
}

}  // namespace id3
