#include "render/report/evaluation_report.hpp"

#include "render/document/plain_text.hpp"
#include "render/report/class_report.hpp"
#include "render/report/number_report.hpp"

namespace id3 {

void write_report(Output& out, const TrainedModel& model, const EvaluationReport& report) {
    const std::string occasion = "on " + report.file_name;
    const auto* classes = std::get_if<ClassMetrics>(&report.metrics);
    if (classes == nullptr)
        return doc::write_text(out, report_of(model, std::get<RuleErrors>(report.metrics), occasion));
    doc::Document document = report_of(model.classifier(), *classes, occasion);
    if (has_training_counts(model.classifier().answers, *classes))
        document.emplace_back(doc::Paragraph{std::string(training_counts_caveat)});
    doc::write_text(out, document);
}

void write_report_fields(JsonWriter& json, const TrainedModel& model, const EvaluationReport& report) {
    if (const auto* classes = std::get_if<ClassMetrics>(&report.metrics))
        return write_report_fields(json, model.classifier(), *classes);
    write_report_fields(json, model.shape, std::get<RuleErrors>(report.metrics));
}

}  // namespace id3
