#include "read/columns/known_column.hpp"

#include "read/columns/doubtful_numbers.hpp"
#include "text/phrase.hpp"

namespace id3 {

KnownColumn::KnownColumn(const ColumnInfo& info, const Preview& preview, std::size_t position,
                         DecimalMark mark, const MissingMarkers& missing)
    : info_(&info),
      request_{position, info.is_numeric() ? ReadAs::numbers : ReadAs::text, mark,
               info.is_numeric() && needs_styles(preview, position, mark)},
      missing_(&missing),
      matcher_(info),
      findings_{{mark, missing}} {}

KnownColumn::Findings KnownColumn::read(ColumnPiece& piece, Column& into,
                                        std::vector<std::string>& unseen_values) const {
    Findings findings{{request_.mark, *missing_}};
    unseen_values.clear();
    if (info_->is_numeric()) {
        into.numbers.swap(piece.numbers);
        findings.numbers.add(piece.styles);
        std::vector<double> number_of;
        for (const auto& [value, cells] : piece.spellings) {
            number_of.push_back(findings.numbers.read(value, cells));
        }
        for (std::size_t i = 0; i < piece.keys.size(); ++i)
            into.numbers[piece.other_rows[i]] = number_of[piece.keys[i]];
        return findings;
    }

    std::vector<Code> code_of;
    for (const auto& [value, cells] : piece.spellings) {
        std::optional<Code> code = missing_->contains(value) ? missing_code : matcher_.exactly(value);
        if (!code && (code = matcher_.nearly(value))) findings.nearly_known.add(value, cells);
        if (!code) {
            findings.unseen.add(value, cells);
            code = static_cast<Code>(info_->values.size() + unseen_values.size());
            unseen_values.push_back(value);
        }
        code_of.push_back(*code);
    }
    into.codes.clear();
    into.codes.append(piece.keys, code_of);
    return findings;
}

void KnownColumn::remember(const Findings& findings, std::size_t first_line) {
    findings_.numbers.add(findings.numbers, first_line);
    findings_.unseen.add(findings.unseen, first_line);
    findings_.nearly_known.add(findings.nearly_known, first_line);
}

void KnownColumn::report(const Preview& preview, const Feedback& feedback) const {
    const std::string& file_name = preview.file_name;
    findings_.numbers.report(preview, request_.position, feedback);
    const Examples& same = findings_.nearly_known;
    if (const auto code = same.cells.count > 0 ? matcher_.nearly(same.first_value) : std::nullopt) {
        feedback.note("{}, took {} as the known value {}{}", same.place(file_name, info_->name),
                      in_quotes(same.first_value), in_quotes(info_->values[*code]), same.total());
    }
    if (const Examples& unseen = findings_.unseen; unseen.cells.count > 0) {
        feedback.note("{}, {} is a new value, which training never saw{}{}",
                      unseen.place(file_name, info_->name), in_quotes(unseen.first_value), unseen.total(),
                      did_you_mean(unseen.first_value, info_->values));
    }
}

}  // namespace id3
