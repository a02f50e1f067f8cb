#include "model/file/model_file.hpp"

#include "io/input_file.hpp"
#include "model/file/aim_file.hpp"
#include "model/file/class_file.hpp"
#include "model/file/json_screen.hpp"
#include "model/file/linear_file.hpp"
#include "model/file/list_file.hpp"
#include "model/file/migration.hpp"
#include "model/file/number_file.hpp"
#include "model/file/schema_file.hpp"
#include "model/file/shape_file.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view format_name = "id3-model";

void write_body(JsonWriter& json, const Classifier& model) {
    const char* const kind = model.shape.is_list() ? "list" : "tree";
    json.field("kind", kind);
    write_schema(json, model.schema);
    write_aim(json, model.answers.aim());
    json.key(kind).object([&] {
        model.shape.is_list() ? write_premises(json, model.shape.list())
                              : write_kinds(json, model.shape.tree());
        write_class_arrays(json, model);
        if (!model.shape.is_list()) write_splits(json, model.shape.tree());
    });
}

void write_body(JsonWriter& json, const RegressionTree& model) {
    json.field("kind", model.answers.has_formulas() ? "formula-tree" : "mean-tree");
    write_schema(json, model.schema);
    json.key("tree").object([&] { write_number_arrays(json, model); });
}

void write_body(JsonWriter& json, const LinearModel& model) {
    json.field("kind", "linear");
    write_schema(json, model.schema);
    json.key("linear").object([&] { write_linear_part(json, model.schema, model.equation); });
}

TrainedModel read_body(const Json& json) {
    Schema schema = read_schema(json);
    const std::string kind = text_of(json, "kind");
    if (kind == "linear") {
        Equation equation = read_linear_part(field_of(json, "linear"), schema);
        return linear_model(std::move(schema), std::move(equation));
    }
    if (kind == "mean-tree" || kind == "formula-tree") {
        NumberTree tree = read_number_arrays(field_of(json, "tree"), schema,
                                             kind == "mean-tree" ? Leaves::mean : Leaves::linear);
        return tree_model(std::move(schema), std::move(tree));
    }
    require(kind == "tree" || kind == "list", "it is of an unknown kind");
    const Json& arrays = field_of(json, kind.c_str());
    const Aim aim = read_aim(json, schema.target.values.size());
    Shape shape = kind == "list" ? Shape(read_premises(arrays, schema)) : Shape(read_shape(arrays, schema));
    ClassAnswers answers = read_class_arrays(arrays, schema, aim, shape.parents());
    return {std::move(schema), std::move(shape), std::move(answers)};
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

TrainedModel parse_screened(std::string_view json, const std::string& file_name) {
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
        TrainedModel model = read_body(document);
        migrate(model, version->get<unsigned>());
        return model;
    } catch (const Error& problem) {
        throw damaged(file_name, problem.what());
    }
}

}  // namespace

void write_model(Output& out, const TrainedModel& model) {
    JsonWriter json(out);
    json.object([&] {
        json.field("format", format_name);
        json.field("version", model_format_version);
        model.visit([&](const auto& kind) { write_body(json, kind); });
    });
}

TrainedModel parse_model(std::string_view json, const std::string& file_name) {
    json = from_opening_brace(json, file_name);
    JsonScreen screen;
    screen_part(screen, json, file_name);
    return parse_screened(json, file_name);
}

TrainedModel read_model_file(const Input& input) {
    InputFile file(input);
    std::vector<char> block(std::size_t{1} << 16);
    const auto next_part = [&] { return std::string_view(block.data(), file.read(block)); };
    std::string_view part = from_opening_brace(next_part(), file.name());
    // Every release writes the format first, so other JSON of this size need not be read.
    if (file.size() > limits::unvouched_model_bytes && part.find(format_name) == std::string_view::npos)
        throw not_a_model(file.name());

    JsonScreen screen;
    std::string json;
    for (; !part.empty(); part = next_part()) {
        screen_part(screen, part, file.name());
        if (!file.size() && json.size() + part.size() > limits::unvouched_model_bytes) {
            throw data_error(
                "{}: a model from a pipe may hold at most {} GiB; put it in a file, and name that",
                file.name(), limits::unvouched_model_bytes >> 30);
        }
        json += part;
    }
    return parse_screened(json, file.name());
}

}  // namespace id3
