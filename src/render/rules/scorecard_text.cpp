#include "render/rules/scorecard_text.hpp"

#include <fmt/ranges.h>

#include "render/picture/palette.hpp"
#include "render/rules/rule_printer.hpp"
#include "render/words/answer_wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// What one column adds to a row that fits a rule on it alone: those points, and the points of each wider rule
// on that column. None if there is no wider rule, or if `disclosure` would not show one of them.
std::optional<double> points_of_column(const RuleSet& model, std::size_t rule, const Disclosure& disclosure) {
    const Scorecard& card = model.shape.card();
    const Premise& own = card.premises()[rule];
    double points = 0;
    std::size_t rules = 0;
    for (std::size_t other = 0; other < card.rule_count() && own.size() == 1; ++other) {
        const Premise& wider = card.premises()[other];
        if (wider.size() > 1 || wider.front().column != own.front().column) continue;
        const auto leaves_some_out = [&](const Condition& outside) {
            return !intersection(own.front(), outside).is_impossible();
        };
        if (std::ranges::any_of(complement_of(wider.front()), leaves_some_out)) continue;
        if (!disclosure.allows_points_of(model.rule_rows[other])) return std::nullopt;
        points += card.points().by_rule[other];
        ++rules;
    }
    return rules > 1 ? std::optional(card.amount_of(points)) : std::nullopt;
}

// Rules on one column stand together, and so do all pairs.
bool starts_a_group(std::span<const Premise> premises, std::size_t rule) {
    const auto group_of = [&](std::size_t index) {
        return premises[index].size() == 1 ? std::optional(premises[index].front().column) : std::nullopt;
    };
    return rule == 0 || group_of(rule) != group_of(rule - 1);
}

void write_point_rules(Output& out, const RuleSet& model) {
    const Scorecard& card = model.shape.card();
    std::vector<GridRow> grid;
    for (std::size_t rule = 0; rule < card.rule_count(); ++rule) {
        const std::optional<double> in_all = points_of_column(model, rule, {});
        grid.push_back(
            {shown_points(card.amount_of_rule(rule)),
             fmt::format("({}{})", count_of(model.rule_rows[rule], "row"),
                         in_all ? fmt::format("; {} in all for this column", shown_points(*in_all)) : "")});
    }
    const std::vector<std::string> outcomes = grid_lines(grid, "rl");
    std::size_t width = 0;
    for (const std::string& outcome : outcomes) width = std::max(width, outcome.find(" row"));

    ShortWording wording(model);
    // Pairs align among themselves, so that they do not push the points of the other rules far away.
    std::array printers{RulePrinter(out, model.shape, std::ref(wording), width),
                        RulePrinter(out, model.shape, std::ref(wording), width)};
    const auto printer_of = [&](const RuleView& rule) -> RulePrinter& {
        return printers.at(rule.all_of.size() == 1 ? 0 : 1);
    };
    for_each_rule(model, [&](const RuleView& rule) { printer_of(rule).measure(rule); });
    const bool has_base = card.points().base != 0 || card.rule_count() == 0;
    if (has_base) out.print("{:{}}BASE {}\n", "", printers[0].margin(), format_number(card.base_amount()));
    for_each_rule(model, [&](const RuleView& rule) {
        const std::size_t index = rule.number.value() - 1;
        if (starts_a_group(card.premises(), index) && (has_base || index > 0)) out.write("\n");
        printer_of(rule).begin(rule);
        out.print("{}\n", outcomes[index]);
    });
    write_notes(out, wording);
}

// The totals of the training rows or, if those are over `most`, round totals that span them.
std::vector<AnswerId> round_totals(const RuleSet& model, std::size_t most) {
    const Scorecard& card = model.shape.card();
    std::vector<AnswerId> seen = model.shape.leaves();
    std::erase_if(seen, [&](AnswerId answer) { return model.answers.rows(answer) == 0; });
    if (seen.size() <= most) return seen;
    double step = 1;
    for (int steps = 1; seen.back() - seen.front() >= step * static_cast<double>(most); ++steps)
        step *= steps % 3 == 2 ? 2.5 : 2;
    std::vector<AnswerId> round;
    for (AnswerId answer = seen.front(); answer <= seen.back(); ++answer) {
        if (std::fmod(card.top_of(answer), step) == 0) round.push_back(answer);
    }
    return round;
}

double risk_at(const RuleSet& model, AnswerId answer) {
    return model.answers.share(answer, model.curve.value().label);
}

std::string shown_outcome(const RuleSet& model) {
    const ColumnInfo& target = model.schema.target;
    return shown(target.name) + " = " + shown(target.values[model.curve.value().label]);
}

// The curve as a formula, and the totals at which the answer changes.
std::string describe_curve(const RuleSet& model) {
    const auto [label, intercept, slope] = model.curve.value();
    std::vector<std::string> answers;
    for (const AnswerId answer : model.shape.leaves()) {
        if (answer > 1 && model.answers.label(answer) == model.answers.label(answer - 1)) continue;
        if (answers.size() == 1)
            answers.back() += " up to a total of " + format_number(model.total_at(answer - 1));
        answers.push_back(shown_class(model.schema, model.class_name(answer)) +
                          (answer == 1 ? "" : " from " + format_number(model.total_at(answer))));
    }
    return fmt::format("The risk of {} is 1 / (1 + exp(-({} {} {} × total))).\nIt predicts {}{}.",
                       shown_outcome(model), format_number(intercept), slope < 0 ? '-' : '+',
                       format_number(std::abs(slope)), fmt::join(answers, ", and "),
                       answers.size() == 1 ? " for every total" : "");
}

std::string describe_sum(const RuleSet& model) {
    const bool has_base = model.shape.card().points().base != 0;
    return fmt::format(
        "Add {}the points of every rule that fits. A missing value fits only a rule that says so.{}",
        has_base ? "to the base " : "up ",
        model.curve ? ""
                    : fmt::format("\nThe total is the estimate of {}.", shown(model.schema.target.name)));
}

// What the training rows with such totals really had.
doc::Table band_table(const RuleSet& model, const Disclosure& disclosure) {
    const Answers& answers = model.answers;
    doc::Table table{"The training rows, by their total", {"total", "rows", "mean", "RMSE"}, "r"};
    if (model.curve) table.headings = {"total", "rows", "expected risk", "had " + shown_outcome(model)};
    for (const Band& band : bands_of(model)) {
        Amount all;
        double expected = 0;
        double observed = 0;
        for (AnswerId answer = band.first; answer <= band.last; ++answer) {
            all += answers.amount(answer);
            if (!model.curve) continue;
            expected += answers.weight(answer) * risk_at(model, answer);
            observed += answers.weight(answer) * answers.observed_share(answer, model.curve->label);
        }
        std::vector<doc::Cell> cells{describe(model, band), doc::count_cell(all.rows), "-", "-"};
        if (all.rows > 0 && disclosure.allows_mean_of(all.rows)) {
            cells[2] = model.curve ? doc::share_cell(expected / all.weight, palette::heat(1))
                                   : format_number(answers.number(band.first).mean);
            cells[3] = model.curve ? doc::share_cell(observed / all.weight, palette::heat(1))
                                   : shown_error(answers.number(band.first).rmse);
        }
        table.add(std::move(cells));
    }
    return table;
}

doc::Table table_of_totals(const RuleSet& model) {
    constexpr std::size_t most_totals = 100;
    doc::Table table{.caption = "The risk for each total",
                     .headings = {"total", "risk", "answer"},
                     .alignments = "rrl",
                     .look = doc::Look::folded};
    for (const AnswerId answer : round_totals(model, most_totals))
        table.add({format_number(model.total_at(answer)),
                   doc::share_cell(risk_at(model, answer), palette::heat(1)),
                   shown(model.class_name(answer))});
    return table;
}

}  // namespace

doc::Document scorecard_text(const RuleSet& model) {
    doc::Document text{doc::Paragraph{describe_sum(model)},
                       doc::Listing{[&model](Output& out) { write_point_rules(out, model); }}};
    if (!model.curve) return text;
    constexpr std::size_t most_totals = 16;
    doc::Table strip{.headings = {"total"}, .alignments = "lr", .rows = {{{"risk"}}}};
    for (const AnswerId answer : round_totals(model, most_totals)) {
        strip.headings.push_back(format_number(model.total_at(answer)));
        strip.rows.front().cells.emplace_back(short_percent(risk_at(model, answer)));
    }
    doc::append(text, {std::move(strip), doc::Paragraph{describe_curve(model)}});
    return text;
}

doc::Document scorecard_tables(const RuleSet& model, const Disclosure& disclosure,
                               const ConditionWording& wording) {
    doc::Document tables{doc::Paragraph{describe_sum(model)}, points_table(model, disclosure, wording)};
    if (model.curve) doc::append(tables, {doc::Paragraph{describe_curve(model)}, table_of_totals(model)});
    tables.emplace_back(band_table(model, disclosure));
    return tables;
}

doc::Table points_table(const RuleSet& model, const Disclosure& disclosure, const ConditionWording& wording) {
    const Scorecard& card = model.shape.card();
    doc::Table table{.headings = {"rule", "conditions", "points", "in all for the column", "rows"},
                     .alignments = "rlr",
                     .look = doc::Look::rules};
    const auto points_cell = [](double amount) { return doc::Cell(shown_points(amount), amount); };
    if (const double base = card.base_amount(); base != 0 || card.rule_count() == 0)
        table.add(
            {"base", "ALWAYS", {format_number(base), base}, "", doc::count_cell(model.training_rows())});
    for_each_rule(model, [&](const RuleView& rule) {
        const std::size_t index = rule.number.value() - 1;
        const std::optional<double> in_all = points_of_column(model, index, disclosure);
        table.add({{std::to_string(index + 1), index + 1},
                   premise_of(model.shape, rule, wording, "\nAND "),
                   disclosure.allows_points_of(model.rule_rows[index]) ? points_cell(rule.points.value())
                                                                       : folded_answer,
                   in_all ? points_cell(*in_all) : "",
                   doc::count_cell(model.rule_rows[index])});
    });
    return table;
}

std::string describe(const RuleSet& model, const Band& band) {
    if (!band.above) return band.most ? "up to " + format_number(*band.most) : "any";
    if (!model.curve)
        return "over " + format_number(*band.above) + (band.most ? " to " + format_number(*band.most) : "");
    const std::string least = format_number(model.total_at(band.first));
    if (!band.most) return least + " or more";
    return band.first == band.last ? least : least + " to " + format_number(*band.most);
}

}  // namespace id3
