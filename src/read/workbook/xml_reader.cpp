#include "read/workbook/xml_reader.hpp"

#include <algorithm>
#include <charconv>
#include <new>

#include "table/limits.hpp"
#include "text/message.hpp"

namespace id3 {
namespace {

// Names are a letter or two, for which one loop is quicker than strlen and a search.
std::string_view local_name(const char* name) {
    const char* end = name;
    for (; *end != '\0'; ++end) {
        if (*end == ':') name = end + 1;
    }
    return {name, end};
}

}  // namespace

std::string_view XmlElement::attribute(std::string_view name) const {
    for (const XML_Char** pair = attributes_; *pair != nullptr; pair += 2) {
        if (local_name(pair[0]) == name && !std::string_view(pair[0]).starts_with("xmlns")) return pair[1];
    }
    return {};
}

bool XmlElement::is_set(std::string_view name) const {
    const std::string_view value = attribute(name);
    return value == "1" || value == "true";
}

// An exception must not pass through C, so it waits until expat has returned.
template <typename Step>
void XmlReader::handle(void* reader, const Step& step) {
    auto& self = *static_cast<XmlReader*>(reader);
    try {
        if (!self.thrown_) step(self);
    } catch (...) {
        self.thrown_ = std::current_exception();
        XML_StopParser(self.parser_.get(), XML_FALSE);
    }
}

XmlReader::XmlReader(const Packed& archive, std::shared_ptr<ByteSource> part, XmlHandler& handler)
    : archive_(archive), part_(std::move(part)), handler_(handler) {
    XML_Parser parser = parser_.get();
    if (parser == nullptr) throw std::bad_alloc();
    XML_SetUserData(parser, this);
    XML_SetStartElementHandler(parser, [](void* reader, const XML_Char* name, const XML_Char** attributes) {
        handle(reader, [&](XmlReader& self) {
            if (++self.depth_ > limits::xml_nesting)
                throw self.archive_.damaged("the XML is nested too deeply");
            self.bytes_at_tag_ = self.bytes_read_;
            self.handler_.start({local_name(name), attributes});
        });
    });
    XML_SetEndElementHandler(parser, [](void* reader, const XML_Char* name) {
        handle(reader, [&](XmlReader& self) {
            --self.depth_;
            self.handler_.end(local_name(name));
        });
    });
    XML_SetCharacterDataHandler(parser, [](void* reader, const XML_Char* text, int length) {
        handle(reader, [&](XmlReader& self) {
            self.handler_.text({text, static_cast<std::size_t>(length)});
        });
    });
    // The format forbids a DTD, whose entities could swell a few bytes to any size.
    XML_SetStartDoctypeDeclHandler(
        parser, [](void* reader, const XML_Char*, const XML_Char*, const XML_Char*, int) {
            handle(reader, [](const XmlReader& self) { throw self.archive_.damaged("the XML has a DTD"); });
        });
}

bool XmlReader::read_more() {
    if (has_ended_) return false;
    const std::size_t since_tag = bytes_read_ - bytes_at_tag_;
    if (since_tag > limits::record_bytes)
        throw data_error("{}: a cell or a tag of this workbook is over the limit of {} MiB", archive_.name,
                         limits::record_bytes >> 20);
    // expat scans an unfinished tag anew with each block, so a long one gets larger blocks.
    const std::size_t wanted = std::max(std::size_t{1} << 16, since_tag / 4);
    auto* const block = static_cast<char*>(XML_GetBuffer(parser_.get(), static_cast<int>(wanted)));
    if (block == nullptr) throw std::bad_alloc();
    const std::size_t bytes = part_->read({block, wanted});
    bytes_read_ += bytes;
    has_ended_ = bytes < wanted;
    const XML_Status status = XML_ParseBuffer(parser_.get(), static_cast<int>(bytes), has_ended_ ? 1 : 0);
    if (thrown_) std::rethrow_exception(thrown_);
    if (status == XML_STATUS_OK) return true;
    const XML_Error fault = XML_GetErrorCode(parser_.get());
    if (fault == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    throw archive_.damaged(XML_ErrorString(fault));
}

std::optional<std::size_t> index_in(std::string_view text) {
    std::size_t index = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), index);
    return fault == std::errc() && end == text.data() + text.size() ? std::optional(index) : std::nullopt;
}

}  // namespace id3
