#include "readers/aseprite/user_data.hpp"

#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "scene/limits.hpp"

namespace collide::aseprite {
namespace {

// clang-format off
enum class ValueType : std::uint16_t {
    mixed, flag, i8, u8, i16, u16, i32, u32, i64, u64, fixed, f32, f64, text, point, size, rect, list, map, uuid
};
// clang-format on

template <class Real>
std::string real_json(Real value) {
    return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

std::string read_integers(FieldReader& fields, std::initializer_list<const char*> names) {
    Properties members;
    for (const char* name : names) members[name] = std::to_string(fields.i32());
    return properties_json(members);
}

std::string read_uuid(FieldReader& fields) {
    std::string text;
    for (const int length : {4, 2, 2, 2, 6}) {
        if (!text.empty()) text += '-';
        for (int i = 0; i < length; ++i) text += fmt::format("{:02x}", fields.u8());
    }
    return quote_json(text);
}

std::string read_value(FieldReader& fields, ValueType type, std::size_t depth);

void read_members(FieldReader& fields, std::size_t depth, Properties& members) {
    for (std::uint32_t left = fields.u32(); left > 0; --left) {
        const std::string name = fields.text();
        const ValueType type{fields.u16()};
        members.insert_or_assign(name, read_value(fields, type, depth));
    }
}

std::string read_list(FieldReader& fields, std::size_t depth) {
    const std::uint32_t count = fields.u32();
    const ValueType common{fields.u16()};
    std::string json = "[";
    for (std::uint32_t i = 0; i < count; ++i) {
        const ValueType type = common == ValueType::mixed ? ValueType{fields.u16()} : common;
        json.append(i == 0 ? "" : ",").append(read_value(fields, type, depth));
    }
    return json + ']';
}

std::string read_value(FieldReader& fields, ValueType type, std::size_t depth) {
    if (depth > limits::kShapeNesting) fields.reject("properties are nested too deeply");
    switch (type) {
        case ValueType::flag: return fields.u8() != 0 ? "true" : "false";
        case ValueType::i8: return std::to_string(fields.integer<std::int8_t>());
        case ValueType::u8: return std::to_string(fields.u8());
        case ValueType::i16: return std::to_string(fields.i16());
        case ValueType::u16: return std::to_string(fields.u16());
        case ValueType::i32: return std::to_string(fields.i32());
        case ValueType::u32: return std::to_string(fields.u32());
        case ValueType::i64: return std::to_string(fields.integer<std::int64_t>());
        case ValueType::u64: return std::to_string(fields.integer<std::uint64_t>());
        case ValueType::fixed: return real_json(std::ldexp(fields.i32(), -16));
        case ValueType::f32: return real_json(std::bit_cast<float>(fields.u32()));
        case ValueType::f64: return real_json(std::bit_cast<double>(fields.integer<std::uint64_t>()));
        case ValueType::text: return quote_json(fields.text());
        case ValueType::point: return read_integers(fields, {"x", "y"});
        case ValueType::size: return read_integers(fields, {"width", "height"});
        case ValueType::rect: return read_integers(fields, {"x", "y", "width", "height"});
        case ValueType::list: return read_list(fields, depth + 1);
        case ValueType::uuid: return read_uuid(fields);
        case ValueType::map: {
            Properties members;
            read_members(fields, depth + 1, members);
            return members.empty() ? "{}" : properties_json(members);
        }
        default: fields.reject(fmt::format("a property has the unknown type {}", static_cast<unsigned>(type)));
    }
}

}  // namespace

void read_user_data(FieldReader chunk, Properties& properties) {
    constexpr std::uint32_t kHasText = 1;
    constexpr std::uint32_t kHasColour = 2;
    constexpr std::uint32_t kHasProperties = 4;
    const std::uint32_t flags = chunk.u32();
    const std::string text = (flags & kHasText) != 0 ? chunk.text() : "";
    if (!text.empty()) properties["data"] = quote_json(text);
    if ((flags & kHasColour) != 0) chunk.take(4);
    if ((flags & kHasProperties) == 0) return;
    chunk.take(4);
    for (std::uint32_t maps = chunk.u32(); maps > 0; --maps) {
        Properties of_extension;
        const bool is_users = chunk.u32() == 0;
        read_members(chunk, 0, is_users ? properties : of_extension);
    }
    if (!text.empty()) properties["data"] = quote_json(text);
}

}  // namespace collide::aseprite
