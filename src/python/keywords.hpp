// Fills the library's options from a call's keywords, which are the command's flags.
#pragma once

#include <nanobind/nanobind.h>

#include <id3/id3.hpp>
#include <span>

#include "python/source.hpp"

namespace id3::python {

namespace nb = nanobind;

// A keyword that is absent or None leaves its option as it is. A value of the wrong type is a TypeError.
class Keywords {
public:
    explicit Keywords(nb::dict given) : given_(std::move(given)) {}

    // Throws a TypeError at a keyword that nothing has asked for.
    void refuse_others() const;

    std::optional<std::size_t> threads() { return count("threads", 1); }
    // A further table, which Python has made a Source of.
    std::optional<Input> input(const char* name, const CsvOptions& csv);
    CsvOptions csv_options();
    TableOptions table_options();
    Checks checks(const CsvOptions& csv);
    RuleOptions rule_options();
    RefitOptions refit_options();
    RegressOptions regress_options();
    DescribeOptions describe_options();
    AssessOptions assess_options();
    CompareOptions compare_options();
    RenderOptions render_options();

private:
    nb::handle find(const char* name);

    void toggle(const char* name, bool& into, bool if_true = true);
    void text(const char* name, std::optional<std::string>& into);
    void column(const char* name, std::optional<std::string>& into);
    void columns(const char* name, std::vector<std::string>& into);
    void value(const char* name, std::optional<std::string>& into);
    std::optional<std::size_t> count(const char* name, std::size_t least = 0);
    std::optional<std::size_t> position_among(const char* name, std::span<const std::string_view> choices);

    template <typename Enum>
    void choice(const char* name, std::span<const std::string_view> choices, std::optional<Enum>& into) {
        if (const auto position = position_among(name, choices)) into = static_cast<Enum>(*position);
    }

    // These fill the fields that several structs share.
    template <typename Options>
    void objective(Options& options);
    template <typename Options>
    Options measuring_options();

    nb::dict given_;
    std::vector<std::string> asked_for_{"threads", "quiet"};  // these two are for the Job, and for Python
};

}  // namespace id3::python
