#include "model/file/shape_file.hpp"

#include "table/limits.hpp"
#include "text/message.hpp"

namespace id3 {
namespace {

// The file spells each node's kind with one letter. These are in the order of SplitKind.
constexpr std::string_view split_letters = "vgtp";
constexpr char leaf_letter = '.';

// The values that one test lists: one at least, ascending.
std::vector<Code> next_values(Items& lengths, Items& codes, const ColumnInfo& column) {
    std::vector<Code> values(lengths.next_below(column.values.size() + 1));
    require(!values.empty(), "a test lists no values");
    for (Code& value : values) value = codes.next_below(column.values.size());
    require(std::ranges::adjacent_find(values, std::greater_equal{}) == values.end(),
            "a test's values are out of order");
    return values;
}

class SplitReader {
public:
    SplitReader(const Json& arrays, const Schema& schema)
        : schema_(schema),
          columns_(arrays, "columns"),
          missing_branches_(arrays, "missing_branches"),
          thresholds_(arrays, "thresholds"),
          value_lengths_(arrays, "value_lengths"),
          values_(arrays, "values") {}

    std::optional<Split> next_split(char letter) {
        if (letter == leaf_letter) return std::nullopt;
        const std::size_t kind = split_letters.find(letter);
        require(kind != std::string_view::npos, "a node is of an unknown kind");
        Split split{.column = columns_.next_below(schema_.columns.size()),
                    .kind = static_cast<SplitKind>(kind)};
        const ColumnInfo& column = schema_.columns[split.column];
        if (split.kind == SplitKind::threshold) {
            require(column.is_numeric(), "a threshold tests a categorical column");
            split.threshold = thresholds_.next_number();
        } else if (split.kind != SplitKind::presence) {
            split.values = next_values(value_lengths_, values_, column);
        }
        if (const Json& branch = missing_branches_.next(); !branch.is_null()) {
            split.missing_branch =
                whole_number_below(branch, split.filled_branches() + 1, "missing_branches");
        }
        require(split.branches() >= 2, "a split has fewer than two branches");
        return split;
    }

    void require_all_used() const {
        for (const Items* items : {&columns_, &missing_branches_, &thresholds_, &value_lengths_, &values_})
            items->require_all_used();
    }

private:
    const Schema& schema_;
    Items columns_, missing_branches_, thresholds_, value_lengths_, values_;
};

bool lists_values(const Split& split) {
    return split.kind == SplitKind::value || split.kind == SplitKind::group;
}

// In the order of Test.
constexpr std::array<std::string_view, 6> test_names{"=",         "in", "not in", "range", "is not missing",
                                                     "is missing"};

class ConditionReader {
public:
    ConditionReader(const Json& arrays, const Schema& schema)
        : schema_(schema),
          columns_(arrays, "columns"),
          tests_(arrays, "tests"),
          or_missing_(arrays, "or_missing"),
          bounds_(arrays, "bounds"),
          value_lengths_(arrays, "value_lengths"),
          values_(arrays, "values") {}

    Condition next() {
        Condition condition{.column = columns_.next_below(schema_.columns.size()), .test = next_test()};
        const Json& or_missing = or_missing_.next();
        require(or_missing.is_boolean(), R"("or_missing" must hold true or false)");
        condition.or_missing = or_missing.get<bool>();

        const ColumnInfo& column = schema_.columns[condition.column];
        if (condition.test == Test::any || condition.test == Test::none) {
            require(condition.or_missing == (condition.test == Test::none),
                    "a test of presence contradicts itself");
        } else if (condition.test == Test::range) {
            require(column.is_numeric(), "a range tests a categorical column");
            std::tie(condition.above, condition.is_written_from) = next_bound();
            std::tie(condition.up_to, condition.is_written_below) = next_bound();
            require(!column.date || !(condition.is_written_from || condition.is_written_below),
                    "a date's bound lies just below a number");
            require(condition.operands() > 0 &&
                        condition.above.value_or(-HUGE_VAL) < condition.up_to.value_or(HUGE_VAL),
                    "a range has impossible bounds");
        } else {
            condition.values = next_values(value_lengths_, values_, column);
            require(condition.test != Test::equals || condition.values.size() == 1,
                    "a test equals several values");
        }
        return condition;
    }

    void require_all_used() const {
        for (const Items* items : {&columns_, &tests_, &or_missing_, &bounds_, &value_lengths_, &values_})
            items->require_all_used();
    }

private:
    Test next_test() {
        const Json& name = tests_.next();
        const auto* const found =
            std::ranges::find(test_names, name.is_string() ? name.get<std::string>() : "");
        require(found != test_names.end(), "a test is of an unknown kind");
        return static_cast<Test>(found - test_names.begin());
    }

    // With whether it lies just below the number that was written.
    std::pair<std::optional<double>, bool> next_bound() {
        const Json& bound = bounds_.next();
        if (bound.is_null()) return {};
        if (!bound.is_object()) return {finite_number(bound, "bounds"), false};
        const double below = just_below(finite_number(field_of(bound, "just_below"), "bounds"));
        require(std::isfinite(below), "a range has impossible bounds");
        return {below, true};
    }

    const Schema& schema_;
    Items columns_, tests_, or_missing_, bounds_, value_lengths_, values_;
};

}  // namespace

void write_kinds(JsonWriter& json, const Tree& tree) {
    std::string kinds(tree.size(), leaf_letter);
    for (NodeId node = 0; node < tree.size(); ++node) {
        if (!tree.is_leaf(node)) kinds[node] = split_letters[static_cast<std::size_t>(tree.split(node).kind)];
    }
    json.field("kinds", kinds);
}

void write_splits(JsonWriter& json, const Tree& tree) {
    const auto per_split = [&](const char* key, const auto& write) {
        write_per_node(json, key, tree, [&](NodeId node) {
            if (!tree.is_leaf(node)) write(tree.split(node));
        });
    };
    per_split("columns", [&](const Split& split) { json.value(split.column); });
    per_split("missing_branches", [&](const Split& split) { json.value(split.missing_branch); });
    per_split("thresholds", [&](const Split& split) {
        if (split.kind == SplitKind::threshold) json.value(split.threshold);
    });
    per_split("value_lengths", [&](const Split& split) {
        if (lists_values(split)) json.value(split.values.size());
    });
    per_split("values", [&](const Split& split) {
        for (const Code value : split.values) json.value(value);
    });
}

Tree read_shape(const Json& arrays, const Schema& schema) {
    SplitReader reader(arrays, schema);
    TreeBuilder builder;
    for (const char letter : text_of(arrays, "kinds")) {
        require(!builder.is_complete(), "there are nodes after the end of the tree");
        builder.add(reader.next_split(letter));
    }
    require(builder.is_complete(), "the tree is incomplete");
    reader.require_all_used();
    Tree tree = std::move(builder).finish();
    if (tree.depth() > limits::tree_depth)
        throw data_error("the tree is over {} levels deep", limits::tree_depth);
    return tree;
}

void write_premises(JsonWriter& json, std::span<const Premise> premises) {
    json.key("condition_lengths").array([&] {
        for (const Premise& premise : premises) json.value(premise.size());
    });
    const auto per_condition = [&](const char* key, const auto& write) {
        json.key(key).array([&] {
            for (const Premise& premise : premises) std::ranges::for_each(premise, write);
        });
    };
    per_condition("columns", [&](const Condition& each) { json.value(each.column); });
    per_condition("tests", [&](const Condition& each) {
        json.value(test_names.at(static_cast<std::size_t>(each.test)));
    });
    per_condition("or_missing", [&](const Condition& each) { json.value(each.or_missing); });
    per_condition("bounds", [&](const Condition& each) {
        if (each.test != Test::range) return;
        const auto write_just_below = [&](Bound bound) {
            json.object([&] { json.field("just_below", bound.number); });
        };
        each.above&& each.is_written_from ? write_just_below(*each.lower_bound()) : json.value(each.above);
        each.up_to&& each.is_written_below ? write_just_below(*each.upper_bound()) : json.value(each.up_to);
    });
    per_condition("value_lengths", [&](const Condition& each) {
        if (!each.values.empty()) json.value(each.values.size());
    });
    per_condition("values", [&](const Condition& each) {
        for (const Code value : each.values) json.value(value);
    });
}

std::vector<Premise> read_premises(const Json& arrays, const Schema& schema) {
    const Json::array_t& lengths = array_of(arrays, "condition_lengths");
    require(lengths.size() < limits::list_rules, "it has too many rules");
    ConditionReader reader(arrays, schema);
    std::vector<Premise> premises;
    for (const Json& length : lengths) {
        Premise& premise = premises.emplace_back();
        for (auto left = whole_number_below(length, limits::rule_conditions + 1, "condition_lengths");
             left > 0; --left) {
            Condition condition = reader.next();
            require(std::ranges::count(premise, condition.column, &Condition::column) == 0,
                    "a rule tests a column twice");
            premise.push_back(std::move(condition));
        }
        require(!premise.empty(), "a rule has no conditions");
    }
    reader.require_all_used();
    return premises;
}

void write_points(JsonWriter& json, const RuleSet& model) {
    const Scorecard& card = model.shape.card();
    json.field("decimals", card.points().decimals);
    json.field("base", card.points().base);
    json.field("points", card.points().by_rule);
    json.field("rule_rows", model.rule_rows);
    if (!model.curve) return json.field("cuts", card.cuts());
    json.field("intercept", model.curve->intercept);
    json.field("slope", model.curve->slope);
}

void read_scorecard(const Json& arrays, RuleSet& model) {
    std::vector<Premise> premises = read_premises(arrays, model.schema);
    const auto number_of = [&](const char* key) { return finite_number(field_of(arrays, key), key) + 0.0; };
    const Points points{number_of("base"), numbers_of(arrays, "points"),
                        static_cast<int>(whole_number_below(field_of(arrays, "decimals"),
                                                            Points::most_decimals + 1, "decimals"))};
    for (const Json& rows : array_of(arrays, "rule_rows"))
        model.rule_rows.push_back(whole_number_below(rows, limits::rows + 1, "rule_rows"));
    require(premises.size() <= limits::card_rules && points.by_rule.size() == premises.size() &&
                model.rule_rows.size() == premises.size(),
            "each rule of a scorecard must have its points and its rows");
    const auto is_counted = [](double number) { return std::floor(number) == number; };
    require(
        is_counted(points.base) && std::ranges::all_of(points.by_rule, is_counted) && points.add_up_exactly(),
        "its points are not whole, or are too large");
    require(!model.answers.has_formulas(), "a scorecard has no formulas");
    if (!model.has_classes()) {
        std::vector<double> cuts = numbers_of(arrays, "cuts");
        require(std::ranges::is_sorted(cuts) && cuts.size() < limits::class_totals,
                "the cuts of its total are out of order");
        model.shape = Scorecard(std::move(premises), points, std::move(cuts));
        return;
    }
    require(model.answers.positive().has_value(), "a scorecard has no positive class");
    require(points.suits_classes(model.schema.target.values.size()), "it has too many totals");
    model.shape = Scorecard(std::move(premises), points);
    model.curve = {model.answers.positive().value(), number_of("intercept"), number_of("slope")};
}

}  // namespace id3
