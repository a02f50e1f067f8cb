#include "model/file/schema_file.hpp"

#include <algorithm>
#include <set>

#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/option.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Each is in the order of its enum.
constexpr std::array<std::string_view, 3> numbers_names{"any", "whole", "0 and 1"};
constexpr std::array<std::string_view, 1> scale_names{"days"};
constexpr std::array<std::string_view, 4> number_scale_names{"any", "whole", "fractions", "percentages"};

template <typename Enum>
Enum choice_of(const Json& json, const char* key, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, text_of(json, key));
    require(found != names.end(), "a column has an unknown scale, order or kind of numbers");
    return static_cast<Enum>(found - names.begin());
}

// The lists of a notation, by their keys.
constexpr std::array<std::pair<const char*, Notation::Texts Notation::*>, 6> notation_lists{
    {{"padding", &Notation::padding},
     {"units", &Notation::units},
     {"qualifiers", &Notation::qualifiers},
     {"separators", &Notation::separators},
     {"minus_signs", &Notation::minus_signs},
     {"date_patterns", &Notation::date_patterns}}};

// Only what is not the default.
void write_notation(JsonWriter& json, const Notation& notation) {
    if (notation.is_basic) json.field("basic", true);
    if (notation.mark == DecimalMark::comma) json.field("decimal_comma", true);
    if (notation.scale != NumberScale::any) json.field("scale", name_in(number_scale_names, notation.scale));
    for (const auto& [key, member] : notation_lists) {
        const Notation::Texts& texts = notation.*member;
        if (!texts.empty()) json.field(key, std::vector(texts.begin(), texts.end()));
    }
    if (notation.has_invalid_cells) json.field("strays", true);
    if (notation.is_irregular) json.field("irregular", true);
    if (notation.variants.empty()) return;
    json.key("variants").object([&] {
        for (const auto& [written, value] : notation.variants) json.escaped_key(written).value(value);
    });
}

Notation read_notation(const Json& json) {
    require(json.is_object(), R"("spelling" must be an object)");
    Notation notation{.is_basic = flag_of(json, "basic"),
                      .mark = flag_of(json, "decimal_comma") ? DecimalMark::comma : DecimalMark::point,
                      .has_invalid_cells = flag_of(json, "strays"),
                      .is_irregular = flag_of(json, "irregular")};
    if (json.contains("scale")) notation.scale = choice_of<NumberScale>(json, "scale", number_scale_names);
    for (const auto& [key, member] : notation_lists) {
        if (!json.contains(key)) continue;
        for (std::string& text : texts_of(json, key)) (notation.*member).insert(std::move(text));
    }
    const Json variants = json.value("variants", Json::object());
    require(variants.is_object(), R"("variants" must be an object)");
    for (const auto& item : variants.items()) {
        require(!find_invalid_text(item.key()), R"("variants" must hold text)");
        notation.variants.emplace(item.key(), text_of(variants, item.key().c_str()));
    }
    return notation;
}

void write_convention(JsonWriter& json, const DateConvention& convention) {
    if (convention.order) json.field("date_order", name_in(date_order_names, *convention.order));
    if (!convention.formats.empty()) json.field("date_formats", convention.formats);
    if (convention.first_year != usual_first_year) json.field("first_year", convention.first_year);
    if (convention.utc_offset) json.field("utc_offset", *convention.utc_offset);
    if (!convention.time_zone.empty()) json.field("time_zone", convention.time_zone);
}

int integer_within(const Json& json, const char* key, int least, int most) {
    const Json& number = field_of(json, key);
    require(number.is_number_integer() && number.get<double>() >= least && number.get<double>() <= most,
            "a column's first year or zone is out of range");
    return number.get<int>();
}

DateConvention read_convention(const Json& json) {
    constexpr int most_minutes = 15 * 60;
    DateConvention convention;
    if (json.contains("date_order"))
        convention.order = choice_of<DateOrder>(json, "date_order", date_order_names);
    if (json.contains("date_formats")) convention.formats = texts_of(json, "date_formats");
    for (const std::string& format : convention.formats) {
        const std::optional<DatePattern> pattern = parse_date_pattern(format);
        require(pattern && pattern->format == format, "a column has an unknown date format");
    }
    if (json.contains("first_year")) convention.first_year = integer_within(json, "first_year", 1000, 9900);
    if (json.contains("utc_offset"))
        convention.utc_offset = integer_within(json, "utc_offset", -most_minutes, most_minutes);
    if (json.contains("time_zone")) convention.time_zone = text_of(json, "time_zone");
    return convention;
}

void write_column(JsonWriter& json, const ColumnInfo& column) {
    json.object([&] {
        json.field("name", column.name);
        json.field("type", column.is_numeric() ? "numeric" : "categorical");
        if (column.is_numeric()) {
            json.field("missing_words", column.missing_words);
            if (!column.missing_codes.empty()) json.field("missing_codes", column.missing_codes);
        } else {
            json.field("values", column.values);
            if (column.is_ordered) json.field("ordered", true);
            if (column.is_declared) json.field("declared", true);
            if (!column.missing_words.empty()) json.field("missing_words", column.missing_words);
        }
        if (column.numbers != Numbers::any)
            json.field("numbers", numbers_names.at(static_cast<std::size_t>(column.numbers)));
        if (!column.lists_all_values()) json.field("unlisted_values", column.unlisted_values);
        if (column.notation != Notation{})
            json.key("spelling").object([&] { write_notation(json, column.notation); });
        if (!column.date) return;
        json.field("scale", scale_names.front());
        write_convention(json, column.date->convention);
    });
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
        if (json.contains("numbers")) column.numbers = choice_of<Numbers>(json, "numbers", numbers_names);
        if (json.contains("missing_codes")) column.missing_codes = numbers_of(json, "missing_codes");
        if (json.contains("scale"))
            column.date = {choice_of<DatePart>(json, "scale", scale_names), read_convention(json)};
    } else {
        require(type == "categorical", "a column is of an unknown type");
        column.values = texts_of(json, "values");
        column.is_ordered = flag_of(json, "ordered");
        column.is_declared = flag_of(json, "declared");
        if (json.contains("missing_words")) column.missing_words = texts_of(json, "missing_words");
        require(all_differ(column.values), "a column lists a value twice");
        if (json.contains("unlisted_values"))
            column.unlisted_values =
                whole_number_below(json["unlisted_values"], limits::rows + 1, "unlisted_values");
    }
    if (json.contains("spelling")) column.notation = read_notation(json["spelling"]);
    return column;
}

// A program may have given the library a marker with a NUL in it. No cell can match that, so it is dropped.
std::vector<std::string> read_missing_markers(const Json& json) {
    std::vector<std::string> markers;
    for (const Json& marker : array_of(json, "missing")) {
        require(marker.is_string(), "\"missing\" must hold text");
        if (!find_invalid_text(marker.get_ref<const std::string&>()))
            markers.push_back(marker.get<std::string>());
    }
    return markers;
}

void write_date_parts(JsonWriter& json, const Schema& schema) {
    const auto parts = std::span(schema.columns).subspan(schema.file_columns().size());
    if (parts.empty()) return;
    json.key("date_parts").array([&] {
        for (const ColumnInfo& column : parts) {
            json.object([&] {
                json.field("column", column.date.value().source);
                json.field("part", name_of(column.date.value().part));
            });
        }
    });
}

void read_date_parts(const Json& json, Schema& schema) {
    if (!json.contains("date_parts")) return;
    std::set<std::pair<ColumnId, DatePart>> known;
    for (const Json& item : array_of(json, "date_parts")) {
        const ColumnId source = whole_number_below(field_of(item, "column"), schema.columns.size(), "column");
        const auto* const part =
            std::ranges::find(date_parts, text_of(item, "part"), [](DatePart each) { return name_of(each); });
        require(part != date_parts.end() && schema.columns[source].is(DatePart::moment) &&
                    known.emplace(source, *part).second,
                "a part of a date is unknown, repeated, or of a column without dates");
        schema.columns.push_back(date_part_of(schema, source, *part));
    }
}

RowCondition read_row_condition(const Json& json) {
    RowCondition condition{text_of(json, "condition")};
    std::vector<std::string> names;
    for (const Json& item : array_of(json, "columns")) {
        names.push_back(condition.columns.emplace_back(read_column(item)).name);
    }
    require(all_differ(names), "two columns have one name");
    return condition;
}

}  // namespace

void write_schema(JsonWriter& json, const Schema& schema) {
    write_column(json.key("target"), schema.target);
    json.key("columns").array([&] {
        for (const ColumnInfo& column : schema.file_columns()) write_column(json, column);
    });
    write_date_parts(json, schema);
    json.field("missing", schema.missing.spellings());
    json.field("decimal_comma", schema.decimal_mark == DecimalMark::comma);
    if (schema.weighting) json.field(schema.weighting->word(), schema.weighting->column);
    if (schema.group) json.field("group", schema.group);
    if (!schema.taken_names.empty()) json.field("taken_names", schema.taken_names);
    if (!schema.target_if) return;
    json.key("target_if").object([&] {
        json.field("condition", schema.target_if->text);
        json.key("columns").array([&] {
            for (const ColumnInfo& column : schema.target_if->columns) write_column(json, column);
        });
    });
}

Schema read_schema(const Json& json) {
    Schema schema{.target = read_column(field_of(json, "target"))};
    for (const Json& column : array_of(json, "columns")) schema.columns.push_back(read_column(column));
    require(schema.columns.size() <= limits::columns, "it has too many columns");
    require(all_differ(schema.column_names()), "two columns have one name");
    require(!schema.target.date, "the target is a date");
    read_date_parts(json, schema);
    schema.missing.add(read_missing_markers(json));
    require(json.contains("decimal_comma"), R"("decimal_comma" is absent)");
    if (flag_of(json, "decimal_comma")) schema.decimal_mark = DecimalMark::comma;
    if (json.contains("taken_names")) schema.taken_names = texts_of(json, "taken_names");

    const auto column_under = [&](const char* key) {
        return json.contains(key) ? std::optional(text_of(json, key)) : std::nullopt;
    };
    require(!json.contains("frequency") || !json.contains("weight"),
            R"(it has both "frequency" and "weight")");
    schema.weighting = weighting_by(column_under("frequency"), column_under("weight"));
    schema.group = column_under("group");
    if (json.contains("target_if")) schema.target_if = read_row_condition(json["target_if"]);
    require(!schema.target_if || !schema.target.is_numeric(), "a target that a condition makes is numeric");
    return schema;
}

}  // namespace id3
