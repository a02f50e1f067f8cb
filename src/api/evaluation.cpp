#include "api/evaluation.hpp"

#include <map>

#include "csv/batches.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

Scorecard evaluate_file(const TreeModel& model, const CsvInput& input, const Feedback& feedback) {
    BatchReader reader(input.path, input.options,
                       {model.schema, model.tree.tested_columns(), WithTarget::yes}, feedback);
    std::vector<std::string> labels = model.schema.target.values;
    const std::size_t known = labels.size();
    std::map<std::string, ClassId> unseen;
    std::vector<Outcomes> by_slot(reader.slots());
    Outcomes all;

    const auto work = [&](std::size_t slot, const Batch& batch, const Records& /*records*/) {
        by_slot[slot] = {};
        for (std::size_t row = 0; row < batch.cells.rows; ++row)
            by_slot[slot].record(model.tree, batch.cells, row);
    };
    const auto emit = [&](std::size_t slot, const Batch& batch) {
        for (const std::string& label : batch.unseen_labels) {
            if (unseen.emplace(label, static_cast<ClassId>(labels.size())).second) labels.push_back(label);
        }
        if (unseen.size() > limits::classes) {
            throw data_error("{}: {} has over {} that training never saw; check that it is the right column",
                             reader.layout().file_name, in_quotes(model.schema.target.name),
                             count_of(limits::classes, "class"));
        }
        all.add(by_slot[slot], [&](ClassId label) {
            return label < known ? label : unseen.at(batch.unseen_labels[label - known]);
        });
    };
    reader.read({work, emit});

    Scorecard card(std::move(labels), std::move(all));
    warn_if_no_better_than_baseline(card, feedback);
    return card;
}

void warn_if_no_better_than_baseline(const Scorecard& card, const Feedback& feedback) {
    if (card.correct > card.outcomes.baseline_correct) return;
    feedback.warn(
        "the rules do no better ({}) than the baseline of always answering the training majority ({})",
        percent(card.accuracy()), percent(card.baseline()));
}

}  // namespace id3
