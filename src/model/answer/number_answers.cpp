#include "model/answer/number_answers.hpp"

#include "text/rounding.hpp"

namespace id3 {

double rounded_mean(double mean, double sd) {
    constexpr int least_digits = 5;
    return rounded_within(mean, sd / 200, least_digits);
}

NumberAnswer mean_answer(const Spread& spread) {
    const double mean = rounded_mean(spread.mean, spread.sd);
    return {spread.amount, std::clamp(mean, spread.extent.least, spread.extent.most), steadied(spread.sd)};
}

double steadied(double error) {
    return rounded_to_digits(error, 10);
}

std::map<ColumnId, double> NumberAnswers::stand_ins() const {
    std::map<ColumnId, double> by_column;
    for (const NumberAnswer& answer : answers_) {
        for (const Summand& summand : answer.formula.summands) {
            if (summand.term.kind == Term::Kind::power) by_column[summand.term.column] = summand.stand_in;
        }
    }
    return by_column;
}

AnswersAlike NumberAnswers::alike() const {
    return [this](AnswerId first, AnswerId second) {
        return answers_[first].formula == answers_[second].formula;
    };
}

NumberAnswers NumberAnswers::only(std::span<const AnswerId> kept) const {
    NumberAnswers chosen(leaves_);
    for (const AnswerId answer : kept) chosen.add(answers_[answer]);
    return chosen;
}

}  // namespace id3
