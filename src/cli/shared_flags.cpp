#include "cli/shared_flags.hpp"

#include "read/layout/sample.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3::cli {
namespace {

void set_separator(const std::string& typed, CsvOptions& options) {
    if (typed == "spaces") {
        options.aligned = true;
    } else if (typed == "tab" || typed == "\\t") {
        options.separator = '\t';
    } else if (typed.size() == 1 && can_separate(typed.front())) {
        options.separator = typed.front();
    } else {
        throw usage_error(
            "--separator needs one punctuation mark, a space, or the word tab or spaces, not {}",
            in_quotes(typed));
    }
}

}  // namespace

void declare_csv_flags(const Flags& flags, CsvOptions& options) {
    const Flags csv = flags.in_group("Reading a CSV");
    csv.text({"--separator", "C", "A character, tab, or spaces for aligned text (default: found)"},
             [&options](const std::string& typed) { set_separator(typed, options); });
    csv.toggle("--decimal-comma", "Read 1,5 as one and a half", options.decimal_comma);
    csv.text({"--encoding", "NAME", "The file's encoding, such as cp1252 or utf-16 (default: UTF-8)"},
             [&options](const std::string& name) { options.encoding = name; });
    csv.number({"--skip", "N", "Skip N lines above the header, and no other row"}, {}, options.skip);
    csv.toggle("--no-header", "The first row is data; call the columns c1, c2...", options.header, false);
    csv.list({"--missing", "A,B", "More spellings of a missing value, besides empty and ?"}, options.missing);
}

void FitArguments::declare(const Flags& flags) {
    flags.argument("DATA", "The CSV or ARFF file to learn from, or - for standard input", data);
    flags.text({"-t,--target", "COLUMN", "The column to predict (default: the last)"}, table.target);
    flags.text({"-o,--output", "MODEL", "Save the model to this file"}, model);
    flags.list({"--ignore", "A,B", "Leave these columns out"}, table.ignore);
    flags.list({"--categorical", "A,B", "Read these columns as categories, and keep them"},
               table.categorical);
    flags.list({"--numeric", "A,B", "Read these columns as numbers, with other cells as missing"},
               table.numeric);
    flags.toggle("--steps", "Show the worked solution", steps);
    flags.text({"--test", "FILE", "Evaluate the model on this file"}, test);
    flags.number({"--cv", "K", "Evaluate the whole procedure by K-fold cross-validation"}, {.least = 2},
                 folds);
    flags.number({"--seed", "N", "Seed for rows drawn at random (default: 1)"}, {},
                 [this](std::uint64_t value) { seed = value; });
}

}  // namespace id3::cli
