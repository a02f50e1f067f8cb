#include "render/page/report.hpp"

#include <algorithm>

#include "evaluate/class_metrics.hpp"
#include "render/page/sections.hpp"
#include "render/rules/rule_table.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_columns_named = 200;

// "age (numbers)"
std::string name_and_kind(const ColumnInfo& column) {
    const std::string kind =
        column.is_numeric() ? "numbers" : count_of(column.values.size() + column.unlisted_values, "value");
    return fmt::format("{} ({})", shown(column.name), column.date ? "dates" : kind);
}

doc::Table column_table(const RuleSet& model, std::span<const std::string> left_out) {
    const Schema& schema = model.schema;
    const std::vector<ColumnId> sources = schema.sources_of(model.used_columns());
    const std::span<const ColumnInfo> columns = schema.file_columns();
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (ColumnId id = 0; id < columns.size(); ++id)
        (std::ranges::binary_search(sources, id) ? used : unused).push_back(name_and_kind(columns[id]));
    std::vector<std::string> unread;
    for (const std::string& name : left_out) {
        if (name != schema.group) unread.push_back(shown(name));
    }

    doc::Table table{.headings = {"part", "columns"}};
    const auto add = [&](const char* part, std::span<const std::string> names) {
        if (!names.empty()) table.add({part, list_of(names, most_columns_named)});
    };
    table.add({"Predicted", name_and_kind(schema.target)});
    if (const auto& weighting = schema.weighting)
        table.add({fmt::format("Each row's {}", weighting->word()), shown(weighting->column)});
    if (schema.group) table.add({"Each row's group", shown(*schema.group)});
    add("Used", used);
    add("Read, but not needed", unused);
    add("Left out", unread);
    return table;
}

// A stray cell may be anything, such as an address in the wrong column.
void leave_out_cells(Note& note) {
    for (const std::string& cell : note.cells) {
        const std::string quoted = in_quotes(cell);
        if (const std::size_t at = note.text.rfind(quoted); at != std::string::npos)
            note.text.replace(at, quoted.size(), in_quotes("…"));
    }
}

doc::Document notes_on_page(std::span<const Note> notes, const ReportOptions& options) {
    doc::Document paragraphs;
    for (Note note : notes) {
        if (!options.verbose) leave_out_cells(note);
        doc::add_paragraph(paragraphs, (note.is_warning ? "Warning: " : "Note: ") + printable(note.text),
                           note.is_warning ? doc::Tone::caution : doc::Tone::plain);
    }
    return paragraphs;
}

// It also shows that the file is a report, which a later one may replace.
doc::Document signature_of(const Provenance& origin) {
    if (origin.command.empty()) return {};
    return {doc::Paragraph{fmt::format("{} wrote this report, from the command:", origin.program)},
            doc::Paragraph{printable(origin.command), doc::Tone::code}};
}

doc::Document provenance_of(const RuleSet& model, const Results& results, const ReportOptions& options) {
    const Provenance& origin = results.origin;
    doc::Document provenance{doc::Heading{"What was read", "read"}, column_table(model, origin.left_out)};
    if (origin.data.empty())
        provenance.emplace_back(doc::Paragraph{
            "A saved model does not record the columns that training left out.", doc::Tone::aside});
    doc::append(provenance, notes_on_page(origin.notes, options));
    doc::Document choices = results.learning ? results.learning->choices : doc::Document();
    if (results.learning && results.learning->tuning.degrees.size() > 1)
        choices.emplace_back(degree_table(results.learning->tuning.degrees));
    if (choices.empty() && origin.command.empty()) return provenance;
    provenance.emplace_back(doc::Heading{"How it was made", "made"});
    doc::append(provenance, std::move(choices));
    doc::append(provenance, signature_of(origin));
    return provenance;
}

doc::Document heading_of(const RuleSet& model, const Provenance& origin) {
    const Schema& schema = model.schema;
    const auto positive = model.answers.positive();
    std::string about = fmt::format(
        "{}, learned from {} and {}{}{}", describe_kind(model), count_of(model.training_rows(), "row"),
        count_of(schema.file_columns().size(), "column"), origin.data.empty() ? "" : " of ", origin.data);
    about.front() = 'A';
    if (schema.is_weighted()) about += ", weighted by " + shown(schema.weighting.value().column);
    return {doc::Heading{positive ? fmt::format("Which rows have {} = {}?", shown(schema.target.name),
                                                shown(schema.target.values[*positive]))
                                  : "Predicting " + printable(schema.target.name)},
            doc::Paragraph{std::move(about), doc::Tone::aside}};
}

doc::Document pointer_to_warnings(std::span<const Note> notes) {
    const auto warnings = static_cast<std::size_t>(std::ranges::count_if(
        notes, [](const Note& note) { return note.is_warning && !undermines_figures(note); }));
    if (warnings == 0) return {};
    return {doc::Paragraph{fmt::format("See the {} under “What was read” before you rely on this.",
                                       warnings == 1 ? "warning" : count_of(warnings, "warning")),
                           doc::Tone::caution}};
}

doc::Document remarks_on_folding(const RuleSet& model, const RuleTrial& trial, const Disclosure& disclosure) {
    doc::Document remarks;
    if (const std::size_t folded = disclosure.folded_rules(); folded > 0) {
        remarks.emplace_back(doc::Paragraph{fmt::format(
            "This page folds {} of under {} training rows, so that no answer tells of a single row. {} shows "
            "{}.{}",
            count_of(folded, "rule"), Disclosure::least_rows, option::verbose.flag,
            folded == 1 ? "it" : "them",
            model.shape.is_tree() ? " The tree below marks any small branch that this table leaves out."
                                  : "")});
    }
    if (trial.metrics != nullptr && !model.has_classes() && !disclosure.allows_mean_of(1)) {
        remarks.emplace_back(
            doc::Paragraph{fmt::format("The mean of under {} {} rows is shown only with {}.",
                                       Disclosure::least_rows, trial.name, option::verbose.flag),
                           doc::Tone::aside});
    }
    return remarks;
}

doc::Document sections_on(const RuleSet& model, const std::optional<Measurement>& test,
                          const Disclosure& disclosure) {
    if (model.linear) {
        doc::Document sections{doc::Heading{"The equation", "equation"}};
        doc::append(sections, rules_document(model));
        return sections;
    }
    if (model.shape.is_card()) {
        doc::Document sections{doc::Heading{"The scorecard", "scorecard"}};
        doc::append(sections, remarks_on_folding(model, {}, disclosure));
        doc::append(sections, rules_document(model, {}, disclosure));
        return sections;
    }
    const RuleTrial trial = test ? RuleTrial{&test->metrics, test->adjective()} : RuleTrial();
    const std::string others =
        trial.name.empty() ? "" : fmt::format(", except where they say {}", trial.name);
    doc::Document sections{
        doc::Heading{"The rules", "rules"},
        doc::Paragraph{
            fmt::format("Figures are of the training rows{}. Coverage is a rule's share of them.", others),
            doc::Tone::aside}};
    doc::append(sections, remarks_on_folding(model, trial, disclosure));
    doc::append(sections, rules_document(model, trial, disclosure));
    doc::append(sections, {doc::Heading{model.shape.is_list() ? "The list" : "The tree", "tree"},
                           outline_of(model, disclosure)});
    return sections;
}

void require_room_on_a_page(const RuleSet& model) {
    if (model.shape.rule_count() > limits::report_rules) {
        throw data_error("a report holds at most {}, and this model has {}; train with {} or {}",
                         count_of(limits::report_rules, "rule"), with_commas(model.shape.rule_count()),
                         option::automatic, option::max_rules);
    }
}

}  // namespace

doc::Document comparison_page(const ComparedModels& models, const ComparisonFigures& figures,
                              std::string_view file, const Provenance& origin, const ReportOptions& options) {
    doc::Document page{doc::Heading{"Which model is better?"}};
    doc::append(page, comparison_report(models, figures, file, options.verbose ? 0 : Disclosure::least_rows));
    for (const auto& [model, metrics, ordinal, name] : models) {
        require_room_on_a_page(model);
        const Disclosure disclosure = options.verbose ? Disclosure() : Disclosure(model);
        const RuleTrial trial = model.is_sum() ? RuleTrial() : RuleTrial{&metrics, "test"};
        page.emplace_back(doc::Heading{fmt::format("The {} model", ordinal), ordinal});
        doc::append(page, remarks_on_folding(model, trial, disclosure));
        doc::Document rules = rules_document(model, trial, disclosure);
        // This page has no outline for a rule to link to.
        for (doc::Block& block : rules) {
            auto* const table = std::get_if<doc::Table>(&block);
            for (doc::Row& row : table != nullptr ? table->rows : std::span<doc::Row>()) row.node.reset();
        }
        doc::append(page, std::move(rules));
    }
    doc::append(page, notes_on_page(origin.notes, options));
    doc::append(page, signature_of(origin));
    return page;
}

doc::Document titled_page(std::string title, doc::Document body, const Provenance& origin,
                          const ReportOptions& options) {
    body.insert(body.begin(), doc::Heading{std::move(title)});
    body.emplace_back(doc::Heading{"How it was made", "made"});
    doc::append(body, notes_on_page(origin.notes, options));
    doc::append(body, signature_of(origin));
    if (std::holds_alternative<doc::Heading>(body.back())) body.pop_back();
    return body;
}

doc::Document report_on(const RuleSet& model, Results results, const ReportOptions& options) {
    if (options.verbose && model.linear)
        throw usage_error("{} shows the rules that a page would fold, and this is a linear model",
                          option::verbose);
    require_room_on_a_page(model);
    if (results.measurements().empty() && model.has_classes())
        results.training = {Measurement::Rows::training, training_metrics(model)};
    const Disclosure disclosure = options.verbose ? Disclosure() : Disclosure(model);
    doc::Document report = heading_of(model, results.origin);
    doc::append(report, verdict_on(model, results, disclosure));
    doc::append(report, pointer_to_warnings(results.origin.notes));
    doc::append(report, sections_on(model, results.test, disclosure));
    if (!model.used_columns().empty()) report.emplace_back(form_of(model, disclosure));
    if (doc::Document plots = plots_of(model, results, disclosure); !plots.empty()) {
        report.emplace_back(doc::Heading{"A closer look", "plots"});
        doc::append(report, std::move(plots));
    }
    doc::append(report, provenance_of(model, results, options));
    return report;
}

}  // namespace id3
