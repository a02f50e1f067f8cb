// A model in any of its formats, and the results of a run in any style.
#include <id3/report.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/scoring/evaluation.hpp"
#include "render/code/c.hpp"
#include "render/code/python.hpp"
#include "render/document/html.hpp"
#include "render/document/text_formats.hpp"
#include "render/page/report.hpp"
#include "render/picture/cards.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/svg.hpp"
#include "render/report/drift_report.hpp"
#include "render/report/summary_report.hpp"
#include "render/rules/disclosure.hpp"
#include "render/rules/rule_language.hpp"
#include "render/rules/rule_table.hpp"
#include "render/rules/rules_json.hpp"
#include "render/rules/rules_text.hpp"
#include "render/sql/sql.hpp"
#include "render/words/answer_wording.hpp"

namespace id3 {
namespace {

void check_options(const RenderOptions& options, const RuleSet& model) {
    const Format format = options.format;
    const bool draws_a_tree = format == Format::tree || format == Format::dot || format == Format::svg;
    if (options.max_depth && !draws_a_tree) {
        throw usage_error("{} applies to {}tree, dot and svg, not to {}", option::shown_depth, option::format,
                          name_in(format_names, format));
    }
    if (options.verbose && format != Format::html)
        throw usage_error("{} applies only to {}html", option::verbose, option::format);
    for (const auto& [for_sql, is_given] : {std::pair{option::dialect, options.dialect.has_value()},
                                            {option::sql_table, options.table.has_value()},
                                            {option::sql_prefix, options.prefix.has_value()},
                                            {option::sql_shares, options.shares},
                                            {option::typed, options.typed}}) {
        if (is_given && format != Format::sql)
            throw usage_error("{} applies only to {}sql", for_sql, option::format);
    }
    if (options.max_depth && model.shape.is_list())
        throw usage_error("{} folds the branches of a tree, and this model is a rule list",
                          option::shown_depth);
    if (format == Format::text && model.linear)
        throw usage_error("{}text writes rules, and this is a linear model", option::format);
    if (draws_a_tree && model.shape.is_card())
        throw usage_error("{0}{1} draws a tree, and this is a scorecard; {0}html shows it on a page",
                          option::format, name_in(format_names, format));
    if (draws_a_tree && model.linear) {
        throw usage_error("{}{} draws a tree, and this is a linear model; draw it with {}", option::format,
                          name_in(format_names, format), option::plotting);
    }
}

SqlOptions sql_options(const RenderOptions& options) {
    const SqlOptions defaults;
    return {options.dialect.value_or(defaults.dialect), options.table.value_or(defaults.table),
            options.shares, options.typed, options.prefix.value_or("")};
}

doc::Document titled(const RuleSet& model, doc::Document body) {
    body.insert(body.begin(), doc::Paragraph{title_of(model)});
    return body;
}

// A page also tells which program and which command made it.
Provenance signed_by(const Context& context, Provenance origin) {
    origin.program = fmt::format("id3 {}", version());
    origin.command = context.command;
    return origin;
}

doc::Document page_on(const RuleSet& model, Results results, const Context& context,
                      const ReportOptions& options) {
    results.origin = signed_by(context, std::move(results.origin));
    return report_on(model, std::move(results), options);
}

bool is_page(ReportStyle style) {
    return style == ReportStyle::html || style == ReportStyle::markdown;
}

void write_page(Output& out, const doc::Document& page, ReportStyle style) {
    style == ReportStyle::html ? doc::write_html(out, page) : doc::write_markdown(out, page);
}

void write_results(Output& out, const RuleSet& model, const Results& results, ReportStyle style,
                   const Context& context, const ReportOptions& options) {
    if (is_page(style)) return write_page(out, page_on(model, results, context, options), style);
    if (style == ReportStyle::text)
        return doc::write_text(out, results_text(model, results, options.first_rules));
    JsonWriter json(out);
    json.object([&] { write_results_fields(json, model, results); });
}

void write_format(Output& out, const RuleSet& model, const RenderOptions& options, const Context& context) {
    switch (options.format) {
        case Format::rules:
            return doc::write_text(out, titled(model, rules_text(model, nullptr, options.first_rules)));
        case Format::tree:
            return doc::write_text(
                out, titled(model, {outline_text(model, options.max_depth, options.first_rules)}));
        case Format::dot: return write_dot(out, picture_of(model, options.max_depth));
        case Format::svg: return write_svg(out, picture_of(model, options.max_depth));
        case Format::sql: return write_sql(out, model, sql_options(options));
        case Format::c: return write_c(out, model);
        case Format::python: return write_python(out, model);
        case Format::html: return doc::write_html(out, page_on(model, {}, context, {options.verbose}));
        case Format::markdown: return doc::write_markdown(out, titled(model, rules_document(model)));
        case Format::csv: return doc::write_csv(out, rules_sheet(model));
        case Format::text: return write_rule_language(out, model);
        case Format::json: break;
    }
    JsonWriter json(out);
    json.object([&] { write_model_fields(json, model); });
}

}  // namespace

void show(std::ostream& out, const Model& model, const RenderOptions& options, const Context& context) {
    Call(context).write(out, [&](Output& output) {
        check_options(options, Internals::of(model));
        write_format(output, Internals::of(model), options, context);
    });
}

void write_report(std::ostream& out, const Fit& fit, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(fit);
    const RuleSet& trained = Internals::of(state.trained);
    Call(context).write(out, [&](Output& output) {
        if (!is_page(style)) return write_results(output, trained, state.results, style, context, options);
        Results results = state.results;
        if (state.advice)
            results.origin.notes.push_back({.text = *state.advice, .code = Note::Code::model_size});
        // A plot needs some rows, and failing all others it gets the training ones.
        if (!results.test && !results.cross_validation && state.table)
            results.training = {Measurement::Rows::training,
                                measure(trained, &Internals::of(*state.table).cells, {})};
        write_results(output, Internals::of(state.model), results, style, context, options);
    });
}

void write_report(std::ostream& out, const Assessment& assessment, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(assessment);
    Call(context).write(out, [&](Output& output) {
        write_results(output, Internals::of(state.model), state.results, style, context, options);
    });
}

void write_report(std::ostream& out, const Comparison& comparison, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(comparison);
    const ComparisonFigures& figures = state.figures;
    const ComparedModels models{{{Internals::of(state.models[0]), figures.first, "first", state.names[0]},
                                 {Internals::of(state.models[1]), figures.second, "second", state.names[1]}}};
    Call(context).write(out, [&](Output& output) {
        if (style == ReportStyle::json) {
            JsonWriter json(output);
            return json.object([&] { write_comparison_fields(json, models, figures); });
        }
        if (!is_page(style)) return doc::write_text(output, comparison_report(models, figures, state.file));
        write_page(
            output,
            comparison_page(models, figures, state.file, signed_by(context, {.notes = state.notes}), options),
            style);
    });
}

void write_report(std::ostream& out, const Drift& drift, ReportStyle style, const Context& context,
                  const ReportOptions& options) {
    const auto& state = Internals::state_of(drift);
    const RuleSet& model = Internals::of(state.model);
    Call(context).write(out, [&](Output& output) {
        if (style == ReportStyle::json) {
            JsonWriter json(output);
            return json.object([&] { write_drift_fields(json, model.schema, state.figures); });
        }
        doc::Document report = drift_report(model, state.figures, state.file);
        if (!is_page(style)) return doc::write_text(output, report);
        write_page(output,
                   titled_page("Have the rows changed since training?", std::move(report),
                               signed_by(context, {.notes = state.notes}), options),
                   style);
    });
}

void write_report(std::ostream& out, const Description& description, ReportStyle style,
                  const Context& context, const ReportOptions& options) {
    const auto& state = Internals::state_of(description);
    Call(context).write(out, [&](Output& output) {
        if (style == ReportStyle::json) {
            JsonWriter json(output);
            return json.object([&] { write_summary_fields(json, state.summary); });
        }
        if (!is_page(style)) return doc::write_text(output, summary_text(state.summary, state.file));
        const bool shows_all = options.verbose || state.summary.rows < Disclosure::least_training_rows;
        write_page(output,
                   titled_page("A first look at " + state.file,
                               summary_sections(state.summary, shows_all ? 0 : Disclosure::least_rows),
                               signed_by(context, {.notes = state.notes}), options),
                   style);
    });
}

void write_plot(std::ostream& out, const Fit& fit, const Context& context) {
    const auto& state = Internals::state_of(fit);
    Call(context).write(out, [&](Output& output) {
        const RuleSet& model = Internals::of(state.trained);
        if (!model.linear) throw usage_error("write_plot draws an equation; draw rules with Format::svg");
        write_plot(output, model.schema, model.linear->equation, Internals::of(state.table.value()).cells);
    });
}

}  // namespace id3
