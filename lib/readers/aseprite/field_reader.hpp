// The little-endian fields of an Aseprite file, read in order. Reading past the end throws Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "json/text.hpp"
#include "readers/common/little_endian.hpp"
#include "support/location.hpp"

namespace collide::aseprite {

class FieldReader {
public:
    // `place` must outlive it.
    FieldReader(std::string_view bytes, const SourceLocation& place) : rest_(bytes), place_(&place) {}

    std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) reject("it is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Integer>
    Integer integer() {
        return little_endian<Integer>(take(sizeof(Integer)));
    }

    std::uint8_t u8() { return integer<std::uint8_t>(); }
    std::uint16_t u16() { return integer<std::uint16_t>(); }
    std::uint32_t u32() { return integer<std::uint32_t>(); }
    std::int16_t i16() { return integer<std::int16_t>(); }
    std::int32_t i32() { return integer<std::int32_t>(); }

    // Malformed UTF-8 becomes U+FFFD.
    std::string text() { return unquote_json(quote_json(take(u16()))); }

    // A frame or a chunk: what follows a size that counts itself.
    FieldReader block() {
        const std::uint32_t size = u32();
        if (size < sizeof size) reject("a frame or a chunk has an impossible size");
        return {take(size - sizeof size), *place_};
    }

    [[noreturn]] void reject(const std::string& reason) const {
        place_->fail("bad-image", "damaged Aseprite file: " + reason);
    }

private:
    std::string_view rest_;
    const SourceLocation* place_;
};

}  // namespace collide::aseprite
