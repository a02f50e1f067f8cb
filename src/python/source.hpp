// The rows that Python hands over, as the library's Input.
#pragma once

#include <nanobind/nanobind.h>

#include <id3/input.hpp>
#include <sstream>

namespace id3::python {

namespace nb = nanobind;

// It keeps alive whatever its input points at, and serves for one call.
struct Source {
    Input input;
    std::vector<std::string> text_columns{};  // of an Arrow stream: those whose values are strings
    std::shared_ptr<std::istringstream> bytes{};
    nb::object arrays{};

    [[nodiscard]] Input read_as(CsvOptions csv) const;
    // For rows that go with other rows, as those of a test do. A data frame has no layout to share with a
    // file.
    [[nodiscard]] Input read_alike(const CsvOptions& csv) const;
};

void bind_source(nb::module_& module);

}  // namespace id3::python
