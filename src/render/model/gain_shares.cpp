#include "render/model/gain_shares.hpp"

#include "render/model/rule_printer.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

std::string whole_percent(double share) {
    const std::string text = fmt::format("{:.0f}%", 100 * share);
    if (share > 0 && text == "0%") return "<1%";
    return share < 1 && text == "100%" ? ">99%" : text;
}

}  // namespace

void write_importances(Output& out, const Schema& schema, std::span<const Importance> importances,
                       std::string_view of_what) {
    std::vector<std::string> shares;
    for (const auto& [column, share] : importances)
        shares.push_back(shown(schema.columns[column]) + " " + whole_percent(share));
    if (shares.empty()) return;
    // As many as fit the line.
    const std::string lead = fmt::format("Share of {}: ", of_what);
    std::size_t most = 8;
    while (most > 3 && display_width(lead + list_of(shares, most)) > page_width) --most;
    out.print("\n{}{}\n", lead, list_of(shares, most));
}

}  // namespace id3
