// A stream that hands each write straight to a function, and lets that function's errors through.
#pragma once

#include <ostream>

#include "text/output.hpp"

namespace id3 {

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
