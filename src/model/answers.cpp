#include "model/answers.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "text/number.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

ClassCount count_of_row(const Selection& selection, RowId row) {
    return {selection.cells().target.codes[row], selection.copies_of(row), selection.amount_of(row).weight};
}

}  // namespace

std::vector<ClassShare> shares_of(ClassCounts counts) {
    const Amount all{total_rows(counts), total_weight(counts)};
    std::vector<ClassShare> shares;
    for (const ClassCount& count : counts)
        shares.push_back({count.label, share_of({count.rows, count.weight}, all)});
    return shares;
}

double rounded_mean(double mean, double sd) {
    constexpr int least_digits = 5;
    return rounded_within(mean, sd / 200, least_digits);
}

double rounded_error(double error) {
    return rounded_to_digits(error, 10);
}

NumberAnswer mean_answer(const Spread& spread) {
    const double mean = rounded_mean(spread.mean, spread.sd);
    return {spread.amount, std::clamp(mean, spread.extent.least, spread.extent.most),
            rounded_error(spread.sd)};
}

double rmse_of(const Formula& formula, const Selection& selection, Rows rows) {
    const Cells& cells = selection.cells();
    WideFloat squares = 0;
    double all = 0;
    const Buffer<double> sums = formula.sums(cells, rows);
    for (std::size_t i = 0; const RowId row : rows) {
        const double weight = selection.amount_of(row).weight;
        const WideFloat error =
            static_cast<WideFloat>(cells.target.numbers[row]) - formula.bounded(sums[i++]);
        squares += weight * error * error;
        all += weight;
    }
    return static_cast<double>(std::sqrt(squares / all));
}

void Answers::add(ClassId label, ClassCounts counts) {
    counts_.insert(counts_.end(), counts.begin(), counts.end());
    entries_.push_back({.rows = total_rows(counts),
                        .label = label,
                        .correct = count_of_class(counts, label).rows,
                        .counts_end = static_cast<std::uint32_t>(counts_.size()),
                        .weight = total_weight(counts)});
}

void Answers::add_decided(ClassCounts counts, std::optional<AnswerId> parent) {
    add(objective_.decide(counts, parent ? std::optional(label(*parent)) : std::nullopt), counts);
}

void Answers::add(ClassId label, ClassCounts counts, std::vector<ClassShare> shares) {
    given_shares_[size()] = std::move(shares);
    add(label, counts);
}

void Answers::add(NumberAnswer answer) {
    entries_.push_back({.rows = static_cast<RowCount>(answer.amount.rows), .weight = answer.amount.weight});
    numbers_.push_back(std::move(answer));
}

void Answers::remove_last() {
    counts_.resize(counts_.size() - counts(size() - 1).size());
    entries_.pop_back();
    if (!has_classes()) numbers_.pop_back();
}

void Answers::pool(AnswerId answer, std::vector<ClassShare> shares) {
    pooled_.insert(answer);
    given_shares_[answer] = std::move(shares);
}

void Answers::pool(AnswerId answer, double mean) {
    pooled_.insert(answer);
    NumberAnswer& own = numbers_[answer];
    if (mean != own.mean)
        own = {own.amount, mean, rounded_error(std::min(std::hypot(own.sd, own.mean - mean), DBL_MAX))};
}

void Answers::set_label(AnswerId answer, ClassId label) {
    entries_[answer].label = label;
    entries_[answer].correct = count_of_class(counts(answer), label).rows;
}

ClassCounts Answers::counts(AnswerId answer) const {
    const std::uint32_t begin = answer == 0 ? 0 : entries_[answer - 1].counts_end;
    return std::span(counts_).subspan(begin, entries_[answer].counts_end - begin);
}

double Answers::share(AnswerId answer, ClassId label) const {
    if (!given_shares_.contains(answer)) return observed_share(answer, label);
    const std::vector<ClassShare> given = shares(answer);
    const auto found = std::ranges::find(given, label, &ClassShare::label);
    return found == given.end() ? 0 : found->share;
}

double Answers::observed_share(AnswerId answer, ClassId label) const {
    const ClassCount count = count_of_class(counts(answer), label);
    return rows(answer) == 0 ? 0 : share_of({count.rows, count.weight}, amount(answer));
}

std::vector<ClassShare> Answers::shares(AnswerId answer) const {
    if (const auto given = given_shares_.find(answer); given != given_shares_.end()) return given->second;
    return shares_of(counts(answer));
}

std::vector<double> Answers::all_shares(AnswerId answer, std::size_t classes) const {
    std::vector<double> by_class(classes);
    for (const ClassShare& each : shares(answer)) by_class[each.label] = each.share;
    return by_class;
}

std::map<ColumnId, double> Answers::imputed_values() const {
    std::map<ColumnId, double> by_column;
    for (const NumberAnswer& answer : numbers_) {
        for (const Summand& summand : answer.formula.summands) {
            if (summand.term.kind == Term::Kind::power) by_column[summand.term.column] = summand.imputed;
        }
    }
    return by_column;
}

AnswersAlike Answers::alike() const {
    return [this](AnswerId first, AnswerId second) {
        if (!has_classes()) return formula(first) == formula(second);
        return label(first) == label(second) && (!positive() || rate(first) == rate(second));
    };
}

Answers Answers::subset(std::span<const AnswerId> kept) const {
    Answers chosen = has_classes() ? Answers(objective_) : Answers(leaves_);
    for (const AnswerId answer : kept)
        has_classes() ? chosen.add(label(answer), counts(answer)) : chosen.add(number(answer));
    return chosen;
}

std::vector<std::vector<ClassCount>> counts_reaching(const Answers& answers) {
    std::vector<std::vector<ClassCount>> reaching(answers.size());
    std::vector<ClassCount> later;
    for (AnswerId rule = answers.size(); rule-- > 1;) {
        std::ranges::copy(answers.counts(rule), std::back_inserter(later));
        reaching[rule] = later = merged(later);
    }
    reaching[overall_answer] = std::move(later);
    return reaching;
}

std::vector<NumberAnswer> numbers_reaching(const Answers& answers) {
    std::vector<NumberAnswer> reaching(answers.size(), answers.number(overall_answer));
    NumberAnswer later;
    for (AnswerId rule = answers.size(); rule-- > 1;) {
        const NumberAnswer& own = answers.number(rule);
        Amount all = later.amount;
        all += own.amount;
        const double share = later.amount.rows == 0 ? 1 : own.amount.weight / all.weight;
        // The variance is that within the two parts plus that between them.
        const double sd = std::hypot(std::sqrt(share) * own.sd, std::sqrt(1 - share) * later.sd,
                                     2 * std::sqrt(share * (1 - share)) * (own.mean / 2 - later.mean / 2));
        reaching[rule] = later = {all, std::lerp(later.mean, own.mean, share), sd};
    }
    return reaching;
}

Amount amount_ending_at(const Shape& shape, const Answers& answers, AnswerId answer) {
    if (shape.is_leaf(answer)) return answers.amount(answer);
    if (!shape.is_tree()) return {};
    Amount rest = answers.amount(answer);
    for (const NodeId child : shape.tree().children(answer))
        rest = {rest.rows - answers.rows(child), rest.weight - answers.weight(child)};
    return rest.rows == 0 ? Amount() : Amount{rest.rows, std::max(rest.weight, DBL_MIN)};
}

std::vector<ClassCount> counts_ending_at(const Shape& shape, const Answers& answers, AnswerId answer) {
    std::vector<ClassCount> rest;
    if (amount_ending_at(shape, answers, answer).rows == 0) return rest;
    for (ClassCount count : answers.counts(answer)) {
        for (const NodeId child :
             shape.is_tree() ? shape.tree().children(answer) : std::span<const NodeId>()) {
            const ClassCount below = count_of_class(answers.counts(child), count.label);
            count = {count.label, count.rows - below.rows, std::max(count.weight - below.weight, DBL_MIN)};
        }
        if (count.rows > 0) rest.push_back(count);
    }
    return rest;
}

FittedTree FittedTree::cut_back(const std::vector<bool>& make_leaf) const {
    Subtree kept = id3::cut_back(shape, make_leaf);
    return {std::move(kept.shape), answers.subset(kept.origins)};
}

std::vector<ClassCount> count_classes(const Selection& selection, Rows rows) {
    std::vector<ClassCount> counts;
    counts.reserve(rows.size());
    for (const RowId row : rows) counts.push_back(count_of_row(selection, row));
    return merged(counts);
}

Answers answers_from_rows(const Tree& shape, const Selection& selection, const Objective& objective) {
    std::vector<std::vector<ClassCount>> counts(shape.size());
    for (const RowId row : selection.rows())
        counts[shape.route(selection.cells(), row)].push_back(count_of_row(selection, row));
    for (NodeId node = shape.size(); node-- > 0;) {
        for (const NodeId child : shape.children(node))
            counts[node].insert(counts[node].end(), counts[child].begin(), counts[child].end());
        counts[node] = merged(counts[node]);
    }
    const std::vector<std::optional<NodeId>> parents = shape.parents();
    Answers answers(objective);
    for (NodeId node = 0; node < shape.size(); ++node) answers.add_decided(counts[node], parents[node]);
    return answers;
}

}  // namespace id3
