#include "api/scored_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "api/imputation_notes.hpp"
#include "api/stand_in_notes.hpp"
#include "model/shape/router.hpp"
#include "read/csv/batches.hpp"
#include "render/model/reasons.hpp"
#include "text/csv.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// How the file writes its cells, which the added ones follow.
struct Dialect {
    char separator;
    DecimalMark mark;

    [[nodiscard]] std::string cell(std::string_view value) const { return written_cell(value, separator); }
    [[nodiscard]] std::string cell(double number) const {
        std::string digits = format_number(number);
        std::ranges::replace(digits, '.', static_cast<char>(mark));
        return cell(digits);
    }
};

void write_header(Output& out, const Layout& layout, std::vector<std::string> added) {
    std::set<std::string> taken;
    for (const std::string& name : layout.names()) taken.insert(case_folded(name));
    const auto is_taken = [&](const std::string& name) { return taken.contains(case_folded(name)); };
    while (std::ranges::any_of(added, is_taken)) {
        for (std::string& name : added) name.insert(0, "id3_");
    }
    for (const HeaderCell& cell : layout.header) {
        out.print("{}{}", written_cell(layout.has_header ? cell.written : cell.name, layout.separator),
                  layout.separator);
    }
    for (std::string& name : added) name = written_cell(name, layout.separator);
    out.print("{}\n", fmt::join(added, std::string(1, layout.separator)));
}

// `answerer(slot, cells)` gives a function from a row of that batch to its answer and line end. The slot is
// that of BatchSteps. `observe` sees each batch in the order of the file.
template <typename Answerer>
void stream_rows(Output& out, BatchReader& reader, ScoredAs style, const Answerer& answerer,
                 const std::function<void(std::size_t slot, const Cells&)>& observe = {}) {
    std::vector<std::string> texts(reader.slots());
    const auto work = [&](std::size_t slot, const Batch& batch, const Records& records) {
        std::string text = std::move(texts[slot]);  // neighbouring slots share a cache line
        text.clear();
        const auto answer_to = answerer(slot, batch.cells);
        for (std::size_t row = 0; row < batch.cells.rows; ++row) {
            if (style != ScoredAs::json_lines) {
                text.append(records.row_text(records.rows[row], reader.layout().width()))
                    .push_back(reader.layout().separator);
            }
            text += answer_to(row);
        }
        texts[slot] = std::move(text);
    };
    const auto emit = [&](std::size_t slot, const Batch& batch) {
        if (observe) observe(slot, batch.cells);
        out.write(texts[slot]);
    };
    reader.read({work, emit});
}

std::vector<std::string> added_columns(const Classifier& model, Scoring scoring) {
    std::vector<std::string> names{"predicted", "confidence", "rule"};
    if (model.answers.aim().positive) names.emplace_back("probability");
    if (!scoring.with_shares) return names;
    for (const std::string& label : model.schema.target.values) names.push_back("share_" + label);
    return names;
}

std::string answer_text(const Classifier& model, NodeId node, Dialect dialect, Scoring scoring) {
    const ScoredAs style = scoring.style;
    if (style == ScoredAs::json_lines) {
        return captured([&](Output& out) {
            JsonWriter json(out, 0);
            json.object([&] { write_prediction_fields(json, model, node); });
        });
    }
    const std::string& label = model.class_name(node);
    const auto rule = model.shape.rule_number(node);
    std::vector<std::string> cells{dialect.cell(style == ScoredAs::csv ? never_a_formula(label) : label),
                                   dialect.cell(model.answers.confidence(node)),
                                   dialect.cell(rule ? std::to_string(*rule) : "")};
    if (const auto positive = model.answers.aim().positive)
        cells.push_back(dialect.cell(model.answers.share(node, *positive)));
    for (ClassId each = 0; scoring.with_shares && each < model.schema.target.values.size(); ++each)
        cells.push_back(dialect.cell(model.answers.share(node, each)));
    return fmt::format("{}\n", fmt::join(cells, std::string_view(&dialect.separator, 1)));
}

void note_fallbacks(std::size_t rows, const Feedback& feedback) {
    if (rows > 0) feedback.note("no numbered rule covers {}, so a fallback answered", count_of(rows, "row"));
}

// Recent nodes' answers, so that most rows cost one copy and memory stays the same for any tree.
struct RecentAnswer {
    std::optional<NodeId> node;
    std::string text;
};

constexpr std::size_t recent_answers = 4096;

}  // namespace

void write_scored(Output& out, const Classifier& model, const CsvInput& input, Scoring scoring,
                  const Feedback& feedback) {
    const ScoredAs style = scoring.style;
    BatchReader reader(input.path, input.options, {model.schema, model.used_columns()}, feedback);
    if (style != ScoredAs::json_lines) write_header(out, reader.layout(), added_columns(model, scoring));
    std::vector<std::vector<RecentAnswer>> recent(
        reader.slots(), std::vector<RecentAnswer>(std::min<std::size_t>(recent_answers, model.shape.size())));
    std::atomic<std::size_t> fallbacks = 0;
    std::atomic<bool> met_formula = false;
    const Router router(model.shape, model.schema);
    const Dialect dialect{reader.layout().separator, reader.decimal_mark()};
    stream_rows(out, reader, style, [&](std::size_t slot, const Cells& cells) {
        return [&, slot, nodes = router.route(cells)](std::size_t row) -> const std::string& {
            const NodeId node = nodes[row];
            RecentAnswer& answer = recent[slot][node % recent_answers];
            if (answer.node != node) {
                answer = {node, answer_text(model, node, dialect, scoring)};
                if (is_formula(model.class_name(node))) met_formula = true;
            }
            if (!model.shape.is_leaf(node)) ++fallbacks;
            return answer.text;
        };
    });
    note_fallbacks(fallbacks, feedback);
    if (met_formula && style == ScoredAs::csv) {
        feedback.note(
            "put an apostrophe before labels that a spreadsheet would run as formulas; "
            "--verbatim turns that off");
    }
}

void write_scored(Output& out, const RegressionTree& model, const CsvInput& input, Scoring scoring,
                  const Feedback& feedback) {
    const bool is_json = scoring.style == ScoredAs::json_lines;
    BatchReader reader(input.path, input.options, {model.schema, model.used_columns()}, feedback);
    if (!is_json) write_header(out, reader.layout(), {"predicted", "rule"});
    const Router router(model.shape, model.schema);
    const Dialect dialect{reader.layout().separator, reader.decimal_mark()};
    std::vector<Buffer<AnswerId>> by_slot(reader.slots());
    const auto answerer = [&](std::size_t slot, const Cells& cells) {
        by_slot[slot] = router.route(cells);
        return [&, slot](std::size_t row) {
            const double estimate = model.estimate(by_slot[slot][row], cells, row);
            const auto rule = model.shape.rule_number(by_slot[slot][row]);
            const std::string number = rule ? std::to_string(*rule) : "";
            if (is_json)
                return fmt::format("{{\"predicted\": {}, \"rule\": {}}}\n", estimate, rule ? number : "null");
            return dialect.cell(estimate) + dialect.separator + dialect.cell(number) + '\n';
        };
    };
    StandInNotes stand_ins(model);
    std::size_t fallbacks = 0;
    stream_rows(out, reader, scoring.style, answerer, [&](std::size_t slot, const Cells& cells) {
        stand_ins.count(cells, by_slot[slot]);
        for (const AnswerId answer : by_slot[slot]) fallbacks += model.shape.is_leaf(answer) ? 0 : 1;
    });
    note_fallbacks(fallbacks, feedback);
    stand_ins.note(reader.layout().file_name, feedback);
}

void write_scored(Output& out, const LinearModel& model, const CsvInput& input, Scoring scoring,
                  const Feedback& feedback) {
    const ScoredAs style = scoring.style;
    BatchReader reader(input.path, input.options, {model.schema, model.used_columns()}, feedback);
    if (style != ScoredAs::json_lines) write_header(out, reader.layout(), {"predicted"});
    const Dialect dialect{reader.layout().separator, reader.decimal_mark()};
    ImputationNotes imputations(model);
    std::atomic<std::size_t> overflows = 0;
    const auto answerer = [&](std::size_t /*slot*/, const Cells& cells) {
        return [&](std::size_t row) {
            const double estimate = model.predictor.estimate(cells, row);
            const bool fits = std::isfinite(estimate);
            if (!fits) ++overflows;
            if (style == ScoredAs::json_lines)
                return "{\"predicted\": " + (fits ? format_number(estimate) : "null") + "}\n";
            return (fits ? dialect.cell(estimate) : dialect.cell("")) + '\n';
        };
    };
    stream_rows(out, reader, style, answerer,
                [&](std::size_t, const Cells& cells) { imputations.count(cells); });
    imputations.note(reader.layout().file_name, feedback);
    if (overflows > 0) {
        feedback.warn("{}: left {} without an estimate, which would be too large to hold",
                      reader.layout().file_name, count_of(overflows, "row"));
    }
}

}  // namespace id3
