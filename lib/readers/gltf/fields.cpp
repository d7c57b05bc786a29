#include "readers/gltf/fields.hpp"

#include <limits>

#include <fmt/core.h>

#include "support/text.hpp"

namespace collide::gltf {

Table::Table(const JsonValue& list) : name_(list.key()), items_(list.items()) {
    for (const JsonValue& item : items_) {
        if (!item.is_object()) item.expected("an object");
    }
}

std::size_t Table::index_of(const JsonValue& reference) const {
    const std::uint64_t index = read_size(reference);
    if (index >= size())
        reference.expected(fmt::format("a place in \"{}\", which has {}", name_, counted(size(), "item")));
    return index;
}

std::uint64_t read_size(const JsonValue& value) {
    return static_cast<std::uint64_t>(value.integer(0, std::numeric_limits<std::uint32_t>::max()));
}

std::uint64_t read_size_or(const JsonValue& value, std::uint64_t fallback) {
    return value.exists() ? read_size(value) : fallback;
}

std::vector<double> read_numbers(const JsonValue& value, std::size_t count) {
    std::vector<double> numbers;
    if (value.is_list()) value.each_item([&](const JsonValue& item) { numbers.push_back(item.number()); });
    if (numbers.size() != count) value.expected("a list of " + counted(count, "number"));
    return numbers;
}

}  // namespace collide::gltf
