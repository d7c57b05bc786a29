#include "platform/charset.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include <iconv.h>

namespace collide {

std::optional<std::string> convert_to_utf8(std::string_view text, const std::string& encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(opened, iconv_close);
    char* in = const_cast<char*>(text.data());  // iconv only reads it
    std::size_t left = text.size();
    std::string converted;
    std::array<char, 4096> buffer{};
    while (left > 0) {
        char* out = buffer.data();
        std::size_t room = buffer.size();
        if (iconv(opened, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG)
            return std::nullopt;
        converted.append(buffer.data(), out);
    }
    return converted;
}

}  // namespace collide
