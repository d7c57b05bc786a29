// Makes shapes of a model's nodes. A mesh that several use becomes a prototype, and they its instances.
#pragma once

#include <optional>
#include <string_view>

#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide::gltf {

// `chunk` is a GLB file's binary chunk.
Scene read_model(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source);

}  // namespace collide::gltf
