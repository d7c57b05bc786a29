#include "readers/aseprite/aseprite.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "readers/aseprite/painter.hpp"
#include "readers/aseprite/sheet.hpp"
#include "readers/choosing.hpp"
#include "support/text.hpp"

namespace collide {
namespace aseprite {
namespace {

// The value of ReadOptions::pixels that stands for the picture, and the layer of its shapes.
constexpr std::string_view kVisiblePixels = "visible";

bool has_own_pixels(const Layer& layer) {
    return layer.kind != Layer::Kind::group && !layer.is_reference;
}

// By layer. A group that matches stands for all that it holds.
std::vector<bool> layers_matching(const Document& document, std::span<const std::string> globs) {
    std::vector<bool> matched;
    for (const Layer& layer : document.layers) {
        const auto matches = [&](const std::string& glob) {
            return glob != kVisiblePixels && (glob_match(glob, layer.name) || glob_match(glob, layer.path));
        };
        const bool inherits = !layer.groups.empty() && matched[layer.groups.back()];
        matched.push_back(!layer.is_reference && (inherits || std::any_of(globs.begin(), globs.end(), matches)));
    }
    return matched;
}

bool wants_picture(const Document& document, const ReadOptions& options) {
    if (options.pixels.empty()) return document.animation.slices.empty();
    return std::find(options.pixels.begin(), options.pixels.end(), kVisiblePixels) != options.pixels.end();
}

// A project's files share its globs, and not every sprite has an attack: those warn only if all miss, or one nearly
// hits.
void doubt_pixel_globs(const Document& document, const Source& source) {
    std::vector<std::string> names;
    for (const Layer& layer : document.layers) {
        if (has_own_pixels(layer)) names.push_back(layer.name);
    }
    std::vector<std::string> missed;
    for (const std::string& glob : source.options.pixels) {
        const std::vector<bool> matched = layers_matching(document, {&glob, 1});
        if (glob != kVisiblePixels && std::find(matched.begin(), matched.end(), true) == matched.end())
            missed.push_back(glob);
    }
    const bool gives_nothing = missed.size() == source.options.pixels.size() && document.animation.slices.empty();
    for (const std::string& glob : missed) {
        const std::string hint = did_you_mean(glob, std::vector<std::string_view>(names.begin(), names.end()));
        if (source.given.pixels.empty() && !gives_nothing && hint.empty()) continue;
        source.context.warn(
            source.at(0), "no-match",
            fmt::format("no layer matches \"{}\"{}", glob,
                        !hint.empty() || names.empty() ? hint : "; the layers are " + some_quoted(names)));
    }
}

// The smallest rectangle round the pixels of at least `alpha`.
PixelRect opaque_bounds(const AlphaImage& image, unsigned alpha) {
    std::uint32_t left = image.width;
    std::uint32_t top = image.height;
    std::uint32_t right = 0;
    std::uint32_t bottom = 0;
    auto pixel = image.alpha.begin();
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            if (*pixel++ < alpha) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = y + 1;
        }
    }
    return right == 0 ? PixelRect{} : PixelRect{left, top, right - left, bottom - top};
}

Vec2 corner_of(PixelRect rect) {
    return {static_cast<double>(rect.x), static_cast<double>(rect.y)};
}

class PixelShapes {
public:
    PixelShapes(const Document& document, const Source& source, FrameShapes& shapes)
        : document_(document), source_(source), shapes_(shapes), painter_(document, source.context) {}

    void add_picture() {
        const std::string name(kVisiblePixels);
        for (std::size_t frame = 0; frame < document_.frames.size(); ++frame)
            add(
                frame, {.id = name, .layer = name}, [&] { return painter_.picture(frame); },
                [] { return Properties(); });
    }

    // An id has the layer's path if its name alone is not enough.
    void add_layers(const std::vector<bool>& chosen) {
        std::map<std::string_view, std::size_t> uses;
        for (const Layer& layer : document_.layers) uses[layer.name] += has_own_pixels(layer) ? 1 : 0;
        UniqueNames names;
        std::vector<std::string> ids;
        for (const Layer& layer : document_.layers)
            ids.push_back(has_own_pixels(layer) ? names.claim(uses[layer.name] > 1 ? layer.path : layer.name) : "");
        for (std::size_t frame = 0; frame < document_.frames.size(); ++frame) {
            for (const auto& entry : document_.frames[frame].cels) {
                if (!chosen[entry.first]) continue;
                const Layer& layer = document_.layers[entry.first];
                add(
                    frame, {.id = ids[entry.first], .layer = layer.name},
                    [&] { return painter_.cel(frame, entry.first); },
                    [&] { return overlaid(inherited_properties(layer), *entry.second.properties); });
            }
        }
    }

private:
    Properties inherited_properties(const Layer& layer) const {
        Properties properties;
        for (const std::size_t group : layer.groups)
            properties = overlaid(std::move(properties), document_.layers[group].properties);
        if (!layer.groups.empty()) properties["group"] = quote_json(document_.layers[layer.groups.back()].path);
        properties = overlaid(std::move(properties), layer.properties);
        spend_on(properties, source_.at(0), source_.context);
        return properties;
    }

    // Properties are copied only for a shape, which is charged for them.
    void add(std::size_t frame, ShapeLabel label, FunctionRef<Patch()> paint, FunctionRef<Properties()> properties) {
        label.place = source_.at(0);
        Patch patch;
        try {
            patch = paint();
        } catch (const Error& error) {
            if (may_keep_layer(source_.options, label.layer) || error.diagnostic().code == "limit-exceeded") throw;
            source_.context.warnings.emplace_back(error.diagnostic()).severity = Severity::warning;
        }
        const unsigned alpha = source_.options.least_alpha();
        const PixelRect bounds = opaque_bounds(patch.image, alpha);
        if (bounds.width > 0) {
            source_.context.spend_cells(bounds.width, bounds.height, label.place);
            const Tilemap pixels{std::make_shared<const TileGrid>(opaque_pixels(patch.image, bounds, alpha))};
            shapes_.add(frame, frame + 1, std::move(label), {pixels, {corner_of(patch.rect) + corner_of(bounds)}},
                        properties());
        } else if (greatest_alpha(patch.image, patch.image.whole()) > 0) {
            warn_transparent(patch.image, patch.image.whole(), alpha,
                             {source_.name, 0, fmt::format("{}/{}", label.id, frame)}, source_.context);
        }
    }

    const Document& document_;
    const Source& source_;
    FrameShapes& shapes_;
    Painter painter_;
};

class FrameSprites {
public:
    FrameSprites(std::string_view bytes, const Source& source)
        : bytes_(bytes),
          document_(read_document(bytes_, source.name, source.context)),
          painter_(document_, source.context),
          hitboxes_(layers_matching(document_, source.options.pixels)),
          has_picture_shapes_(wants_picture(document_, source.options)) {}

    Sprite sprite_of(const Shape& shape) {
        if (has_picture_shapes_ && shape.attributes().layer == kVisiblePixels) return {.is_the_shape = true};
        const std::uint32_t frame = frame_of(shape, document_.frames.size(), document_.file);
        Cutout& cutout = cutouts_[frame];
        if (!cutout.image) {
            Patch patch = painter_.picture(frame, hitboxes_);
            cutout.rect = patch.image.whole();
            cutout.transform.origin = corner_of(patch.rect);
            cutout.image = std::make_shared<const AlphaImage>(std::move(patch.image));
        }
        return {document_.file, {cutout}};
    }

private:
    std::string bytes_;
    Document document_;
    Painter painter_;
    std::vector<bool> hitboxes_;
    bool has_picture_shapes_;
    std::map<std::uint32_t, Cutout> cutouts_;  // by frame
};

}  // namespace
}  // namespace aseprite

// The magic number could also start a character of UTF-8, but no text has a zero byte.
bool is_aseprite(std::string_view bytes) {
    constexpr std::size_t kThroughDepth = 14;
    const std::string_view start = bytes.substr(0, kThroughDepth);
    return start.size() >= 6 && start.substr(4, 2) == "\xE0\xA5" && start.find('\0') != std::string_view::npos;
}

Scene read_aseprite(std::string_view bytes, const Source& source) {
    const aseprite::Document document = aseprite::read_document(bytes, source.name, source.context);
    const std::size_t warnings = source.context.warnings.size();
    aseprite::doubt_pixel_globs(document, source);
    aseprite::FrameShapes shapes(document.animation, source);
    shapes.add_slices(document.animation.slices);
    aseprite::PixelShapes pixels(document, source, shapes);
    if (!source.options.pixels.empty()) pixels.add_layers(aseprite::layers_matching(document, source.options.pixels));
    if (aseprite::wants_picture(document, source.options)) pixels.add_picture();
    Scene scene = shapes.finish();
    if (scene.shapes.empty() && source.context.warnings.size() == warnings)
        source.context.warn(source.at(0), "no-geometry",
                            "no frame has a slice, or a pixel on the layers that are read");
    return scene;
}

SpriteFinder aseprite_sprites(std::string_view bytes, const Source& source) {
    if (!is_aseprite(bytes)) return aseprite_sheet_sprites(bytes, source);
    return [sprites = std::make_shared<aseprite::FrameSprites>(bytes, source)](const Shape& shape) {
        return sprites->sprite_of(shape);
    };
}

AlphaImage read_aseprite_header(std::string_view bytes, const std::string& name) {
    ReadContext context;
    const aseprite::Document document = aseprite::read_document(bytes, name, context);
    return {.width = document.width, .height = document.height, .has_transparency = true};
}

void decode_aseprite(std::string_view bytes, ReadContext& context, AlphaImage& image) {
    const aseprite::Document document = aseprite::read_document(bytes, image.file, context);
    aseprite::Patch canvas{image.whole(), std::move(image)};
    aseprite::blend(canvas, aseprite::Painter(document, context).picture(0), aseprite::kOpaque);
    image = std::move(canvas.image);
}

}  // namespace collide
