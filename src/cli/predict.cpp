#include "cli/predict.hpp"

#include "api/estimate.hpp"
#include "api/scored_file.hpp"
#include "cli/paths.hpp"
#include "cli/shared_flags.hpp"
#include "model/file/model_file.hpp"
#include "render/model/contributions.hpp"
#include "render/model/number_reasons.hpp"
#include "render/model/reasons.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

class Predict : public Command {
public:
    explicit Predict(ColumnFlags& columns) : columns_(columns) {}

    [[nodiscard]] CommandHelp help() const override {
        return {"predict", "Answer for one row, given as --COLUMN VALUE, or for every row of a file",
                "  id3 predict tennis.json --Outlook Overcast --Wind=Weak --why\n"
                "  id3 predict penguins.json data/penguins_test.csv > scored.csv"};
    }

    void declare(const Flags& flags) override {
        flags.argument("MODEL", "A saved model", model_);
        flags.text({"FILE", "", "A CSV file to score, or - for standard input"}, file_);
        flags.repeated({"--set", "NAME=VALUE", "Give a column whose name cannot be a flag"},
                       [this](const std::string& assignment) { assignments_.push_back(assignment); });
        flags.toggle("--why", "Also show the reasons for the answer", why_);
        flags.toggle("--verbatim", "In a scored file, leave labels that look like formulas as they are",
                     verbatim_);
        flags.toggle("--id3-shares", "Also give each class's share of the rule's training rows", shares_);
        declare_csv_flags(flags, csv_);
    }

    void run(const Context& context) override {
        check_inputs({model_, file_});
        const TrainedModel model = read_model(model_);
        const Schema& schema = model.schema;
        const auto malformed = std::ranges::find_if(
            assignments_, [](const std::string& text) { return text.find('=') == std::string::npos; });
        for (auto assignment = assignments_.begin(); assignment != malformed; ++assignment)
            add_value(schema, *assignment);
        if (malformed == assignments_.end()) std::erase(columns_.options_used, "set");
        columns_.refuse_ambiguity(schema);
        if (malformed != assignments_.end())
            throw usage_error("--set needs NAME=VALUE, not {}", in_quotes(*malformed));
        columns_.refuse_loose_words();
        check_arguments(context);
        if (shares_ && schema.target.is_numeric())
            throw usage_error(
                "--id3-shares applies to the classes of a tree, and this model predicts numbers");
        if (verbatim_ && std::holds_alternative<LinearAnswer>(model.answers))
            throw usage_error("--verbatim applies to the labels of a tree, and this model predicts numbers");

        if (file_) {
            const ScoredAs style = context.json ? ScoredAs::json_lines
                                   : verbatim_  ? ScoredAs::verbatim_csv
                                                : ScoredAs::csv;
            model.visit([&](const auto& kind) {
                write_scored(context.out, kind, {*file_, csv_}, {style, shares_}, context.feedback);
            });
        } else {
            if (columns_.values.empty() && !schema.columns.empty()) {
                context.feedback.note(
                    "no row was given, so every column is missing; add a FILE, or --COLUMN VALUE for {}",
                    quoted_list(schema.column_names(), 12));
            }
            const Query query = QueryReader(schema).read(columns_.values, context.feedback);
            model.visit([&](const auto& kind) { answer(context, kind, query); });
        }
    }

private:
    // A name may itself hold "=", so the first split that names a column wins.
    void add_value(const Schema& schema, const std::string& assignment) {
        const std::vector<std::string> names = schema.column_names();
        std::size_t equals = assignment.find('=');
        while (equals != std::string::npos && !find_name(names, assignment.substr(0, equals)))
            equals = assignment.find('=', equals + 1);
        if (equals == std::string::npos) equals = assignment.find('=');
        columns_.values.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
    }

    void check_arguments(const Context& context) const {
        if (file_ && !columns_.values.empty()) {
            throw usage_error("give either a file ({}) or columns ({}), not both", in_quotes(*file_),
                              in_quotes(columns_.values.front().first));
        }
        if (file_ && why_)
            throw usage_error("--why explains one row, given as flags; a scored file names each row's rule");
        if (verbatim_ && (!file_ || context.json))
            throw usage_error("--verbatim applies only to a scored CSV file");
        if (!file_ && csv_ != CsvOptions{})
            throw usage_error("the options for reading a CSV apply only when a FILE is given");
    }

    void answer(const Context& context, const Classifier& model, const Query& query) const {
        const AnsweredRow row{model.shape.route(query.cells, 0), query.given};
        if (!model.shape.is_leaf(row.node) && !why_)
            context.feedback.note("{}", describe_fallback(model, row));
        if (context.json) {
            JsonWriter json(context.out, 0);
            json.object([&] {
                write_prediction_fields(json, model, row.node);
                if (why_) write_reason_fields(json, model, row, query.cells);
            });
            return;
        }
        context.out.print("{}\n", printable(model.class_name(row.node)));
        if (shares_) write_shares(context.out, model, row.node);
        if (why_) write_reasons(context.out, model, row, query.cells);
    }

    void answer(const Context& context, const RegressionTree& model, const Query& query) const {
        const AnsweredRow row{model.shape.route(query.cells, 0), query.given};
        if (!model.shape.is_leaf(row.node) && !why_)
            context.feedback.note("{}", describe_fallback(model, row));
        const double estimate = estimate_query(model, query.cells, context.feedback);
        if (!context.json) {
            context.out.print("{}\n", format_number(estimate));
            if (why_) write_reasons(context.out, model, row, query.cells);
            return;
        }
        JsonWriter json(context.out, 0);
        json.object([&] {
            json.field("predicted", estimate);
            json.field("rule", model.shape.rule_number(row.node));
            if (why_) write_reason_fields(json, model, row, query.cells);
        });
    }

    void answer(const Context& context, const LinearModel& model, const Query& query) const {
        const double estimate = estimate_query(model, query.cells, context.feedback);
        if (context.json) {
            JsonWriter json(context.out, 0);
            json.object([&] {
                json.field("predicted", estimate);
                if (why_) write_reason_fields(json, model, query.cells, query.given);
            });
            return;
        }
        context.out.print("{}\n", format_number(estimate));
        if (why_) write_reasons(context.out, model, query.cells, query.given);
    }

    ColumnFlags& columns_;
    std::string model_;
    std::optional<std::string> file_;
    std::vector<std::string> assignments_;
    CsvOptions csv_;
    bool why_ = false;
    bool verbatim_ = false;
    bool shares_ = false;
};

}  // namespace

std::unique_ptr<Command> predict_command(ColumnFlags& columns) {
    return std::make_unique<Predict>(columns);
}

}  // namespace id3::cli
