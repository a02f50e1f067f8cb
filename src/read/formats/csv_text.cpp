#include "read/formats/csv_text.hpp"

#include "read/formats/aligned.hpp"
#include "read/formats/other_formats.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// The first of the given options that are about how a CSV file is laid out.
std::optional<Option> layout_option(const CsvOptions& options) {
    if (options.separator) return option::separator;
    if (options.aligned) return option::aligned;
    if (options.skip) return option::skip;
    return options.header ? std::nullopt : std::optional(option::no_header);
}

Error misplaced(Option given, const std::string& name, std::string_view format) {
    return usage_error("{} does not apply to {}, which as {} has a fixed layout", given, name, format);
}

}  // namespace

CsvText::CsvText(const Input& input, Passes passes) : input_(input), name_(label_of(input)) {
    if (const auto* frame = std::get_if<std::shared_ptr<const Frame>>(&input_.source)) {
        if (!options().encoding.empty())
            throw usage_error("{} does not apply to {}, whose text is UTF-8", option::encoding, name_);
        fix_layout("columns in memory");
        frame_.emplace(**frame, name_, options().decimal_comma ? DecimalMark::comma : DecimalMark::point);
        frame_->append_header(rewritten_);
    } else {
        open_bytes(passes);
    }
}

void CsvText::open_bytes(Passes passes) {
    LineReader& lines = lines_.emplace(source_.emplace(input_, passes));
    refuse_other_formats(lines.peek(signature_bytes), input_);
    if (starts_as_arff(lines)) {
        if (options().decimal_comma) throw misplaced(option::decimal_comma, name_, "ARFF");
        fix_layout("ARFF");
        return open_arff();
    }
    if (!options().aligned) return;
    if (options().separator) throw usage_error("text is either aligned or has a separator; set only one");
    input_.csv.separator = ' ';
}

void CsvText::fix_layout(std::string_view format) {
    if (const auto given = layout_option(options())) throw misplaced(*given, name_, format);
    input_.csv.separator = ',';
    input_.csv.skip = 0;
}

std::optional<std::size_t> CsvText::size() const {
    return source_ ? source_->size() : std::nullopt;
}

std::optional<std::size_t> CsvText::fixed_header_line() const {
    if (frame_) return 0;
    return arff_ ? std::optional(arff_->data_keyword_line()) : std::nullopt;
}

std::size_t CsvText::read(std::span<char> into) {
    if (lines_ && !arff_ && !options().aligned) return lines_->read(into);
    while (rewritten_.size() < into.size() && (frame_ ? frame_->append_rows(rewritten_) : rewrite_line())) {
    }
    const std::size_t bytes = rewritten_.copy(into.data(), into.size());
    rewritten_.erase(0, bytes);
    return bytes;
}

void CsvText::rewind() {
    rewritten_.clear();
    if (frame_) return frame_->append_header(rewritten_);
    source_->rewind();
    lines_.emplace(*source_);
    if (arff_) open_arff();
}

void CsvText::open_arff() {
    arff_.emplace(*lines_, options().encoding).append_header(rewritten_);
    rewritten_ += '\n';
}

bool CsvText::rewrite_line() {
    std::optional<std::string_view> line = lines_->next();
    if (!line) return false;
    if (arff_) {
        arff_->append_row(*line, rewritten_);
    } else {
        if (line->starts_with("\uFEFF")) line->remove_prefix(3);
        append_aligned_line(*line, rewritten_);
    }
    rewritten_ += '\n';
    return true;
}

}  // namespace id3
