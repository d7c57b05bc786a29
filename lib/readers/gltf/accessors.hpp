// Typed lists of numbers within buffer views: interleaved, quantized or sparse. One is checked against its bytes when
// it is opened, and decoded an element at a time, so that many small meshes can share a large one.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "readers/gltf/buffers.hpp"

namespace collide::gltf {

enum class Component : std::uint16_t { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

struct Accessor {
    JsonValue json;
    std::size_t count = 0;
    std::size_t width = 1;  // components in an element
    Component component = Component::f32;
    bool normalized = false;
    BufferView dense;                     // without bytes, all is 0
    std::vector<std::uint32_t> replaced;  // the elements that `sparse` holds, rising
    std::string_view sparse;

    // One component of an element. Throws unless it is finite and within limits::kCoordinate.
    double number(std::size_t element, std::size_t part = 0) const;
    Vec3 vector(std::size_t element, std::size_t first_part = 0) const;
};

class Accessors {
public:
    Accessors(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source);

    // `type` is `SCALAR`, `VEC3`, `VEC4` or `MAT4`. Throws for another type, or another count than one that is given.
    const Accessor& open(const JsonValue& reference, std::string_view type, std::optional<std::size_t> count = {});

    // The same for places in a list, which are whole and not negative.
    const Accessor& open_indices(const JsonValue& reference, std::string_view type,
                                 std::optional<std::size_t> count = {});

    bool has_data(const JsonValue& reference) const;

    // Counts elements that are about to be read against limits::kModelElements.
    void spend(std::uint64_t elements, const JsonValue& place);

private:
    Accessor read(const JsonValue& json, std::size_t width);
    void read_sparse(const JsonValue& sparse, Accessor& accessor);
    BufferView elements(const JsonValue& holder, std::uint64_t count, std::uint64_t size);

    Buffers buffers_;
    Table accessors_;
    std::map<std::size_t, Accessor> opened_;
    std::uint64_t spent_ = 0;
};

}  // namespace collide::gltf
