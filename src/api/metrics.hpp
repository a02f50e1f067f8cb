// A measurement in the public form.
#pragma once

#include <id3/metrics.hpp>

#include "render/page/findings.hpp"

namespace id3 {

Metrics metrics_of(const TrainedModel& model, const Measurement& measurement);

}  // namespace id3
