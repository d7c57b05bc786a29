// The ways that Tiled packs a layer's tile ids into text. Failures throw Error at `place`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "readers/context.hpp"

namespace collide::tiled {

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

std::vector<std::uint32_t> ids_from_csv(std::string_view text, const SourceLocation& place);

// Decompresses no more than `count` ids, and takes memory only as they appear.
std::vector<std::uint32_t> ids_from_base64(std::string_view text, Compression compression, std::size_t count,
                                           const SourceLocation& place);

}  // namespace collide::tiled
