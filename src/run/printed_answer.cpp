#include "run/printed_answer.hpp"

#include "render/model/contributions.hpp"
#include "render/model/number_reasons.hpp"
#include "render/model/reasons.hpp"
#include "run/estimate.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

struct AnswerPrinter {
    Output& out;
    const Query& query;
    AnswerStyle style;
    const Feedback& feedback;

    template <typename RuleModel>
    [[nodiscard]] AnsweredRow route(const RuleModel& model) const {
        const AnsweredRow row{model.shape.route(query.cells, 0), query.given};
        if (!model.shape.is_leaf(row.node) && !style.with_reasons)
            feedback.note("{}", describe_fallback(model, row));
        return row;
    }

    void print_json(const std::function<void(JsonWriter&)>& write_fields) const {
        JsonWriter json(out, 0);
        json.object([&] { write_fields(json); });
    }

    void operator()(const Classifier& model) const {
        const AnsweredRow row = route(model);
        if (style.is_json) {
            return print_json([&](JsonWriter& json) {
                write_prediction_fields(json, model, row.node);
                if (style.with_reasons) write_reason_fields(json, model, row, query.cells);
            });
        }
        out.print("{}\n", printable(model.class_name(row.node)));
        if (style.with_shares) write_shares(out, model, row.node);
        if (style.with_reasons) write_reasons(out, model, row, query.cells);
    }

    void operator()(const RegressionTree& model) const {
        const AnsweredRow row = route(model);
        const double estimate = estimate_query(model, query.cells, feedback);
        if (style.is_json) {
            return print_json([&](JsonWriter& json) {
                json.field("predicted", estimate);
                json.field("rule", model.shape.rule_number(row.node));
                if (style.with_reasons) write_reason_fields(json, model, row, query.cells);
            });
        }
        out.print("{}\n", format_number(estimate));
        if (style.with_reasons) write_reasons(out, model, row, query.cells);
    }

    void operator()(const LinearModel& model) const {
        const double estimate = estimate_query(model, query.cells, feedback);
        if (style.is_json) {
            return print_json([&](JsonWriter& json) {
                json.field("predicted", estimate);
                if (style.with_reasons) write_reason_fields(json, model, query.cells, query.given);
            });
        }
        out.print("{}\n", format_number(estimate));
        if (style.with_reasons) write_reasons(out, model, query.cells, query.given);
    }
};

}  // namespace

void print_answer(Output& out, const TrainedModel& model, const Query& query, AnswerStyle style,
                  const Feedback& feedback) {
    model.visit(AnswerPrinter{out, query, style, feedback});
}

}  // namespace id3
