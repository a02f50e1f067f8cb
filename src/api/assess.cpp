#include <id3/assess.hpp>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/metrics.hpp"
#include "io/input_file.hpp"
#include "run/evaluation.hpp"

namespace id3 {

Assessment::Assessment(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Metrics Assessment::metrics() const {
    return metrics_of(Internals::of(state_->model), state_->measurement);
}

Assessment assess(const Model& model, const Input& input, const AssessOptions& options,
                  const Context& context) {
    Call call(context, Notes::keep);
    ModelMetrics metrics = call.run([&] {
        const auto weighting = weighting_by(options.frequency, options.weight, assessed_weighting);
        return evaluate_input(Internals::of(model), input, call.feedback(),
                              {weighting, options.positive, options.plots_estimates});
    });
    return Internals::wrap<Assessment>(
        {model, {Measurement::Rows::file, std::move(metrics), label_of(input)}, call.notes()});
}

Evaluation evaluate(const Model& model, const std::string& path, const CsvOptions& options,
                    const NoteHandler& on_note) {
    return assess(model, {path, options}, {.plots_estimates = false}, {.on_note = on_note}).metrics();
}

}  // namespace id3
