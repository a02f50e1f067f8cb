// Writes files. Every failure is an error that gives the name which the user chose.
#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "text/output.hpp"

namespace id3 {

// Where the name leads once its symbolic links are followed. Throws if it is clear already that nothing can
// be written there. It opens nothing, since the file may be a pipe.
std::filesystem::path destination_of(const std::string& path);

// What shows that a file is of a kind that id3 writes, whichever release wrote it.
struct FileKind {
    std::string_view name;
    std::array<std::string_view, 6> openings;  // it starts with one of those that are given
    std::string_view signature;                // within 64 KiB of the start or of the end
};

constexpr FileKind model_file_kind{"an id3 model", {"{"}, R"("id3-model")"};
constexpr FileKind report_file_kind{
    "an id3 report",
    {"<!DOCTYPE html>", "# Predicting ", "# Which rows have ", "# Have the rows changed ",
     "# Which model is better", "# A first look at "},
    " wrote this report, from the command:"};
constexpr FileKind plot_file_kind{"an id3 plot", {"<svg "}, R"(<polyline fill="none" class="second" )"};

// Throws if saving would destroy a file that is neither empty nor of that kind.
void require_replaceable(const std::string& path, const FileKind& kind);

// An ordinary file is replaced in one step, so that a failure or a crash leaves the old one whole. Anything
// else gets a plain write.
void save_file(const std::string& path, std::string_view content);

void write_all(int descriptor, std::string_view bytes, const std::string& name);

// A stream that hands each write straight to a function, and lets that function's errors through.
class SinkStream : private std::streambuf, public std::ostream {
public:
    explicit SinkStream(Output::Sink sink) : std::ostream(this), sink_(std::move(sink)) {
        exceptions(badbit);
    }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        sink_({bytes, static_cast<std::size_t>(count)});
        return count;
    }

    int overflow(int letter) override {
        if (letter != std::char_traits<char>::eof()) sink_(std::string(1, static_cast<char>(letter)));
        return 0;
    }

    Output::Sink sink_;
};

}  // namespace id3
