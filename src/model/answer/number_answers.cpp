#include "model/answer/number_answers.hpp"

#include <set>

namespace id3 {

void NumberAnswers::add(Equation equation) {
    predictors_.emplace_back(equation);
    equations_.push_back(std::move(equation));
}

std::vector<ColumnId> NumberAnswers::used_columns() const {
    std::set<ColumnId> columns;
    for (const Equation& equation : equations_) {
        for (const ColumnId column : equation.design.used_columns()) columns.insert(column);
    }
    return {columns.begin(), columns.end()};
}

}  // namespace id3
