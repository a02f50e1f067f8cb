#include "render/page/report.hpp"

#include <algorithm>

#include "render/code/program.hpp"
#include "render/page/branches.hpp"
#include "render/page/plots.hpp"
#include "render/page/provenance.hpp"
#include "render/page/row_form.hpp"
#include "render/page/verdict.hpp"
#include "render/tables/rule_table.hpp"
#include "render/words/wording.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

doc::Document title_of(const TrainedModel& model, const Provenance& origin) {
    const Schema& schema = model.schema;
    const auto* classes = std::get_if<ClassAnswers>(&model.answers);
    const auto positive = classes != nullptr ? classes->aim().positive : std::nullopt;
    std::string about =
        fmt::format("{}, learned from {} and {}{}{}", program_of(model).description,
                    count_of(model.training_rows(), "row"), count_of(schema.file_columns().size(), "column"),
                    origin.data.empty() ? "" : " of ", origin.data);
    about.front() = 'A';
    if (schema.is_weighted()) about += ", weighted by " + shown(schema.weighting.value().column);
    return {doc::Heading{positive ? fmt::format("Which rows have {} = {}?", shown(schema.target.name),
                                                shown(schema.target.values[*positive]))
                                  : "Predicting " + printable(schema.target.name)},
            doc::Paragraph{std::move(about), doc::Tone::aside}};
}

doc::Document pointer_to_warnings(std::span<const Note> notes) {
    const auto warnings = static_cast<std::size_t>(std::ranges::count(notes, true, &Note::is_warning));
    if (warnings == 0) return {};
    return {doc::Paragraph{fmt::format("See the {} under “What was read” before you rely on this.",
                                       warnings == 1 ? "warning" : count_of(warnings, "warning")),
                           doc::Tone::caution}};
}

// A stray cell may be anything, such as an address in the wrong column.
void leave_out_cells(Note& note) {
    for (const std::string& cell : note.cells) {
        const std::string quoted = in_quotes(cell);
        if (const std::size_t at = note.text.rfind(quoted); at != std::string::npos)
            note.text.replace(at, quoted.size(), in_quotes("…"));
    }
}

RuleTrial trial_of_rules(std::span<const Measurement> measurements) {
    if (measurements.empty()) return {};
    const Measurement& first = measurements.front();
    if (first.rows == Measurement::Rows::folds || first.rows == Measurement::Rows::training) return {};
    if (std::holds_alternative<ClassMetrics>(first.metrics))
        return {first.adjective(), first.classes().outcomes.by_rule};
    return {.name = first.adjective(), .numbers = first.errors().by_answer};
}

doc::Document remarks_on_folding(const Shape& shape, const RuleTrial& trial, const Disclosure& disclosure) {
    doc::Document remarks;
    if (const std::size_t folded = disclosure.folded_rules(); folded > 0) {
        remarks.emplace_back(doc::Paragraph{fmt::format(
            "This page folds {} of under {} training rows, so that no answer tells of a single row. {} shows "
            "{}.{}",
            count_of(folded, "rule"), Disclosure::least_rows, option::verbose.flag,
            folded == 1 ? "it" : "them",
            shape.is_list() ? "" : " The tree below marks any small branch that this table leaves out.")});
    }
    if (!trial.numbers.empty() && !disclosure.allows_mean_of(1)) {
        remarks.emplace_back(
            doc::Paragraph{fmt::format("The mean of under {} {} rows is shown only with {}.",
                                       Disclosure::least_rows, trial.name, option::verbose.flag),
                           doc::Tone::aside});
    }
    return remarks;
}

template <typename Model>
doc::Document sections_on(const Model& kind, const TrainedModel& model, const RuleTrial& trial,
                          const Disclosure& disclosure) {
    const std::string others =
        trial.name.empty() ? "" : fmt::format(", except where they say {}", trial.name);
    doc::Document sections{
        doc::Heading{"The rules", "rules"},
        doc::Paragraph{
            fmt::format("Figures are of the training rows{}. Coverage is a rule's share of them.", others),
            doc::Tone::aside}};
    doc::append(sections, remarks_on_folding(model.shape, trial, disclosure));
    doc::append(sections, rules_document(model, trial, disclosure));
    doc::append(sections, {doc::Heading{model.shape.is_list() ? "The list" : "The tree", "tree"},
                           outline_of(kind, disclosure)});
    return sections;
}

doc::Document sections_on(const LinearModel& /*kind*/, const TrainedModel& model, const RuleTrial& /*trial*/,
                          const Disclosure& /*disclosure*/) {
    doc::Document sections{doc::Heading{"The equation", "equation"}};
    doc::append(sections, rules_document(model));
    return sections;
}

// `evaluate` may rank by another class than the model's own, and the whole report then does.
std::optional<TrainedModel> ranked_as_tried(const TrainedModel& model,
                                            std::span<const Measurement> measurements) {
    const auto* own = std::get_if<ClassAnswers>(&model.answers);
    if (own == nullptr || measurements.front().classes().positive == own->aim().positive) return std::nullopt;
    ClassAnswers answers({own->aim().costs, measurements.front().classes().positive});
    for (AnswerId answer = 0; answer < own->size(); ++answer)
        answers.add(own->counts(answer), own->label(answer));
    return TrainedModel{model.schema, model.shape, std::move(answers)};
}

}  // namespace

doc::Document report_on(const TrainedModel& model, Findings findings, const ReportOptions& options) {
    if (options.verbose && std::holds_alternative<LinearAnswer>(model.answers))
        throw usage_error("{} shows the rules that a page would fold, and this is a linear model",
                          option::verbose);
    if (model.shape.rule_count() > limits::report_rules) {
        throw data_error("a report holds at most {}, and this model has {}; train with {} or {}",
                         count_of(limits::report_rules, "rule"), with_commas(model.shape.rule_count()),
                         option::automatic, option::max_rules);
    }
    if (findings.measurements.empty() && !model.schema.target.is_numeric())
        findings.measurements.push_back(training_measurement(model.classifier()));
    if (const auto ranked = ranked_as_tried(model, findings.measurements))
        return report_on(*ranked, std::move(findings), options);

    const Disclosure disclosure = options.verbose ? Disclosure() : Disclosure(model);
    if (!options.verbose) std::ranges::for_each(findings.origin.notes, leave_out_cells);
    doc::Document report = title_of(model, findings.origin);
    model.visit([&](const auto& kind) {
        doc::append(report, verdict_on(kind, findings.measurements, disclosure));
        doc::append(report, pointer_to_warnings(findings.origin.notes));
        doc::append(report, sections_on(kind, model, trial_of_rules(findings.measurements), disclosure));
    });
    if (!model.used_columns().empty()) report.emplace_back(form_of(model, disclosure));
    if (doc::Document plots = plots_of(model, findings, disclosure); !plots.empty()) {
        report.emplace_back(doc::Heading{"A closer look", "plots"});
        doc::append(report, std::move(plots));
    }
    doc::append(report, provenance_of(model, findings));
    return report;
}

}  // namespace id3
