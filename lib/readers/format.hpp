// What the reader of a format is given. Each is a row of the table in formats.cpp. Failures throw Error.
#pragma once

#include <cstdint>

#include "json/outline.hpp"
#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide {

// How sure a format is that a JSON document is its own. The surest reads it.
enum class Evidence : std::uint8_t { none, common_key, structure, own_key, signature };

// A document whose long list, `shapes` or the document itself, is left for its reader to parse.
struct JsonInput {
    JsonOutline outline;
    JsonDocument rest;

    JsonValue root() const { return rest.root(); }
    bool has_long_list() const { return !outline.items.empty(); }
};

}  // namespace collide
