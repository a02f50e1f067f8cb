// A model of any kind as the writers of code see it, so that each language needs only one writer.
#pragma once

#include <functional>
#include <set>
#include <string_view>
#include <variant>

#include "model/file/trained_model.hpp"

namespace id3 {

// What a program returns for one answer: a class's name, or a sum to work out.
using Result = std::variant<std::string_view, const Predictor*>;

// It refers to the model.
struct Program {
    const Schema& schema;
    const Tree& shape;
    std::vector<ColumnId> columns;        // that it reads, ascending
    std::set<ColumnId> zero_one_columns;  // numeric ones that, for all the model shows, held only 0 and 1
    std::string description;              // "a decision tree of 5 rules"
    std::function<Result(AnswerId)> result;
    std::function<std::string(AnswerId)> note;  // for a comment beside the result; may be empty

    const ClassAnswers* classes = nullptr;  // if the results are classes, which a JumpTable can stand for
};

Program program_of(const TrainedModel& model);

}  // namespace id3
