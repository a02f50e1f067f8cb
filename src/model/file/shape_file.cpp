#include "model/file/shape_file.hpp"

#include "table/limits.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// The file spells each node's kind with one letter. These are in the order of SplitKind.
constexpr std::string_view split_letters = "vgtp";
constexpr char leaf_letter = '.';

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

}  // namespace

std::vector<Code> next_values(Items& lengths, Items& codes, const ColumnInfo& column) {
    std::vector<Code> values(lengths.next_below(column.values.size() + 1));
    require(!values.empty(), "a test lists no values");
    for (Code& value : values) value = codes.next_below(column.values.size());
    require(std::ranges::adjacent_find(values, std::greater_equal{}) == values.end(),
            "a test's values are out of order");
    return values;
}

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

}  // namespace id3
