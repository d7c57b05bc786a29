#include "jobs/file_names.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Windows takes these for devices, whatever follows a dot.
bool is_device_name(std::string_view name) {
    std::string base = lower_case(name.substr(0, name.find('.')));
    base.erase(base.find_last_not_of(' ') + 1);
    static const std::vector<std::string> devices{"con", "prn", "aux", "nul", "com[0-9¹²³]", "lpt[0-9¹²³]"};
    return glob_match_any(devices, base);
}

std::string plain_name(std::string_view value) {
    constexpr std::string_view kOdd = R"(/\:*?"<>|%#$;)";
    std::string name;
    while (!value.empty()) {
        const std::string_view letter = value.substr(0, std::max<std::size_t>(utf8_length(value), 1));
        if (name.size() + letter.size() > limits::kFileNameBytes) break;
        name += kOdd.find(letter[0]) == kOdd.npos && printable(letter) == letter ? letter : "_";
        value.remove_prefix(letter.size());
    }
    for (char* end : {&name.front(), &name.back()}) {
        if (*end == '.' || *end == ' ') *end = '_';
    }
    return is_device_name(name) ? '_' + name : name;
}

// FNV-1a.
std::uint32_t name_checksum(std::string_view value) {
    std::uint32_t sum = 2166136261U;
    for (const char byte : value) sum = (sum ^ static_cast<unsigned char>(byte)) * 16777619U;
    return sum;
}

}  // namespace

std::vector<std::string> file_names_for(std::span<const std::string> values) {
    std::map<std::string, int> uses{{std::string(kNoValueName), 1}};
    for (const std::string& value : values) ++uses[lower_case(value)];
    std::vector<std::string> names;
    for (const std::string& value : values) {
        std::string& name = names.emplace_back(value.empty() ? std::string(kNoValueName) : plain_name(value));
        if (!value.empty() && (name != value || uses[lower_case(value)] > 1))
            name += fmt::format("-{:08x}", name_checksum(value));
    }
    return names;
}

}  // namespace collide
