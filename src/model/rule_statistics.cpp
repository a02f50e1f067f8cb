#include "model/rule_statistics.hpp"

#include "table/threads.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

std::vector<MissingCount> count_missing(const RuleSet& model, const Selection& rows) {
    const Cells& cells = rows.cells();
    std::vector<MissingCount> counts;
    std::vector<bool> is_counted(cells.columns.size());
    for_each_rule(model, [&](const RuleView& rule) {
        for (const Condition& condition : rule.all_of) {
            if (!condition.or_missing || condition.test == Test::none) continue;
            counts.push_back({rule.answer, condition.column});
            is_counted[condition.column] = true;
        }
    });
    std::ranges::sort(counts);
    for (ColumnId column = 0; column < is_counted.size(); ++column) {
        for (const RowId row : is_counted[column] ? rows.rows() : Rows()) {
            if (!cells.columns[column].is_missing(row)) continue;
            const MissingCount none{model.shape.route(cells, row), column};
            const auto own = std::ranges::lower_bound(counts, none);
            if (own != counts.end() && own->rule == none.rule && own->column == column)
                own->rows += rows.copies_of(row);
        }
    }
    std::erase_if(counts, [](const MissingCount& count) { return count.rows == 0; });
    return counts;
}

using Variations = std::map<ColumnId, WideFloat>;

// Empty if nothing varies.
std::vector<double> shares_by_column(const Variations& variations, const Cells& cells) {
    WideFloat all = 0;
    for (const auto& [column, variation] : variations) all += variation;
    if (!(all > 0) || !std::isfinite(all)) return {};
    std::vector<double> shares(cells.columns.size());
    for (const auto& [column, variation] : variations) shares[column] = static_cast<double>(variation / all);
    return as_shares(std::move(shares));
}

// The indicators of one column count as one term, since they move the estimate together.
std::vector<double> term_shares_of(const RuleSet& model, const Selection& rows) {
    const Cells& cells = rows.cells();
    std::vector<Buffer<RowId>> by_rule(model.answers.size());
    for (const RowId row : rows.rows()) by_rule[model.shape.route(cells, row)].push_back(row);

    std::vector<Variations> within_rules(by_rule.size());
    for_each_part(by_rule.size(), rows.rows().size(), [&](std::size_t rule) {
        if (by_rule[rule].empty()) return;
        std::map<ColumnId, Formula> parts;
        for (const Summand& summand : model.answers.formula(static_cast<AnswerId>(rule)).summands)
            parts[summand.term.column].summands.push_back(summand);
        for (const auto& part : parts) {
            const auto part_of = [&](RowId row) { return part.second.sum(cells, row); };
            within_rules[rule][part.first] = spread_of(rows, by_rule[rule], part_of).squared_error();
        }
    });
    Variations variations;
    for (const Variations& own : within_rules) {
        for (const auto& [column, variation] : own) variations[column] += variation;
    }
    return shares_by_column(variations, cells);
}

// A rule's points are split evenly among its columns.
void add_card_statistics(RuleSet& model, const Selection& rows) {
    const Scorecard& card = model.shape.card();
    const Cells& cells = rows.cells();
    model.rule_rows.assign(card.rule_count(), 0);
    Variations variations;
    for (const ColumnId column : card.tested_columns()) {
        Buffer<double> parts(cells.rows, 0);
        for (std::size_t rule = 0; rule < card.rule_count(); ++rule) {
            const Premise& premise = card.premises()[rule];
            if (std::ranges::count(premise, column, &Condition::column) == 0) continue;
            const double part = card.points().by_rule[rule] / static_cast<double>(premise.size());
            model.rule_rows[rule] = 0;
            for (const RowId row : rows_meeting(premise, cells, rows.rows())) {
                parts[row] += part;
                model.rule_rows[rule] += rows.copies_of(row);
            }
        }
        variations[column] =
            spread_of(rows, rows.rows(), [&](RowId row) { return parts[row]; }).squared_error();
    }
    model.term_shares = shares_by_column(variations, cells);
}

}  // namespace

void add_rule_statistics(RuleSet& model, const Selection& rows) {
    if (model.shape.is_card()) return add_card_statistics(model, rows);
    model.missing = count_missing(model, rows);
    if (model.answers.has_formulas()) model.term_shares = term_shares_of(model, rows);
}

}  // namespace id3
