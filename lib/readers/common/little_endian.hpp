// The numbers in binary files.
#pragma once

#include <cstdint>
#include <string_view>

namespace collide {

// `bytes` are at most as many as an Integer has.
template <class Integer = std::uint32_t>
Integer little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8U | static_cast<unsigned char>(bytes[i]);
    return static_cast<Integer>(value);
}

}  // namespace collide
