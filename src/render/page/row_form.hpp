// The form in which a reader tries a row: a field for each column that the model uses.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

doc::Form form_of(const TrainedModel& model, const Disclosure& disclosure);

}  // namespace id3
