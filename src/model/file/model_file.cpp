#include "model/file/model_file.hpp"

#include "io/input_file.hpp"
#include "model/file/answers_file.hpp"
#include "model/file/constraints_file.hpp"
#include "model/file/json_fields.hpp"
#include "model/file/linear_file.hpp"
#include "model/file/schema_file.hpp"
#include "model/file/shape_file.hpp"
#include "model/file/statistics_file.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/option.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Versions 1 and 2 read fewer spellings, have one decimal mark for all columns, and list a column's stray
// cells themselves.
void add_notation(ColumnInfo& column, DecimalMark mark) {
    column.notation.is_basic = !column.is_date_part();
    if (!column.holds_numbers()) return;
    column.notation.mark = mark;
    for (const std::string& stray : column.missing_words) column.notation.add_number(stray);
}

// Brings a model of an earlier release up to the current format. No other code knows the old formats.
// Each version only added keys, so the current reader has read the model, and left those at their defaults.
void migrate(RuleSet& model, unsigned version) {
    if (version >= 3) return;
    Schema& schema = model.schema;
    for (ColumnInfo& column : schema.columns) add_notation(column, schema.decimal_mark);
    add_notation(schema.target, schema.decimal_mark);
}

constexpr std::string_view format_name = "id3-model";

// The "kind" of a model of rules is one of these, in the order of Leaves, and then "tree", "list" or
// "points".
constexpr std::array<std::string_view, 3> kind_prefixes{"", "mean-", "formula-"};

void write_body(JsonWriter& json, const RuleSet& model) {
    const Shape& shape = model.shape;
    const std::string body = model.linear      ? "linear"
                             : shape.is_tree() ? "tree"
                             : shape.is_list() ? "list"
                                               : "points";
    json.field("kind",
               model.linear ? body : std::string(name_in(kind_prefixes, model.answers.leaves())) + body);
    write_schema(json, model.schema);
    write_objective(json, model.answers.objective());
    json.key(body).object([&] {
        if (model.linear) return write_linear_part(json, model.schema, model.linear->equation);
        shape.is_tree() ? write_kinds(json, shape.tree()) : write_premises(json, shape.premises());
        if (shape.is_card()) write_points(json, model);
        write_answers(json, model);
        if (shape.is_tree()) write_splits(json, shape.tree());
    });
    write_constraints(json, model);
    write_statistics(json, model);
}

RuleSet read_body(const Json& json) {
    RuleSet model{read_schema(json)};
    const Schema& schema = model.schema;
    const std::string kind = text_of(json, "kind");
    if (kind == "linear") return linear_model(schema, read_linear_part(field_of(json, "linear"), schema));

    const std::size_t prefix_size = kind.find('-') + 1;
    const std::string body = kind.substr(prefix_size);
    const auto* const prefix = std::ranges::find(kind_prefixes, kind.substr(0, prefix_size));
    require(prefix != kind_prefixes.end() && (body == "tree" || body == "list" || body == "points"),
            "it is of an unknown kind");
    const auto leaves = static_cast<Leaves>(prefix - kind_prefixes.begin());
    require(leaves == Leaves::label || schema.target.is_numeric(),
            "a regression tree's target must be numeric");

    const Json& arrays = field_of(json, body.c_str());
    model.answers = leaves == Leaves::label ? Answers(read_objective(json, schema.target.values.size()))
                                            : Answers(leaves);
    if (body == "points") {
        read_scorecard(arrays, model);
    } else {
        model.shape = body == "tree" ? Shape(read_shape(arrays, schema))
                                     : Shape(RuleList(read_premises(arrays, schema)));
    }
    read_answers(arrays, model);
    read_constraints(json, model);
    read_statistics(json, model);
    return model;
}

Error not_a_model(const std::string& file_name) {
    return data_error("{}: this is not an id3 model; make one with: {}", file_name, option::saving);
}

Error damaged(const std::string& file_name, std::string_view problem) {
    return data_error("{}: the model is damaged: {}; restore it or train again", file_name, problem);
}

// Past a byte order mark and blank lines.
std::string_view from_opening_brace(std::string_view start, const std::string& file_name) {
    if (!trimmed(start).starts_with('{')) throw not_a_model(file_name);
    return start.substr(start.find('{'));
}

void screen_part(JsonScreen& screen, std::string_view part, const std::string& file_name) {
    try {
        screen.check(part);
    } catch (const Error& problem) {
        throw damaged(file_name, problem.what());
    }
}

RuleSet parse_screened(std::string_view json, const std::string& file_name) {
    const Json document = Json::parse(json, nullptr, false);
    if (document.is_discarded()) throw damaged(file_name, invalid_json);
    const auto format = document.find("format");
    if (format == document.end() || *format != std::string(format_name)) throw not_a_model(file_name);

    const auto version = document.find("version");
    if (version == document.end() || !version->is_number_unsigned() || *version == 0) {
        throw damaged(file_name, "it has no format version");
    }
    if (version->get<std::uint64_t>() > model_format_version) {
        throw data_error(
            "{}: a newer id3 saved this model, in format version {}, and this one reads up to {}; "
            "upgrade id3",
            file_name, version->get<std::uint64_t>(), model_format_version);
    }
    try {
        RuleSet model = read_body(document);
        migrate(model, version->get<unsigned>());
        return model;
    } catch (const Error& problem) {
        throw damaged(file_name, problem.what());
    }
}

}  // namespace

void write_model(Output& out, const RuleSet& model) {
    JsonWriter json(out);
    json.object([&] {
        json.field("format", format_name);
        json.field("version", model_format_version);
        write_body(json, model);
    });
}

RuleSet parse_model(std::string_view json, const std::string& file_name) {
    json = from_opening_brace(json, file_name);
    JsonScreen screen;
    screen_part(screen, json, file_name);
    return parse_screened(json, file_name);
}

RuleSet read_model_file(const Input& input) {
    InputFile file(input);
    std::vector<char> block(std::size_t{1} << 16);
    const auto next_part = [&] { return std::string_view(block.data(), file.read(block)); };
    std::string_view part = from_opening_brace(next_part(), file.name());
    // Every release writes the format first, so other JSON of this size need not be read.
    if (file.size() > limits::unverified_model_bytes && part.find(format_name) == std::string_view::npos)
        throw not_a_model(file.name());

    JsonScreen screen;
    std::string json;
    for (; !part.empty(); part = next_part()) {
        screen_part(screen, part, file.name());
        if (!file.size() && json.size() + part.size() > limits::unverified_model_bytes) {
            throw data_error(
                "{}: a model from a pipe may hold at most {} GiB; put it in a file, and name that",
                file.name(), limits::unverified_model_bytes >> 30);
        }
        json += part;
    }
    return parse_screened(json, file.name());
}

}  // namespace id3
