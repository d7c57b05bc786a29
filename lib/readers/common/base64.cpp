#include "readers/common/base64.hpp"

#include <array>
#include <cstdint>

#include <fmt/core.h>

namespace collide {

std::string decode_base64(std::string_view text, const SourceLocation& place, const char* code) {
    static constexpr std::array<std::int8_t, 256> kDigitValues = [] {
        constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::int8_t, 256> values{};
        values.fill(-1);
        for (std::size_t i = 0; i < kDigits.size(); ++i)
            values[static_cast<unsigned char>(kDigits[i])] = static_cast<std::int8_t>(i);
        return values;
    }();
    std::string bytes;
    std::uint32_t pending = 0;
    int bits = 0;
    for (const char c : text) {
        if (c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
        const std::int8_t value = kDigitValues[static_cast<unsigned char>(c)];
        if (value < 0) place.fail(code, fmt::format("expected base64, which has no \"{}\"", c));
        pending = pending << 6 | static_cast<std::uint32_t>(value);
        if ((bits += 6) >= 8) bytes += static_cast<char>(pending >> (bits -= 8));
    }
    return bytes;
}

}  // namespace collide
