#include <id3/score.hpp>

#include "api/internals.hpp"
#include "io/output_file.hpp"
#include "model/file/model_file.hpp"

namespace id3 {

Model::Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model::Kind Model::kind() const {
    const RuleSet& model = state_->model;
    if (model.linear) return Kind::equation;
    if (model.shape.is_card()) return Kind::scorecard;
    if (model.shape.is_list()) return Kind::rule_list;
    if (model.has_classes()) return Kind::tree;
    return model.answers.has_formulas() ? Kind::formula_tree : Kind::mean_tree;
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

std::size_t Model::rule_count() const {
    return state_->model.shape.rule_count();
}

void Model::save(const std::string& path) const {
    require_replaceable(path, model_file_kind);
    save_file(path, to_string());
}

std::string Model::to_string() const {
    return captured([&](Output& out) { write_model(out, state_->model); });
}

}  // namespace id3
