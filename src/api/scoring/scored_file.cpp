// Streams rows through a model, and writes each with the model's answer.
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <id3/score.hpp>
#include <set>

#include "api/call.hpp"
#include "api/internals.hpp"
#include "api/scoring/scoring_run.hpp"
#include "render/rules/prediction.hpp"
#include "render/words/answer_wording.hpp"
#include "text/escapes.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// How the file writes its cells, which the added ones follow.
struct Dialect {
    explicit Dialect(const BatchReader& reader)
        : separator(reader.source().separator), mark(reader.decimal_mark()) {}

    char separator;
    DecimalMark mark;

    [[nodiscard]] std::string cell(std::string_view value) const { return written_cell(value, separator); }
    [[nodiscard]] std::string cell(double number) const {
        std::string digits = format_number(number);
        std::ranges::replace(digits, '.', static_cast<char>(mark));
        return cell(digits);
    }
    [[nodiscard]] std::string cell_if_any(std::optional<double> number) const {
        return number ? cell(*number) : cell("");
    }
};

std::string header_of(const SourceSchema& source, std::vector<std::string> added) {
    std::set<std::string> taken;
    for (const std::string& name : source.names()) taken.insert(case_folded(name));
    const auto is_taken = [&](const std::string& name) { return taken.contains(case_folded(name)); };
    while (std::ranges::any_of(added, is_taken)) {
        for (std::string& name : added) name.insert(0, "id3_");
    }
    std::vector<std::string> cells;
    for (const SourceColumn& cell : source.header)
        cells.push_back(source.has_header ? cell.written : cell.name);
    cells.insert(cells.end(), added.begin(), added.end());
    for (std::string& name : cells) name = written_cell(name, source.separator);
    return fmt::format("{}\n", fmt::join(cells, std::string(1, source.separator)));
}

void note_apostrophes(std::string_view before_what, const Feedback& feedback) {
    feedback.note(Note::Code::output,
                  "put an apostrophe before {} that a spreadsheet would run as formulas; {} turns that off",
                  before_what, option::verbatim);
}

// In the next three, `answer_to(rows, row)` gives a row's answer and line end: its added cells, or a
// JSON object.
template <typename AnswerTo>
void stream_csv(Output& out, ScoringRun& run, bool is_verbatim, std::vector<std::string> added,
                const AnswerTo& answer_to) {
    const SourceSchema& source = run.reader().source();
    std::string no_answer;
    for (std::size_t i = 0; i < added.size(); ++i)
        no_answer += source.separator + written_cell("", source.separator);
    // A cell of CSV is passed on as it is, since it would have been run in the input too.
    std::atomic<bool> met_formula = false;
    const auto disarm = [&](std::string& text, std::size_t start) {
        if (source.is_binary_file && !is_verbatim && disarm_formulas(text, start)) met_formula = true;
    };
    std::string header = header_of(source, std::move(added));
    disarm(header, 0);
    out.write(header);

    std::vector<std::string> texts(run.reader().slots());
    const auto work = [&](const RoutedRows& rows) {
        std::string text = std::move(texts[rows.batch.slot]);  // neighbouring slots share a cache line
        text.clear();
        rows.for_each_record(
            [&](std::size_t row) {
                const std::size_t start = text.size();
                rows.batch.append_csv(rows.batch.rows[row], text);
                disarm(text, start);
                text += source.separator;
                text += answer_to(rows, row);
            },
            [&](const UnansweredRecord& record) {
                const std::size_t start = text.size();
                disarm(text += record.text, start);
                text += no_answer + '\n';
            });
        texts[rows.batch.slot] = std::move(text);
    };
    run.read(
        work, [&](const Batch& batch) { out.write(texts[batch.slot]); }, /*copies_rows=*/true);
    if (met_formula) note_apostrophes("cells", run.feedback());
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
    const auto work = [&](const RoutedRows& rows) {
        Objects objects;
        const auto add = [&](std::size_t line, std::string_view object) {
            objects.lines.push_back(line);
            objects.text += object;
        };
        rows.for_each_record([&](std::size_t row) { add(rows.batch.rows[row].line, answer_to(rows, row)); },
                             [&](const UnansweredRecord& record) { add(record.line, no_answer); });
        by_slot[rows.batch.slot] = std::move(objects);
    };
    run.read(work, [&](const Batch& batch) {
        std::string_view rest = by_slot[batch.slot].text;
        for (const std::size_t line : by_slot[batch.slot].lines) {
            const std::size_t end = rest.find('\n');
            out.print("{{\"line\": {}, {}", batch.first_line + line, rest.substr(1, end));
            rest.remove_prefix(end + 1);
        }
    });
}

// `added` names the cells, or the keys, of an answer.
template <typename AnswerTo>
void stream_rows(Output& out, ScoringRun& run, const ScoredFileOptions& options,
                 std::vector<std::string> added, const AnswerTo& answer_to) {
    options.json ? stream_json(out, run, added, answer_to)
                 : stream_csv(out, run, options.verbatim, std::move(added), answer_to);
}

std::vector<std::string> added_columns(const RuleSet& model, const ScoredFileOptions& options) {
    std::vector<std::string> names{"predicted", "confidence", std::string(name_of_basis(model).value())};
    if (model.answers.positive()) names.emplace_back("probability");
    if (options.json) names.emplace_back("shares");
    if (options.json || !options.shares) return names;
    for (const std::string& label : model.schema.target.values) names.push_back("share_" + label);
    return names;
}

std::string answer_text(const RuleSet& model, NodeId node, Dialect dialect,
                        const ScoredFileOptions& options) {
    if (options.json) {
        return captured([&](Output& out) {
            JsonWriter json(out, 0);
            json.object([&] { write_class_prediction_fields(json, model, node); });
        });
    }
    const std::string& label = model.class_name(node);
    std::vector<std::string> cells{dialect.cell(options.verbatim ? label : never_a_formula(label)),
                                   dialect.cell(model.answers.confidence(node)),
                                   dialect.cell_if_any(basis_of(model, node))};
    if (model.answers.positive()) cells.push_back(dialect.cell(model.answers.rate(node)));
    for (ClassId each = 0; options.shares && each < model.schema.target.values.size(); ++each)
        cells.push_back(dialect.cell(model.answers.share(node, each)));
    return fmt::format("{}\n", fmt::join(cells, std::string_view(&dialect.separator, 1)));
}

// Recent nodes' answers, so that most rows cost one copy and memory stays the same for any tree.
struct RecentAnswer {
    std::optional<NodeId> node;
    std::string text;
};

constexpr std::size_t recent_answers = 4096;

void write_class_rows(Output& out, const RuleSet& model, ScoringRun& run, const ScoredFileOptions& options) {
    std::vector<std::vector<RecentAnswer>> recent(
        run.reader().slots(),
        std::vector<RecentAnswer>(std::min<std::size_t>(recent_answers, model.shape.size())));
    std::atomic<bool> met_formula = false;
    const Dialect dialect(run.reader());
    const auto answer_to = [&](const RoutedRows& rows, std::size_t row) -> const std::string& {
        const NodeId node = rows.answers[row];
        RecentAnswer& answer = recent[rows.batch.slot][node % recent_answers];
        if (answer.node != node) {
            answer = {node, answer_text(model, node, dialect, options)};
            if (is_formula(model.class_name(node))) met_formula = true;
        }
        return answer.text;
    };
    stream_rows(out, run, options, added_columns(model, options), answer_to);
    if (met_formula && !options.json && !options.verbatim) note_apostrophes("labels", run.feedback());
}

void write_number_rows(Output& out, const RuleSet& model, ScoringRun& run, const ScoredFileOptions& options) {
    const Dialect dialect(run.reader());
    const std::optional<std::string_view> basis_name = name_of_basis(model);
    const auto in_json = [](std::optional<double> number) {
        return number ? format_number(*number) : "null";
    };
    const auto answer_to = [&](const RoutedRows& rows, std::size_t row) {
        const std::optional<double> estimate = run.estimate(rows, row);
        const std::optional<double> basis = basis_of(model, rows.answers[row], estimate);
        if (options.json)
            return fmt::format("{{\"predicted\": {}{}}}\n", in_json(estimate),
                               basis_name ? fmt::format(", \"{}\": {}", *basis_name, in_json(basis)) : "");
        std::string cells = dialect.cell_if_any(estimate);
        if (basis_name) cells.append(1, dialect.separator).append(dialect.cell_if_any(basis));
        return cells + '\n';
    };
    std::vector<std::string> added{"predicted"};
    if (basis_name) added.emplace_back(*basis_name);
    stream_rows(out, run, options, std::move(added), answer_to);
}

void check_options(const ScoredFileOptions& options, const RuleSet& model) {
    if (options.verbatim && options.json)
        throw usage_error("{} applies only to a scored CSV file", option::verbatim);
    check_shares(model, options.shares);
}

}  // namespace

void write_scored(std::ostream& out, const Model& model, const Input& input, const ScoredFileOptions& options,
                  const Context& context) {
    const RuleSet& own = Internals::of(model);
    Call call(context);
    call.write(out, [&](Output& output) {
        check_options(options, own);
        ScoringRun run(own, input, call.feedback());
        if (options.verbatim && own.linear && !run.reader().source().is_binary_file)
            throw usage_error("{} applies to the labels of a tree, and this model predicts numbers",
                              option::verbatim);
        for (const SourceColumn& column : run.reader().source().header) {
            if (column.cells != CellType::unsupported || options.json) continue;
            call.feedback().note({Note::Code::output, column.name}, "{}: {} {}, so it is written empty",
                                 run.reader().source().name, in_quotes(column.name), column.problem);
        }
        own.has_classes() ? write_class_rows(output, own, run, options)
                          : write_number_rows(output, own, run, options);
    });
}

}  // namespace id3
