#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>
#include <png.h>

#include "readers/images/codecs.hpp"

namespace collide {
namespace {

// libpng reports errors by longjmp, so the functions that call it hold nothing that needs destroying.
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes) : rest_(bytes) {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
        info_ = png_create_info_struct(png_);
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Error failure(const std::string& name) const {
        return {"bad-image", fmt::format("damaged PNG: {}", failure_.data()), name};
    }

    bool skipped_damage() const { return skipped_damage_; }

    bool read_header(AlphaImage& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and colour profiles are not needed, and may be compressed without bound.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_WARN_DISCARD);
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

    // Damaged metadata is skipped. Without its tRNS chunk, though, an image would come out solid.
    static void on_warning(png_structp png, png_const_charp message) {
        if (!std::string_view(message).ends_with("CRC error")) return;
        if (std::string_view(message).starts_with("tRNS")) on_error(png, message);
        static_cast<PngDecoder*>(png_get_error_ptr(png))->skipped_damage_ = true;
    }

    std::string_view rest_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::array<char, 200> failure_{};
    bool skipped_damage_ = false;
};

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

AlphaImage read_png_header(std::string_view bytes, const std::string& name) {
    PngDecoder decoder(bytes);
    AlphaImage image;
    if (!decoder.read_header(image)) throw decoder.failure(name);
    return image;
}

void decode_png(std::string_view bytes, ReadContext& context, AlphaImage& image) {
    PngDecoder decoder(bytes);
    std::vector<png_byte> row(4 * std::size_t{image.width});
    if (!decoder.read_header(image) || !decoder.read_alpha(image, row.data())) throw decoder.failure(image.file);
    // The damage may be in the chunk's name.
    if (decoder.skipped_damage() && !image.has_transparency) {
        context.warn({image.file}, "bad-image",
                     "a damaged chunk is skipped, and the image has no transparency without it");
    }
}

}  // namespace collide
