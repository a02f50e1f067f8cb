#include "model/file/constraints_file.hpp"

#include "model/file/answers_file.hpp"

namespace id3 {
namespace {

void read_pooled_answers(const Json& json, RuleSet& model) {
    const std::size_t classes = model.schema.target.values.size();
    std::optional<Items> shares;
    if (model.has_classes()) shares.emplace(json, "shares");
    for (const Json& item : array_of(json, "pooled")) {
        const AnswerId node = whole_number_below(item, model.shape.size(), "pooled");
        require(node != overall_answer && model.shape.is_tree(), "only the branches of a tree can be pooled");
        if (!shares) {
            model.answers.pool(node, model.answers.number(node).mean);
            continue;
        }
        const Json& listed = shares->next();
        require(listed.is_array() && listed.size() == classes,
                "a pooled rule must have a share for each class");
        auto next = listed.begin();
        model.answers.pool(node, read_shares(classes, [&] { return finite_number(*next++, "shares"); }));
    }
    if (shares) shares->require_all_used();
}

}  // namespace

void write_constraints(JsonWriter& json, const RuleSet& model) {
    const Constraints& constraints = model.constraints;
    const Answers& answers = model.answers;
    if (constraints.first) json.field("first", constraints.first);
    if (constraints.monotone.empty()) return;
    json.key("monotone").object([&] {
        json.field("rising", constraints.columns_that_are(Direction::rising));
        json.field("falling", constraints.columns_that_are(Direction::falling));
        json.field("pooled", std::vector(answers.pooled().begin(), answers.pooled().end()));
        if (!model.has_classes()) return;
        json.field("class", constraints.rated);
        json.key("shares").array([&] {
            for (const AnswerId node : answers.pooled())
                json.value(answers.all_shares(node, model.schema.target.values.size()));
        });
    });
}

void read_constraints(const Json& json, RuleSet& model) {
    Constraints& constraints = model.constraints;
    const std::size_t columns = model.schema.file_columns().size();
    if (json.contains("first")) constraints.first = whole_number_below(json["first"], columns, "first");
    if (!json.contains("monotone")) return;
    require(!model.shape.is_list() && !model.answers.has_formulas(),
            "a list, or a model with formulas, cannot be monotone");
    const Json& monotone = json["monotone"];
    for (const auto& [key, direction] :
         {std::pair{"rising", Direction::rising}, {"falling", Direction::falling}}) {
        for (const Json& column : array_of(monotone, key))
            constraints.monotone[whole_number_below(column, columns, key)] = direction;
    }
    require(!constraints.monotone.empty(), "it is monotone in no column");
    if (model.has_classes())
        constraints.rated =
            whole_number_below(field_of(monotone, "class"), model.schema.target.values.size(), "class");
    read_pooled_answers(monotone, model);
}

}  // namespace id3
