// Godot 3's TileSet: tiles with any 2D shapes from their picture's top left corner. The grid is the TileMap's.
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "readers/common/cell_runs.hpp"
#include "readers/godot/shapes/forms.hpp"
#include "readers/godot/shapes/placing.hpp"
#include "readers/godot/tiles/tile_set.hpp"
#include "readers/images/image.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

Vec2 floored(Vec2 vector) {
    return {std::floor(vector.x), std::floor(vector.y)};
}

Vec2 size_of_rect(const Field& field) {
    const std::span<const double> rect = field.numbers(4, "Rect2(x, y, width, height)");
    return rect.empty() ? Vec2{} : Vec2{rect[2], rect[3]};
}

struct ShapeEntry {
    Field shape;
    Transform transform;
    bool one_way = false;
    Vec2 subtile;
};

class TileSet3 : public TileSet {
public:
    TileSet3(const Resource& resource, std::string user, const Fields& fields, Loader& loader)
        : resource_(resource),
          user_(std::move(user)),
          fields_(fields),
          loader_(loader),
          size_(floored(fields.vector<2>("cell_size", {64, 64}))),
          half_offset_(fields["cell_half_offset"].integer(2, 0, 4)),
          centred_(fields["centered_textures"].flag(false)),
          compatible_(fields["compatibility_mode"].flag(false) && !centred_),
          origin_(static_cast<Origin>(fields["cell_tile_origin"].integer(0, 0, 2))),
          quadrant_(fields["cell_y_sort"].flag(false)
                        ? 1
                        : static_cast<int>(fields["cell_quadrant_size"].integer(16, 1, INT16_MAX))),
          axes_{{size_.x, 0}, {0, size_.y}} {
        if (size_.x < 1 || size_.y < 1) fields["cell_size"].expected("a width and a height of 1 or more");
        const std::int64_t mode = fields["mode"].integer(0, 0, 2);
        if (mode == 1) axes_ = {size_ / 2, Vec2{-size_.x, size_.y} / 2};
        if (mode == 2) {
            const Field custom = fields["cell_custom_transform"];
            axes_ = custom.exists() ? custom.transform() : Transform{{64, 0}, {0, 64}};
        }
        axes_.origin = lowest(lowest(axes_.x_axis, axes_.y_axis), Vec2{});
    }

    Vec2 cell_size() const override { return size_; }
    bool has_scenes() const override { return false; }

    // Godot rounds a cell down to a whole number of pixels from its quadrant.
    Vec2 corner_of(const Cell& cell) const override {
        const auto first = [&](int at) { return (at > 0 ? at : at - quadrant_ + 1) / quadrant_ * quadrant_; };
        Vec2 quadrant = exact_corner(first(cell.x), first(cell.y));
        if (origin_ == Origin::centre) quadrant += floored(size_ / 2);
        return quadrant + floored(exact_corner(cell.x, cell.y) - quadrant);
    }

    CellLattice lattice() const override {
        const Ring outline =
            transformed(Ring{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {axes_.x_axis, axes_.y_axis, -axes_.origin});
        return lattice_of(outline, [&](int x, int y) { return exact_corner(x, y); });
    }

    std::optional<Tile> tile(const TileKey& key) const override {
        if (resource_.section->starting_with(fmt::format("{}/", key.source)).empty()) return std::nullopt;
        Tile tile;
        if (!of(key.source, "texture").exists()) return tile;
        for (const ShapeEntry& entry : entries_of(key.source)) {
            if (has_subtiles(key.source) &&
                entry.subtile != Vec2{static_cast<double>(key.x), static_cast<double>(key.y)})
                continue;
            const std::optional<Transform> transform = entry_transform(key, entry);
            if (transform) add_part(tile, entry, *transform);
        }
        return tile;
    }

    std::vector<TileKey> solid_tiles() const override {
        std::set<std::uint32_t> ids;
        for (const Property& property : resource_.section->properties) {
            std::string_view name = property.name;
            if (const std::optional<std::uint32_t> id = take_number(name, "")) ids.insert(*id);
        }
        std::set<TileKey> keys;
        for (const std::uint32_t id : ids) {
            for (const ShapeEntry& entry : entries_of(id)) {
                const Vec2 at =
                    has_subtiles(id) ? highest(lowest(entry.subtile, Vec2::all(UINT16_MAX)), Vec2{}) : Vec2{};
                keys.insert({id, static_cast<std::uint16_t>(at.x), static_cast<std::uint16_t>(at.y)});
            }
        }
        return {keys.begin(), keys.end()};
    }

    std::string name_of(const TileKey& key) const override {
        return has_subtiles(key.source) ? fmt::format("{}/{}:{}", key.source, key.x, key.y)
                                        : std::to_string(key.source);
    }

    void describe(std::uint32_t, Traits& traits) const override {
        traits.properties["resource"] = quote_json(resource_.path);
        if (traits.properties.contains("collision_layer")) return;  // the body above has them
        traits.set_layers(fields_["collision_layer"], fields_["collision_mask"], loader_.settings(), 2);
        traits.set_surface(fields_["collision_friction"], fields_["collision_bounce"]);
    }

private:
    enum class Origin : std::uint8_t { top_left, centre, bottom_left };

    Field of(std::uint32_t id, std::string_view name) const { return resource_[fmt::format("{}/{}", id, name)]; }

    bool has_subtiles(std::uint32_t id) const {
        return of(id, "tile_mode").integer(0, 0, 2) != 0 || of(id, "is_autotile").flag(false);
    }

    Vec2 exact_corner(int x, int y) const {
        Vec2 place{static_cast<double>(x), static_cast<double>(y)};
        const double shift = half_offset_ > 2 ? -0.5 : 0.5;
        if (half_offset_ % 3 == 0 && y % 2 != 0) place.x += shift;
        if (half_offset_ % 3 == 1 && x % 2 != 0) place.y += shift;
        return apply(axes_, place);
    }

    std::vector<ShapeEntry> entries_of(std::uint32_t id) const {
        std::vector<ShapeEntry> entries;
        const Field list = of(id, "shapes");
        if (!list.exists() && of(id, "shape").exists()) {
            entries.push_back(
                {of(id, "shape"), of(id, "shape_transform").transform(), of(id, "shape_one_way").flag(false)});
            entries[0].transform.origin = of(id, "shape_offset").vector(entries[0].transform.origin);
        }
        for (const Field& item : list.items()) {
            if (item.value->kind != Value::Kind::dictionary) {
                entries.push_back({item, {.origin = of(id, "shape_offset").vector<2>({})}});
                continue;
            }
            const Field transform = item["shape_transform"];
            entries.push_back(
                {item["shape"],
                 transform.exists() ? transform.transform() : Transform{.origin = item["shape_offset"].vector<2>({})},
                 item["one_way"].flag(false), item["autotile_coord"].vector<2>({})});
        }
        return entries;
    }

    std::optional<Vec2> picture_size(std::uint32_t id) const {
        if (has_subtiles(id)) return of(id, "autotile/tile_size").vector<2>({64, 64});
        if (const Vec2 size = size_of_rect(of(id, "region")); size != Vec2{}) return size;
        const Field reference = of(id, "texture");
        const Resource texture = loader_.resource(reference);
        if (texture.is_readable() && texture.type == "AtlasTexture")
            return size_of_rect(texture["region"]) + size_of_rect(texture["margin"]);
        if (texture.is_readable() && texture["size"].exists()) return texture["size"].vector<2>({});
        const std::string path = loader_.existing_file(reference).value_or("");
        if (lower_case(path).ends_with(".png") || lower_case(path).ends_with(".webp")) {
            const PixelRect image = measure_image(path);
            return Vec2{static_cast<double>(image.width), static_cast<double>(image.height)};
        }
        loader_.warn_unseen(
            reference.location(), user_,
            fmt::format("flips or centres tile {}, but the size of {} is not known, so those cells are left out", id,
                        texture.path));
        return std::nullopt;
    }

    // Where the shape's own origin goes, in a picture of `size`. Compatibility mode keeps Godot 3.1's sums.
    Vec2 flipped_origin(const TileKey& key, Vec2 at, Vec2 size) const {
        const Origin origin = compatible_ ? origin_ : Origin::top_left;
        if (origin == Origin::centre) at += floored(size_ / 2);
        if (origin == Origin::bottom_left) at.y += size_.y;
        if (compatible_ && size.y > size.x && (key.transposed ? key.flip_x : key.flip_y)) at.y += size.y - size.x;
        if (compatible_ && size.x > size.y && (key.transposed ? key.flip_y : key.flip_x)) at.x += size.x - size.y;
        if (key.transposed) {
            at = {at.y, at.x};
            size = {size.y, size.x};
        }
        if (key.flip_x) at.x = size.x - (origin == Origin::centre ? at.x / 2 : at.x);
        if (key.flip_y) at.y = origin == Origin::top_left ? size.y - at.y : size.y + at.y;
        return centred_ ? at + floored(size_ / 2) - floored(size / 2) : at;
    }

    std::optional<Transform> entry_transform(const TileKey& key, const ShapeEntry& entry) const {
        const std::optional<Vec2> size = key.flip_x || key.flip_y || centred_ ? picture_size(key.source) : Vec2{};
        if (!size) return std::nullopt;
        Transform transform = key.flips() * entry.transform;
        transform.origin = flipped_origin(key, entry.transform.origin, *size);
        return transform;
    }

    void add_part(Tile& tile, const ShapeEntry& entry, const Transform& transform) const {
        const Resource shape = loader_.resource(entry.shape);
        if (!entry.shape.exists()) return;
        Form form = resource_form(shape, shape.fields(), 2);
        if (std::holds_alternative<HalfSpace>(form.geometry))
            form.geometry = NoForm{"has a tile whose shape has no end, so that is left out", false};
        if (const auto* none = std::get_if<NoForm>(&form.geometry)) {
            if (!none->in_godot_too) loader_.warn_unseen(entry.shape.location(), user_, none->reason);
            return;
        }
        Geometry& geometry = std::get<Geometry>(form.geometry);
        if (const auto* box = std::get_if<Box>(&geometry)) {
            const Vec2 half = box->size / 2;
            geometry = Polygon{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
        }
        auto* polygon = std::get_if<Polygon>(&geometry);
        if (polygon != nullptr) polygon->points = transformed(polygon->points, transform);
        std::optional<Part> part = placed(std::move(geometry), polygon != nullptr ? Transform{} : transform);
        if (!part) return;
        tile.parts.push_back({std::move(*part), 0, entry.one_way ? std::optional(transform.y_axis) : std::nullopt,
                              form.size.exists() ? form.size : entry.shape});
    }

    Resource resource_;
    std::string user_;
    Fields fields_;
    Loader& loader_;
    Vec2 size_;
    std::int64_t half_offset_;
    bool centred_;
    bool compatible_;
    Origin origin_;
    int quadrant_;
    Transform axes_;  // from a cell's column and row to its corner
};

}  // namespace

std::unique_ptr<TileSet> tile_set_3(const Resource& resource, const std::string& user, const Fields& fields,
                                    Loader& loader) {
    return std::make_unique<TileSet3>(resource, user, fields, loader);
}

}  // namespace collide::godot
