#include "render/code/program.hpp"

#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Program program_for(const Classifier& model) {
    return {.schema = model.schema,
            .shape = model.shape,
            .columns = model.used_columns(),
            .description = "a decision tree of " + count_of(model.shape.rule_count(), "rule"),
            .result = [model](AnswerId answer) { return Result(model.class_name(answer)); },
            .note = [model](AnswerId answer) { return answer_note(model.shape, answer); },
            .classes = &model.answers};
}

Program program_for(const Regressor& model) {
    return {.schema = model.schema,
            .shape = model.shape,
            .columns = model.used_columns(),
            .description = "a linear model of " + count_of(model.overall().design.terms.size(), "term"),
            .result = [model](AnswerId answer) { return Result(&model.answers.predictor(answer)); },
            .note = [](AnswerId) { return std::string(); }};
}

}  // namespace

Program program_of(const TrainedModel& model) {
    return model.visit([](const auto& kind) { return program_for(kind); });
}

}  // namespace id3
