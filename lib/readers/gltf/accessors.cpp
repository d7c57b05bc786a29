#include "readers/gltf/accessors.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "readers/common/little_endian.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::gltf {
namespace {

constexpr std::size_t size_of(Component component) {
    return component <= Component::u8 ? 1 : component <= Component::u16 ? 2 : 4;
}

constexpr bool is_unsigned(Component component) {
    return component == Component::u8 || component == Component::u16 || component == Component::u32;
}

Component read_component(const JsonValue& field) {
    const std::uint64_t code = read_size(field);
    using enum Component;
    for (const Component known : {i8, u8, i16, u16, u32, f32}) {
        if (code == static_cast<std::uint64_t>(known)) return known;
    }
    field.expected("5120, 5121, 5122, 5123, 5125 or 5126");
}

double decode_component(std::uint32_t bits, Component component, bool normalized) {
    if (component == Component::f32) return std::bit_cast<float>(bits);
    const auto values = static_cast<double>(std::uint64_t{1} << 8 * size_of(component));
    if (is_unsigned(component)) return normalized ? bits / (values - 1) : bits;
    const double whole = bits < values / 2 ? bits : bits - values;
    return normalized ? std::max(whole / (values / 2 - 1), -1.0) : whole;
}

}  // namespace

double Accessor::number(std::size_t element, std::size_t part) const {
    const std::size_t size = size_of(component);
    const auto found = std::lower_bound(replaced.begin(), replaced.end(), element);
    const bool is_replaced = found != replaced.end() && *found == element;
    if (!is_replaced && dense.bytes.empty()) return 0;
    const std::string_view bytes =
        is_replaced ? sparse.substr(static_cast<std::size_t>(found - replaced.begin()) * width * size)
                    : dense.bytes.substr(element * dense.stride);
    const double value = decode_component(little_endian(bytes.substr(part * size, size)), component, normalized);
    if (!std::isfinite(value)) json.fail("bad-model", fmt::format("element {} is {}, not a number", element, value));
    if (std::abs(value) > limits::kCoordinate) json.fail("limit-exceeded", beyond_largest_coordinate(value));
    return value;
}

Vec3 Accessor::vector(std::size_t element, std::size_t first_part) const {
    return {number(element, first_part), number(element, first_part + 1), number(element, first_part + 2)};
}

Accessors::Accessors(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source)
    : buffers_(root, chunk, source), accessors_(root["accessors"]) {}

// The part of its view in which `holder` has `count` elements of `size` bytes.
BufferView Accessors::elements(const JsonValue& holder, std::uint64_t count, std::uint64_t size) {
    const BufferView view = buffers_.view(holder["bufferView"]);
    const std::uint64_t stride = view.stride == 0 ? size : view.stride;
    if (stride < size) {
        holder.fail("bad-model", fmt::format("its elements have {}, but their view's byteStride is {}",
                                             counted(size, "byte"), stride));
    }
    const std::uint64_t offset = read_size_or(holder["byteOffset"], 0);
    const std::uint64_t length = count == 0 ? 0 : (count - 1) * stride + size;
    if (offset + length > view.bytes.size()) {
        holder.fail("bad-model", fmt::format("its elements end at byte {}, but their view has {}",
                                             with_separators(offset + length), counted(view.bytes.size(), "byte")));
    }
    return {view.bytes.substr(offset, length), stride};
}

void Accessors::read_sparse(const JsonValue& sparse, Accessor& accessor) {
    const std::uint64_t count = read_size(sparse["count"]);
    const JsonValue indices = sparse["indices"];
    const Component type = read_component(indices["componentType"]);
    if (!is_unsigned(type)) indices["componentType"].expected("5121, 5123 or 5125");
    const BufferView places = elements(indices, count, size_of(type));
    const std::size_t size = accessor.width * size_of(accessor.component);
    const BufferView values = elements(sparse["values"], count, size);
    if (values.stride != size) sparse["values"].fail("bad-model", "expected a view without a byteStride");
    accessor.sparse = values.bytes;
    spend(count, sparse);
    accessor.replaced.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t index = little_endian(places.bytes.substr(i * places.stride, size_of(type)));
        if (index >= accessor.count || (i > 0 && index <= accessor.replaced.back())) {
            indices.fail("bad-model",
                         fmt::format("expected rising indices below {}, but one is {}", accessor.count, index));
        }
        accessor.replaced.push_back(index);
    }
}

Accessor Accessors::read(const JsonValue& json, std::size_t width) {
    Accessor accessor{json, read_size(json["count"]), width, read_component(json["componentType"]),
                      json["normalized"].flag_or(false)};
    if (json["bufferView"].exists())
        accessor.dense = elements(json, accessor.count, width * size_of(accessor.component));
    if (json["sparse"].exists()) read_sparse(json["sparse"], accessor);
    return accessor;
}

const Accessor& Accessors::open(const JsonValue& reference, std::string_view type, std::optional<std::size_t> count) {
    const std::size_t index = accessors_.index_of(reference);
    const JsonValue& json = accessors_[index];
    if (json["type"].text_view() != type) json["type"].expected(fmt::format("{} for {}", type, reference.key()));
    const std::size_t width = type == "SCALAR" ? 1 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : 16;
    if (!opened_.contains(index)) opened_.emplace(index, read(json, width));
    const Accessor& accessor = opened_.at(index);
    if (count && accessor.count != *count)
        json["count"].expected(fmt::format("{} for {}, as in the other attributes", *count, reference.key()));
    return accessor;
}

const Accessor& Accessors::open_indices(const JsonValue& reference, std::string_view type,
                                        std::optional<std::size_t> count) {
    const Accessor& accessor = open(reference, type, count);
    if (!is_unsigned(accessor.component))
        accessor.json["componentType"].expected(fmt::format("5121, 5123 or 5125 for {}", reference.key()));
    if (accessor.normalized) accessor.json["normalized"].expected(fmt::format("false for {}", reference.key()));
    return accessor;
}

bool Accessors::has_data(const JsonValue& reference) const {
    const JsonValue& json = accessors_.at(reference);
    return json["bufferView"].exists() || json["sparse"].exists();
}

void Accessors::spend(std::uint64_t elements, const JsonValue& place) {
    if ((spent_ += elements) <= limits::kModelElements) return;
    place.fail("limit-exceeded", fmt::format("the model's meshes come to more than {} corners and weights",
                                             with_separators(limits::kModelElements)));
}

}  // namespace collide::gltf
