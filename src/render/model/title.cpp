#include "render/model/title.hpp"

#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::string title_of(const Schema& schema, std::size_t rows) {
    return fmt::format("{} from {}, {}{}", shown(schema.target.name),
                       count_of(schema.file_columns().size(), "column"), count_of(rows, "row"),
                       schema.is_weighted() ? " weighted by " + shown(schema.weighting.value().column) : "");
}

}  // namespace id3
