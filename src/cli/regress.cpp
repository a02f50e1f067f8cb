#include "cli/shared_flags.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3::cli {
namespace {

class Regress : public Command {
public:
    [[nodiscard]] CommandHelp help() const override {
        return {"regress", "Fit a line or a polynomial to a numeric target, and print its equation",
                "  id3 regress data/penguins_train.csv -t body_mass_g -o mass.json\n"
                "  id3 regress data/penguins_train.csv -t body_mass_g --degree 4 --cv 10 --plot mass.svg"};
    }

    void declare(const Flags& flags) override {
        fit_.declare(flags);
        fit_.declare_steps(flags);
        flags.number({"--degree", "N", "Add the powers of each numeric column up to N (default: 1)"},
                     {1, highest_degree}, degree_);
        flags.text({"--plot", "FILE", "Draw the fit into this SVG file"}, plot_);
        declare_csv_flags(flags, fit_.csv);
    }

    void run(const Invocation& invocation) override {
        const Context& context = invocation.context;
        RegressOptions options{.degree = degree_.value_or(1), .lists_one_degree = degree_.has_value()};
        options.seed = fit_.seed.value_or(options.seed);
        fit_.table.task = Task::regression;
        fit_.checks.test = fit_.read_alike(fit_.test);
        check_arguments();
        validate_equation(options, fit_.checks, context);

        SavedFiles files(context);
        Checks checks = fit_.checks;
        checks.on_fitted = [&](const Fit& fit) {
            files.save_model(fit_.model, fit);
            files.save("plot", plot_, [&](std::ostream& out) { write_plot(out, fit, context); });
        };
        files.mention_if_fails([&] {
            const Fit fit = fit_equation(read_table(fit_.input_at(fit_.data), fit_.table, context), options,
                                         checks, context);
            fit_.report.save_and_print(fit, files, invocation);
        });
    }

private:
    void check_arguments() const {
        fit_.refuse_needless_seed();
        const Paths inputs{fit_.data, fit_.test};
        check_inputs(inputs);
        check_output({"-o", model_file_kind}, fit_.model, inputs);
        check_output({"--plot", plot_file_kind}, plot_, inputs, {fit_.model});
        fit_.report.check(inputs, {fit_.model, plot_});
        if (plot_ && !extension_of(*plot_).empty() && extension_of(*plot_) != ".svg")
            throw usage_error("--plot draws SVG, so name a file that ends in .svg, not {}",
                              in_quotes(*plot_));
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
