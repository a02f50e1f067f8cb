// The plots and tables of figures that suit a model.
#pragma once

#include "render/page/findings.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

doc::Document plots_of(const TrainedModel& model, const Findings& findings, const Disclosure& disclosure);

}  // namespace id3
