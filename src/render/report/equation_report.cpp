#include "render/report/equation_report.hpp"

#include "render/document/plain_text.hpp"
#include "render/model/equation.hpp"
#include "render/model/title.hpp"
#include "render/report/linear_steps.hpp"
#include "render/report/regression_report.hpp"

namespace id3 {

void write_report(Output& out, const TrainedModel& model, const EquationReport& report) {
    const Schema& schema = model.schema;
    const Equation& equation = model.linear().equation;
    write_title(out, schema, equation.rows);
    if (report.steps) write_steps(out, schema, equation, *report.steps);
    write_equation(out, schema, equation);
    if (report.degrees.empty()) return;
    const DegreeTrial& own = report.degrees.back();
    doc::Document results;
    if (const auto& metrics = own.cross_validation)
        results = report_of(schema, *metrics, report.occasions.by_folds(metrics->rows()));
    if (own.test) doc::append(results, report_of(schema, *own.test, report.occasions.on_test_rows()));
    if (report.lists_degrees) results.emplace_back(degree_table(report.degrees));
    out.write("\n");
    doc::write_text(out, results);
}

void write_report_fields(JsonWriter& json, const TrainedModel& model, const EquationReport& report) {
    write_model_fields(json, model.linear());
    if (report.steps) write_steps(json.key("steps"), model.linear().equation, *report.steps);
    if (report.degrees.empty()) return;
    const DegreeTrial& own = report.degrees.back();
    if (own.cross_validation)
        json.key("cv").object([&] { write_report_fields(json, *own.cross_validation); });
    if (own.test) json.key("test").object([&] { write_report_fields(json, *own.test); });
    if (report.lists_degrees) write_degrees(json.key("degrees"), report.degrees);
}

}  // namespace id3
