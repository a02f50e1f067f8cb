#include <id3/score.hpp>

#include "api/internals.hpp"
#include "io/output_file.hpp"
#include "model/file/model_file.hpp"

namespace id3 {

Model::Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model::Kind Model::kind() const {
    const TrainedModel& model = state_->model;
    if (std::holds_alternative<LinearAnswer>(model.answers)) return Kind::equation;
    if (const auto* numbers = std::get_if<NumberAnswers>(&model.answers))
        return numbers->has_formulas() ? Kind::formula_tree : Kind::mean_tree;
    return model.shape.is_list() ? Kind::rule_list : Kind::tree;
}

Task Model::task() const {
    return state_->model.schema.target.is_numeric() ? Task::regression : Task::classification;
}

std::string Model::target() const {
    return state_->model.schema.target.name;
}

std::vector<std::string> Model::columns() const {
    return state_->model.schema.column_names();
}

std::vector<std::string> Model::classes() const {
    return state_->model.schema.target.values;
}

Prediction Model::predict(const Row& row, const NoteHandler& on_note) const {
    return score_row(*this, row, {}, {.on_note = on_note});
}

void Model::save(const std::string& path) const {
    require_replaceable(path, model_file_kind);
    save_file(path, to_string());
}

std::string Model::to_string() const {
    return captured([&](Output& out) { write_model(out, state_->model); });
}

}  // namespace id3
