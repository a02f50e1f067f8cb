#include "api/show.hpp"

#include "render/option_names.hpp"
#include "render/outline.hpp"
#include "render/rules.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

void show(Output& out, const TreeModel& model, const RenderOptions& options) {
    switch (options.format) {
        case Format::rules:
            write_title(out, model.schema, model.tree.rows(Tree::root));
            return write_rules(out, model);
        case Format::tree:
            write_title(out, model.schema, model.tree.rows(Tree::root));
            return write_outline(out, model, options.max_depth);
        default: throw usage_error("--as {} is not available", name_in(format_names, options.format));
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
