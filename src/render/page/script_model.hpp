// A model as JSON for the page's script. Its types are at the top of render/document/assets/model.js.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

std::string script_model(const TrainedModel& model, const Disclosure& disclosure);

}  // namespace id3
