// Charts of lines: how well rules rank, and how a model does against its size.
#pragma once

#include "render/page/findings.hpp"

namespace id3 {

// The gains and ROC curves. Nothing without a positive class, and rows both with and without it.
doc::Document ranking_curves(const Classifier& model, const Measurement& measurement);

Chart size_curve(const SizeTable& table);
Chart degree_curve(std::span<const DegreeTrial> degrees);

}  // namespace id3
