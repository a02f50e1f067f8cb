// The top of a report: what is predicted, how well, and whether that figure is fair.
#pragma once

#include "render/page/findings.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

// `measurements` may be empty only for numbers, whose models then speak of their own training rows.
doc::Document verdict_on(const Classifier& model, std::span<const Measurement> measurements,
                         const Disclosure& disclosure);
doc::Document verdict_on(const RegressionTree& model, std::span<const Measurement> measurements,
                         const Disclosure& disclosure);
doc::Document verdict_on(const LinearModel& model, std::span<const Measurement> measurements,
                         const Disclosure& disclosure);

}  // namespace id3
