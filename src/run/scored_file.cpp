#include "run/scored_file.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "render/model/reasons.hpp"
#include "run/scoring_run.hpp"
#include "text/csv.hpp"

#include "text/unicode.hpp"

namespace id3 {
namespace {

// How the file writes its cells, which the added ones follow.
struct Dialect {
    explicit Dialect(const BatchReader& reader)
        : separator(reader.layout().separator), mark(reader.decimal_mark()) {}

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

// In the next three, `answer_to(slot, rows, row)` gives a row's answer and line end: its added cells, or a
// JSON object. The slot is that of BatchSteps.
template <typename AnswerTo>
void stream_csv(Output& out, ScoringRun& run, std::vector<std::string> added, const AnswerTo& answer_to) {
    const Layout& layout = run.reader().layout();
    std::string no_answer;
    for (std::size_t i = 0; i < added.size(); ++i)
        no_answer += layout.separator + written_cell("", layout.separator);
    write_header(out, layout, std::move(added));

    std::vector<std::string> texts(run.reader().slots());
    const auto work = [&](std::size_t slot, const RoutedRows& rows) {
        std::string text = std::move(texts[slot]);  // neighbouring slots share a cache line
        text.clear();
        rows.for_each_record(
            [&](std::size_t row) {
                text.append(rows.records.row_text(rows.records.rows[row], layout.width()))
                    .push_back(layout.separator);
                text += answer_to(slot, rows, row);
            },
            [&](const Records::Unanswered& record) { text += record.text + no_answer + '\n'; });
        texts[slot] = std::move(text);
    };
    run.read(work, [&](std::size_t slot, std::size_t /*first_line*/) { out.write(texts[slot]); });
}

// A batch's place in the file is known only when its turn comes, so each object gets its line then.
template <typename AnswerTo>
void stream_json(Output& out, ScoringRun& run, std::span<const std::string> keys, const AnswerTo& answer_to) {
    const std::string no_answer = fmt::format("{{\"{}\": null}}\n", fmt::join(keys, "\": null, \""));
    struct Objects {
        std::string text{};
        std::vector<std::size_t> lines{};
    };
    std::vector<Objects> by_slot(run.reader().slots());
    const auto work = [&](std::size_t slot, const RoutedRows& rows) {
        Objects objects;
        const auto add = [&](std::size_t line, std::string_view object) {
            objects.lines.push_back(line);
            objects.text += object;
        };
        rows.for_each_record(
            [&](std::size_t row) { add(rows.records.rows[row].line, answer_to(slot, rows, row)); },
            [&](const Records::Unanswered& record) { add(record.line, no_answer); });
        by_slot[slot] = std::move(objects);
    };
    run.read(work, [&](std::size_t slot, std::size_t first_line) {
        std::string_view rest = by_slot[slot].text;
        for (const std::size_t line : by_slot[slot].lines) {
            const std::size_t end = rest.find('\n');
            out.print("{{\"line\": {}, {}", first_line + line, rest.substr(1, end));
            rest.remove_prefix(end + 1);
        }
    });
}

// `added` names the cells, or the keys, of an answer.
template <typename AnswerTo>
void stream_rows(Output& out, ScoringRun& run, ScoredAs style, std::vector<std::string> added,
                 const AnswerTo& answer_to) {
    style == ScoredAs::json_lines ? stream_json(out, run, added, answer_to)
                                  : stream_csv(out, run, std::move(added), answer_to);
}

std::vector<std::string> added_columns(const Classifier& model, Scoring scoring) {
    std::vector<std::string> names{"predicted", "confidence", "rule"};
    if (model.answers.aim().positive) names.emplace_back("probability");
    if (scoring.style == ScoredAs::json_lines) names.emplace_back("shares");
    if (scoring.style == ScoredAs::json_lines || !scoring.with_shares) return names;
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

// Recent nodes' answers, so that most rows cost one copy and memory stays the same for any tree.
struct RecentAnswer {
    std::optional<NodeId> node;
    std::string text;
};

constexpr std::size_t recent_answers = 4096;

void write_rows(Output& out, const Classifier& model, ScoringRun& run, Scoring scoring,
                const Feedback& feedback) {
    std::vector<std::vector<RecentAnswer>> recent(
        run.reader().slots(),
        std::vector<RecentAnswer>(std::min<std::size_t>(recent_answers, model.shape.size())));
    std::atomic<bool> met_formula = false;
    const Dialect dialect(run.reader());
    const auto answer_to = [&](std::size_t slot, const RoutedRows& rows,
                               std::size_t row) -> const std::string& {
        const NodeId node = rows.answers[row];
        RecentAnswer& answer = recent[slot][node % recent_answers];
        if (answer.node != node) {
            answer = {node, answer_text(model, node, dialect, scoring)};
            if (is_formula(model.class_name(node))) met_formula = true;
        }
        return answer.text;
    };
    stream_rows(out, run, scoring.style, added_columns(model, scoring), answer_to);
    if (met_formula && scoring.style == ScoredAs::csv) {
        feedback.note(
            "put an apostrophe before labels that a spreadsheet would run as formulas; {} turns that off",
            option::verbatim);
    }
}

void write_rows(Output& out, const RegressionTree& model, ScoringRun& run, Scoring scoring,
                const Feedback& /*feedback*/) {
    const Dialect dialect(run.reader());
    const auto answer_to = [&](std::size_t /*slot*/, const RoutedRows& rows, std::size_t row) {
        const double estimate = model.estimate(rows.answers[row], rows.cells, row);
        const auto rule = model.shape.rule_number(rows.answers[row]);
        const std::string number = rule ? std::to_string(*rule) : "";
        if (scoring.style == ScoredAs::json_lines)
            return fmt::format("{{\"predicted\": {}, \"rule\": {}}}\n", estimate, rule ? number : "null");
        return dialect.cell(estimate) + dialect.separator + dialect.cell(number) + '\n';
    };
    stream_rows(out, run, scoring.style, {"predicted", "rule"}, answer_to);
}

void write_rows(Output& out, const LinearModel& /*model*/, ScoringRun& run, Scoring scoring,
                const Feedback& /*feedback*/) {
    const Dialect dialect(run.reader());
    const auto answer_to = [&](std::size_t /*slot*/, const RoutedRows& rows, std::size_t row) {
        const std::optional<double> estimate = run.estimate(rows, row);
        if (scoring.style == ScoredAs::json_lines)
            return "{\"predicted\": " + (estimate ? format_number(*estimate) : "null") + "}\n";
        return (estimate ? dialect.cell(*estimate) : dialect.cell("")) + '\n';
    };
    stream_rows(out, run, scoring.style, {"predicted"}, answer_to);
}

}  // namespace

void write_scored_file(Output& out, const TrainedModel& model, const Input& input, Scoring scoring,
                       const Feedback& feedback) {
    ScoringRun run(model, input, feedback);
    model.visit([&](const auto& kind) { write_rows(out, kind, run, scoring, feedback); });
}

}  // namespace id3
