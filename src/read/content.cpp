#include "read/content.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "io/input_file.hpp"
#include "io/unpack.hpp"
#include "read/batch/source.hpp"
#include "read/parquet/parquet_source.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

using namespace std::string_view_literals;

enum class Container { gzip, compressed, zip, tar, parquet, xls, pdf, other_archive };

struct Signature {
    Container container;
    std::string_view name;
    std::string_view bytes;
    std::size_t offset = 0;
};

constexpr std::array<Signature, 13> signatures{{
    {Container::gzip, "gzip", "\x1F\x8B"},
    {Container::compressed, "bzip2", "1AY&SY", 4},
    {Container::compressed, "xz", "\xFD\x37zXZ"},
    {Container::compressed, "zstd", "\x28\xB5\x2F\xFD"},
    {Container::compressed, "zstd", "\x50\x2A\x4D\x18"},  // a skippable frame, with which pzstd starts
    {Container::zip, "zip", "PK\x03\x04"},
    {Container::zip, "zip", "PK\x05\x06"},  // one that is empty
    {Container::tar, "tar", "\0ustar"sv, 256},
    {Container::parquet, "Parquet", "PAR1\x15"},
    {Container::xls, "xls", "\xD0\xCF\x11\xE0"},
    {Container::pdf, "PDF", "%PDF-"},
    {Container::other_archive, "7z", "7z\xBC\xAF"},
    {Container::other_archive, "RAR", "Rar!\x1A"},
}};

std::optional<Signature> signature_of(ByteSource& bytes) {
    std::string start(512, '\0');
    start.resize(bytes.read(start));
    bytes.rewind();
    for (const Signature& signature : signatures) {
        if (std::string_view(start)
                .substr(std::min(signature.offset, start.size()))
                .starts_with(signature.bytes))
            return signature;
    }
    return std::nullopt;
}

// The command may be pasted into a shell, so a name that would need quotes there is left to the user.
std::string_view name_for_a_shell(const Input& input) {
    const auto* path = std::get_if<std::string>(&input.source);
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               "._/-"sv.find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (path == nullptr || path->starts_with('-') || !std::ranges::all_of(*path, is_plain)) return "FILE";
    return *path;
}

// Any file may be a table, unless it is hidden, or is named as documentation and pictures are.
bool could_be_a_table(const ArchiveMember& member) {
    constexpr std::array other_names{"readme"sv, "license"sv, "licence"sv, "copying"sv, "index"sv, "."sv};
    constexpr std::array other_endings{".md"sv,  ".pdf"sv,   ".doc"sv,  ".docx"sv, ".rtf"sv,
                                       ".htm"sv, ".html"sv,  ".json"sv, ".xml"sv,  ".png"sv,
                                       ".jpg"sv, ".names"sv, ".py"sv,   ".r"sv};
    const std::filesystem::path path = ascii_folded(member.path);
    const std::string name = path.filename();
    const bool is_other =
        std::ranges::any_of(other_names, [&](auto other) { return name.starts_with(other); });
    return name.ends_with(".csv")
               ? !name.starts_with('.')
               : !is_other && std::ranges::count(other_endings, path.extension().string()) == 0;
}

bool has_member(std::span<const ArchiveMember> members, std::string_view folded_path) {
    return std::ranges::any_of(
        members, [&](const ArchiveMember& member) { return ascii_folded(member.path) == folded_path; });
}

// Takes off one layer at a time. It refers to its arguments.
class Unwrapper {
public:
    Unwrapper(const Input& input, const Feedback& feedback) : input_(input), feedback_(feedback) {
        const auto file = std::make_shared<InputFile>(input);
        content_ = {file->name(), file};
        if (!file->size()) content_.bytes = pipe_ = std::make_shared<KeptBytes>(file);
        file_ = content_.bytes;
    }

    Content open(Passes passes) && {
        for (std::size_t layers = 0; content_.format == Content::Format::text; ++layers) {
            const std::optional<Signature> signature = signature_of(*content_.bytes);
            if (!signature) break;
            if (layers == limits::packing_layers)
                throw data_error("{}: it is packed more than {} times over; unpack it first", content_.name,
                                 limits::packing_layers);
            take_off(*signature);
        }
        if (pipe_ && passes == Passes::one && !has_members_) pipe_->stop_keeping();
        content_.most_held = most_held();
        return std::move(content_);
    }

private:
    [[nodiscard]] std::size_t most_held() const {
        const std::size_t file_bytes = pipe_ ? pipe_->kept() : file_->size().value();
        return std::max(limits::held_bytes, limits::held_ratio * file_bytes);
    }

    // A zip archive and a Parquet file have their directory at the end.
    void make_seekable() {
        if (content_.bytes->size()) return;
        if (content_.bytes != pipe_) content_.bytes = std::make_shared<KeptBytes>(content_.bytes);
        constexpr std::size_t step = std::size_t{1} << 20;
        for (std::size_t held = 0; !content_.bytes->size();) {
            held += skip(*content_.bytes, step);
            if (held > most_held()) throw data_error("{}: {}", content_.name, over_held_limit(most_held()));
        }
        content_.bytes->rewind();
    }

    void take_off(const Signature& signature) {
        const auto packed = [&] { return Packed{content_.bytes, content_.name, signature.name}; };
        const std::string_view file = name_for_a_shell(input_);
        switch (signature.container) {
            case Container::gzip: content_.bytes = gunzipped(packed()); return;
            case Container::compressed: content_.bytes = decompressed(packed()); return;
            case Container::zip: make_seekable(); [[fallthrough]];
            case Container::tar: return open_archive(packed());
            case Container::parquet:
                if (!reads_parquet())
                    throw refusal(
                        "a Parquet file", "convert it",
                        fmt::format(R"(duckdb -c "COPY (FROM read_parquet('{}')) TO '/dev/stdout'")", file));
                make_seekable();
                content_.format = Content::Format::parquet;
                return;
            case Container::xls:
                throw refusal("an Excel spreadsheet in the old format (.xls), or with a password",
                              "save it as a plain .xlsx", fmt::format("in2csv -f xls {}", file));
            case Container::pdf: throw refusal("a PDF document", "export the table as CSV");
            case Container::other_archive:
                throw refusal(fmt::format("a {} archive", signature.name), "unpack it");
        }
    }

    void open_archive(const Packed& archive) {
        has_members_ = true;
        std::vector<ArchiveMember> members = members_of(archive);
        if (has_member(members, "xl/workbook.bin"))
            throw refusal("a binary Excel workbook (.xlsb)", "save it as .xlsx");
        if (has_member(members, "mimetype") && has_member(members, "content.xml"))
            throw refusal("an OpenDocument file, such as .ods", "save it as .xlsx");
        const auto is_office_part = [](const ArchiveMember& member) {
            return member.path.ends_with(".rels");
        };
        if (archive.format == "zip" && std::ranges::any_of(members, is_office_part)) {
            content_.format = Content::Format::workbook;
            return;
        }
        const std::size_t others =
            members.size() == 1 ? 0 : std::erase_if(members, std::not_fn(could_be_a_table));
        if (members.empty()) throw data_error("{}: this archive holds no table", archive.name);
        if (members.size() > 1) throw several_tables_error(archive, members);
        if (others > 0)
            feedback_.note(Note::Code::layout, "{}: read {}, the only table in this archive", archive.name,
                           in_quotes(members.front().path));
        content_.bytes = member_bytes(archive, members.front());
    }

    [[nodiscard]] Error several_tables_error(const Packed& archive,
                                             std::span<const ArchiveMember> tables) const {
        constexpr std::size_t most_listed = 20;
        std::vector<std::string> paths;
        for (const ArchiveMember& table : tables) paths.push_back('"' + printable(table.path) + '"');
        return data_error("{}: this archive holds {} that could be the table: {}; unpack one{}", archive.name,
                          count_of(paths.size(), "file"), list_of(paths, most_listed),
                          piping(fmt::format("{} {} NAME", archive.format == "zip" ? "unzip -p" : "tar -xOf",
                                             name_for_a_shell(input_))));
    }

    // Only a message for the command line offers a pipe.
    static Message piping(const std::string& command) {
        return {{}, {command.empty() ? "" : fmt::format(", or pipe it: {} | id3 … -", command)}, {}};
    }

    [[nodiscard]] Error refusal(std::string_view what, std::string_view remedy,
                                const std::string& converter = "") const {
        return data_error("{}: this is {}, which this build of id3 cannot read; {}{}", content_.name, what,
                          remedy, piping(converter));
    }

    const Input& input_;
    const Feedback& feedback_;
    std::shared_ptr<ByteSource> file_;
    std::shared_ptr<KeptBytes> pipe_;  // the same, unless that is a regular file
    Content content_;
    bool has_members_ = false;
};

}  // namespace

Content open_content(const Input& input, Passes passes, const Feedback& feedback) {
    return Unwrapper(input, feedback).open(passes);
}

}  // namespace id3
