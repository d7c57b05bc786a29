// Godot 4's TileSet: atlases of tiles with polygons about the cell's centre, and collections of scenes.
#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

#include <fmt/core.h>

#include "readers/common/cell_runs.hpp"
#include "readers/godot/tiles/tile_set.hpp"

namespace collide::godot {
namespace {

// A cell's place along and across the rows that are offset, from its coordinates in the same order.
Vec2 offset_place(std::int64_t layout, bool in_columns, int along, int across) {
    const Vec2 cell{static_cast<double>(along), static_cast<double>(across)};
    const auto [a, b] = cell;
    if (layout < 2) return {a + ((across & 1) != layout ? 0.5 : 0), b};
    if (layout < 4) return (layout == 2) != in_columns ? Vec2{a + b / 2, b} : Vec2{a / 2, a + 2 * b};
    return (layout == 4) != in_columns ? Vec2{(a + b) / 2, b - a} : Vec2{(a - b) / 2, a + b};
}

class TileSet4 : public TileSet {
public:
    TileSet4(const Resource& resource, std::string user, Loader& loader)
        : resource_(resource),
          user_(std::move(user)),
          loader_(loader),
          size_(resource["tile_size"].vector<2>({16, 16})),
          shape_(static_cast<std::size_t>(resource["tile_shape"].integer(0, 0, 3))),
          layout_(resource["tile_layout"].integer(0, 0, 5)),
          in_columns_(resource["tile_offset_axis"].integer(0, 0, 1) == 1) {
        if (size_.x <= 0 || size_.y <= 0) resource["tile_size"].expected("a width and a height above 0");
        for (const std::uint32_t index : resource.section->starting_with("physics_layer_")) {
            std::string_view name = resource.field(index).name;
            physics_layers_ =
                std::max<std::size_t>(physics_layers_, take_number(name, "physics_layer_").value_or(0) + 1UL);
        }
        for (const std::uint32_t index : resource.section->starting_with("sources/")) {
            std::string_view name = resource.field(index).name;
            if (const auto id = take_number(name, "sources/")) sources_[*id] = loader.resource(resource.field(index));
        }
    }

    Vec2 cell_size() const override { return size_; }

    Vec2 corner_of(const Cell& cell) const override {
        if (shape_ == 0) return {cell.x * size_.x, cell.y * size_.y};
        constexpr std::array kRowSpacing = {1.0, 0.5, 1.0, 0.75};  // isometric, half-offset square, hexagon
        Vec2 place =
            in_columns_ ? offset_place(layout_, true, cell.y, cell.x) : offset_place(layout_, false, cell.x, cell.y);
        place.y *= kRowSpacing[shape_];
        return scaled(in_columns_ ? Vec2{place.y, place.x} : place, size_);
    }

    CellLattice lattice() const override {
        Ring outline{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
        if (shape_ == 1) outline = {{0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};
        if (shape_ == 3) outline = {{0.5, 0}, {1, 0.25}, {1, 0.75}, {0.5, 1}, {0, 0.75}, {0, 0.25}};
        for (Vec2& point : outline) point = scaled(in_columns_ ? Vec2{point.y, point.x} : point, size_);
        return lattice_of(std::move(outline), [&](int x, int y) {
            return corner_of({static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)});
        });
    }

    bool has_scenes() const override {
        return std::any_of(sources_.begin(), sources_.end(),
                           [](const auto& source) { return is_scenes(source.second); });
    }

    std::optional<Tile> tile(const TileKey& key) const override {
        const auto found = sources_.find(key.source);
        if (found == sources_.end()) return std::nullopt;
        const Resource& source = found->second;
        if (source.is_unseen()) {
            loader_.warn_unseen(
                resource_[fmt::format("sources/{}", key.source)].location(), user_,
                fmt::format("has tiles from {}, which is not a text file, so they are left out", source.path));
        }
        if (!source.is_readable()) return Tile{};
        if (is_scenes(source)) {
            const Field scene = source[fmt::format("scenes/{}/scene", key.alternative)];
            return scene.exists() ? std::optional(Tile{.scene = scene}) : std::nullopt;
        }
        const std::string stem = fmt::format("{}:{}/{}", key.x, key.y, key.alternative);
        const std::span<const std::uint32_t> own = source.section->starting_with(stem + '/');
        if (own.empty() && source[stem].value == nullptr) return std::nullopt;
        Tile tile;
        for (const std::uint32_t index : own) {
            const Field field = source.field(index);
            // Of a name that is written twice, the last holds.
            if (source[field.name].value == field.value) add_to(tile, key, source, field, stem.size());
        }
        return tile;
    }

    std::vector<TileKey> solid_tiles() const override {
        std::set<TileKey> keys;
        for (const auto& [id, source] : sources_) {
            if (!source.is_readable()) {
                keys.insert({id});
                continue;
            }
            for (const Property& property : source.section->properties) {
                std::string_view name = property.name;
                const auto next = [&](const char* before) {
                    return static_cast<std::uint16_t>(take_number(name, before).value_or(0));
                };
                if (name.ends_with("/points")) keys.insert({id, next(""), next(":"), next("/")});
            }
        }
        return {keys.begin(), keys.end()};
    }

    std::string name_of(const TileKey& key) const override {
        return fmt::format("{}/{}:{}/{}", key.source, key.x, key.y, key.alternative);
    }

    void describe(std::uint32_t physics_layer, Traits& traits) const override {
        const std::string stem = fmt::format("physics_layer_{}/", physics_layer);
        traits.set_layers(resource_[stem + "collision_layer"], resource_[stem + "collision_mask"], loader_.settings(),
                          2);
        traits.set_material(resource_[stem + "physics_material"], loader_);
        traits.sources.push_back({"physics", resource_.file->path, resource_.section->line});
        traits.properties["resource"] = quote_json(resource_.path);
    }

private:
    static bool is_scenes(const Resource& source) { return source.type == "TileSetScenesCollectionSource"; }

    void add_to(Tile& tile, const TileKey& key, const Resource& source, const Field& field,
                std::size_t stem_size) const {
        std::string_view name = field.name.substr(stem_size);
        if (const auto data = take_number(name, "/custom_data_")) {
            add_users_property(tile.data, resource_[fmt::format("custom_data_layer_{}/name", *data)].text(),
                               *field.value);
            return;
        }
        const std::optional<std::uint32_t> layer = take_number(name, "/physics_layer_");
        if (!layer || *layer >= physics_layers_ || !take_number(name, "/polygon_") || name != "/points") return;
        Ring points = field.points<2>();
        if (points.size() < 3) return;
        for (Vec2& point : points) point = apply(key.flips(), point) + size_ / 2;
        TilePart& part = tile.parts.emplace_back(TilePart{{Polygon{std::move(points)}}, *layer, {}, field});
        const std::string polygon(field.name.substr(0, field.name.size() - name.size()));
        if (source[polygon + "/one_way"].flag(false)) part.one_way = Vec2{0, 1};
    }

    Resource resource_;
    std::string user_;
    Loader& loader_;
    Vec2 size_;
    std::size_t shape_;
    std::int64_t layout_;
    bool in_columns_;
    std::size_t physics_layers_ = 0;
    std::map<std::uint32_t, Resource> sources_;
};

}  // namespace

std::optional<std::uint32_t> take_number(std::string_view& text, std::string_view before) {
    if (!text.starts_with(before)) return std::nullopt;
    std::uint32_t number = 0;
    const std::from_chars_result read = std::from_chars(text.data() + before.size(), text.data() + text.size(), number);
    if (read.ec != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(read.ptr - text.data()));
    return number;
}

std::unique_ptr<TileSet> tile_set_4(const Resource& resource, const std::string& user, Loader& loader) {
    return std::make_unique<TileSet4>(resource, user, loader);
}

}  // namespace collide::godot
