// Parses any bytes as a model file. What is accepted must be safe to print in every format, to apply and to
// save again.
#include <cstdlib>
#include <id3/id3.hpp>
#include <sstream>

#include "model/file/model_file.hpp"
#include "model/router.hpp"
#include "text/option.hpp"

namespace id3 {
namespace {

std::optional<RuleSet> parse(std::string_view json) {
    try {
        return parse_model(json, "the model");
    } catch (const Error&) {
        return std::nullopt;
    }
}

Cells row_of(const Schema& schema, Code code, double number) {
    Cells cells{.rows = 1};
    for (const ColumnInfo& info : schema.columns) {
        Column& column = cells.columns.emplace_back();
        info.is_numeric() ? column.numbers.push_back(number) : column.codes.push_back(code);
    }
    return cells;
}

void apply(const RuleSet& model) {
    for (const Cells& row : {row_of(model.schema, 0, 0), row_of(model.schema, 1'000, 1e300),
                             row_of(model.schema, missing_code, missing_number)}) {
        const AnswerId answer = model.shape.route(row, 0);
        if (Router(model.shape, model.schema).route(row).front() != answer) std::abort();
        if (model.has_classes() && model.answers.label(answer) >= model.schema.target.values.size())
            std::abort();
        if (!model.has_classes() && !model.linear && !std::isfinite(model.estimate(answer, row, 0)))
            std::abort();
        for (const ColumnBins& bins : model.bins) {
            const std::vector<double> weights = bins.weights_of(row, all_rows(1));
            const auto bin = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
            if (!passes(bins.condition_of(bin), row, 0)) std::abort();
        }
    }
    if (!model.linear) return;
    const Predictor& predictor = model.linear->predictor;
    if (predictor.estimate(row_of(model.schema, missing_code, missing_number), 0) != predictor.base &&
        std::isfinite(predictor.estimate(row_of(model.schema, 0, 0), 0)))
        std::abort();
}

std::string saved(const RuleSet& model) {
    return captured([&](Output& out) { write_model(out, model); });
}

// One format for each input, since all of them would make a run ten times as long.
void print(const Model& model, std::size_t choice) {
    std::ostringstream out;
    rules_of(model);
    try {
        write_answer(out, model, {}, {.why = true});
        show(out, model, {static_cast<Format>(choice % format_names.size())});
    } catch (const Error&) {
        return;  // not every format suits every model
    }
}

void fuzz(std::string_view json) {
    const auto model = parse(json);
    if (!model) return;
    apply(*model);
    print(model_from_string(json), std::hash<std::string_view>()(json));
    const auto again = parse(saved(*model));
    if (!again || saved(*again) != saved(*model)) std::abort();
}

}  // namespace
}  // namespace id3

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    id3::fuzz({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
