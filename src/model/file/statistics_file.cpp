#include "model/file/statistics_file.hpp"

#include <algorithm>
#include <set>

namespace id3 {
namespace {

bool is_share(double number) {
    return number >= 0 && number <= 1;
}

std::vector<std::vector<Code>> read_sets(const Json& json, const ColumnInfo& column) {
    std::vector<std::vector<Code>> sets;
    std::set<Code> listed;
    for (const Json& items : array_of(json, "sets")) {
        require(items.is_array() && !items.empty(), "a bin has no values");
        std::vector<Code>& set = sets.emplace_back();
        for (const Json& item : items) {
            set.push_back(whole_number_below(item, column.values.size(), "sets"));
            require(listed.insert(set.back()).second, "a value is in two bins");
        }
        std::ranges::sort(set);
    }
    return sets;
}

void write_bins(JsonWriter& json, std::span<const ColumnBins> all) {
    if (all.empty()) return;
    json.key("bins").array([&] {
        for (const ColumnBins& bins : all) {
            json.object([&] {
                json.field("column", bins.column);
                if (!bins.cuts.empty()) json.field("cuts", bins.cuts);
                if (!bins.sets.empty()) json.field("sets", bins.sets);
                json.field("shares", bins.shares);
            });
        }
    });
}

std::vector<ColumnBins> read_bins(const Json& json, const RuleSet& model) {
    if (!json.contains("bins")) return {};
    const std::vector<ColumnId> tested = model.shape.tested_columns();
    std::vector<ColumnBins> all;
    for (const Json& item : array_of(json, "bins")) {
        ColumnBins bins{whole_number_below(field_of(item, "column"), model.schema.columns.size(), "column")};
        const ColumnInfo& column = model.schema.columns[bins.column];
        require(std::ranges::binary_search(tested, bins.column),
                "it has bins for a column that it does not test");
        if (column.is_numeric() && item.contains("cuts")) bins.cuts = numbers_of(item, "cuts");
        if (item.contains("sets")) bins.sets = read_sets(item, column);
        bins.shares = numbers_of(item, "shares");
        require(std::ranges::is_sorted(bins.cuts), "the cuts of its bins are out of order");
        require(bins.shares.size() == bins.size() && bins.size() <= ColumnBins::most_bounds + 2 &&
                    std::ranges::all_of(bins.shares, is_share),
                "its bins and their shares do not match");
        all.push_back(std::move(bins));
    }
    return all;
}

void write_missing_counts(JsonWriter& json, std::span<const MissingCount> counts) {
    if (counts.empty()) return;
    json.key("missing_cells").object([&] {
        const auto per_count = [&](const char* key, auto member) {
            json.key(key).array([&] {
                for (const MissingCount& count : counts) json.value(count.*member);
            });
        };
        per_count("nodes", &MissingCount::rule);
        per_count("columns", &MissingCount::column);
        per_count("rows", &MissingCount::rows);
    });
}

std::vector<MissingCount> read_missing_counts(const Json& json, const RuleSet& model) {
    if (!json.contains("missing_cells")) return {};
    const Json& arrays = field_of(json, "missing_cells");
    Items nodes(arrays, "nodes");
    Items columns(arrays, "columns");
    Items rows(arrays, "rows");
    std::vector<MissingCount> counts(array_of(arrays, "nodes").size());
    for (MissingCount& count : counts) {
        count.rule = nodes.next_below(model.shape.size());
        count.column = columns.next_below(model.schema.columns.size());
        count.rows = rows.next_below(std::size_t{model.answers.rows(count.rule)} + 1);
    }
    for (const Items* items : {&columns, &rows}) items->require_all_used();
    require(std::ranges::is_sorted(counts), "its counts of missing cells are out of order");
    return counts;
}

std::vector<double> read_term_shares(const Json& json, const RuleSet& model) {
    if (!json.contains("term_shares")) return {};
    std::vector<double> shares = numbers_of(json, "term_shares");
    require((model.answers.has_formulas() || model.shape.is_card()) &&
                shares.size() == model.schema.columns.size() && std::ranges::all_of(shares, is_share),
            R"("term_shares" must have a share for each column of a model with formulas or points)");
    return shares;
}

}  // namespace

void write_statistics(JsonWriter& json, const RuleSet& model) {
    write_bins(json, model.bins);
    write_missing_counts(json, model.missing);
    if (!model.term_shares.empty()) json.field("term_shares", model.term_shares);
    if (model.borrowed_rows.empty()) return;
    json.key("borrowed_rows").array([&] {
        for (AnswerId node = 0; node < model.shape.size(); ++node)
            json.value(model.rows_behind(node) - model.answers.rows(node));
    });
}

void read_statistics(const Json& json, RuleSet& model) {
    model.bins = read_bins(json, model);
    model.missing = read_missing_counts(json, model);
    model.term_shares = read_term_shares(json, model);
    if (!json.contains("borrowed_rows")) return;
    Items borrowed(json, "borrowed_rows");
    for (AnswerId node = 0; node < model.shape.size(); ++node) {
        const RowCount rows =
            borrowed.next_below(model.answers.rows(node) == 0 ? model.training_rows() + 1 : 1);
        if (rows > 0) model.borrowed_rows[node] = rows;
    }
    borrowed.require_all_used();
}

}  // namespace id3
