#include <bit>
#include <cstring>

#include "json/object_end.hpp"
#include "platform/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "json/object_end_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace collide {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Bit i says whether byte i of the 64 is `wanted`.
HWY_INLINE std::uint64_t bytes_equal_to(const std::uint8_t* bytes, char wanted) {
    const hn::CappedTag<std::uint8_t, 64> tag;
    const auto pattern = hn::Set(tag, static_cast<std::uint8_t>(wanted));
    std::uint64_t all = 0;
    for (std::size_t at = 0; at < 64; at += hn::Lanes(tag)) {
        std::uint8_t stored[8] = {};
        hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, bytes + at), pattern), stored);
        std::uint64_t bits = 0;
        std::memcpy(&bits, stored, (hn::Lanes(tag) + 7) / 8);
        all |= bits << at;
    }
    return all;
}

ObjectExtent measure_object(const char* text, std::size_t size) {
    std::uint64_t in_string = 0;
    std::size_t depth = 0;
    int line_breaks = 0;
    for (std::size_t at = 0; at + 64 <= size; at += 64) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(text + at);
        // A running exclusive-or of the quotes marks the insides of strings.
        std::uint64_t quoted = bytes_equal_to(bytes, '"');
        quoted ^= quoted << 1;
        quoted ^= quoted << 2;
        quoted ^= quoted << 4;
        quoted ^= quoted << 8;
        quoted ^= quoted << 16;
        quoted ^= quoted << 32;
        in_string = quoted ^ (0 - (in_string >> 63));
        const std::uint64_t awkward = bytes_equal_to(bytes, '\\') | (bytes_equal_to(bytes, '/') & ~in_string);
        const std::uint64_t breaks = bytes_equal_to(bytes, '\n');
        const std::uint64_t opens = bytes_equal_to(bytes, '{');
        for (std::uint64_t braces = (opens | bytes_equal_to(bytes, '}')) & ~in_string; braces != 0;
             braces &= braces - 1) {
            const std::uint64_t brace = braces & (0 - braces);
            depth += (opens & brace) != 0 ? 1 : -1;
            if (depth != 0) continue;
            if ((awkward & (brace - 1)) != 0) return {};
            return {at + std::countr_zero(brace) + 1,
                    static_cast<std::uint32_t>(line_breaks + std::popcount(breaks & (brace - 1)))};
        }
        if (awkward != 0) return {};
        line_breaks += std::popcount(breaks);
    }
    return {};
}

}  // namespace HWY_NAMESPACE
}  // namespace collide
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace collide {

ObjectExtent measure_plain_object(std::string_view text) {
    if constexpr (std::endian::native != std::endian::little) return {};
    return COLLIDE_DISPATCH(measure_object)(text.data(), text.size());
}

}  // namespace collide
#endif
