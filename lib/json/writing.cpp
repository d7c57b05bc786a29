#include "json/writing.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

#include <fmt/core.h>

#include "support/text.hpp"

namespace collide {
namespace {

// "000" to "999", each followed by how many of its digits are left once trailing zeros go.
constexpr std::array<std::array<char, 4>, 1000> kThreeDigits = [] {
    std::array<std::array<char, 4>, 1000> table{};
    for (std::size_t n = 0; n < table.size(); ++n) {
        const int kept = n % 10 != 0 ? 3 : n % 100 != 0 ? 2 : n != 0 ? 1 : 0;
        table[n] = {static_cast<char>('0' + n / 100), static_cast<char>('0' + n / 10 % 10),
                    static_cast<char>('0' + n % 10), static_cast<char>(kept)};
    }
    return table;
}();

char* write_shortest(char* out, double value) {
    // Without a format, 1000000 would come out as 1e+06.
    const bool plain = value == 0 || (std::abs(value) >= 1e-5 && std::abs(value) < 1e15);
    const std::chars_format format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return std::to_chars(out, out + kMeasuredLength, value + 0.0, format).ptr;
}

}  // namespace

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        std::size_t plain = 0;
        while (plain < text.size() && is_plain_json_byte(text[plain])) ++plain;
        out.append(text.data(), plain);
        text.remove_prefix(plain);
        if (text.empty()) break;
        const std::size_t length = utf8_length(text);
        if (length == 0) {
            out += "\\ufffd";
        } else if (length > 1) {
            out.append(text.data(), length);
        } else if (text[0] == '"' || text[0] == '\\') {
            out += {'\\', text[0]};
        } else {
            out += text[0] == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(text[0]));
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    out += '"';
}

std::string json_string(std::string_view text) {
    std::string out;
    append_json_string(out, text);
    return out;
}

void append_exact(std::string& out, double value) {
    std::array<char, kMeasuredLength> buffer;
    out.append(buffer.data(), write_shortest(buffer.data(), value));
}

char* write_measured(char* out, double value) {
    // From here on doubles are more than 1e-9 apart, and their shortest form has at most 9 decimals.
    constexpr double kCoarseFrom = 0x1p23;
    const double size = std::abs(value);
    if (!(size < kCoarseFrom)) return write_shortest(out, value);

    auto whole = static_cast<std::uint32_t>(size);
    auto billionths = static_cast<std::uint32_t>((size - whole) * 2e9 + 1) / 2;
    if (billionths == 1'000'000'000) {
        ++whole;
        billionths = 0;
    }
    *out = '-';
    out += static_cast<int>(value < 0 && (whole | billionths) != 0);
    out = std::to_chars(out, out + 7, whole).ptr;
    if (billionths == 0) return out;
    *out++ = '.';
    const auto& first = kThreeDigits[billionths / 1'000'000];
    const auto& second = kThreeDigits[billionths / 1000 % 1000];
    const auto& third = kThreeDigits[billionths % 1000];
    std::memcpy(out, first.data(), 4);
    std::memcpy(out + 3, second.data(), 4);
    std::memcpy(out + 6, third.data(), 4);
    return out + (third[3] != 0 ? 6 + third[3] : second[3] != 0 ? 3 + second[3] : first[3]);
}

void append_measured(std::string& out, double value) {
    std::array<char, kMeasuredLength> buffer;
    out.append(buffer.data(), write_measured(buffer.data(), value));
}

std::string measured(double value) {
    std::string text;
    append_measured(text, value);
    return text;
}

void append_diagnostic(std::string& out, const Diagnostic& diagnostic) {
    const auto text_field = [&](std::string_view key, std::string_view text) {
        if (text.empty()) return;
        out += fmt::format(",\"{}\":", key);
        append_json_string(out, text);
    };
    out += "{\"code\":";
    append_json_string(out, diagnostic.code);
    text_field("severity", severity_name(diagnostic.severity));
    text_field("message", diagnostic.message);
    text_field("file", diagnostic.file);
    if (diagnostic.line != 0) out += fmt::format(",\"line\":{}", diagnostic.line);
    text_field("shape", diagnostic.shape);
    text_field("label", diagnostic.label);
    text_field("field", diagnostic.field);
    for (std::size_t axis = 0; axis < diagnostic.position.size(); ++axis) {
        out += axis == 0 ? ",\"position\":[" : ",";
        append_measured(out, diagnostic.position[axis]);
    }
    out += diagnostic.position.empty() ? "}" : "]}";
}

}  // namespace collide
