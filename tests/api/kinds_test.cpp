// Each kind of model, through the public headers alone, against the command.
#include <chrono>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Json = nlohmann::json;

struct ModelCase {
    std::string command;  // without the file
    Model::Kind kind;
    TableOptions table{};
    RuleOptions rules{};
    Checks checks{};
    RegressOptions regress{};

    [[nodiscard]] Fit fit(const Input& input) const {
        if (kind == Model::Kind::equation) return fit_equation(read_table(input, table), regress, checks);
        return fit_rules(read_table(input, table_options_for(rules, table)), rules, checks);
    }
};

std::vector<ModelCase> model_cases() {
    using Kind = Model::Kind;
    const TableOptions mass{.target = "body_mass_g"};
    return {
        {"train --steps --max-depth 2", Kind::tree, {}, {{.max_depth = 2}}, {.steps = true}},
        {"train --auto --max-rules 3 --holdout 0.3 -t sex",
         Kind::tree,
         {.target = "sex"},
         {{.automatic = true, .max_rules = 3}},
         {.holdout = 0.3}},
        {"train --dates seen -t year --max-depth 2 --frequency n",
         Kind::tree,
         {.target = "year", .frequency = "n", .dates = {"seen"}},
         {{.max_depth = 2}}},
        {"train --positive Adelie --weight n --max-depth 2 --cv 2 --seed 5",
         Kind::tree,
         {.weight = "n"},
         {{.max_depth = 2, .seed = 5}, "Adelie"},
         {.folds = 2}},
        {"train --cost Chinstrap=4 --max-depth 1 --ordered island=Dream,Biscoe,Torgersen",
         Kind::tree,
         {.ordered = {{"island", {"Dream", "Biscoe", "Torgersen"}}}},
         {.train = {.max_depth = 1}, .costs = {{"Chinstrap", {}, 4}}}},
        {"train --costs costs.csv --max-depth 1",
         Kind::tree,
         {},
         {.train = {.max_depth = 1}, .costs = {{"Chinstrap", "Adelie", 9}}}},
        {"train --cost balanced --max-depth 1",
         Kind::tree,
         {},
         {.train = {.max_depth = 1}, .balanced_costs = true}},
        {"train --rule-list --ignore seen,n,year,sex,bill_depth_mm,body_mass_g",
         Kind::rule_list,
         {.ignore = {"seen", "n", "year", "sex", "bill_depth_mm", "body_mass_g"}},
         {{.rule_list = true}}},
        {"train --points --positive Adelie --cost Adelie=3 --weight n --cv 2 --steps",
         Kind::scorecard,
         {.weight = "n"},
         {{.points = true}, "Adelie", {{"Adelie", {}, 3}}},
         {.folds = 2, .steps = true}},
        {"train --points -t bill_length_mm --max-rules 4 --holdout 0.2",
         Kind::scorecard,
         {.target = "bill_length_mm"},
         {{.max_rules = 4, .points = true}},
         {.holdout = 0.2}},
        {"train -t bill_length_mm --max-depth 2 --cv 3",
         Kind::mean_tree,
         {.target = "bill_length_mm"},
         {{.max_depth = 2}},
         {.folds = 3}},
        {"train -t body_mass_g --leaves linear --holdout 0.2",
         Kind::formula_tree,
         mass,
         {{.leaves = Leaves::linear}},
         {.holdout = 0.2}},
        {"regress -t body_mass_g --dates seen --degree 2 --cv 3 --holdout 0.2",
         Kind::equation,
         {.target = "body_mass_g", .task = Task::regression, .dates = {"seen"}},
         {},
         {.folds = 3, .holdout = 0.2},
         {.degree = 2}},
    };
}

// Every third penguin, with a date that follows its year, and a count.
std::string penguin_rows(const std::string& file) {
    std::istringstream lines(read_file(source_path(file)));
    std::string csv;
    int row = 0;
    for (std::string line; std::getline(lines, line); ++row) {
        if (row % 3 != 0) continue;
        const std::string year = line.substr(line.rfind(',') - 4, 4);
        const std::string seen = year + "-11-" + std::to_string(10 + row % 20);
        csv += row == 0 ? "seen,n" : seen + "," + std::to_string(1 + row % 4);
        csv += "," + line + '\n';
    }
    return csv;
}

double number_at(const Frame& frame, const Variable& variable, std::size_t row) {
    const Series& series = *std::ranges::find(frame, variable.column, &Series::name);
    if (variable.part != Variable::Part::moment) return series.numbers.at(row);
    const std::string& date = series.text.at(row);
    const std::chrono::sys_days day = std::chrono::year(std::stoi(date)) / 11 / std::stoi(date.substr(8));
    return static_cast<double>(day.time_since_epoch().count());
}

const std::string& text_at(const Frame& frame, const Variable& variable, std::size_t row) {
    return std::ranges::find(frame, variable.column, &Series::name)->text.at(row);
}

bool holds(const Rule::Condition& condition, const Frame& frame, std::size_t row) {
    using Op = Rule::Condition::Op;
    const Variable& variable = condition.variable;
    const bool is_text =
        variable.column == "island" || variable.column == "sex" || variable.column == "species";
    if (is_text ? text_at(frame, variable, row).empty() : std::isnan(number_at(frame, variable, row)))
        return condition.or_missing;
    switch (condition.op) {
        case Op::equals:
        case Op::in: return std::ranges::count(condition.values, text_at(frame, variable, row)) > 0;
        case Op::not_in: return std::ranges::count(condition.values, text_at(frame, variable, row)) == 0;
        case Op::at_most: return number_at(frame, variable, row) <= condition.bound;
        case Op::above: return number_at(frame, variable, row) > condition.bound;
        case Op::at_least: return number_at(frame, variable, row) >= condition.bound;
        case Op::below: return number_at(frame, variable, row) < condition.bound;
        case Op::is_not_missing: return true;
        case Op::is_missing: break;
    }
    return false;
}

bool fits(const Rule& rule, const Frame& frame, std::size_t row) {
    return std::ranges::all_of(rule.conditions, [&](const auto& each) { return holds(each, frame, row); });
}

Rule first_that_fits(Rules rules, const Frame& frame, std::size_t row) {
    rules.rules.insert(rules.rules.end(), rules.fallbacks.begin(), rules.fallbacks.end());
    const auto first =
        std::ranges::find_if(rules.rules, [&](const Rule& rule) { return fits(rule, frame, row); });
    return rules.rules.at(static_cast<std::size_t>(first - rules.rules.begin()));
}

void check_points_by_hand(const Rules& rules, const Frame& frame, std::size_t row, const Answer& answer) {
    REQUIRE_FALSE(rules.rules.empty());
    double total = rules.base.value();
    for (const Rule& rule : rules.rules) total += fits(rule, frame, row) ? rule.points.value() : 0;
    CHECK_THAT(total, WithinAbs(answer.points.value(), 1e-9));
    CHECK(answer.estimate == (rules.curve ? std::nullopt : answer.points));
    if (const auto& curve = rules.curve)
        CHECK_THAT(1 / (1 + std::exp(-curve->intercept - curve->slope * total)),
                   WithinRel(answer.probability.value(), 1e-5));
}

double worked_out(const Rule::Formula& formula, const Frame& frame, std::size_t row) {
    double sum = formula.intercept;
    for (const Rule::Term& term : formula.terms) {
        if (term.value) {
            sum += text_at(frame, term.variable, row) == term.value ? term.coefficient : 0;
            continue;
        }
        const double number = number_at(frame, term.variable, row);
        sum += term.coefficient * std::pow(std::isnan(number) ? term.stand_in.value() : number, term.power);
    }
    return std::clamp(sum, formula.least.value_or(-HUGE_VAL), formula.most.value_or(HUGE_VAL));
}

void check_by_hand(const Model& model, const Frame& frame, const std::vector<Answer>& answers) {
    const Rules rules = rules_of(model);
    for (std::size_t row = 0; row < answers.size(); ++row) {
        if (rules.base) {
            check_points_by_hand(rules, frame, row, answers[row]);
            continue;
        }
        const Rule rule = first_that_fits(rules, frame, row);
        const Answer& answer = answers[row];
        if (model.kind() != Model::Kind::equation) CHECK(rule.number == answer.rule);
        if (rule.formula) {
            CHECK_THAT(worked_out(*rule.formula, frame, row), WithinRel(answer.estimate.value(), 1e-6));
        } else {
            CHECK((rule.label == answer.text && rule.shares == answer.shares &&
                   rule.probability == answer.probability));
        }
    }
}

template <typename Value>
bool is_as_in(const Json& json, const char* key, const std::optional<Value>& value) {
    return json.value(key, Json()) == (value ? Json(*value) : Json());
}

void check_answers(const std::vector<Answer>& answers, const std::string& json_lines) {
    std::istringstream lines(json_lines);
    std::size_t row = 0;
    for (std::string line; std::getline(lines, line);) {
        const Json json = Json::parse(line);
        const Answer& answer = answers.at(row++);
        CHECK(json["predicted"] == (answer.estimate ? Json(*answer.estimate) : Json(answer.text)));
        CHECK((is_as_in(json, "rule", answer.rule) && is_as_in(json, "confidence", answer.confidence) &&
               is_as_in(json, "probability", answer.probability) && is_as_in(json, "points", answer.points)));
    }
    CHECK(row == answers.size());
}

void check_class_metrics(const Metrics& metrics, const Json& json) {
    CHECK((is_as_in(json, "baseline", metrics.baseline) && is_as_in(json, "correct", metrics.correct) &&
           is_as_in(json, "fallback_rows", metrics.fallback_rows)));
    CHECK(json["interval"] == Json{metrics.interval.value().low, metrics.interval.value().high});
    REQUIRE(json["per_class"].size() == metrics.per_class.size());
    for (std::size_t i = 0; i < metrics.per_class.size(); ++i) {
        const Metrics::Class& own = metrics.per_class[i];
        const Json& other = json["per_class"][i];
        CHECK((is_as_in(other, "precision", own.precision) && is_as_in(other, "recall", own.recall) &&
               is_as_in(other, "f1", own.f1) && other["rows"] == own.rows));
        for (std::size_t j = 0; j < metrics.per_class.size(); ++j)
            CHECK(json["confusion"]["counts"][i][j] == metrics.count(own.name, metrics.per_class[j].name));
    }
    REQUIRE(json.value("gains", Json::array()).size() == metrics.gains.size());
    for (std::size_t i = 0; const Metrics::Step& step : metrics.gains) {
        const Json& other = json["gains"][i++];
        CHECK((is_as_in(other, "rule", step.rule) && is_as_in(other, "rate", step.rate) &&
               is_as_in(other, "lift", step.lift) && is_as_in(other, "positives", step.positives_so_far) &&
               other["rows"] == step.rows_so_far && other["probability"] == step.probability));
    }
}

void check_metrics(const std::optional<Metrics>& metrics, const Json& json) {
    REQUIRE(metrics.has_value() == json.is_object());
    if (!metrics) return;
    CHECK(json["rows"] == metrics->rows);
    for (const auto& [key, figure] : {std::pair{"accuracy", metrics->accuracy},
                                      {"cost", metrics->cost},
                                      {"baseline_cost", metrics->baseline_cost},
                                      {"auc", metrics->auc},
                                      {"brier", metrics->brier},
                                      {"rmse", metrics->rmse},
                                      {"mae", metrics->mae},
                                      {"r2", metrics->r2}})
        CHECK(is_as_in(json, key, figure));
    REQUIRE(json.value("by_rule", Json::array()).size() == metrics->by_rule.size());
    for (std::size_t i = 0; const Metrics::ByRule& own : metrics->by_rule) {
        const Json& other = json["by_rule"][i++];
        CHECK((other["rule"] == own.rule && other["rows"] == own.rows &&
               is_as_in(other, "correct", own.correct) && is_as_in(other, "positives", own.positives) &&
               is_as_in(other, "mean", own.mean) && is_as_in(other, "rmse", own.rmse)));
    }
    if (metrics->accuracy) return check_class_metrics(*metrics, json);
    CHECK((is_as_in(json["baseline"], "rmse", metrics->baseline_rmse) &&
           is_as_in(json["baseline"], "mae", metrics->baseline_mae) &&
           is_as_in(json["baseline"], "r2", metrics->baseline_r2)));
}

void check_tuning(const Tuning& tuning, const Json& json) {
    CHECK(json.contains("splits") == tuning.splits.has_value());
    REQUIRE(json.value("sizes", Json::array()).size() == tuning.sizes.size());
    for (std::size_t i = 0; const Tuning::Size& size : tuning.sizes) {
        const Json& other = json["sizes"][i++];
        const std::string figure = std::array{"accuracy", "cost", "auc", "r2", "log_loss"}.at(
            static_cast<std::size_t>(tuning.figure));
        CHECK((other["rules"] == size.rules && other["chosen"] == size.chosen &&
               other.at("selection_" + figure) == size.validated));
    }
    REQUIRE(json.value("degrees", Json::array()).size() == tuning.degrees.size());
    for (const Tuning::Degree& degree : tuning.degrees)
        CHECK(is_as_in(json["degrees"][degree.degree - 1], "cv_rmse", degree.cv_rmse));
}

TEST_CASE("each kind of model from memory is the command's from a file, byte for byte") {
    const Scratch scratch;
    const std::string training = penguin_rows("data/penguins_train.csv");
    const std::string others =
        penguin_rows("data/penguins_test.csv") + "2008-11-12,1,Elba,,,,4000,,2008,Adelie\n";
    scratch.write("rows.csv", training);
    scratch.write("others.csv", others);
    scratch.write("costs.csv", "actual,predicted,cost\nChinstrap,Adelie,9\n");
    const Frame frame = frame_of(others);
    REQUIRE(frame[1].numbers.size() == 23);

    for (const ModelCase& example : model_cases()) {
        CAPTURE(example.command);
        const Json printed =
            scratch.shell("id3 " + example.command + " rows.csv -o model.json --json").json();
        const Fit fit = example.fit(frame_of(training));
        const Model model = fit.model();
        CHECK(model.kind() == example.kind);
        CHECK(model.to_string() == scratch.read("model.json"));
        CHECK(model_from_string(model.to_string()).to_string() == scratch.read("model.json"));
        CHECK(Json::parse(written_by(
                  [&](std::ostream& out) { write_report(out, fit, ReportStyle::json); })) == printed);
        check_metrics(fit.cross_validation(), printed.value("cv", Json()));
        check_metrics(fit.test(), printed.value("test", Json()));
        check_tuning(fit.tuning(), printed);

        const std::vector<Answer> answers =
            score(model, frame, {.shares = model.task() == Task::classification});
        check_answers(answers, scratch.id3({"predict", "model.json", "others.csv", "--json"}).out);
        check_by_hand(model, frame, answers);
        check_metrics(assess(model, frame).metrics(),
                      scratch.id3({"evaluate", "model.json", "others.csv", "--json"}).json());
    }
}

}  // namespace
}  // namespace id3::test
