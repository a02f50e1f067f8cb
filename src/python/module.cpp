// id3_rules._core: a function for each call of the library. id3_rules/_core.pyi has their types.
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "io/output_file.hpp"
#include "python/job.hpp"
#include "python/keywords.hpp"
#include "python/source.hpp"
#include "text/message.hpp"
#include "text/unicode.hpp"

namespace id3::python {
namespace {

using namespace nb::literals;

// Anything that has a report.
struct Results {
    std::variant<Fit, Assessment, Comparison, Drift, Description> of;
};

using Trained = std::pair<Model, Results>;

Trained trained(const Fit& fit) {
    return {fit.model(), {fit}};
}

Trained train(Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const Input data = source.read_as(keywords.csv_options());
    const Checks checks = keywords.checks(data.csv);
    RuleOptions options = keywords.rule_options();
    options.validation = keywords.input("validation", data.csv);
    options.costs_file = keywords.input("costs", {.encoding = data.csv.encoding});
    const TableOptions table = table_options_for(options, keywords.table_options());
    keywords.refuse_others();
    return job.run([&](const Context& context) {
        validate_rules(options, checks, context);
        return trained(fit_rules(read_table(data, table, context), options, checks, context));
    });
}

Trained regress(Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const Input data = source.read_as(keywords.csv_options());
    const Checks checks = keywords.checks(data.csv);
    const RegressOptions options = keywords.regress_options();
    TableOptions table = keywords.table_options();
    table.task = Task::regression;
    keywords.refuse_others();
    return job.run([&](const Context& context) {
        validate_equation(options, checks, context);
        return trained(fit_equation(read_table(data, table, context), options, checks, context));
    });
}

// `rules` are a Model, or an Input that holds text or a model file.
template <typename Given>
Trained refit_given(const Given& rules, Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const Input data = source.read_as(keywords.csv_options());
    const Checks checks = keywords.checks(data.csv);
    RefitOptions options = keywords.refit_options();
    options.costs_file = keywords.input("costs", {.encoding = data.csv.encoding});
    keywords.refuse_others();
    return job.run(
        [&](const Context& context) { return trained(refit(rules, data, options, checks, context)); });
}

Trained refit_rules(const Source& rules, Job& job, const Source& source, const nb::dict& given) {
    return refit_given(rules.input, job, source, given);
}

// For a call whose remaining keywords all say how its rows are read.
Input input_of(const Source& source, Keywords& keywords) {
    Input input = source.read_as(keywords.csv_options());
    keywords.refuse_others();
    return input;
}

Results describe(Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const DescribeOptions options = keywords.describe_options();
    const Input input = input_of(source, keywords);
    return {job.run([&](const Context& context) { return describe_table(input, options, context); })};
}

Results evaluate(const Model& model, Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const AssessOptions options = keywords.assess_options();
    const Input input = input_of(source, keywords);
    return {job.run([&](const Context& context) { return assess(model, input, options, context); })};
}

Results compare_with(const Model& first, const Model& second, Job& job, const Source& source,
                     const nb::dict& given) {
    Keywords keywords(given);
    const CompareOptions options = keywords.compare_options();
    const Input input = input_of(source, keywords);
    return {job.run([&](const Context& context) { return compare(first, second, input, options, context); })};
}

Results drift(const Model& model, Job& job, const Source& source, const nb::dict& given) {
    Keywords keywords(given);
    const Input input = input_of(source, keywords);
    return {job.run([&](const Context& context) { return measure_drift(model, input, context); })};
}

// The array takes the numbers over.
template <typename Number>
nb::object array_of(std::vector<Number> numbers) {
    auto* const kept = new std::vector<Number>(std::move(numbers));
    const nb::capsule owner(kept,
                            [](void* each) noexcept { delete static_cast<std::vector<Number>*>(each); });
    return nb::ndarray<nb::numpy, Number, nb::ndim<1>>(kept->data(), {kept->size()}, owner).cast();
}

nb::dict score_rows(const Model& model, Job& job, const Source& source, bool with_shares,
                    const nb::dict& given) {
    Keywords keywords(given);
    const Input input = input_of(source, keywords);
    AnswerColumns answers =
        job.run([&](const Context& context) { return score_columns(model, input, {with_shares}, context); });
    nb::dict columns;
    columns["labels"] = array_of(std::move(answers.labels));
    columns["estimates"] = array_of(std::move(answers.estimates));
    columns["rules"] = array_of(std::move(answers.rules));
    columns["points"] = array_of(std::move(answers.points));
    columns["shares"] = array_of(std::move(answers.shares));
    return columns;
}

std::string written_by(Job& job, const std::function<void(std::ostream&, const Context&)>& write) {
    return job.run([&](const Context& context) {
        std::ostringstream out;
        write(out, context);
        return std::move(out).str();
    });
}

std::string why(const Model& model, Job& job,
                const std::map<std::string, std::variant<bool, double, std::string>>& cells) {
    Row row;
    for (const auto& [name, cell] : cells)
        row[name] = std::visit([](const auto& value) { return RowCell(value); }, cell);
    return written_by(job, [&](std::ostream& out, const Context& context) {
        write_answer(out, model, row, {.why = true}, context);
    });
}

std::string show_model(const Model& model, Job& job, const nb::dict& given,
                       std::optional<std::size_t> first_rules) {
    Keywords keywords(given);
    RenderOptions options = keywords.render_options();
    options.first_rules = first_rules;
    keywords.refuse_others();
    return written_by(job,
                      [&](std::ostream& out, const Context& context) { show(out, model, options, context); });
}

// By rule.
std::vector<std::vector<std::string>> conditions_in_words(const Model& model) {
    std::vector<std::vector<std::string>> by_rule;
    for (const Rule& rule : rules_of(model).rules) {
        std::vector<std::string>& texts = by_rule.emplace_back();
        for (const Rule::Condition& condition : rule.conditions) texts.push_back(condition.text);
    }
    return by_rule;
}

std::string report(const Results& results, Job& job, ReportStyle style, bool verbose,
                   std::optional<std::size_t> first_rules) {
    return written_by(job, [&](std::ostream& out, const Context& context) {
        const auto write = [&](const auto& each) {
            write_report(out, each, style, context, {verbose, first_rules});
        };
        std::visit(write, results.of);
    });
}

std::string plot(const Results& results, Job& job) {
    return written_by(job, [&](std::ostream& out, const Context& context) {
        write_plot(out, std::get<Fit>(results.of), context);
    });
}

void save_report(const nb::bytes& name, std::string_view page) {
    const std::string path(name.c_str(), name.size());
    require_replaceable(path, report_file_kind);
    save_file(path, page);
}

void raise_as_value_error(const std::exception_ptr& thrown, void* /*unused*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        // An error in the keywords comes from outside any call of the library, which would have worded it.
        PyErr_SetString(PyExc_ValueError, Message::of(error).worded(OptionNames::keywords).text.c_str());
    }
}

void bind_job(nb::module_& module) {
    nb::class_<Note>(module, "Note")
        .def_ro("text", &Note::text)
        .def_ro("is_warning", &Note::is_warning)
        .def_ro("column", &Note::column);
    nb::class_<Job>(module, "Job")
        .def("__init__",
             [](Job* job, const nb::dict& given, const std::string& command) {
                 new (job) Job(Keywords(given).threads(), command);
             })
        .def("stop", &Job::stop)
        .def("take_notes", &Job::take_notes)
        .def("progress", &Job::progress);
}

void bind_results(nb::module_& module) {
    nb::enum_<ReportStyle>(module, "Style")
        .value("text", ReportStyle::text)
        .value("json", ReportStyle::json)
        .value("html", ReportStyle::html)
        .value("markdown", ReportStyle::markdown);
    nb::class_<Results>(module, "Results")
        .def("report", report, "job"_a, "style"_a, "verbose"_a, "first_rules"_a.none())
        .def("plot", plot)
        .def_prop_ro("advice", [](const Results& results) { return std::get<Fit>(results.of).advice(); });
    module.def("save_report", save_report);
}

void bind_model(nb::module_& module) {
    nb::enum_<Model::Kind>(module, "Kind")
        .value("tree", Model::Kind::tree)
        .value("rule_list", Model::Kind::rule_list)
        .value("mean_tree", Model::Kind::mean_tree)
        .value("formula_tree", Model::Kind::formula_tree)
        .value("equation", Model::Kind::equation)
        .value("scorecard", Model::Kind::scorecard);
    nb::class_<Model>(module, "Model")
        .def_static(
            "read",
            [](Job& job, const Source& source) {
                return job.run([&](const Context& context) { return read_model(source.input, context); });
            })
        .def_prop_ro("kind", &Model::kind)
        .def_prop_ro("target", &Model::target)
        .def_prop_ro("columns", &Model::columns)
        .def_prop_ro("classes", &Model::classes)
        .def("to_string", &Model::to_string)
        .def("save",
             [](const Model& model, const nb::bytes& path) {
                 model.save({path.c_str(), path.size()});
             })
        .def("conditions_in_words", conditions_in_words)
        .def("show", show_model, "job"_a, "keywords"_a, "first_rules"_a.none())
        .def("score", score_rows)
        .def("why", why)
        .def("evaluate", evaluate)
        .def("compare", compare_with)
        .def("drift", drift)
        .def("refit", refit_given<Model>);
}

void bind(nb::module_& module) {
    nb::register_exception_translator(raise_as_value_error);
    bind_source(module);
    bind_job(module);
    bind_results(module);
    bind_model(module);
    module.def("version", version);
    module.def("normalized", normalized);
    module.def("describe", describe);
    module.def("train", train);
    module.def("regress", regress);
    module.def("refit", refit_rules);
}

}  // namespace
}  // namespace id3::python

NB_MODULE(_core, module) {
    id3::python::bind(module);
}
