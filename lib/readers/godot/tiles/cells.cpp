#include "readers/godot/tiles/cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "readers/common/base64.hpp"
#include "readers/common/little_endian.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

// Every kind of tile data is little-endian records of these.
using Words = std::vector<std::uint16_t>;

constexpr std::size_t kWordsPerCell = 6;
constexpr std::uint32_t kNoSource = 0xFFFF;

std::int64_t whole_number(double number, std::int64_t least, std::int64_t most, const Field& field) {
    if (!(number >= static_cast<double>(least) && number <= static_cast<double>(most)) ||
        number != std::floor(number)) {
        field.location().fail("bad-tile-data",
                              fmt::format("expected whole numbers from {} to {}, not {}", least, most, number));
    }
    return static_cast<std::int64_t>(number);
}

Words words_of_integers(const Field& field) {
    Words words;
    for (const double number : field.any_numbers(1, "a packed array of whole numbers")) {
        const auto bits = static_cast<std::uint32_t>(whole_number(number, INT32_MIN, UINT32_MAX, field));
        words.insert(words.end(), {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(bits >> 16)});
    }
    return words;
}

// Without the first, which is a version.
Words words_of_bytes(const Field& field) {
    std::string bytes;
    if (field.value->items.size() == 1) {
        bytes = decode_base64(field.text(), field.location());
    } else {
        for (const double number : field.any_numbers(1, "a PackedByteArray"))
            bytes += static_cast<char>(whole_number(number, 0, 255, field));
    }
    if (bytes.empty()) return {};
    if (bytes.size() % 2 != 0) field.location().fail("bad-tile-data", "the data ends in the middle of a cell");
    if (bytes[0] != 0 || bytes[1] != 0) field.location().fail("unsupported", "expected version 0 of the tile data");
    Words words;
    for (std::size_t i = 2; i < bytes.size(); i += 2) words.push_back(little_endian<std::uint16_t>({&bytes[i], 2}));
    return words;
}

TileKey tile_key_4(std::span<const std::uint16_t> words) {
    const auto has = [&](unsigned bit) { return (words[3] & bit) != 0; };
    return {words[0],    words[1],    words[2],   static_cast<std::uint16_t>(words[3] & 0xFFF),
            has(0x1000), has(0x2000), has(0x4000)};
}

// The oldest records have no place in an atlas.
TileKey tile_key_3(std::span<const std::uint16_t> words) {
    const auto has = [&](unsigned bit) { return (words[1] & bit) != 0; };
    TileKey key{words[0] | (words[1] & 0x1FFFU) << 16, 0, 0, 0, has(0x2000), has(0x4000), has(0x8000)};
    if (words.size() > 2) std::tie(key.x, key.y) = std::pair(words[2], words[3]);
    return key;
}

std::vector<Cell> cells_of(const Words& words, std::size_t per_cell, const Field& data, ReadContext& context) {
    if (words.size() % per_cell != 0) data.location().fail("bad-tile-data", "the data ends in the middle of a cell");
    context.spend_cells(words.size() / per_cell, sizeof(Cell) / sizeof(std::uint32_t), data.location());
    const bool is_version_3 = data.file->version() == 3;
    // Backwards, so that the first of a place is the last that was set.
    std::vector<Cell> cells;
    for (std::size_t end = words.size(); end > 0; end -= per_cell) {
        const std::span<const std::uint16_t> record = std::span(words).subspan(end - per_cell, per_cell);
        cells.push_back({static_cast<std::int16_t>(record[0]), static_cast<std::int16_t>(record[1]),
                         is_version_3 ? tile_key_3(record.subspan(2)) : tile_key_4(record.subspan(2))});
    }
    const auto place = [](const Cell& cell) { return std::pair(cell.y, cell.x); };
    std::stable_sort(cells.begin(), cells.end(), [&](const Cell& a, const Cell& b) { return place(a) < place(b); });
    cells.erase(
        std::unique(cells.begin(), cells.end(), [&](const Cell& a, const Cell& b) { return place(a) == place(b); }),
        cells.end());
    if (!is_version_3) std::erase_if(cells, [](const Cell& cell) { return cell.tile.source == kNoSource; });
    return cells;
}

// A Godot 4 TileMap's. The first has no name in ids, so that adding a second does not rename it.
std::vector<CellLayer> numbered_layers(const Node& node, ReadContext& context) {
    std::map<std::string_view, Field> last;
    for (const Field& field : node.fields.all) last[field.name] = field;
    std::vector<CellLayer> layers;
    UniqueNames names;
    for (const auto& [name, data] : last) {
        if (!name.starts_with("layer_") || !name.ends_with("/tile_data")) continue;
        const std::string stem(name.substr(0, name.find('/')));
        const auto given = last.find(stem + "/name");
        const std::string_view title = given == last.end() ? "" : given->second.text();
        layers.push_back({stem == "layer_0" ? "" : names.claim(title.empty() ? stem : std::string(title)),
                          stem + "/enabled", data, cells_of(words_of_integers(data), kWordsPerCell, data, context)});
    }
    return layers;
}

}  // namespace

Transform TileKey::flips() const {
    const Vec2 across{flip_x ? -1.0 : 1.0, 0};
    const Vec2 down{0, flip_y ? -1.0 : 1.0};
    return transposed ? Transform{down, across} : Transform{across, down};
}

std::vector<CellLayer> read_cell_layers(const Node& node, ReadContext& context) {
    std::vector<CellLayer> layers;
    const Field format = node.fields["format"];
    if (const Field bytes = node.fields["tile_map_data"]; bytes.exists()) {
        layers.push_back({{}, "enabled", bytes, cells_of(words_of_bytes(bytes), kWordsPerCell, bytes, context)});
    } else if (const Field data = node.fields["tile_data"]; data.exists() && data.file->version() == 3) {
        const std::size_t per_cell = format.integer(0, 0, 1) == 0 ? 4 : kWordsPerCell;
        layers.push_back({{}, {}, data, cells_of(words_of_integers(data), per_cell, data, context)});
    } else if (data.exists() || format.number(2) != 2) {
        if (!data.exists() && format.file->version() == 3) return {};
        (data.exists() ? data : format)
            .location()
            .fail("unsupported", "expected tiles as Godot 4 writes them; open the scene there and save it");
    } else {
        layers = numbered_layers(node, context);
    }
    std::erase_if(layers, [](const CellLayer& layer) { return layer.cells.empty(); });
    return layers;
}

}  // namespace collide::godot
