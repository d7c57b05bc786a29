#include "support/encoding.hpp"

#include <algorithm>

#include <rapidjson/encodedstream.h>

#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using AutoUtfStream = rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>;

// RapidJSON's own buffer starts by adding to a null pointer, which is undefined.
struct TextSink {
    using Ch = char;
    void Put(char byte) { text += byte; }
    std::string text;
};

[[noreturn]] void reject_encoding(std::string message, std::string_view before, const std::string& name) {
    const auto line = static_cast<std::uint32_t>(1 + std::count(before.begin(), before.end(), '\n'));
    throw Error("bad-encoding", std::move(message), name, line);
}

}  // namespace

bool is_wide_text(std::string_view start) {
    rapidjson::MemoryStream bytes(start.data(), start.size());
    return AutoUtfStream(bytes).GetType() != rapidjson::kUTF8;
}

void decode_text(Bytes& bytes, const std::string& name) {
    if (is_wide_text(bytes.view())) {
        // The stream reads one unit ahead, so one more, which is no part of the text, tells where that ends.
        const std::size_t size = bytes.view().size();
        const std::string padded = std::string(bytes.view()) + "    ";
        rapidjson::MemoryStream raw(padded.data(), padded.size());
        AutoUtfStream stream(raw);
        TextSink sink;
        bool valid = true;
        while (valid && raw.Tell() <= size) {
            valid = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(stream, sink);
        }
        const std::size_t unit = stream.GetType() >= rapidjson::kUTF32LE ? 4 : 2;
        if (!valid || size % unit != 0) {
            reject_encoding("the text is not well-formed UTF-" + std::to_string(8 * unit), sink.text, name);
        }
        bytes = Bytes(sink.text);
    }

    while (bytes.view().starts_with("\uFEFF")) bytes.drop_front(sizeof "\uFEFF" - 1);
}

std::string load_text(const std::string& path) {
    Bytes bytes = load_bytes(path);
    decode_text(bytes, path);
    return std::string(bytes.view());
}

void require_utf8(std::string_view text, const std::string& name) {
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
        length = static_cast<unsigned char>(text[at]) < 0x80 ? 1 : utf8_length(text.substr(at));
        if (length == 0) reject_encoding("the text is not UTF-8; save the file as UTF-8", text.substr(0, at), name);
    }
}

}  // namespace collide
