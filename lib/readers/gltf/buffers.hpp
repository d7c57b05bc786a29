// The bytes of a model's buffer views. A buffer is opened, and a view unpacked, when it is first asked for, so
// textures and animations may be missing.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "readers/context.hpp"
#include "readers/gltf/fields.hpp"

namespace collide::gltf {

struct BufferView {
    std::string_view bytes;
    std::uint64_t stride = 0;  // 0: the elements follow each other
};

class Buffers {
public:
    // `chunk` is a GLB file's binary chunk.
    Buffers(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source);

    // Its bytes last as long as this does.
    BufferView view(const JsonValue& reference);

private:
    std::string_view buffer(const JsonValue& reference);
    std::string_view bytes_at(const JsonValue& uri);
    std::string_view range(const JsonValue& holder);
    std::string unpack(const JsonValue& packing);

    const Source& source_;
    std::optional<std::string_view> chunk_;
    Table buffers_;
    Table views_;
    std::map<std::size_t, std::string_view> opened_;
    std::map<std::string, Bytes> contents_;  // by file, or by the field of a data URI
    std::map<std::size_t, std::string> unpacked_;
    std::uint64_t unpacked_bytes_ = 0;
};

}  // namespace collide::gltf
