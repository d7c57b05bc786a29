// fits-sprite: a hitbox against the opaque pixels that it stands for, by exact area.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "decompose/2d/flatten.hpp"
#include "polygon/unite.hpp"
#include "readers/aseprite/sprite_sheet.hpp"
#include "readers/options.hpp"
#include "readers/png/png.hpp"
#include "rules/overhang.hpp"
#include "rules/rule_input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

Rings united_outline(const Asset& asset, const Places& places) {
    std::vector<Rings> areas;
    for (const std::uint32_t place : places) {
        Rings area = solid_outline(asset.shape(place).part, RoundParts::as_polygons);
        if (!area.empty()) areas.push_back(std::move(area));
    }
    return unite(std::move(areas));
}

// The share of `area` that lies outside `other`.
double share_outside(const Rings& area, const Rings& other) {
    return signed_area(area_without(area, other)) / signed_area(area);
}

std::string as_percent(double share) {
    return fmt::format("{:.4g}%", 100 * share);
}

// Finds the opaque pixels that belong to a shape.
class SpriteSource {
public:
    SpriteSource(const FitsSprite& demand, const Asset& asset) : demand_(demand), asset_(asset) {
        if (demand.sprite) {
            for (const std::uint32_t place : select_shapes(*demand.sprite, asset.scene())) {
                sprite_shapes_[asset.labels().space(place)].push_back(place);
            }
        } else if (demand.image.empty()) {
            sheet_ = read_aseprite_sheet(asset.scene().name);
        }
    }

    // The image as the suite or the sheet names it; empty if the sprite is a shape.
    std::string image_of(const Shape& shape) const {
        if (demand_.image.empty()) return sheet_.image;
        const std::string& file = asset_.scene().name;
        const std::string name = stem_of(file, "");
        const std::pair<std::string_view, std::string> fields[] = {
            {"{file}", name}, {"{name}", name}, {"{id}", shape.id}, {"{space}", shape.traits().space}};
        std::string path;
        for (std::string_view rest = demand_.image; !rest.empty();) {
            const auto* field = std::find_if(std::begin(fields), std::end(fields),
                                             [&](const auto& known) { return rest.starts_with(known.first); });
            const bool is_field = field != std::end(fields);
            path += is_field ? field->second : rest.substr(0, 1);
            rest.remove_prefix(is_field ? field->first.size() : 1);
        }
        return path;
    }

    // Nothing if the sprite is a shape, and the shape's space has none.
    std::optional<Rings> pixels_of(const Shape& shape) {
        if (demand_.sprite) {
            const auto found = sprite_shapes_.find(shape.traits().space);
            return found == sprite_shapes_.end() ? std::nullopt : std::optional(united_outline(asset_, found->second));
        }
        const Place place{asset_.scene().name, shape.line, shape.id};
        const bool beside_asset = demand_.image.empty() || demand_.image.starts_with("{file}");
        const AlphaImage& image = cached_png(
            session_.find_file(beside_asset ? folder_of(place.file) : demand_.folder, image_of(shape), place),
            session_);
        std::vector<Part> parts;
        for (const SheetCell& cell : cells_of(shape, image, place)) {
            const PixelRect& rect = cell.rect;
            if (rect.x + rect.width > image.width || rect.y + rect.height > image.height) {
                place.fail("bad-value", fmt::format("its frame lies outside the {}x{} image {}", image.width,
                                                    image.height, image_of(shape)));
            }
            parts.push_back({Tilemap{std::make_shared<const TileGrid>(opaque_pixels(image, rect, demand_.alpha))},
                             {cell.position + demand_.position}});
        }
        return solid_outline({Compound{std::move(parts)}}, RoundParts::left_out);
    }

private:
    std::vector<SheetCell> cells_of(const Shape& shape, const AlphaImage& image, const Place& place) const {
        if (demand_.image.empty()) return sheet_.frames[frame_of(shape, sheet_.frames.size(), place)];
        if (demand_.frame_size.empty()) return {{{0, 0, image.width, image.height}}};
        const FrameSize size = parse_frame_size(demand_.frame_size);
        const std::uint32_t columns = image.width / size.width;
        const std::uint32_t frame = frame_of(shape, std::size_t{columns} * (image.height / size.height), place);
        return {{{frame % columns * size.width, frame / columns * size.height, size.width, size.height}}};
    }

    static std::uint32_t frame_of(const Shape& shape, std::size_t frames, const Place& place) {
        const std::string& space = shape.traits().space;
        double frame = 0;
        if (!parse_decimal(space, frame) || frame != std::floor(frame) || frame < 0 ||
            frame >= static_cast<double>(frames)) {
            place.fail("bad-value", fmt::format("expected its space to number one of the sheet's {}, not \"{}\"",
                                                counted(frames, "frame"), space));
        }
        return static_cast<std::uint32_t>(frame);
    }

    const FitsSprite& demand_;
    const Asset& asset_;
    std::map<std::string, Places> sprite_shapes_;  // by space
    SpriteSheet sheet_;
    ReadSession session_;
};

}  // namespace

Findings check(const FitsSprite& demand, const Subject& subject) {
    const Asset& asset = subject.asset;
    if (asset.dimensions() != 2) throw Error("mixed-dimensions", "expected a 2D scene to compare with a sprite");
    SpriteSource source(demand, asset);
    std::map<std::pair<std::uint32_t, std::string>, Places> hitboxes;  // by space and image
    for (const std::uint32_t place : subject.a) {
        if (demand.sprite && matches(*demand.sprite, asset.shape(place))) continue;
        hitboxes[{asset.labels().space_number(place), source.image_of(asset.shape(place))}].push_back(place);
    }
    if (hitboxes.empty()) return subject.nothing_tested("every selected shape is the sprite itself");
    Findings findings;
    for (const auto& entry : hitboxes) {
        const std::uint32_t first = entry.second[0];
        const std::optional<Rings> sprite = source.pixels_of(asset.shape(first));
        if (!sprite) {
            if (demand.sprite->allow_empty) continue;
            for (Finding& finding : subject.nothing_tested(fmt::format(
                     "no sprite{} has {}", in_space_named(asset.labels().space(first)), describe(*demand.sprite)))) {
                findings.push_back(std::move(finding));
            }
            continue;
        }
        const Rings hitbox = united_outline(asset, entry.second);
        const auto report = [&](std::string message, double share) {
            findings.push_back(subject.fault(first, std::move(message), share));
            findings.back().sprite = *sprite;
        };
        const auto limit = [&](double share, std::optional<double> most, std::string_view what) {
            if (!most || share <= *most + tolerance::kAreaCheck) return;
            report(fmt::format("{} of {}; at most {} is allowed", as_percent(share), what, as_percent(*most)), share);
        };
        if (sprite->empty() || hitbox.empty()) {
            report(sprite->empty() ? "its sprite has no opaque pixels" : "has no area to cover its sprite with", 1);
            continue;
        }
        limit(share_outside(*sprite, hitbox), demand.max_outside, "the sprite sticks out of the hitbox");
        limit(share_outside(hitbox, *sprite), demand.max_empty, "the hitbox is empty");
    }
    return findings;
}

}  // namespace collide
