// Answers that are numbers, each with the training rows behind it.
#pragma once

#include <id3/options.hpp>
#include <map>

#include "model/answer/formula.hpp"
#include "model/answer/spread.hpp"
#include "model/shape/answer_id.hpp"

namespace id3 {

struct NumberAnswer {
    Amount amount{};
    double mean = 0;
    double sd = 0;
    Formula formula{mean};
    double rmse = sd;  // of the formula

    bool operator==(const NumberAnswer&) const = default;
};

// To five digits, or to more if the sd is far smaller than the mean.
double rounded_mean(double mean, double sd);

// The mean is rounded, so that the printed number is the model's number.
NumberAnswer mean_answer(const Spread& spread);

// Without the last digits, which would differ with the unit of the weights.
double steadied(double error);

class NumberAnswers {
public:
    explicit NumberAnswers(Leaves leaves = Leaves::mean) : leaves_(leaves) {}

    // Takes the next AnswerId.
    void add(NumberAnswer answer) { answers_.push_back(std::move(answer)); }

    [[nodiscard]] Leaves leaves() const { return leaves_; }
    [[nodiscard]] bool has_formulas() const { return leaves_ == Leaves::linear; }
    [[nodiscard]] AnswerId size() const { return static_cast<AnswerId>(answers_.size()); }
    [[nodiscard]] const NumberAnswer& operator[](AnswerId answer) const { return answers_[answer]; }
    [[nodiscard]] std::size_t rows(AnswerId answer) const { return answers_[answer].amount.rows; }

    // For each numeric column that is in a formula.
    [[nodiscard]] std::map<ColumnId, double> stand_ins() const;

    // The result refers to this object.
    [[nodiscard]] AnswersAlike alike() const;

    // Numbered anew, in the order given.
    [[nodiscard]] NumberAnswers only(std::span<const AnswerId> kept) const;

    bool operator==(const NumberAnswers&) const = default;

private:
    Leaves leaves_;
    std::vector<NumberAnswer> answers_;
};

}  // namespace id3
