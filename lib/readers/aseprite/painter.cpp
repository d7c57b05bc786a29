#include "readers/aseprite/painter.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <zlib.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::aseprite {
namespace {

std::uint8_t times(unsigned a, unsigned b) {
    return static_cast<std::uint8_t>((a * b + kOpaque / 2) / kOpaque);
}

// `alpha_at` takes a place measured from (left, top) on the canvas.
template <class AlphaAt>
void fill_patch(Patch& patch, std::int64_t left, std::int64_t top, const AlphaAt& alpha_at) {
    const auto first_x = static_cast<std::size_t>(patch.rect.x - left);
    const auto first_y = static_cast<std::size_t>(patch.rect.y - top);
    auto out = patch.image.alpha.begin();
    for (std::size_t y = 0; y < patch.rect.height; ++y) {
        for (std::size_t x = 0; x < patch.rect.width; ++x) *out++ = alpha_at(first_x + x, first_y + y);
    }
}

}  // namespace

void blend(Patch& under, const Patch& over, std::uint8_t opacity) {
    auto in = over.image.alpha.begin();
    for (std::size_t y = 0; y < over.rect.height; ++y) {
        const std::size_t row = (over.rect.y - under.rect.y + y) * under.rect.width + over.rect.x - under.rect.x;
        for (std::size_t x = 0; x < over.rect.width; ++x) {
            std::uint8_t& below = under.image.alpha[row + x];
            const std::uint8_t above = times(*in++, opacity);
            below = static_cast<std::uint8_t>(below + above - times(below, above));
        }
    }
}

// Cut to the canvas.
Patch Painter::blank(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
    const auto within = [](std::int64_t value, std::uint32_t most) {
        return static_cast<std::uint32_t>(std::clamp<std::int64_t>(value, 0, most));
    };
    PixelRect rect{within(x, document_.width), within(y, document_.height)};
    rect.width = within(x + width, document_.width) - rect.x;
    rect.height = within(y + height, document_.height) - rect.y;
    if (rect.width == 0 || rect.height == 0) rect = {};
    Patch patch{rect, {.width = rect.width, .height = rect.height, .has_transparency = true, .file = document_.file}};
    allocate_pixels(patch.image, context_);
    return patch;
}

// The rest of `fields` is compressed, and must hold exactly so many pixels or tiles.
std::string Painter::unpack(FieldReader& fields, std::uint64_t width, std::uint64_t height, std::size_t item_bytes) {
    // Deflate can do no better, so a small file cannot ask for much memory.
    constexpr std::size_t kBestRatio = 1032;
    if (width == 0 || height == 0) return {};
    if (height > limits::kImagePixels / width) {
        SourceLocation{document_.file}.fail("limit-exceeded",
                                            fmt::format("a {}x{} cel or tileset has more than {}", width, height,
                                                        counted(limits::kImagePixels, "pixel")));
    }
    context_.spend_cells(width, height, {document_.file});
    const std::size_t size = width * height * item_bytes;
    const std::string_view packed = fields.rest();
    if (size / kBestRatio > packed.size()) fields.reject("it has fewer pixels than its size says");
    // The byte to spare shows whether there are more.
    std::string bytes(size + 1, '\0');
    auto length = static_cast<uLongf>(bytes.size());
    const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                                  reinterpret_cast<const Bytef*>(packed.data()), static_cast<uLong>(packed.size()));
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    if (length > size) fields.reject("it has more pixels than its size says");
    if (result != Z_OK) fields.reject("its pixels cannot be decompressed");
    if (length < size) fields.reject("it has fewer pixels than its size says");
    return bytes;
}

const Painter::Tileset& Painter::tileset(std::uint32_t id, const SourceLocation& place) {
    constexpr std::uint32_t kHasTiles = 2;
    constexpr std::uint32_t kZeroIsEmpty = 4;
    if (const auto known = tilesets_.find(id); known != tilesets_.end()) return known->second;
    const auto chunk = document_.tilesets.find(id);
    FieldReader fields(chunk == document_.tilesets.end() ? std::string_view() : chunk->second, place);
    if (fields.rest().empty()) fields.reject("the layer's tileset is missing");
    const std::uint32_t flags = fields.u32();
    Tileset tiles{.count = fields.u32(), .zero_is_empty = (flags & kZeroIsEmpty) != 0};
    tiles.width = fields.u16();
    tiles.height = fields.u16();
    fields.take(16);
    const std::string name = fields.text();
    if ((flags & kHasTiles) == 0)
        place.fail("unsupported", fmt::format("the tiles of \"{}\" are kept in another file; embed them", name));
    if (tiles.width == 0 || tiles.height == 0) fields.reject("its tiles have no size");
    constexpr std::uint32_t kNamesFile = 1;
    fields.take((flags & kNamesFile) != 0 ? 12 : 4);
    tiles.pixels = unpack(fields, tiles.width, std::uint64_t{tiles.height} * tiles.count, document_.pixel_bytes);
    return tilesets_[id] = std::move(tiles);
}

Patch Painter::tilemap(const Cel& cel, const Tileset& tiles, FieldReader& fields,
                       FunctionRef<std::uint8_t(std::string_view, std::size_t)> alpha_at) {
    const std::size_t columns = fields.u16();
    const std::size_t rows = fields.u16();
    if (fields.u16() != 32) fields.reject("expected 32 bits for a tile");
    const std::uint32_t id_mask = fields.u32();
    const std::uint32_t x_flip = fields.u32();
    const std::uint32_t y_flip = fields.u32();
    const std::uint32_t diagonal_flip = fields.u32();
    fields.take(10);
    const std::string words = unpack(fields, columns, rows, sizeof(std::uint32_t));
    const SourceLocation place{document_.file};
    Patch patch = blank(cel.x, cel.y, static_cast<std::int64_t>(columns * tiles.width),
                        static_cast<std::int64_t>(rows * tiles.height));
    fill_patch(patch, cel.x, cel.y, [&](std::size_t x, std::size_t y) -> std::uint8_t {
        const std::size_t cell = y / tiles.height * columns + x / tiles.width;
        const std::uint32_t word = FieldReader(std::string_view(words).substr(cell * sizeof word), place).u32();
        const std::size_t id = word & id_mask;
        // Aseprite draws nothing for a tile that its tileset lacks.
        if (id >= tiles.count || (id == 0 && tiles.zero_is_empty)) return 0;
        x = (word & x_flip) != 0 ? tiles.width - 1 - x % tiles.width : x % tiles.width;
        y = (word & y_flip) != 0 ? tiles.height - 1 - y % tiles.height : y % tiles.height;
        if ((word & diagonal_flip) != 0) std::swap(x, y);
        if (x >= tiles.width || y >= tiles.height) return 0;
        return alpha_at(tiles.pixels, (id * tiles.height + y) * tiles.width + x);
    });
    return patch;
}

Patch Painter::cel(std::size_t frame, std::size_t layer) {
    // Using a drawn cel again is cheap, but not free.
    constexpr std::size_t kReusedPixelsPerCell = 8;
    const Cel& drawn = document_.frames[frame].cels.at(layer);
    // Only linked cels share their properties.
    if (drawn.properties.use_count() == 1) return draw_cel(frame, layer);
    const CelKey key{layer, drawn.content.data(), drawn.x, drawn.y, document_.frames[frame].palette_alpha};
    const auto known = linked_.find(key);
    if (known == linked_.end()) return linked_.emplace(key, draw_cel(frame, layer)).first->second;
    context_.spend_cells(known->second.image.alpha.size() / kReusedPixelsPerCell, 1, {document_.file});
    return known->second;
}

Patch Painter::draw_cel(std::size_t frame, std::size_t layer) {
    const Layer& owner = document_.layers[layer];
    const Cel& drawn = document_.frames[frame].cels.at(layer);
    const SourceLocation place{.file = document_.file,
                               .field = fmt::format("layer \"{}\", frame {}", excerpt(owner.path), frame)};
    if (owner.kind > Layer::Kind::tilemap || drawn.kind > Cel::Kind::tilemap)
        place.fail("unsupported", "this kind of layer or cel is not known");
    const std::size_t pixel_bytes = document_.pixel_bytes;
    std::array<std::uint8_t, 256> palette = document_.frames[frame].palette_alpha;
    if (!owner.is_background) palette[document_.clear_index] = 0;
    const auto alpha_at = [&](std::string_view pixels, std::size_t index) {
        const auto last = static_cast<std::uint8_t>(pixels[(index + 1) * pixel_bytes - 1]);
        return pixel_bytes == 1 ? palette[last] : last;
    };
    FieldReader fields(drawn.content, place);
    if (drawn.kind == Cel::Kind::tilemap) return tilemap(drawn, tileset(owner.tileset, place), fields, alpha_at);
    const std::uint32_t width = fields.u16();
    const std::uint32_t height = fields.u16();
    const bool is_raw = drawn.kind == Cel::Kind::raw;
    const std::string unpacked = is_raw ? std::string() : unpack(fields, width, height, pixel_bytes);
    const std::string_view pixels = is_raw ? fields.take(pixel_bytes * width * height) : std::string_view(unpacked);
    Patch patch = blank(drawn.x, drawn.y, width, height);
    fill_patch(patch, drawn.x, drawn.y, [&](std::size_t x, std::size_t y) { return alpha_at(pixels, y * width + x); });
    return patch;
}

// The layers share their first `depth` groups. A translucent group fades what it holds as one picture.
Patch Painter::stack(std::size_t frame, std::span<const std::size_t> layers, std::size_t depth) {
    std::vector<std::pair<Patch, std::uint8_t>> patches;
    for (auto first = layers.begin(); first != layers.end();) {
        const Layer& layer = document_.layers[*first];
        std::size_t level = depth;
        while (level < layer.groups.size() && document_.layers[layer.groups[level]].opacity == kOpaque) ++level;
        if (level == layer.groups.size()) {
            patches.emplace_back(cel(frame, *first),
                                 times(layer.opacity, document_.frames[frame].cels.at(*first).opacity));
            ++first;
            continue;
        }
        const auto end = std::find_if(first, layers.end(), [&](std::size_t other) {
            const std::vector<std::size_t>& groups = document_.layers[other].groups;
            return groups.size() <= level || groups[level] != layer.groups[level];
        });
        patches.emplace_back(stack(frame, {first, end}, level + 1), document_.layers[layer.groups[level]].opacity);
        first = end;
    }
    std::erase_if(patches, [](const auto& entry) { return entry.first.image.alpha.empty(); });
    if (patches.empty()) return blank(0, 0, 0, 0);
    if (patches.size() == 1 && patches[0].second == kOpaque) return std::move(patches[0].first);
    std::uint32_t left = document_.width;
    std::uint32_t top = document_.height;
    std::uint32_t right = 0;
    std::uint32_t bottom = 0;
    for (const auto& entry : patches) {
        const PixelRect& rect = entry.first.rect;
        left = std::min(left, rect.x);
        top = std::min(top, rect.y);
        right = std::max(right, rect.x + rect.width);
        bottom = std::max(bottom, rect.y + rect.height);
    }
    Patch whole = blank(left, top, right - left, bottom - top);
    for (const auto& [patch, opacity] : patches) blend(whole, patch, opacity);
    return whole;
}

Patch Painter::picture(std::size_t frame, const std::vector<bool>& left_out) {
    std::vector<std::size_t> layers;
    for (const auto& entry : document_.frames[frame].cels) {
        const Layer& layer = document_.layers[entry.first];
        if (layer.shown && !layer.is_reference && (left_out.empty() || !left_out[entry.first]))
            layers.push_back(entry.first);
    }
    return stack(frame, layers, 0);
}

}  // namespace collide::aseprite
