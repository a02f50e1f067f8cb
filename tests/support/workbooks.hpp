// Workbooks made from the XML of their parts, for the tests and the fuzzer.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace id3::test {

// Each is a path and its bytes.
using ZipMembers = std::vector<std::pair<std::string, std::string>>;

inline std::string zipped(const ZipMembers& members) {
    std::string bytes;
    const auto append = [](archive* /*writer*/, void* into, const void* block, std::size_t size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(writer.get());
    archive_write_set_bytes_per_block(writer.get(), 0);
    archive_write_open(writer.get(), &bytes, nullptr, append, nullptr);
    for (const auto& [path, content] : members) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.c_str());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
        archive_write_header(writer.get(), entry.get());
        archive_write_data(writer.get(), content.data(), content.size());
    }
    archive_write_close(writer.get());
    return bytes;
}

// The workbook's own part knows the sheet by the id "sheet".
struct WorkbookParts {
    std::string sheet{};
    std::string strings = "<sst/>";
    std::string styles = "<styleSheet/>";
    std::string workbook = R"(<workbook><sheet name="Data" id="sheet"/></workbook>)";

    [[nodiscard]] std::string bytes() const {
        return zipped(
            {{"_rels/.rels", R"(<Relationship Id="1" Type="x/officeDocument" Target="xl/book.xml"/>)"},
             {"xl/_rels/book.xml.rels", R"(<Relationships>
                            <Relationship Id="sheet" Type="x/worksheet" Target="/xl/Sheets/1.xml"/>
                            <Relationship Id="2" Type="x/sharedStrings" Target="../strings.xml"/>
                            <Relationship Id="3" Type="x/styles" Target="styles.xml"/></Relationships>)"},
             {"xl/sheets/1.xml", sheet},
             {"strings.xml", strings},
             {"xl/styles.xml", styles},
             {"xl/book.xml", workbook}});
    }
};

}  // namespace id3::test
