#include "model/file/model_file.hpp"

#include <set>

#include "io/input_file.hpp"
#include "model/file/linear_file.hpp"
#include "model/file/tree_file.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::string_view format_name = "id3-model";

void write_column(JsonWriter& json, const ColumnInfo& column) {
    json.object([&] {
        json.field("name", column.name);
        json.field("type", column.is_numeric() ? "numeric" : "categorical");
        if (column.is_numeric()) {
            json.field("missing_words", column.missing_words);
        } else {
            json.field("values", column.values);
        }
    });
}

void write_schema(JsonWriter& json, const Schema& schema) {
    write_column(json.key("target"), schema.target);
    json.key("columns").array([&] {
        for (const ColumnInfo& column : schema.columns) write_column(json, column);
    });
    json.field("missing", schema.missing.spellings());
    json.field("decimal_comma", schema.decimal_mark == DecimalMark::comma);
}

void write_body(JsonWriter& json, const Classifier& model) {
    json.field("kind", "tree");
    write_schema(json, model.schema);
    json.key("tree").object([&] { write_tree_arrays(json, model.shape, model.answers); });
}

void write_body(JsonWriter& json, const Regressor& model) {
    json.field("kind", "linear");
    write_schema(json, model.schema);
    json.key("linear").object([&] { write_linear_part(json, model.schema, model.overall()); });
}

bool all_differ(const std::vector<std::string>& texts) {
    return std::set<std::string_view>(texts.begin(), texts.end()).size() == texts.size();
}

ColumnInfo read_column(const Json& json) {
    ColumnInfo column{.name = text_of(json, "name")};
    const std::string type = text_of(json, "type");
    if (type == "numeric") {
        column.kind = ColumnKind::numeric;
        column.missing_words = texts_of(json, "missing_words");
    } else {
        require(type == "categorical", "a column is of an unknown type");
        column.values = texts_of(json, "values");
        require(all_differ(column.values), "a column lists a value twice");
    }
    return column;
}

Schema read_schema(const Json& json) {
    Schema schema{.target = read_column(field_of(json, "target"))};
    for (const Json& column : array_of(json, "columns")) schema.columns.push_back(read_column(column));
    require(schema.columns.size() <= limits::columns, "it has too many columns");
    require(all_differ(schema.column_names()), "two columns have one name");
    schema.missing.add(texts_of(json, "missing"));
    const Json& decimal_comma = field_of(json, "decimal_comma");
    require(decimal_comma.is_boolean(), "\"decimal_comma\" must be true or false");
    if (decimal_comma.get<bool>()) schema.decimal_mark = DecimalMark::comma;
    return schema;
}

TrainedModel read_body(const Json& json) {
    Schema schema = read_schema(json);
    const std::string kind = text_of(json, "kind");
    if (kind == "linear") {
        Equation equation = read_linear_part(field_of(json, "linear"), schema);
        return linear_model(std::move(schema), std::move(equation));
    }
    require(kind == "tree", "it is of an unknown kind");
    ClassTree tree = read_tree_arrays(field_of(json, "tree"), schema);
    return tree_model(std::move(schema), std::move(tree));
}

// Checked before parsing, since a parser would spend memory on every level.
bool nests_too_deeply(std::string_view json) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const char letter = json[i];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (letter == '\\') ++i;
        } else if (letter == '[' || letter == '{') {
            if (++depth > limits::model_nesting) return true;
        } else if ((letter == ']' || letter == '}') && depth > 0) {
            --depth;
        }
    }
    return false;
}

Error not_a_model(const std::string& file_name) {
    return data_error("{}: this is not an id3 model; make one with: id3 train DATA -o MODEL", file_name);
}

Error damaged(const std::string& file_name, std::string_view problem) {
    return data_error("{}: the model is damaged: {}; restore it or train again", file_name, problem);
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
    if (nests_too_deeply(json)) {
        throw damaged(file_name, fmt::format("it nests over {} levels deep", limits::model_nesting));
    }
    if (!trimmed(json).starts_with('{')) throw not_a_model(file_name);
    const Json document = Json::parse(json, nullptr, false);
    if (document.is_discarded()) throw damaged(file_name, "its JSON is invalid or cut short");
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
        return read_body(document);
    } catch (const Error& problem) {
        throw damaged(file_name, problem.what());
    }
}

TrainedModel read_model(const std::string& path) {
    InputFile file(path);
    std::string json;
    std::vector<char> block(std::size_t{1} << 16);
    while (const std::size_t bytes = file.read(block)) {
        json.append(block.data(), bytes);
        if (json.size() == bytes && !trimmed(json).starts_with('{'))
            break;  // a data file need not be read whole
        if (file.size().value_or(json.size()) > limits::model_bytes) {
            throw data_error("{}: a model file may hold at most {}", file.name(),
                             count_of(limits::model_bytes, "byte"));
        }
    }
    return parse_model(json, file.name());
}

}  // namespace id3
