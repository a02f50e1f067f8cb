#include "render/rules/rules_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "evaluate/ranking.hpp"
#include "learn/importance.hpp"
#include "render/rules/equation.hpp"
#include "render/rules/rule_printer.hpp"
#include "render/rules/scorecard_text.hpp"
#include "render/words/answer_wording.hpp"
#include "text/output.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// What follows THEN in each rule.
struct Outcomes {
    std::size_t width = 0;  // of the widest
    std::function<void(Output&, const RuleView&, const RulePrinter&)> write{};
};

// "Play = Yes  (9/14)"
Outcomes class_outcomes(const RuleSet& model) {
    const Answers& answers = model.answers;
    std::vector<Phrase> phrases;  // by class
    for (const std::string& label : model.schema.target.values)
        phrases.emplace_back(shown(model.schema.target.name) + " = " + shown(label));
    std::size_t widest = 0;
    for (AnswerId answer = 0; answer < answers.size(); ++answer)
        widest = std::max(widest, phrases[answers.label(answer)].width);

    const CountWording counts(model);
    const auto by_weight = [&](AnswerId answer) -> std::string {
        if (!model.schema.is_weighted() || answers.rows(answer) == 0) return "";
        return fmt::format("; {} right, on {} of the weight", short_percent(answers.accuracy(answer)),
                           short_percent(answers.coverage(answer)));
    };
    const RowCount rows = answers.rows(overall_answer);
    const auto write = [&answers, phrases, widest, counts, by_weight](Output& out, const RuleView& rule,
                                                                      const RulePrinter& printer) {
        const std::string& phrase = phrases[answers.label(rule.answer)].text;
        out.write(printer.is_aligned() ? padded(phrase, widest) : phrase);
        out.print("  ({}{})\n", counts.of(answers.correct(rule.answer), answers.rows(rule.answer)),
                  by_weight(rule.answer));
    };
    return {widest + 4 + counts.of(rows, rows).size() + by_weight(overall_answer).size(), write};
}

Amount positives_of(const Metrics::ByRule& figures) {
    return {figures.positives.value(), figures.positive_weight.value()};
}

std::string describe_unseen(const Metrics::ByRule& figures) {
    if (figures.rows == 0) return "unseen: no rows";
    const std::string text =
        fmt::format("unseen: {} of {}", short_percent(figures.rate.value()), with_commas(figures.rows));
    return figures.held_up == false ? text + " ← " + did_not_hold_up : text;
}

// "69% yes  2.6x the average  1,036 rows  (15%)  predicts yes"
Outcomes rate_outcomes(const RuleSet& model, const Metrics* unseen) {
    const Answers& answers = model.answers;
    std::vector<GridRow> grid;  // by rule
    for (const AnswerId rule : model.shape.leaves()) {
        grid.push_back({describe_rate(model, rule), shown_lift(answers.lift(rule)) + " the average",
                        count_of(answers.rows(rule), "row"),
                        fmt::format("({}{})", short_percent(answers.coverage(rule)),
                                    model.schema.is_weighted() ? " of the weight" : ""),
                        "predicts " + shown(model.class_name(rule))});
        if (unseen != nullptr) grid.back().push_back(describe_unseen(unseen->by_rule[grid.size() - 1]));
    }
    std::vector<std::string> lines = grid_lines(grid, "rrrl");
    std::size_t width = 0;
    for (const std::string& line : lines) width = std::max(width, display_width(line));
    return {width, [lines = std::move(lines)](Output& out, const RuleView& rule, const RulePrinter&) {
                out.print("{}\n", lines[rule.number.value() - 1]);
            }};
}

// "price = 24.1  (76 rows, sd 4.1)"
Outcomes number_outcomes(const RuleSet& model) {
    std::size_t widest_formula = 0;
    std::size_t widest_rows = 0;
    for (const AnswerId rule : model.shape.leaves()) {
        widest_formula =
            std::max(widest_formula, display_width(describe(model.schema, model.answers.formula(rule))));
        widest_rows = std::max(widest_rows, describe_rows(model, rule).size() + 4);
    }
    const auto write = [&model, widest_formula](Output& out, const RuleView& rule,
                                                const RulePrinter& printer) {
        const Formula& formula = model.answers.formula(rule.answer);
        const std::string rows = fmt::format(" ({})", describe_rows(model, rule.answer));
        if (printer.is_aligned() && model.shape.rule_count() > 1)
            return out.print("{} {}\n", padded(describe(model.schema, formula), widest_formula), rows);
        std::vector<std::string> parts = formula_parts(model.schema, formula);
        parts.push_back(rows);
        write_flowing(out, parts, printer.outcome_margin(rule));
    };
    return {widest_formula + widest_rows, write};
}

Outcomes outcomes_of(const RuleSet& model, const Metrics* unseen) {
    if (!model.has_classes()) return number_outcomes(model);
    return model.answers.positive() ? rate_outcomes(model, unseen) : class_outcomes(model);
}

// Fallbacks read best as rules while they are few and have one condition each.
bool has_plain_fallbacks(const RuleSet& model) {
    constexpr std::size_t most_rules = 20;
    if (!model.has_classes() || model.shape.rule_count() > most_rules) return false;
    std::size_t count = 0;
    bool are_short = true;
    for_each_fallback(model, [&](const RuleView& rule) {
        ++count;
        are_short = are_short && rule.all_of.size() <= 1;
    });
    return count == 1 || (are_short && 2 * count < model.shape.rule_count());
}

// A paragraph for each class other than that of all the rows, and a line for that one.
void write_fallbacks_by_class(Output& out, const RuleSet& model, std::span<const Fallback> fallbacks,
                              std::size_t margin) {
    std::map<ClassId, std::map<std::string_view, std::vector<std::string_view>>> rules_by_class_and_cause;
    for (const auto& [node, cause, rules] : fallbacks)
        rules_by_class_and_cause[model.answers.label(node)][cause].emplace_back(rules);
    rules_by_class_and_cause.erase(model.answers.label(overall_answer));

    const std::string target = shown(model.schema.target.name);
    for (const auto& [label, by_cause] : rules_by_class_and_cause) {
        std::vector<std::string> parts;
        for (const auto& [cause, rules] : by_cause) {
            if (!parts.empty()) parts.back() += ',';
            parts.push_back(
                fmt::format("{} {} in rules {}", parts.empty() ? "if" : "or", cause, rules.front()));
            for (const std::string_view more : std::span(rules).subspan(1))
                parts.push_back(fmt::format("or {}", more));
        }
        const std::string answer =
            fmt::format("{:{}}{} = {} ", "", margin, target, shown(model.schema.target.values[label]));
        out.write(answer);
        write_flowing(out, parts, display_width(answer));
    }
    out.print("{:{}}OTHERWISE {} = {}\n", "", margin, target, shown(model.class_name(overall_answer)));
}

// Every split has a formula of its own, so they are left out where they would be longer than the rules.
void write_fallback_formulas(Output& out, const RuleSet& model, std::span<const Fallback> fallbacks,
                             std::size_t most_bytes) {
    std::size_t width = 0;
    for (const Fallback& fallback : fallbacks) width = std::max(width, display_width(fallback.place()));
    const std::string lines = captured([&](Output& own) {
        for (const Fallback& fallback : fallbacks) {
            own.print("   {}  ", padded(fallback.place(), width));
            write_flowing(own, formula_parts(model.schema, model.answers.formula(fallback.node)), width + 5);
        }
    });
    out.write(lines.size() <= most_bytes
                  ? lines
                  : "   the rules that are still open answer together, as predict --why shows\n");
}

// Every split has a rate of its own, so their conditions in full would outweigh the rules.
doc::Table fallback_rates(const RuleSet& model) {
    doc::Table table{.caption = std::string(fallback_heading), .alignments = "lrl", .indent = 3};
    for (const Fallback& fallback : fallbacks_of(model)) {
        table.add({fallback.place(), describe_rate(model, fallback.node),
                   "predicts " + shown(model.class_name(fallback.node))});
    }
    return table;
}

std::size_t rules_to_list(const RuleSet& model, std::optional<std::size_t> first_rules) {
    return std::min(model.shape.rule_count(), first_rules.value_or(SIZE_MAX));
}

void for_first_rules(const RuleSet& model, std::size_t count, RuleOrder order, const RuleVisitor& use) {
    std::size_t met = 0;
    for_each_rule(
        model,
        [&](const RuleView& rule) {
            if (met++ < count) use(rule);
        },
        order);
}

void write_remainder(Output& out, const RuleSet& model, std::size_t listed) {
    if (listed < model.shape.rule_count())
        out.print("… and {}\n", count_of(model.shape.rule_count() - listed, "more rule"));
}

// The first `listed` rules with their notes. If those are all, the fallbacks follow unless they have rates.
void write_rules(Output& out, const RuleSet& model, const Metrics* unseen, std::size_t listed) {
    const std::size_t start = out.size();
    const Outcomes outcomes = outcomes_of(model, unseen);
    ShortWording wording(model);
    RulePrinter printer(out, model.shape, std::ref(wording), outcomes.width);
    const std::vector<Fallback> fallbacks = model.answers.positive() || listed < model.shape.rule_count()
                                                ? std::vector<Fallback>()
                                                : fallbacks_of(model);
    const bool are_printed_as_rules = !fallbacks.empty() && has_plain_fallbacks(model);

    const auto measure = [&](const RuleView& rule) { printer.measure(rule); };
    for_first_rules(model, listed, RuleOrder::as_printed, measure);
    if (are_printed_as_rules) for_each_fallback(model, measure);

    const auto print = [&](const RuleView& rule) {
        printer.begin(rule);
        outcomes.write(out, rule, printer);
        const std::vector<std::string> missing = missing_parts(model, rule.answer);
        if (missing.empty()) return;
        const std::size_t margin = printer.outcome_margin(rule);
        out.print("{:{}}", "", margin);
        write_flowing(out, missing, margin);
    };
    for_first_rules(model, listed, RuleOrder::as_printed, print);
    write_remainder(out, model, listed);
    write_notes(out, wording);
    if (fallbacks.empty()) return;

    const std::size_t bytes_of_rules = out.size() - start;
    out.print("\n{}:\n", fallback_heading);
    if (are_printed_as_rules) return for_each_fallback(model, print);
    model.has_classes() ? write_fallbacks_by_class(out, model, fallbacks, printer.margin())
                        : write_fallback_formulas(out, model, fallbacks, bytes_of_rules);
}

std::string whole_percent(double share) {
    const std::string text = fmt::format("{:.0f}%", 100 * share);
    if (share > 0 && text == "0%") return "<1%";
    return share < 1 && text == "100%" ? ">99%" : text;
}

// "Share of the gain: Outlook 26%, …", with as many columns as fit the line.
std::string describe_importances(const RuleSet& model) {
    std::vector<std::string> shares;
    for (const auto& [column, share] : importances(model))
        shares.push_back(shown(model.schema.columns[column]) + " " + whole_percent(share));
    if (shares.empty()) return "";
    const std::string lead = fmt::format("Share of {}: ", name_of_gain(model));
    std::size_t most = 8;
    while (most > 3 && display_width(lead + list_of(shares, most)) > page_width) --most;
    return lead + list_of(shares, most);
}

// The end of a line of an outline: the node's training rows, and its answer if it is a rule.
std::string outline_figures(const RuleSet& model, NodeId node) {
    const Answers& answers = model.answers;
    std::string text = model.has_classes()
                           ? fmt::format("  [{}]", describe(model.schema, answers.counts(node)))
                           : fmt::format("  [{}, mean {}]", describe_rows(model, node),
                                         format_number(answers.number(node).mean));
    if (answers.positive()) text += "  " + describe_rate(model, node);
    const auto rule = model.shape.rule_number(node);
    if (!rule) return text;
    const std::string answer =
        model.has_classes() ? shown(model.class_name(node)) : describe(model.schema, answers.formula(node));
    return fmt::format("{}  → {}  (rule {})", text, answer, *rule);
}

void write_tree_outline(Output& out, const RuleSet& model, std::optional<std::size_t> max_depth,
                        std::size_t listed) {
    const Tree& tree = model.shape.tree();
    ShortWording wording(model.schema);
    std::vector<std::string> margins{""};  // for the children of the latest node at each depth
    std::size_t rules_so_far = 0;
    walk(tree, [&](const Visit& visit) {
        if (visit.depth > max_depth.value_or(visit.depth) || rules_so_far >= listed) return;
        if (tree.is_leaf(visit.node) || visit.depth == max_depth)
            rules_so_far = rules_under(tree, visit.node).last;
        if (visit.parent) {
            const bool is_last = visit.node == tree.children(*visit.parent).back();
            margins.resize(visit.depth);
            out.print("{}{}{}", margins.back(), is_last ? "└─ " : "├─ ",
                      wording.words_for(wording.shortened_edge(visit)));
            margins.push_back(margins.back() + (is_last ? "   " : "│  "));
        } else {
            out.write("all rows");
        }
        out.write(outline_figures(model, visit.node));
        if (!tree.is_leaf(visit.node) && visit.depth == max_depth) {
            const auto [first, last] = rules_under(tree, visit.node);
            out.print("  … {}", count_of(last - first + 1, "rule"));
        }
        out.write("\n");
    });
    write_remainder(out, model, rules_so_far);
    write_notes(out, wording);
}

void write_list_outline(Output& out, const RuleSet& model, std::size_t listed) {
    ShortWording wording(model);
    out.print("all rows{}\n", outline_figures(model, overall_answer));
    for_first_rules(model, listed, RuleOrder::by_number, [&](const RuleView& rule) {
        const std::string test = rule.all_of.empty()
                                     ? "└─ otherwise"
                                     : (rule.number == 1 ? "├─ " : "├─ else ") + wording(rule.all_of);
        out.print("{}{}\n", test, outline_figures(model, rule.answer));
    });
    write_remainder(out, model, listed);
    write_notes(out, wording);
}

// "rule 3", "rules 3 and 5", or empty.
template <typename IsMeant>
std::string rules_where(const RuleSet& model, const IsMeant& is_meant) {
    constexpr std::size_t most_listed = 12;
    std::vector<std::string> numbers;
    for (const AnswerId answer : model.shape.leaves()) {
        const std::optional<std::size_t> rule = model.shape.rule_number(answer);
        if (rule && is_meant(answer)) numbers.push_back(std::to_string(*rule));
    }
    return numbers.empty() ? "" : (numbers.size() == 1 ? "rule " : "rules ") + list_of(numbers, most_listed);
}

}  // namespace

doc::Document rules_text(const RuleSet& model, const Metrics* unseen,
                         std::optional<std::size_t> first_rules) {
    if (model.linear) return equation_document(model.schema, model.linear->equation);
    const std::size_t listed = rules_to_list(model, first_rules);
    const bool has_rates = model.answers.positive().has_value();
    doc::Document text;
    if (has_rates)
        doc::add_paragraph(text, describe_average(model, unseen, "unseen") +
                                     (model.shape.is_tree() ? " From the highest rate down:" : ""));
    doc::append(text, model.shape.is_card()
                          ? scorecard_text(model)
                          : doc::Document{doc::Listing{[&model, unseen, listed](Output& out) {
                                write_rules(out, model, unseen, listed);
                            }}});
    doc::add_paragraph(text, remark_on_order(model));
    doc::add_paragraph(text, remark_on_empty_rules(model));
    doc::add_paragraph(text, remark_on_constraints(model));
    if (has_rates) {
        doc::add_paragraph(text, describe_reach(model, unseen, "unseen"));
        if (doc::Table rates = fallback_rates(model);
            !rates.rows.empty() && listed == model.shape.rule_count())
            text.emplace_back(std::move(rates));
    }
    doc::add_paragraph(text, remark_on_costs(model));
    doc::add_paragraph(text, remark_on_formulas(model));
    doc::add_paragraph(text, describe_importances(model));
    return text;
}

doc::Listing outline_text(const RuleSet& model, std::optional<std::size_t> max_depth,
                          std::optional<std::size_t> first_rules) {
    return {[&model, max_depth, listed = rules_to_list(model, first_rules)](Output& out) {
        model.shape.is_list() ? write_list_outline(out, model, listed)
                              : write_tree_outline(out, model, max_depth, listed);
    }};
}

std::string remark_on_order(const RuleSet& model) {
    if (!model.shape.is_list() || model.shape.rule_count() == 1) return "";
    return "The first rule that fits answers, and each counts only the rows that get as far as it.";
}

std::string remark_on_empty_rules(const RuleSet& model) {
    const std::string rules =
        rules_where(model, [&](AnswerId rule) { return model.answers.rows(rule) == 0; });
    if (rules.empty()) return "";
    return fmt::format("No training row reaches {}. Such a rule is kept, with the figures of {}.", rules,
                       model.shape.is_list() ? "the rows that meet its conditions,\nor else of all the rows"
                                             : "the nearest rows");
}

std::string remark_on_constraints(const RuleSet& model) {
    const Schema& schema = model.schema;
    const Constraints& constraints = model.constraints;
    std::vector<std::string> lines;
    if (constraints.first)
        lines.push_back(fmt::format("The first test is of {}, as required.",
                                    shown(schema.columns[*constraints.first].name)));
    const std::string_view measure = model.has_classes() ? "rate" : "mean";
    for (const Direction direction : {Direction::rising, Direction::falling}) {
        std::vector<std::string> names;
        for (const ColumnId column : constraints.columns_that_are(direction))
            names.push_back(shown(schema.columns[column]));
        if (names.empty()) continue;
        const std::string of_class =
            model.has_classes() ? " = " + shown(schema.target.values[constraints.rated]) : "";
        lines.push_back(
            fmt::format("The constraint holds: all else equal, the {} of {}{} never {} as {} rises.", measure,
                        shown(schema.target.name), of_class,
                        direction == Direction::rising ? "falls" : "rises", fmt::join(names, " or ")));
    }
    const std::string pooled =
        rules_where(model, [&](AnswerId rule) { return model.answers.is_pooled(rule); });
    if (!pooled.empty())
        lines.push_back(fmt::format("To keep that order, the {} of {} is pooled with that of a neighbour.",
                                    measure, pooled));
    return fmt::format("{}", fmt::join(lines, "\n"));
}

std::string remark_on_costs(const RuleSet& model) {
    const Objective& objective = model.answers.objective();
    if (!objective.has_unequal_costs()) return "";
    return fmt::format("Each answer is the cheapest, where {}.",
                       describe(model.schema, objective.costs.value()));
}

std::string remark_on_formulas(const RuleSet& model) {
    if (!model.answers.has_formulas()) return "";
    const std::vector<ColumnId> used = model.used_columns();
    std::vector<ColumnId> in_formulas;
    std::vector<std::string> parts{"In a formula, a missing number counts as:"};
    for (const auto& [column, number] : model.answers.imputed_values()) {
        in_formulas.push_back(column);
        if (!std::ranges::binary_search(used, column)) continue;
        if (parts.size() > 1) parts.back() += ',';
        parts.push_back(shown_variable(model.schema.columns[column]) + " = " + format_number(number));
    }
    if (parts.size() == 1) return "";
    std::string lines = captured([&](Output& out) { write_flowing(out, parts, 0); });
    lines += remark_on_days(model.schema, in_formulas);
    lines.pop_back();
    return lines;
}

std::string describe_average(const RuleSet& model, const Metrics* unseen, std::string_view which) {
    const ColumnInfo& target = model.schema.target;
    const std::string in_training = short_percent(model.answers.rate(overall_answer));
    const std::string outcome =
        fmt::format("{} = {}", shown(target.name), shown(target.values[model.answers.positive().value()]));
    const std::string in_unseen = unseen != nullptr ? short_percent(unseen->rate.value()) : in_training;
    if (in_unseen == in_training) return fmt::format("On average, {} have {}.", in_training, outcome);
    return fmt::format("{} of the training rows have {}, and {} of the {} rows.", in_training, outcome,
                       in_unseen, which);
}

std::string describe_reach(const RuleSet& model, const Metrics* unseen, std::string_view which) {
    const Answers& answers = model.answers;
    const ClassId positive = answers.positive().value();
    std::size_t top = 0;
    RiskGroup in_training;
    RiskGroup in_unseen;
    for (const AnswerId rule : model.shape.leaves()) {
        if (model.is_sum() || answers.rows(rule) == 0 || answers.lift(rule) <= 1) continue;
        ++top;
        in_training.add(training_group(answers, rule, positive));
        if (unseen == nullptr) continue;
        const Metrics::ByRule& figures = unseen->by_rule[model.shape.rule_number(rule).value() - 1];
        in_unseen.add({.all = {figures.rows, figures.weight}, .positives = positives_of(figures)});
    }
    if (top == 0) return "";

    const auto reach = [&](const RiskGroup& above, const RiskGroup& all) {
        return fmt::format(
            "{} of the {} and {} of all {}", short_percent(share_of(above.all, all.all)),
            model.schema.is_weighted() ? "weight" : "rows",
            all.positives.rows == 0 ? "none" : short_percent(share_of(above.positives, all.positives)),
            shown_positive(model));
    };
    std::string text = fmt::format("{}{} above the average: {}.",
                                   model.shape.is_list() ? (top == 1 ? "One " : "") : "The top ",
                                   top == 1 ? "rule is" : with_commas(top) + " rules are",
                                   reach(in_training, training_group(answers, overall_answer, positive)));
    if (unseen == nullptr) return text;
    const Metrics::Class& positives = unseen->per_class[positive];
    const RiskGroup all_unseen{.all = {unseen->rows, unseen->weight},
                               .positives = {positives.rows, positives.weight}};
    return fmt::format("{}\nOn {} rows, that is {}.", text, which, reach(in_unseen, all_unseen));
}

}  // namespace id3
