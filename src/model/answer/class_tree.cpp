#include "model/answer/class_tree.hpp"

namespace id3 {
namespace {

ClassCount count_of_row(const Selection& selection, RowId row) {
    return {selection.cells().target.codes[row], selection.copies_of(row), selection.amount_of(row).weight};
}

}  // namespace

void ClassTreeBuilder::add(ClassCounts counts, std::optional<Split> split) {
    answers_.add_decided(counts, shape_.next_parent());
    shape_.add(std::move(split));
}

std::vector<ClassCount> count_classes(const Selection& selection, Rows rows) {
    std::vector<ClassCount> counts;
    counts.reserve(rows.size());
    for (const RowId row : rows) counts.push_back(count_of_row(selection, row));
    return merged(std::move(counts));
}

ClassAnswers answers_from_rows(const Tree& shape, const Selection& selection, const Aim& aim) {
    std::vector<std::vector<ClassCount>> counts(shape.size());
    for (const RowId row : selection.rows())
        counts[shape.route(selection.cells(), row)].push_back(count_of_row(selection, row));
    for (NodeId node = shape.size(); node-- > 0;) {
        for (const NodeId child : shape.children(node)) {
            counts[node].insert(counts[node].end(), counts[child].begin(), counts[child].end());
        }
        counts[node] = merged(std::move(counts[node]));
    }
    const std::vector<std::optional<NodeId>> parents = shape.parents();
    ClassAnswers answers(aim);
    for (NodeId node = 0; node < shape.size(); ++node) answers.add_decided(counts[node], parents[node]);
    return answers;
}

}  // namespace id3
