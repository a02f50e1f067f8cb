#include "evaluate/intervals.hpp"

#include <array>
#include <random>

#include "evaluate/class_metrics.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

constexpr std::array true_rates{0.1, 0.2, 0.35, 0.6};

// Four rules of equal size, whose training rates are the true ones.
RuleSet model_of_true_rates() {
    const Dataset data = dataset_of(table("x,y,n / a,yes,1000 / a,no,9000 / b,yes,2000 / b,no,8000 / "
                                          "c,yes,3500 / c,no,6500 / d,yes,6000 / d,no,4000"),
                                    {.frequency = "n"});
    RuleSet model = model_of(data.schema, grown(data));
    model.answers.set_positive(1);
    return model;
}

struct TestRow {
    AnswerId rule = 1;
    bool is_positive = false;
    GroupKey group = no_group;
};

struct Population {
    int groups = 0;
    unsigned most_rows = 1;
    double stickiness = 0;  // the chance that a row has its group's rule, and likewise its group's luck
};

std::vector<TestRow> sample_of(const Population& population, std::mt19937_64& random) {
    const auto uniform = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
    std::vector<TestRow> rows;
    for (GroupKey group = 0; group < population.groups; ++group) {
        const auto own_rule = random() % true_rates.size();
        const double own_luck = uniform();
        for (auto count = 1 + random() % population.most_rows; count > 0; --count) {
            const auto rule = uniform() < population.stickiness ? own_rule : random() % true_rates.size();
            const double luck = uniform() < population.stickiness ? own_luck : uniform();
            rows.push_back({static_cast<AnswerId>(rule + 1),
                            luck<true_rates.at(rule), population.most_rows> 1 ? group : no_group});
        }
    }
    return rows;
}

Metrics metrics_on(const RuleSet& model, std::span<const TestRow> rows) {
    ClassEvaluator evaluator(model.shape, model.answers);
    for (const TestRow& row : rows) evaluator.record(row.rule, row.is_positive ? 1 : 0, {1, 1}, row.group);
    return metrics_of(evaluator, {model.schema.target.values});
}

TEST_CASE("Wilson's interval for 81 of 263 is Newcombe's 0.2553 to 0.3662") {
    const Metrics::Range range = Proportion{81.0 / 263, 263}.interval();
    CHECK_THAT(range.low, WithinAbs(0.2553, 5e-5));
    CHECK_THAT(range.high, WithinAbs(0.3662, 5e-5));
}

TEST_CASE("95% intervals cover the truth in 92% to 98% of samples, with groups too", "[repeats]") {
    const Population population = GENERATE(Population{200}, Population{2000}, Population{100, 15, 0.8},
                                           Population{400, 19, 1}, Population{150, 10, 0});
    CAPTURE(population.groups, population.stickiness);
    const RuleSet model = model_of_true_rates();
    const Metrics truth = training_metrics(model);
    constexpr int samples = 1'000;
    std::mt19937_64 random(1);
    std::array<int, 2 + true_rates.size()> covered{};
    int marked = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const Metrics metrics = metrics_on(model, sample_of(population, random));
        std::size_t place = 0;
        const auto count = [&](const std::optional<Metrics::Range>& range, double value) {
            covered.at(place++) += range.value().low <= value && value <= range.value().high ? 1 : 0;
        };
        count(metrics.auc_interval, truth.auc.value());
        count(metrics.interval, truth.accuracy.value());
        for (const Metrics::ByRule& rule : metrics.by_rule) {
            count(rule.interval, true_rates.at(rule.rule - 1));
            marked += rule.held_up.value() ? 0 : 1;
        }
    }
    for (const int count : covered) CHECK_THAT(100.0 * count / samples, WithinAbs(95, 3));
    CHECK(marked < 0.025 * samples * true_rates.size());
}

TEST_CASE("the variance of the AUC is that of a count of every pair") {
    const RuleSet model = model_of_true_rates();
    std::mt19937_64 random(GENERATE(range(0U, seeds(4))));
    const std::vector<TestRow> rows = sample_of(GENERATE(Population{80}, Population{20, 8, 0.7}), random);
    double pairs = 0;
    double in_order = 0;
    const auto for_each_pair = [&](const auto& use) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (std::size_t j = 0; j < rows.size(); ++j) {
                if (rows[i].is_positive && !rows[j].is_positive)
                    use(i, j,
                        (rows[i].rule > rows[j].rule ? 1 : 0) + (rows[i].rule == rows[j].rule ? 0.5 : 0));
            }
        }
    };
    for_each_pair([&](std::size_t, std::size_t, double order) {
        ++pairs;
        in_order += order;
    });
    std::vector<double> surplus(rows.size());  // by group, or else by row
    for_each_pair([&](std::size_t positive, std::size_t other, double order) {
        for (const std::size_t row : {positive, other})
            surplus[rows[row].group == no_group ? row : rows[row].group] += order - in_order / pairs;
    });
    double variance = 0;
    for (const double each : surplus) variance += each * each;

    ClassEvaluator evaluator(model.shape, model.answers);
    for (const TestRow& row : rows) evaluator.record(row.rule, row.is_positive ? 1 : 0, {1, 1}, row.group);
    CHECK_THAT(static_cast<double>(evaluator.totals().variance_of_pairs), WithinRel(variance, 1e-9));
}

// In training the rates are 10% and 30%. Later, that of b has risen.
void write_files_with_a_shift(const Scratch& scratch) {
    scratch.write("then.csv", table("x,y / a,yes x70 / a,no x630 / b,yes x90 / b,no x210"));
    scratch.write("same.csv", table("x,y / a,yes x33 / a,no x317 / b,yes x48 / b,no x102"));
    scratch.write("now.csv", table("x,y / a,yes x10 / a,no x90 / b,yes x255 / b,no x145"));
}

TEST_CASE("the actual rate stands beside the expected one, and a rule that did not hold up is marked") {
    const Scratch scratch;
    write_files_with_a_shift(scratch);
    const Run run = scratch.shell("id3 train then.csv --positive yes --test now.csv -o m.json");
    CHECK_THAT(run.out, has("16% of the training rows have y = yes, and 53% of the unseen rows.") &&
                            has("unseen: 64% of 400 ← did not hold up\n") && has("unseen: 10% of 100\n"));
    const nlohmann::json result = scratch.shell("id3 evaluate m.json now.csv --json").json();
    CHECK(result["rate"] == 0.53);
    CHECK_THAT(result["expected_rate"].get<double>(), WithinAbs(0.26, 1e-12));
    CHECK(result["by_rule"][0]["held_up"] == true);
    CHECK(result["by_rule"][1]["held_up"] == false);
    CHECK_THAT(result["by_rule"][0]["interval"][1].get<double>(), WithinAbs(0.1744, 5e-5));
    CHECK(result["auc_interval"][0] < result["auc"]);
}

TEST_CASE("a page reassures only if the target has not shifted") {
    const Scratch scratch;
    write_files_with_a_shift(scratch);
    const std::string options = GENERATE("--positive yes", "");
    CHECK(scratch.shell("id3 train then.csv -o m.json --test same.csv --report same.html " + options)
              .err.find("shifted") == std::string::npos);
    CHECK_THAT(scratch.read("same.html"), has(R"(class="fair")"));
    for (const std::string command : {"id3 train then.csv --test now.csv --report r.html ",
                                      "id3 evaluate m.json now.csv --report r.html "}) {
        CHECK_THAT(scratch.shell(command + options).err, has("warning: the") && has("has shifted"));
        CHECK_THAT(scratch.read("r.html"),
                   has("has shifted") && (options.empty() ? has("the share of yes") : has("⚠ 59%–68%")) &&
                       !has(R"(class="fair")") && !has("On average"));
    }
}

TEST_CASE("cross-validation says in how many folds each column was used") {
    const Scratch scratch;
    scratch.write("t.csv", table("a,b,c,y / p,u,k,yes x10 / q,u,k,no x10 / q,v,k,yes"));
    const nlohmann::json folds = scratch.shell("id3 train t.csv --cv 5 --json").json()["cv"];
    CHECK(folds["columns"] ==
          nlohmann::json::parse(R"([{"column": "a", "folds": 5}, {"column": "b", "folds": 4}])"));
    CHECK_THAT(scratch.shell("id3 train t.csv --cv 5").out, has("5 of 5  a\n4 of 5  b\n"));
}

}  // namespace
}  // namespace id3::test
