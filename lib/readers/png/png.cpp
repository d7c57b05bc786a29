#include "readers/png/png.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>
#include <png.h>

#include "readers/options.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// libpng reports errors by longjmp, so the functions that call it hold nothing that needs destroying.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes) : rest_(bytes) {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    const char* failure() const { return failure_.data(); }

    bool read_header(AlphaImage& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and colour profiles are not needed, and may be compressed without bound.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        // A damaged tRNS chunk would otherwise be skipped, and the image come out solid.
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_read_info(png_, info_);
        image.width = png_get_image_width(png_, info_);
        image.height = png_get_image_height(png_, info_);
        image.has_transparency = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                                 png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
        return true;
    }

    // `row` has room for one row of RGBA.
    bool read_alpha(AlphaImage& image, png_bytep row) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < image.height; ++y) read_row(&image.alpha[y * image.width], image.width, row);
        }
        return true;
    }

private:
    // A pass of an interlaced image writes only some pixels of the row, so the others are put back first.
    void read_row(std::uint8_t* alpha, std::size_t width, png_bytep row) {
        for (std::size_t x = 0; x < width; ++x) row[4 * x + 3] = alpha[x];
        png_read_row(png_, row, nullptr);
        for (std::size_t x = 0; x < width; ++x) alpha[x] = row[4 * x + 3];
    }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file is cut short");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        auto& failure = static_cast<PngDecoder*>(png_get_error_ptr(png))->failure_;
        std::snprintf(failure.data(), failure.size(), "%s", message);
        png_longjmp(png, 1);
    }

    std::string_view rest_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::array<char, 200> failure_{};
};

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

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

AlphaImage decode_png(std::string_view bytes, const std::string& name, ReadContext& context) {
    if (!is_png(bytes)) {
        const bool is_pointer = bytes.starts_with("version https://git-lfs");
        throw Error("bad-image", is_pointer ? "this is a Git LFS pointer; run git lfs pull" : "expected a PNG image",
                    name);
    }
    PngDecoder decoder(bytes);
    const auto damaged = [&] { return Error("bad-image", fmt::format("damaged PNG: {}", decoder.failure()), name); };
    AlphaImage image;
    if (!decoder.read_header(image)) throw damaged();
    const std::size_t pixels = std::size_t{image.width} * image.height;
    if (pixels > limits::kImagePixels) {
        throw Error("limit-exceeded",
                    fmt::format("the {}x{} image has more than {}", image.width, image.height,
                                counted(limits::kImagePixels, "pixel")),
                    name);
    }
    context.spend_cells(image.width, image.height, {name});
    image.alpha.resize(pixels);
    std::vector<png_byte> row(4 * std::size_t{image.width});
    if (!decoder.read_alpha(image, row.data())) throw damaged();
    if (!image.has_transparency)
        context.note({name}, "opaque-image", "the image has no transparency, so all of it is solid");
    return image;
}

const AlphaImage& cached_png(const std::string& path, ReadContext& context) {
    std::shared_ptr<const AlphaImage>& image = context.images[path];
    if (!image) image = std::make_shared<const AlphaImage>(decode_png(load_bytes(path).view(), path, context));
    return *image;
}

TileGrid opaque_pixels(const AlphaImage& image, PixelRect frame, unsigned alpha) {
    TileGrid grid{.width = frame.width, .height = frame.height};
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

Scene read_png(std::string_view bytes, const Source& source) {
    const AlphaImage image = decode_png(bytes, source.name, source.context);
    const std::string name = stem_of(source.name, "sprite");
    const PixelRect whole{0, 0, image.width, image.height};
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
