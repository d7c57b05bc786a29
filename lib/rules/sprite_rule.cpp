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

Rings united_outline(const PreparedScene& prepared, const ShapeIndices& indices) {
    std::vector<Rings> areas;
    for (const std::uint32_t index : indices) {
        Rings area = area_outline(prepared.shape(index).part, RoundParts::as_polygons);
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
    SpriteSource(const FitsSprite& spec, const PreparedScene& prepared) : spec_(spec), prepared_(prepared) {
        if (spec.sprite) {
            for (const std::uint32_t index : select_shapes(*spec.sprite, prepared.scene())) {
                sprite_shapes_[prepared.labels().space(index)].push_back(index);
            }
        } else if (spec.image.empty()) {
            sheet_ = read_aseprite_sheet(prepared.scene().name);
        }
    }

    // The image as the suite or the sheet names it; empty if the sprite is a shape.
    std::string image_of(const Shape& shape) const {
        if (spec_.image.empty()) return sheet_.image;
        const std::string& file = prepared_.scene().name;
        const std::string name = stem_of(file, "");
        const std::pair<std::string_view, std::string> fields[] = {
            {"{file}", name}, {"{name}", name}, {"{id}", shape.id}, {"{space}", shape.attributes().space}};
        std::string path;
        for (std::string_view rest = spec_.image; !rest.empty();) {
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
        if (spec_.sprite) {
            const auto found = sprite_shapes_.find(shape.attributes().space);
            return found == sprite_shapes_.end() ? std::nullopt
                                                 : std::optional(united_outline(prepared_, found->second));
        }
        const SourceLocation location{prepared_.scene().name, shape.line, shape.id};
        const bool beside_input = spec_.image.empty() || spec_.image.starts_with("{file}");
        const AlphaImage& image = cached_png(
            context_.find_file(beside_input ? folder_of(location.file) : spec_.folder, image_of(shape), location),
            context_);
        std::vector<Part> parts;
        for (const SheetCell& cell : cells_of(shape, image, location)) {
            const PixelRect& rect = cell.rect;
            if (rect.x + rect.width > image.width || rect.y + rect.height > image.height) {
                location.fail("bad-value", fmt::format("its frame lies outside the {}x{} image {}", image.width,
                                                       image.height, image_of(shape)));
            }
            parts.push_back({Tilemap{std::make_shared<const TileGrid>(opaque_pixels(image, rect, spec_.alpha))},
                             {cell.position + spec_.position}});
        }
        return area_outline({Compound{std::move(parts)}}, RoundParts::left_out);
    }

private:
    std::vector<SheetCell> cells_of(const Shape& shape, const AlphaImage& image, const SourceLocation& location) const {
        if (spec_.image.empty()) return sheet_.frames[frame_of(shape, sheet_.frames.size(), location)];
        if (spec_.frame_size.empty()) return {{{0, 0, image.width, image.height}}};
        const FrameSize size = parse_frame_size(spec_.frame_size);
        const std::uint32_t columns = image.width / size.width;
        const std::uint32_t frame = frame_of(shape, std::size_t{columns} * (image.height / size.height), location);
        return {{{frame % columns * size.width, frame / columns * size.height, size.width, size.height}}};
    }

    static std::uint32_t frame_of(const Shape& shape, std::size_t frames, const SourceLocation& location) {
        const std::string& space = shape.attributes().space;
        double frame = 0;
        if (!parse_decimal(space, frame) || frame != std::floor(frame) || frame < 0 ||
            frame >= static_cast<double>(frames)) {
            location.fail("bad-value", fmt::format("expected its space to number one of the sheet's {}, not \"{}\"",
                                                   counted(frames, "frame"), space));
        }
        return static_cast<std::uint32_t>(frame);
    }

    const FitsSprite& spec_;
    const PreparedScene& prepared_;
    std::map<std::string, ShapeIndices> sprite_shapes_;  // by space
    SpriteSheet sheet_;
    ReadContext context_;
};

}  // namespace

Findings check(const FitsSprite& spec, const RuleInput& input) {
    const PreparedScene& prepared = input.prepared;
    if (prepared.dimensions() != 2) throw Error("mixed-dimensions", "expected a 2D scene to compare with a sprite");
    SpriteSource source(spec, prepared);
    const ShapeIndices sprites = spec.sprite ? select_shapes(*spec.sprite, prepared.scene()) : ShapeIndices();
    std::map<std::pair<std::uint32_t, std::string>, ShapeIndices> hitboxes;  // by space and image
    for (const std::uint32_t index : input.a) {
        if (std::binary_search(sprites.begin(), sprites.end(), index)) continue;
        hitboxes[{prepared.labels().space_number(index), source.image_of(prepared.shape(index))}].push_back(index);
    }
    if (hitboxes.empty()) return input.nothing_tested("every selected shape is the sprite itself");
    Findings findings;
    for (const auto& entry : hitboxes) {
        const std::uint32_t first = entry.second[0];
        const std::optional<Rings> sprite = source.pixels_of(prepared.shape(first));
        if (!sprite) {
            if (spec.sprite->allow_empty) continue;
            for (Finding& finding : input.nothing_tested(fmt::format(
                     "no sprite{} has {}", in_space_named(prepared.labels().space(first)), describe(*spec.sprite)))) {
                findings.push_back(std::move(finding));
            }
            continue;
        }
        const Rings hitbox = united_outline(prepared, entry.second);
        const auto report = [&](std::string message, double share) {
            findings.push_back(input.fault(first, std::move(message), share));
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
        limit(share_outside(*sprite, hitbox), spec.max_outside, "the sprite sticks out of the hitbox");
        limit(share_outside(hitbox, *sprite), spec.max_empty, "the hitbox is empty");
    }
    return findings;
}

}  // namespace collide
