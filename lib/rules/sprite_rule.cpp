// fits-sprite: a hitbox against the opaque pixels that it stands for, by exact area.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "decompose/2d/flatten.hpp"
#include "polygon/unite.hpp"
#include "readers/images/sprite.hpp"
#include "readers/options.hpp"
#include "readers/project.hpp"
#include "rules/overhang.hpp"
#include "rules/rule_input.hpp"
#include "support/paths.hpp"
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

// The pixels behind the shapes of one scene: in the image that the rule names, or where the scene's file says.
class SpritePixels {
public:
    SpritePixels(const FitsSprite& spec, const Scene& scene)
        : spec_(spec),
          project_(scene.project.empty() ? nullptr : std::make_unique<Projects>(scene.project)),
          options_(options_for(scene.name)),
          source_{scene.name, folder_of(scene.name), options_, context_} {
        if (!spec.image.text.empty()) return;
        own_ = own_sprites(source_);
        if (own_) return;
        throw Error("bad-value",
                    R"(fits-sprite needs "image" or "sprite" for a file that names no picture of its shapes)",
                    scene.name);
    }

    Sprite sprite_of(const Shape& shape) { return own_ ? own_(shape) : named_sprite(shape); }

    Rings opaque_outline(const Sprite& sprite, const Shape& shape) const {
        std::vector<Rings> areas;
        for (const Cutout& cutout : sprite.cutouts) {
            const AlphaImage& image = *cutout.image;
            if (!image.contains(cutout.rect)) {
                location_of(shape).fail("bad-value", fmt::format("its frame lies outside the {}x{} image {}",
                                                                 image.width, image.height, sprite.name));
            }
            const unsigned alpha = image_options(image.file).least_alpha();
            const Tilemap pixels{std::make_shared<const TileGrid>(opaque_pixels(image, cutout.rect, alpha))};
            Rings area = area_outline({pixels}, RoundParts::left_out);
            for (Ring& ring : area) {
                for (Vec2& point : ring) point = apply(cutout.transform, point) + spec_.position;
                if (determinant(cutout.transform) < 0) std::reverse(ring.begin(), ring.end());
            }
            if (!area.empty() && determinant(cutout.transform) != 0) areas.push_back(std::move(area));
        }
        return unite(std::move(areas));
    }

private:
    SourceLocation location_of(const Shape& shape) const { return {source_.name, shape.line, shape.id}; }

    ReadOptions options_for(const std::string& path) const {
        return project_ ? project_->options_for(path, spec_.read) : spec_.read;
    }

    // What the project says of an image comes before what it says of the file that is tested.
    ReadOptions image_options(const std::string& path) const { return overridden(options_, options_for(path)); }

    std::string image_name(const Shape& shape) const { return spec_.image.filled(source_.name, shape); }

    std::string find_image(const Shape& shape) {
        return context_.find_file(spec_.image.start(source_.name), image_name(shape), location_of(shape));
    }

    Sprite named_sprite(const Shape& shape) {
        const std::string path = find_image(shape);
        Cutout cutout{cached_image(path, context_)};
        cutout.rect = cutout.image->whole();
        if (const std::string frame_size = image_options(path).frame_size; !frame_size.empty()) {
            const FrameSize size = parse_frame_size(frame_size);
            const std::uint32_t columns = cutout.rect.width / size.width;
            const std::uint32_t frame =
                frame_of(shape, std::size_t{columns} * (cutout.rect.height / size.height), source_.name);
            cutout.rect = {frame % columns * size.width, frame / columns * size.height, size.width, size.height};
        }
        return {image_name(shape), {std::move(cutout)}};
    }

    const FitsSprite& spec_;
    std::unique_ptr<Projects> project_;
    ReadOptions options_;
    ReadContext context_;
    Source source_;
    SpriteFinder own_;
};

void append_findings(Findings more, Findings& findings) {
    findings.insert(findings.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

Findings compare_with_sprite(const FitsSprite& spec, const RuleInput& input, const ShapeIndices& members,
                             const Rings& sprite) {
    const Rings hitbox = united_outline(input.prepared, members);
    Findings findings;
    const auto report = [&](std::string message, double share) {
        findings.push_back(input.fault(members[0], std::move(message), share));
        findings.back().sprite = sprite;
    };
    const auto limit = [&](double share, std::optional<double> most, std::string_view what) {
        if (!most || share <= *most + tolerance::kAreaCheck) return;
        report(fmt::format("{} of {}; at most {} is allowed", as_percent(share), what, as_percent(*most)), share);
    };
    if (sprite.empty() || hitbox.empty()) {
        report(sprite.empty() ? "its sprite has no opaque pixels" : "has no area to cover its sprite with", 1);
    } else {
        limit(share_outside(sprite, hitbox), spec.max_outside, "the sprite sticks out of the hitbox");
        limit(share_outside(hitbox, sprite), spec.max_empty, "the hitbox is empty");
    }
    return findings;
}

Findings check_against_shapes(const FitsSprite& spec, const Selector& selector, const RuleInput& input) {
    const PreparedScene& prepared = input.prepared;
    const ShapeIndices drawn = select_shapes(selector, prepared.scene());
    std::map<std::uint32_t, ShapeIndices> sprites;  // by space
    std::map<std::uint32_t, ShapeIndices> hitboxes;
    for (const std::uint32_t index : drawn) sprites[prepared.labels().space_number(index)].push_back(index);
    for (const std::uint32_t index : input.a) {
        if (!std::binary_search(drawn.begin(), drawn.end(), index))
            hitboxes[prepared.labels().space_number(index)].push_back(index);
    }
    if (hitboxes.empty()) return input.nothing_tested("every selected shape is the sprite itself");
    Findings findings;
    for (const auto& [space, members] : hitboxes) {
        if (sprites.contains(space)) {
            append_findings(compare_with_sprite(spec, input, members, united_outline(prepared, sprites[space])),
                            findings);
        } else if (!selector.allow_empty) {
            append_findings(
                input.nothing_tested(fmt::format(
                    "no sprite{} has {}", in_space_named(prepared.labels().space(members[0])), describe(selector))),
                findings);
        }
    }
    return findings;
}

Findings check_against_pixels(const FitsSprite& spec, const RuleInput& input) {
    struct Hitbox {
        Sprite sprite;
        ShapeIndices members;
    };
    const PreparedScene& prepared = input.prepared;
    SpritePixels pixels(spec, prepared.scene());
    std::map<std::pair<std::uint32_t, std::string>, Hitbox> hitboxes;  // by space and sprite
    for (const std::uint32_t index : input.a) {
        if (prepared.shape(index).attributes().role == Role::marker) continue;
        Sprite sprite = pixels.sprite_of(prepared.shape(index));
        if (sprite.is_the_shape) continue;
        Hitbox& hitbox = hitboxes[{prepared.labels().space_number(index), sprite.name}];
        hitbox.sprite = std::move(sprite);
        hitbox.members.push_back(index);
    }
    if (hitboxes.empty()) return input.nothing_tested("every selected shape is the sprite itself, or a marker");
    Findings findings;
    for (const auto& entry : hitboxes) {
        const auto& [sprite, members] = entry.second;
        const Shape& first = prepared.shape(members[0]);
        append_findings(sprite.cutouts.empty()
                            ? input.nothing_tested(fmt::format("\"{}\" has no sprite", first.id))
                            : compare_with_sprite(spec, input, members, pixels.opaque_outline(sprite, first)),
                        findings);
    }
    return findings;
}

}  // namespace

Findings check(const FitsSprite& spec, const RuleInput& input) {
    if (input.prepared.dimensions() != 2)
        throw Error("mixed-dimensions", "expected a 2D scene to compare with a sprite");
    return spec.sprite ? check_against_shapes(spec, *spec.sprite, input) : check_against_pixels(spec, input);
}

}  // namespace collide
