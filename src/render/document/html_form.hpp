// The form on a page, which assets/form.js brings to life.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

void write_html_form(Output& out, const Form& form);

}  // namespace id3::doc
