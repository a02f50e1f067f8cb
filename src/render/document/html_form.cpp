#include "render/document/html_form.hpp"

#include "text/xml.hpp"

namespace id3::doc {
namespace {

// A browser's own number field would drop the comma of 1,5 without a word.
constexpr std::string_view plain_number = R"(\s*([+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)?)?\s*)";

// The least date keeps a year typed as 24 from being taken as written.
void write_field(Output& out, const Form::Field& field) {
    const std::string label = xml_escaped(field.label);
    out.print(R"(<div class="field"><label for="column-{}">{}</label>)", field.column, label);
    switch (field.entry) {
        case Form::Entry::choice:
            out.print(R"(<select id="column-{}"><option value="" aria-label="missing"></option>)",
                      field.column);
            for (const auto& [code, text] : field.choices)
                out.print(R"(<option value="{}">{}</option>)", code, xml_escaped(text));
            out.write("</select>");
            break;
        case Form::Entry::number:
            out.print(R"(<input id="column-{}" type="text" pattern="{}">)", field.column, plain_number);
            break;
        case Form::Entry::date:
        case Form::Entry::date_and_time:
            out.print(R"(<input id="column-{}" type="date" min="1000-01-01" max="9999-12-31">)",
                      field.column);
    }
    if (field.entry == Form::Entry::date_and_time)
        out.print(R"(<input id="time-{}" type="time" step="any" aria-label="time of {}">)", field.column,
                  label);
    out.write("</div>\n");
}

// Inside a script, only a < can start anything but JSON, and there it can stand only in a string.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char letter : json) letter == '<' ? safe.append("\\u003c") : safe.append(1, letter);
    return safe;
}

}  // namespace

void write_html_form(Output& out, const Form& form) {
    out.write(
        "<noscript><p class=\"caution\">Trying a row needs scripts, which are off.</p></noscript>\n"
        "<form id=\"row\" autocomplete=\"off\" novalidate hidden>\n"
        "<div id=\"result\" role=\"status\"></div>\n<div class=\"fields\">\n");
    for (const Form::Field& field : form.fields) write_field(out, field);
    out.print(
        "</div>\n<button type=\"reset\">Clear</button>\n</form>\n"
        "<script id=\"model\" type=\"application/json\">{}</script>\n",
        safe_in_script(form.model));
}

}  // namespace id3::doc
