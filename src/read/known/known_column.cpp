#include "read/known/known_column.hpp"

#include <algorithm>

#include "read/columns/date_column.hpp"
#include "read/columns/doubtful_numbers.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// A model that saw only dates like 2024-03-01 has no order, and the file's first rows may then show one.
std::optional<DateOrder> date_order_for(const ColumnInfo& info, const Preview& preview,
                                        std::size_t position) {
    if (!info.date) return std::nullopt;
    if (info.date->order) return info.date->order;
    OrderEvidence evidence;
    for (const Preview::Row& row : preview.first_rows)
        evidence.add(row[position], parse_date(row[position]), {1});
    return evidence.likeliest();
}

}  // namespace

KnownColumn::KnownColumn(const ColumnInfo& info, const Preview& preview, std::size_t position,
                         DecimalMark mark, const MissingMarkers& missing)
    : info_(&info),
      request_{position, info.holds_numbers() ? ReadAs::numbers : ReadAs::text, mark,
               info.holds_numbers() && needs_styles(preview, position, mark)},
      missing_(&missing),
      matcher_(info),
      date_order_(date_order_for(info, preview, position)),
      findings_(no_findings()) {}

KnownColumn::Findings KnownColumn::no_findings() const {
    return {{request_.mark, *missing_},
            info_->date ? std::optional(DateReader(date_order_, *missing_)) : std::nullopt};
}

KnownColumn::Findings KnownColumn::read(ColumnPiece& piece, Column& into,
                                        std::vector<std::string>& unseen_values) const {
    Findings findings = no_findings();
    unseen_values.clear();
    if (findings.dates) {
        std::vector<double> moments;
        for (const auto& [value, cells] : piece.spellings)
            moments.push_back(findings.dates->read(value, parse_date(value), cells));
        into.numbers.resize(piece.keys.size());
        std::ranges::transform(piece.keys, into.numbers.begin(),
                               [&](std::uint32_t key) { return moments[key]; });
        return findings;
    }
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
            unseen_values.emplace_back(value);
        }
        code_of.push_back(*code);
    }
    into.codes.clear();
    into.codes.append(piece.keys, code_of);
    return findings;
}

void KnownColumn::remember(const Findings& findings, std::size_t first_line) {
    findings_.numbers.add(findings.numbers, first_line);
    if (findings_.dates) findings_.dates->add(findings.dates.value(), first_line);
    findings_.unseen.add(findings.unseen, first_line);
    findings_.nearly_known.add(findings.nearly_known, first_line);
}

void KnownColumn::report(const Preview& preview, const Feedback& feedback) const {
    const std::string& file_name = preview.file_name;
    findings_.numbers.report(preview, request_.position, feedback);
    if (findings_.dates) findings_.dates->report(preview, request_.position, feedback);
    const Examples& same = findings_.nearly_known;
    if (const auto code = same.cells.count > 0 ? matcher_.nearly(same.first_value) : std::nullopt) {
        feedback.note("{}, took {} as the known value {}{}", same.place(file_name, info_->name),
                      in_quotes(same.first_value), in_quotes(info_->values[*code]), same.total());
    }
    if (const Examples& unseen = findings_.unseen; unseen.cells.count > 0 && info_->lists_all_values()) {
        feedback.quoting({unseen.first_value})
            .note("{}, {} is a new value, which training never saw{}{}", unseen.place(file_name, info_->name),
                  in_quotes(unseen.first_value), unseen.total(),
                  did_you_mean(unseen.first_value, info_->values));
    }
}

}  // namespace id3
