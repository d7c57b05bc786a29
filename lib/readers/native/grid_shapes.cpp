// The `tilemap` and `sprite` shapes.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "readers/images/image.hpp"
#include "readers/native/shape_reader.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::int64_t kLargestTileNumber = 0xFFFFFFFF;

// Calls `visit` with each cell of a row as text: a character, or a number's digits. Empty cells give nothing.
void each_cell(const JsonValue& row, FunctionRef<void(std::string_view)> visit) {
    if (!row.is_text() && !row.is_list()) row.expected("text or a list of whole numbers");
    if (row.is_list()) {
        return row.each_item([&](const JsonValue& cell) {
            const std::int64_t number = cell.integer(0, kLargestTileNumber);
            visit(number == 0 ? std::string() : std::to_string(number));
        });
    }
    for (std::string_view text = row.text_view(); !text.empty();) {
        if (text[0] == '\t') row.fail("bad-value", "a row holds a tab; use \".\" or a space for an empty cell");
        const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
        visit(text.substr(0, text[0] == '.' || text[0] == ' ' ? 0 : length));
        text.remove_prefix(length);
    }
}

bool names_a_tile(std::string_view key) {
    if (key.empty() || key == "." || key == " ") return false;
    return utf8_length(key) == key.size() || (key[0] != '0' && key.find_first_not_of("0123456789") == key.npos);
}

}  // namespace

Geometry ShapeReader::read_tilemap(const ShapeObject& object) {
    ReadContext& shared = context();
    auto grid = std::make_shared<TileGrid>();
    grid->tile_size = object[ShapeKey::tile_size].vector_or_number<2>();
    if (grid->tile_size.x <= 0 || grid->tile_size.y <= 0) object[ShapeKey::tile_size].expected("lengths above 0");

    std::map<std::string_view, std::uint32_t> legend;
    std::vector<std::size_t> vertices(TileGrid::kFirstShaped);  // by cell value
    if (object.has(ShapeKey::tiles)) {
        const JsonValue tiles = object[ShapeKey::tiles];
        for (const JsonValue& tile : tiles.members("an object that maps characters or numbers to shapes")) {
            const bool empty = tile.is_null();
            if (!empty && !names_a_tile(tile.key())) {
                tile.fail("bad-value",
                          "expected the key to be a whole number, or one character other than . and space");
            }
            const auto value = empty ? TileGrid::kEmpty : static_cast<std::uint32_t>(vertices.size());
            legend.emplace(tile.key(), value);
            if (empty) continue;
            const std::size_t before = cost_.vertices;
            grid->tiles.push_back(read_part(tile));
            vertices.push_back(cost_.vertices - before);
        }
    }

    const JsonValue rows = object[ShapeKey::rows];
    rows.each_item("a list of rows", [&](const JsonValue& row) {
        std::uint32_t length = 0;
        each_cell(row, [&](std::string_view) { ++length; });
        grid->width = std::max(grid->width, length);
        ++grid->height;
    });
    shared.spend_cells(grid->width, grid->height, rows.location());
    grid->cells.resize(std::size_t{grid->width} * grid->height);
    std::size_t laid_out = grid->cells.size() / limits::kCellsPerVertex;
    std::size_t row_start = 0;
    rows.each_item([&](const JsonValue& row) {
        std::size_t at = row_start;
        each_cell(row, [&](std::string_view name) {
            const auto found = legend.find(name);
            const std::uint32_t value = name.empty()            ? TileGrid::kEmpty
                                        : found == legend.end() ? TileGrid::kFull
                                                                : found->second;
            grid->cells[at++] = value;
            laid_out += vertices[value];
        });
        row_start += grid->width;
    });
    add_cost({laid_out}, rows);
    return Tilemap{std::move(grid)};
}

Geometry ShapeReader::read_sprite(const ShapeObject& object) {
    ReadContext& shared = context();
    const JsonValue file = object[ShapeKey::image];
    const std::string path = shared.find_file(source_.folder, file.text(), file.location());
    const AlphaImage& image = *cached_image(path, shared);

    const auto alpha =
        object.has(ShapeKey::alpha) ? static_cast<unsigned>(object[ShapeKey::alpha].integer(1, 255)) : kDefaultAlpha;
    PixelRect frame = image.whole();
    if (object.has(ShapeKey::frame)) {
        const JsonValue field = object[ShapeKey::frame];
        std::vector<std::uint32_t> numbers;
        field.each_item("[x, y, width, height]", [&](const JsonValue& item) {
            numbers.push_back(
                static_cast<std::uint32_t>(item.integer(numbers.size() < 2 ? 0 : 1, limits::kImagePixels)));
        });
        if (numbers.size() != 4) field.expected("[x, y, width, height]");
        frame = {numbers[0], numbers[1], numbers[2], numbers[3]};
        if (!image.contains(frame)) {
            field.expected(fmt::format("a frame inside the {}x{} image", image.width, image.height));
        }
    }

    std::shared_ptr<const TileGrid>& grid =
        shared.sprites[fmt::format("{} {} {} {} {} {}", frame.x, frame.y, frame.width, frame.height, alpha, path)];
    if (!grid) {
        shared.spend_cells(frame.width, frame.height, file.location());
        grid = std::make_shared<const TileGrid>(opaque_pixels(image, frame, alpha));
        if (greatest_alpha(image, frame) < alpha) warn_transparent(image, frame, alpha, file.location(), shared);
    }
    add_cost({grid->cells.size() / limits::kCellsPerVertex}, file);
    return Tilemap{grid};
}

}  // namespace collide
