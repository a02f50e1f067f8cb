#include "model/router.hpp"

#include <random>
#include <set>

#include "model/rule_set.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Has missing cells, unseen categories and numbers equal to a threshold, and fills several blocks.
Cells awkward_cells(const RuleSet& model, unsigned seed) {
    std::vector<double> numbers{missing_number, -1e300, 0, 1e300};
    for (NodeId node = 0; node < model.shape.size(); ++node)
        if (!model.shape.is_leaf(node)) numbers.push_back(model.shape.tree().split(node).threshold);

    std::mt19937 random(seed);
    Cells cells{.rows = 700};
    for (const ColumnInfo& info : model.schema.columns) {
        Column& column = cells.columns.emplace_back();
        for (std::size_t row = 0; row < cells.rows; ++row) {
            if (info.is_numeric())
                column.numbers.push_back(numbers[random() % numbers.size()]);
            else
                column.codes.push_back(random() % 8 == 0
                                           ? missing_code
                                           : static_cast<Code>(random() % (info.values.size() + 2)));
        }
    }
    return cells;
}

std::vector<NodeId> routed_one_by_one(const Tree& tree, const Cells& cells) {
    std::vector<NodeId> nodes(cells.rows);
    for (std::size_t row = 0; row < cells.rows; ++row) nodes[row] = tree.route(cells, row);
    return nodes;
}

}  // namespace

TEST_CASE("rows routed together end where each would end alone") {
    std::set<SplitKind> kinds_seen;
    for (unsigned seed = 0; seed < 60; ++seed) {
        // A few of 90 values are too sparse for a table of exits.
        const Dataset data = dataset_of(
            random_csv(seed, seed % 5 == 4 ? TableShape{.rows = 600, .values = 90} : small_shape(seed)));
        GrowOptions options{.splits = seed % 2 == 0 ? Splits::multiway : Splits::binary};
        if (seed == 0) options.max_depth = 0;
        const RuleSet model = model_of(data.schema, grown(data, options));
        for (NodeId node = 0; node < model.shape.size(); ++node)
            if (!model.shape.is_leaf(node)) kinds_seen.insert(model.shape.tree().split(node).kind);

        for (const Cells& cells : {data.cells, awkward_cells(model, seed)}) {
            const Buffer<NodeId> together = Router(model.shape, model.schema).route(cells);
            CAPTURE(seed);
            REQUIRE(std::vector(together.begin(), together.end()) ==
                    routed_one_by_one(model.shape.tree(), cells));
        }
    }
    CHECK(kinds_seen.size() == 4);
}

}  // namespace id3::test
