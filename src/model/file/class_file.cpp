#include "model/file/class_file.hpp"

#include <utility>

#include "model/file/shape_file.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

class CountReader {
public:
    CountReader(const Json& arrays, const Schema& schema, const Aim& aim)
        : schema_(schema),
          class_lengths_(arrays, "class_lengths"),
          classes_(arrays, "classes"),
          class_rows_(arrays, "class_rows") {
        if (schema.is_weighted()) class_weights_.emplace(arrays, "class_weights");
        if (aim.has_unequal_costs()) answers_.emplace(arrays, "answers");
    }

    std::vector<ClassCount> next_counts() {
        std::vector<ClassCount> counts(class_lengths_.next_below(schema_.target.values.size() + 1));
        require(!counts.empty(), "a node has no rows");
        std::size_t total = 0;
        for (std::size_t i = 0; i < counts.size(); ++i) {
            counts[i] = {classes_.next_below(schema_.target.values.size()),
                         class_rows_.next_below(limits::rows + 1)};
            require(i == 0 || counts[i - 1].label < counts[i].label, "a node's classes are out of order");
            total += counts[i].rows;
            require(counts[i].rows > 0 && total <= limits::rows, "a node has an impossible number of rows");
            if (class_weights_) counts[i].weight = class_weights_->next_number();
            require(counts[i].weight > 0, "a class has no weight");
        }
        require(std::isfinite(total_weight(counts)), "a node has an impossible weight");
        return counts;
    }

    std::optional<ClassId> next_answer() {
        return answers_ ? std::optional(answers_->next_below(schema_.target.values.size())) : std::nullopt;
    }

    void require_all_used() const {
        for (const Items* items : {&class_lengths_, &classes_, &class_rows_}) {
            items->require_all_used();
        }
        if (class_weights_) class_weights_->require_all_used();
        if (answers_) answers_->require_all_used();
    }

private:
    const Schema& schema_;
    Items class_lengths_, classes_, class_rows_;
    std::optional<Items> class_weights_, answers_;
};

void require_counts_add_up(std::span<const std::optional<AnswerId>> parents, const ClassAnswers& answers,
                           std::size_t classes) {
    constexpr double rounding = 1e-9;
    Buffer<AnswerId> children = all_rows(answers.size());
    std::ranges::stable_sort(children, {}, [&](AnswerId child) { return parents[child]; });
    std::vector<Amount> below(classes);
    for (auto child = children.begin() + 1; child != children.end();) {
        const AnswerId parent = parents[*child].value_or(overall_answer);
        std::uint64_t rows_below = 0;
        for (; child != children.end() && parents[*child] == parent; ++child) {
            rows_below += answers.rows(*child);
            for (const ClassCount& count : answers.counts(*child))
                below[count.label] += {count.rows, count.weight};
        }
        bool equal = rows_below == answers.rows(parent);
        for (const ClassCount& count : answers.counts(parent)) {
            const Amount sum = std::exchange(below[count.label], {});
            equal &= sum.rows == count.rows && std::abs(sum.weight - count.weight) <= rounding * count.weight;
        }
        require(equal, "a node's counts are not the sum of its branches'");
    }
}

}  // namespace

void write_class_arrays(JsonWriter& json, const Classifier& model) {
    const ClassAnswers& answers = model.answers;
    const auto per_count = [&](const char* key, auto member) {
        write_per_node(json, key, model.shape, [&](NodeId node) {
            for (const ClassCount& count : answers.counts(node)) json.value(count.*member);
        });
    };
    write_per_node(json, "class_lengths", model.shape,
                   [&](NodeId node) { json.value(answers.counts(node).size()); });
    per_count("classes", &ClassCount::label);
    per_count("class_rows", &ClassCount::rows);
    if (model.schema.is_weighted()) per_count("class_weights", &ClassCount::weight);
    if (answers.aim().has_unequal_costs())
        write_per_node(json, "answers", model.shape, [&](NodeId node) { json.value(answers.label(node)); });
}

ClassAnswers read_class_arrays(const Json& arrays, const Schema& schema, const Aim& aim,
                               std::span<const std::optional<AnswerId>> parents) {
    require(schema.target.values.size() <= limits::classes, "it has too many classes");
    ClassAnswers answers(aim);
    CountReader reader(arrays, schema, aim);
    for (const std::optional<AnswerId> parent : parents) {
        const std::vector<ClassCount> counts = reader.next_counts();
        const std::optional<ClassId> label = reader.next_answer();
        label ? answers.add(counts, *label) : answers.add_decided(counts, parent);
    }
    reader.require_all_used();

    require_counts_add_up(parents, answers, schema.target.values.size());
    require(!aim.positive || count_of_class(answers.counts(overall_answer), *aim.positive).rows > 0,
            "the positive class has no rows");
    return answers;
}

}  // namespace id3
