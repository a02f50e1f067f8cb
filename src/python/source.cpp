#include "python/source.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <span>

namespace id3::python {
namespace {

template <typename Number>
bool try_viewing(nb::handle cells, NumberView& view) {
    nb::ndarray<const Number, nb::ndim<1>, nb::device::cpu> array;
    if (!nb::try_cast(cells, array, false)) return false;
    view = {array.data(), array.shape(0), array.stride(0)};
    return true;
}

Source from_path(const nb::bytes& path) {
    return {std::string(path.c_str(), path.size())};
}

Source from_bytes(const nb::bytes& content) {
    const auto stream = std::make_shared<std::istringstream>(std::string(content.c_str(), content.size()));
    return {.input = *stream, .bytes = stream};
}

// Each column is a tuple of a name, cells and a time zone. The cells are a NumPy array of floats, or a list
// of strings.
Source from_columns(const nb::list& columns) {
    Frame frame;
    for (const nb::handle given : columns) {
        const nb::object cells = given[1];
        Series& column = frame.emplace_back(
            Series{.name = nb::cast<std::string>(given[0]), .time_zone = nb::cast<std::string>(given[2])});
        if (try_viewing<double>(cells, column.view) || try_viewing<float>(cells, column.view)) continue;
        if (!nb::try_cast(cells, column.text))
            throw nb::value_error(
                ("the column \"" + column.name + "\" holds text that is not Unicode").c_str());
    }
    return {.input = std::move(frame), .arrays = nb::tuple(columns)};
}

// If the stream cannot give its schema, the library says so when it reads it.
std::vector<std::string> text_columns_of(ArrowArrayStream& stream) {
    ArrowSchema schema{};
    if (stream.release == nullptr || stream.get_schema(&stream, &schema) != 0) return {};
    std::vector<std::string> names;
    for (const ArrowSchema* field : std::span(schema.children, static_cast<std::size_t>(schema.n_children))) {
        const std::string_view format = (field->dictionary != nullptr ? field->dictionary : field)->format;
        if (field->name != nullptr && (format == "u" || format == "U" || format == "vu"))
            names.emplace_back(field->name);
    }
    schema.release(&schema);
    return names;
}

// https://arrow.apache.org/docs/format/CDataInterface/PyCapsuleInterface.html
Source from_arrow(const nb::capsule& capsule) {
    auto& stream = *static_cast<ArrowArrayStream*>(capsule.data("arrow_array_stream"));
    std::vector<std::string> text_columns = text_columns_of(stream);
    return {stream, std::move(text_columns)};
}

}  // namespace

Input Source::read_as(CsvOptions csv) const {
    Input own = input;
    own.csv = std::move(csv);
    return own;
}

Input Source::read_alike(const CsvOptions& csv) const {
    if (bytes || std::holds_alternative<std::string>(input.source)) return read_as(csv);
    return read_as({.decimal_comma = csv.decimal_comma,
                    .missing = csv.missing,
                    .decimal_point = csv.decimal_point,
                    .date_formats = csv.date_formats});
}

void bind_source(nb::module_& module) {
    nb::class_<Source>(module, "Source")
        .def_static("from_path", from_path)
        .def_static("from_bytes", from_bytes)
        .def_static("from_columns", from_columns)
        .def_static("from_arrow", from_arrow)
        .def("rename", [](Source& source,
                          const nb::bytes& name) { source.input.name.assign(name.c_str(), name.size()); })
        .def_ro("text_columns", &Source::text_columns);
}

}  // namespace id3::python
