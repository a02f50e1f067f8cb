// A model of any kind as the writers of code see it, so that each language needs only one writer.
#pragma once

#include <set>
#include <string>

#include "model/file/trained_model.hpp"
#include "render/words/wording.hpp"

namespace id3 {

// It refers to the model.
struct Program {
    const Schema& schema;
    const Shape& shape;
    std::vector<ColumnId> columns;        // that it reads, ascending
    std::set<ColumnId> zero_one_columns;  // numeric ones that, for all the model shows, held only 0 and 1
    std::string description;              // "a decision tree of 5 rules"

    // One of the three is set.
    const ClassAnswers* classes = nullptr;
    const NumberAnswers* numbers = nullptr;
    const Predictor* sum = nullptr;

    // Whether a formula that some row could reach has a term of that kind, or of any.
    [[nodiscard]] bool has_term(std::optional<Term::Kind> kind = std::nullopt) const;

    // For a comment beside a rule's result.
    [[nodiscard]] std::string note(AnswerId answer) const { return answer_note(shape.rule_number(answer)); }

    [[nodiscard]] const std::string& class_name(AnswerId answer) const {
        return schema.target.values[classes->label(answer)];
    }
};

Program program_of(const TrainedModel& model);

}  // namespace id3
