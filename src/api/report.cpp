#include <id3/render.hpp>
#include <id3/report.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "render/document/html.hpp"
#include "render/document/markdown.hpp"
#include "render/page/report.hpp"
#include "render/picture/plot.hpp"
#include "render/report/evaluation_report.hpp"
#include "run/evaluation.hpp"
#include "run/show.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// With what the context says of the program.
Provenance origin_under(const Context& context, Provenance origin = {}) {
    origin.program = fmt::format("id3 {}", version());
    origin.command = context.command;
    return origin;
}

// `findings` is called only for a page, since it may take a pass over the rows.
template <typename Report>
void write_in_style(Output& out, ReportStyle style, const TrainedModel& model, const Report& report,
                    const ReportOptions& options, const std::function<Findings()>& findings) {
    switch (style) {
        case ReportStyle::text: return write_report(out, model, report);
        case ReportStyle::html: return doc::write_html(out, report_on(model, findings(), options));
        case ReportStyle::markdown: return doc::write_markdown(out, report_on(model, findings(), options));
        case ReportStyle::json: break;
    }
    JsonWriter json(out);
    json.object([&] { write_report_fields(json, model, report); });
}

Findings findings_of_fit(const Internals::FitState& fit, const Context& context) {
    const TrainedModel& model = Internals::of(fit.trained);
    Findings findings =
        std::visit([&](const auto& report) { return findings_of(model, report); }, fit.report);
    if (findings.measurements.empty() && fit.table) {
        findings.measurements = {
            {Measurement::Rows::training, evaluate_cells(model, Internals::of(*fit.table).cells, {})}};
    }
    findings.origin = origin_under(context, fit.origin);
    if (fit.advice) findings.origin.notes.push_back({*fit.advice});
    return findings;
}

}  // namespace

void show(std::ostream& out, const Model& model, const RenderOptions& options, const Context& context) {
    Call(context).write(out, [&](Output& output) {
        show_model(output, Internals::of(model), options, origin_under(context));
    });
}

void render(std::ostream& out, const Model& model, const RenderOptions& options) {
    show(out, model, options);
}

void write_report(std::ostream& out, const Fit& fit, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(fit);
    const bool is_page = style == ReportStyle::html || style == ReportStyle::markdown;
    Call(context).write(out, [&](Output& output) {
        std::visit(
            [&](const auto& report) {
                write_in_style(output, style, Internals::of(is_page ? state.model : state.trained), report,
                               options, [&] { return findings_of_fit(state, context); });
            },
            state.report);
    });
}

void write_report(std::ostream& out, const Assessment& assessment, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(assessment);
    const Measurement& measurement = state.measurement;
    Call(context).write(out, [&](Output& output) {
        write_in_style(output, style, Internals::of(state.model),
                       EvaluationReport{measurement.metrics, measurement.name}, options, [&] {
                           return Findings{.measurements = {measurement},
                                           .origin = origin_under(context, {.notes = state.notes})};
                       });
    });
}

void write_plot(std::ostream& out, const Fit& fit, const Context& context) {
    const auto& state = Internals::state_of(fit);
    if (state.model.kind() != Model::Kind::equation)
        throw usage_error("write_plot draws an equation; draw rules with Format::svg");
    const Dataset& data = Internals::of(state.table.value());
    Call(context).write(out, [&](Output& output) {
        write_plot(output, data.schema, Internals::of(state.trained).linear().equation, data.cells);
    });
}

}  // namespace id3
