// Streams a part of a workbook through expat. The size and depth of what expat must hold are limited.
#pragma once

#include <expat.h>

#include <exception>
#include <string_view>

#include "io/unpack.hpp"

namespace id3 {

// Names come without their prefix, since each writer chooses its own.
class XmlElement {
public:
    XmlElement(std::string_view name, const XML_Char** attributes) : name_(name), attributes_(attributes) {}

    [[nodiscard]] std::string_view name() const { return name_; }
    // Empty if it is absent.
    [[nodiscard]] std::string_view attribute(std::string_view name) const;
    [[nodiscard]] bool is_set(std::string_view name) const;

private:
    std::string_view name_;
    const XML_Char** attributes_;
};

// Its steps may throw.
class XmlHandler {
public:
    XmlHandler() = default;
    XmlHandler(const XmlHandler&) = delete;
    XmlHandler& operator=(const XmlHandler&) = delete;
    virtual ~XmlHandler() = default;

    virtual void start(const XmlElement& element) = 0;
    virtual void end(std::string_view /*name*/) {}
    // A run of text may come in several pieces.
    virtual void text(std::string_view /*piece*/) {}
};

// It refers to the archive, which only names the file in messages, and to the handler.
class XmlReader {
public:
    XmlReader(const Packed& archive, std::shared_ptr<ByteSource> part, XmlHandler& handler);
    XmlReader(const XmlReader&) = delete;  // expat points at it
    XmlReader& operator=(const XmlReader&) = delete;

    // Parses the next block. False once the part has ended.
    bool read_more();
    [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

private:
    template <typename Step>
    static void handle(void* reader, const Step& step);

    const Packed& archive_;
    std::shared_ptr<ByteSource> part_;
    XmlHandler& handler_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                    XML_ParserFree};
    std::exception_ptr thrown_;
    std::size_t bytes_read_ = 0;
    std::size_t bytes_at_tag_ = 0;  // when the latest tag was met
    std::size_t depth_ = 0;
    bool has_ended_ = false;
};

// None unless the text is digits alone.
std::optional<std::size_t> index_in(std::string_view text);

}  // namespace id3
