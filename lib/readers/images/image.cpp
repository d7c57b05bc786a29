#include "readers/images/image.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/aseprite/aseprite.hpp"
#include "readers/images/codecs.hpp"
#include "readers/images/header_size.hpp"
#include "readers/options.hpp"
#include "scene/limits.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

struct Codec {
    bool (*recognise)(std::string_view);
    AlphaImage (*read_header)(std::string_view, const std::string&);
    void (*decode)(std::string_view, ReadContext&, AlphaImage&);
};

constexpr std::array kCodecs = {
    Codec{is_png, read_png_header, decode_png},
    Codec{is_webp, read_webp_header, decode_webp},
    Codec{is_aseprite, read_aseprite_header, decode_aseprite},
};

const Codec& codec_of(std::string_view bytes, const std::string& name) {
    for (const Codec& codec : kCodecs) {
        if (codec.recognise(bytes)) return codec;
    }
    const bool is_pointer = bytes.starts_with("version https://git-lfs");
    throw Error("bad-image",
                is_pointer ? "this is a Git LFS pointer; run git lfs pull" : "expected a PNG, WebP or Aseprite image",
                name);
}

const std::uint8_t* frame_row(const AlphaImage& image, PixelRect frame, std::uint32_t y) {
    return image.alpha.data() + std::size_t{frame.y + y} * image.width + frame.x;
}

Shape sprite_shape(std::string id, const AlphaImage& image, PixelRect frame, const Source& source) {
    source.context.spend_cells(frame.width, frame.height, source.at(0));
    return {std::move(id),
            {Tilemap{std::make_shared<const TileGrid>(opaque_pixels(image, frame, source.options.least_alpha()))}}};
}

void add_sheet_frames(const AlphaImage& image, const std::string& name, const Source& source, Scene& scene) {
    const FrameSize size = parse_frame_size(source.options.frame_size);
    if (image.width % size.width != 0 || image.height % size.height != 0) {
        source.at(0).fail("bad-value", fmt::format("the {}x{} image is not a whole number of {}x{} frames", image.width,
                                                   image.height, size.width, size.height));
    }
    const std::uint32_t columns = image.width / size.width;
    const std::uint32_t count = columns * (image.height / size.height);
    source.context.spend_shapes(count, source.at(0));
    for (std::uint32_t i = 0; i < count; ++i) {
        const PixelRect frame{i % columns * size.width, i / columns * size.height, size.width, size.height};
        const unsigned most = greatest_alpha(image, frame);
        const std::string id = fmt::format("{}/{}", name, i);
        if (most >= source.options.least_alpha()) {
            scene.shapes.push_back(sprite_shape(id, image, frame, source));
            scene.shapes.back().set_attributes(
                {.space = std::to_string(i), .properties = fmt::format("{{\"frame\":{}}}", i)});
        } else if (most > 0) {
            warn_transparent(image, frame, source.options.least_alpha(), {source.name, 0, id}, source.context);
        }
    }
}

}  // namespace

void allocate_pixels(AlphaImage& image, ReadContext& context) {
    const std::size_t pixels = std::size_t{image.width} * image.height;
    if (pixels > limits::kImagePixels) {
        throw Error("limit-exceeded",
                    fmt::format("the {}x{} image has more than {}", image.width, image.height,
                                counted(limits::kImagePixels, "pixel")),
                    image.file);
    }
    context.spend_cells(image.width, image.height, {image.file});
    image.alpha.resize(pixels);
}

AlphaImage decode_image(std::string_view bytes, const std::string& name, ReadContext& context) {
    const Codec& codec = codec_of(bytes, name);
    AlphaImage image = codec.read_header(bytes, name);
    image.file = name;
    allocate_pixels(image, context);
    codec.decode(bytes, context, image);
    if (!image.has_transparency)
        context.note({name}, "opaque-image", "the image has no transparency, so all of it is solid");
    return image;
}

std::shared_ptr<const AlphaImage> cached_image(const std::string& path, ReadContext& context) {
    std::shared_ptr<const AlphaImage>& image = context.images[path];
    if (!image) image = std::make_shared<const AlphaImage>(decode_image(load_bytes(path).view(), path, context));
    return image;
}

PixelRect measure_image(const std::string& path) {
    const Bytes bytes = load_bytes(path);
    if (const std::optional<PixelRect> size = size_in_header(bytes.view())) return *size;
    return codec_of(bytes.view(), path).read_header(bytes.view(), path).whole();
}

TileGrid opaque_pixels(const AlphaImage& image, PixelRect frame, unsigned alpha) {
    TileGrid grid{.width = frame.width, .height = frame.height, .is_image = true};
    grid.cells.resize(std::size_t{frame.width} * frame.height);
    auto cell = grid.cells.begin();
    for (std::uint32_t y = 0; y < frame.height; ++y) {
        const std::uint8_t* row = frame_row(image, frame, y);
        cell = std::transform(row, row + frame.width, cell,
                              [&](std::uint8_t value) { return value >= alpha ? TileGrid::kFull : TileGrid::kEmpty; });
    }
    return grid;
}

unsigned greatest_alpha(const AlphaImage& image, PixelRect frame) {
    std::uint8_t most = 0;
    for (std::uint32_t y = 0; y < frame.height && most < 255; ++y) {
        const std::uint8_t* row = frame_row(image, frame, y);
        most = std::max(most, *std::max_element(row, row + frame.width));
    }
    return most;
}

void warn_transparent(const AlphaImage& image, PixelRect frame, unsigned alpha, const SourceLocation& place,
                      ReadContext& context) {
    const unsigned most = greatest_alpha(image, frame);
    context.warn(place, "empty-sprite",
                 fmt::format("no pixel reaches the alpha threshold of {}; {}", alpha,
                             most == 0 ? "all are fully transparent" : fmt::format("the most opaque has {}", most)));
}

Scene read_image(std::string_view bytes, const Source& source) {
    const AlphaImage image = decode_image(bytes, source.name, source.context);
    const std::string name = stem_of(source.name, "sprite");
    const PixelRect whole = image.whole();
    Scene scene;
    if (greatest_alpha(image, whole) < source.options.least_alpha()) {
        warn_transparent(image, whole, source.options.least_alpha(), source.at(0), source.context);
    } else if (source.options.frame_size.empty()) {
        scene.shapes.push_back(sprite_shape(name, image, whole, source));
    } else {
        add_sheet_frames(image, name, source, scene);
    }
    return scene;
}

}  // namespace collide
