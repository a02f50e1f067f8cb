// The Loss of a model that is asked for a class: its mistakes, or what they cost.
#pragma once

#include "learn/prune/class_loss.hpp"

namespace id3 {

// C4.5's estimate: the rows, times the upper end of a one-sided 75% interval for their error rate.
double pessimistic_errors(RowCount errors, RowCount rows);

class Mistakes : public ClassLoss {
public:
    explicit Mistakes(const Selection& rows) : ClassLoss(rows) {}

    [[nodiscard]] double worth_of_doubling(double least, std::size_t rows) const override;
    [[nodiscard]] Figure figure() const override { return Figure::accuracy; }

private:
    [[nodiscard]] double of_class(const ClassAnswers& answers, AnswerId given,
                                  ClassId actual) const override {
        return answers.label(given) == actual ? 0 : 1;
    }
    [[nodiscard]] double margin(const ClassAnswers& answers, AnswerId given) const override;
};

class CostOfMistakes : public ClassLoss {
public:
    CostOfMistakes(Costs costs, const Selection& rows);

    [[nodiscard]] double least_stake() const override;
    [[nodiscard]] Figure figure() const override { return Figure::cost; }
    [[nodiscard]] double as_figure(double errors, std::size_t rows) const override {
        return unavoidable_ + unit_ * errors / static_cast<double>(rows);
    }

private:
    [[nodiscard]] double of_class(const ClassAnswers& answers, AnswerId given,
                                  ClassId actual) const override {
        return costs_.regret(actual, answers.label(given)) / unit_;
    }
    [[nodiscard]] double margin(const ClassAnswers& answers, AnswerId given) const override;

    Costs costs_;
    double unavoidable_ = 0;        // of an average row
    double unit_ = 1;               // what is at stake in an average row
    std::vector<double> mistakes_;  // by class: what it costs, on average, to answer it wrongly
};

}  // namespace id3
