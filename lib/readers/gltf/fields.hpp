// glTF's objects sit in lists, and refer to each other by their places there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "json/value.hpp"

namespace collide::gltf {

class Table {
public:
    explicit Table(const JsonValue& list);

    std::size_t size() const { return items_.size(); }
    const JsonValue& operator[](std::size_t index) const { return items_[index]; }

    // Throws unless `reference` is the place of an item.
    std::size_t index_of(const JsonValue& reference) const;
    const JsonValue& at(const JsonValue& reference) const { return items_[index_of(reference)]; }

private:
    std::string_view name_;
    std::vector<JsonValue> items_;
};

// A count or an offset: small enough that the product of two fits in 64 bits.
std::uint64_t read_size(const JsonValue& value);
std::uint64_t read_size_or(const JsonValue& value, std::uint64_t fallback);

// A list of exactly `count` numbers.
std::vector<double> read_numbers(const JsonValue& value, std::size_t count);

}  // namespace collide::gltf
