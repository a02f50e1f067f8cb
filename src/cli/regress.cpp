#include <filesystem>

#include "api/number_evaluation.hpp"
#include "api/regression.hpp"
#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/saved_files.hpp"
#include "cli/shared_flags.hpp"
#include "io/input_file.hpp"
#include "model/file/model_file.hpp"
#include "read/csv/load.hpp"
#include "render/document/plain_text.hpp"
#include "render/model/equation.hpp"
#include "render/model/title.hpp"
#include "render/picture/plot.hpp"
#include "render/report/linear_steps.hpp"
#include "render/report/regression_report.hpp"
#include "render/report/report_scope.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

struct RegressResults {
    LinearModel model;
    const std::vector<DegreeTrial>& trials;
    std::optional<NormalEquations> steps;
};

class Regress : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"regress", "Fit a line or a polynomial to a numeric target, and print its equation",
                "  id3 regress data/penguins_train.csv -t body_mass_g -o mass.json\n"
                "  id3 regress data/penguins_train.csv -t body_mass_g --degree 4 --cv 10 --plot mass.svg"};
    }

    void declare(const Flags& flags) override {
        fit_.declare(flags);
        flags.number({"--degree", "N", "Add the powers of each numeric column up to N (default: 1)"},
                     {1, limits::degree}, degree_);
        flags.text({"--plot", "FILE", "Draw the fit into this SVG file"}, plot_);
        declare_csv_flags(flags, fit_.table.csv);
    }

    void run(const Context& context) override {
        check_arguments();
        fit_.table.task = Task::regression;
        RegressionRequest request{.source = file_label(fit_.data), .folds = fit_.folds};
        if (degree_) request.options.degree = *degree_;
        if (fit_.seed) request.seed = *fit_.seed;
        if (fit_.test) request.test = {*fit_.test, fit_.table.csv};

        Dataset data = load_dataset(fit_.data, fit_.table, context.feedback);
        const std::optional<Cells> held_out = fit_.hold_out_of(data);
        if (held_out) request.held_out = &*held_out;
        SavedFiles files(context.feedback);
        request.on_fitted = [&](const TrainedModel& model) {
            files.save("model", fit_.model, [&](Output& out) { write_model(out, model); });
            files.save("plot", plot_, [&](Output& out) {
                write_plot(out, data.schema, model.linear().equation, data.cells);
            });
        };
        files.mention_if_fails([&] {
            const RegressionResult regression = run_regression(data, request, context.feedback);
            if (fit_.report.is_wanted())
                fit_.report.save(files, regression.model, findings(context, data, regression));
            report(context, data, regression);
        });
    }

private:
    [[nodiscard]] Findings findings(const Context& context, const Dataset& data,
                                    const RegressionResult& regression) const {
        Findings found = findings_of(regression.trials, fit_.test, fit_.folds.value_or(0));
        if (found.trials.empty()) {
            const LinearModel model = regression.model.linear();
            found.trials = {{Measurement::Rows::training,
                             RuleErrors{evaluate_cells({&model, 1}, data.cells, {}).front()}}};
        }
        found.origin = fit_.origin_for(context, data);
        return found;
    }

    void report(const Context& context, const Dataset& data, const RegressionResult& regression) const {
        RegressResults results{regression.model.linear(), regression.trials, {}};
        if (fit_.steps) results.steps = normal_equations_of(regression.solution, data.cells);
        context.feedback.begin_stage("writing", 0);
        if (context.json) {
            context.write_json([&](JsonWriter& json) { write_fields(json, results); });
        } else {
            write_text(context.out, results);
        }
    }

    void check_arguments() const {
        fit_.check();
        if (fit_.seed && !fit_.folds && !fit_.holdout)
            throw usage_error("--seed has no effect here, since only --cv and --holdout draw rows at random");
        check_inputs({fit_.data, fit_.test});
        check_output("-o", fit_.model, {fit_.data, fit_.test});
        check_output("--plot", plot_, {fit_.data, fit_.test}, {fit_.model});
        fit_.report.check({fit_.data, fit_.test}, {fit_.model, plot_});
        if (plot_ && std::filesystem::path(*plot_).has_extension() && !case_folded(*plot_).ends_with(".svg"))
            throw usage_error("--plot draws SVG, so name a file that ends in .svg, not {}",
                              in_quotes(*plot_));
        if (fit_.test) check_readable(*fit_.test);
    }

    void write_text(Output& out, const RegressResults& results) const {
        const Schema& schema = results.model.schema;
        const Equation& equation = results.model.equation;
        write_title(out, schema, equation.rows);
        if (results.steps) write_steps(out, schema, equation, *results.steps);
        write_equation(out, schema, equation);
        if (results.trials.empty()) return;
        const DegreeTrial& own = results.trials.back();
        doc::Document report;
        if (const auto& metrics = own.cross_validation)
            report = report_of(schema, *metrics, by_folds(*fit_.folds, metrics->rows()));
        if (own.test) doc::append(report, report_of(schema, *own.test, on_test_rows(fit_.test)));
        if (degree_) report.emplace_back(degree_table(results.trials));
        out.write("\n");
        doc::write_text(out, report);
    }

    void write_fields(JsonWriter& json, const RegressResults& results) const {
        write_model_fields(json, results.model);
        if (results.steps) write_steps(json.key("steps"), results.model.equation, *results.steps);
        if (results.trials.empty()) return;
        const DegreeTrial& own = results.trials.back();
        if (own.cross_validation)
            json.key("cv").object([&] { write_report_fields(json, *own.cross_validation); });
        if (own.test) json.key("test").object([&] { write_report_fields(json, *own.test); });
        if (degree_) write_degrees(json.key("degrees"), results.trials);
    }

    FitArguments fit_;
    std::optional<std::size_t> degree_;
    std::optional<std::string> plot_;
};

}  // namespace

std::unique_ptr<Command> regress_command() {
    return std::make_unique<Regress>();
}

}  // namespace id3::cli
