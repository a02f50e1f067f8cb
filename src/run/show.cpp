#include "run/show.hpp"

#include "render/code/c.hpp"
#include "render/code/python.hpp"
#include "render/document/html.hpp"
#include "render/document/markdown.hpp"
#include "render/document/spreadsheet.hpp"
#include "render/model/equation.hpp"
#include "render/model/number_rules.hpp"
#include "render/model/outline.hpp"
#include "render/model/rules.hpp"
#include "render/model/rules_json.hpp"
#include "render/model/title.hpp"
#include "render/page/report.hpp"
#include "render/picture/class_picture.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/number_picture.hpp"
#include "render/picture/svg.hpp"
#include "render/sql/sql.hpp"
#include "render/tables/rule_table.hpp"
#include "text/choice_names.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

SqlOptions sql_options(const RenderOptions& options) {
    const SqlOptions defaults;
    return {options.dialect.value_or(defaults.dialect), options.table.value_or(defaults.table),
            options.shares, options.typed, options.prefix.value_or("")};
}

// The formats that people read. The others are code, and the same for every kind of model.
template <typename TreeModel>
void show_to_read(Output& out, const TreeModel& model, const RenderOptions& options) {
    if (options.format == Format::dot) return write_dot(out, picture_of(model, options.max_depth));
    if (options.format == Format::svg) return write_svg(out, picture_of(model, options.max_depth));
    write_title(out, model.schema, model.answers.rows(overall_answer));
    options.format == Format::tree ? write_outline(out, model, options.max_depth) : write_rules(out, model);
}

void show_to_read(Output& out, const LinearModel& model, const RenderOptions& options) {
    if (options.format != Format::rules) {
        throw usage_error("{}{} draws a tree, and this is a linear model; draw it with {}", option::format,
                          name_in(format_names, options.format), option::plotting);
    }
    write_title(out, model.schema, model.equation.rows);
    write_equation(out, model.schema, model.equation);
}

void write_markdown_rules(Output& out, const TrainedModel& model) {
    doc::Document document{doc::Paragraph{title_of(model.schema, model.training_rows())}};
    doc::append(document, rules_document(model));
    doc::write_markdown(out, document);
}

void write_json_rules(Output& out, const TrainedModel& model) {
    JsonWriter json(out);
    json.object([&] { model.visit([&](const auto& kind) { write_model_fields(json, kind); }); });
}

void check_options(const RenderOptions& options) {
    const Format format = options.format;
    if (options.max_depth && format != Format::tree && format != Format::dot && format != Format::svg) {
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
}

}  // namespace

void show_model(Output& out, const TrainedModel& model, const RenderOptions& options,
                const Provenance& origin) {
    check_options(options);
    if (options.max_depth && model.shape.is_list())
        throw usage_error("{} folds the branches of a tree, and this model is a rule list",
                          option::shown_depth);
    switch (options.format) {
        case Format::sql: return write_sql(out, program_of(model), sql_options(options));
        case Format::c: return write_c(out, program_of(model));
        case Format::python: return write_python(out, program_of(model));
        case Format::html:
            return doc::write_html(out, report_on(model, {.origin = origin}, {options.verbose}));
        case Format::markdown: return write_markdown_rules(out, model);
        case Format::csv: return doc::write_csv(out, rules_sheet(model));
        case Format::json: return write_json_rules(out, model);
        case Format::rules:
        case Format::tree:
        case Format::dot:
        case Format::svg: return model.visit([&](const auto& kind) { show_to_read(out, kind, options); });
    }
}

}  // namespace id3
