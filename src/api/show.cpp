#include "api/show.hpp"

#include "render/code/c.hpp"
#include "render/code/linear_exports.hpp"
#include "render/code/python.hpp"
#include "render/code/sql.hpp"
#include "render/model/equation.hpp"
#include "render/model/outline.hpp"
#include "render/model/rules.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/svg.hpp"
#include "render/words/option_names.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

SqlOptions sql_options(const RenderOptions& options) {
    const SqlOptions defaults;
    return {options.dialect.value_or(defaults.dialect), options.table.value_or(defaults.table)};
}

void show(Output& out, const TreeModel& model, const RenderOptions& options) {
    switch (options.format) {
        case Format::rules:
            write_title(out, model.schema, model.tree.rows(Tree::root));
            return write_rules(out, model);
        case Format::tree:
            write_title(out, model.schema, model.tree.rows(Tree::root));
            return write_outline(out, model, options.max_depth);
        case Format::dot: return write_dot(out, model, options.max_depth);
        case Format::svg: return write_svg(out, model, options.max_depth);
        case Format::sql: return write_sql(out, model, sql_options(options));
        case Format::c: return write_c(out, model);
        case Format::python: return write_python(out, model);
    }
}

void show(Output& out, const LinearModel& model, const RenderOptions& options) {
    switch (options.format) {
        case Format::rules: write_title(out, model.schema, model.rows); return write_equation(out, model);
        case Format::sql: return write_sql(out, model, sql_options(options));
        case Format::c: return write_c(out, model);
        case Format::python: return write_python(out, model);
        case Format::tree:
        case Format::dot:
        case Format::svg:
            throw usage_error(
                "--as {} draws a tree, and this is a linear model; draw it with id3 regress --plot",
                name_in(format_names, options.format));
    }
}

}  // namespace

void check_options(const RenderOptions& options) {
    const Format format = options.format;
    if (options.max_depth && format != Format::tree && format != Format::dot && format != Format::svg) {
        throw usage_error("--max-depth applies to --as tree, dot and svg, not to {}",
                          name_in(format_names, format));
    }
    if ((options.dialect || options.table) && format != Format::sql) {
        throw usage_error("{} applies only to --as sql", options.dialect ? "--dialect" : "--table");
    }
}

void show_model(Output& out, const AnyModel& model, const RenderOptions& options) {
    check_options(options);
    std::visit([&](const auto& kind) { show(out, kind, options); }, model);
}

}  // namespace id3
