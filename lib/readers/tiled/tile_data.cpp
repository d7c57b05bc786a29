#include "readers/tiled/tile_data.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "readers/common/base64.hpp"
#include "support/text.hpp"

namespace collide::tiled {
namespace {

constexpr std::size_t kBytesPerId = 4;
constexpr std::size_t kInflateStep = std::size_t{1} << 16;

// Collects little-endian words from runs of bytes.
class IdCollector {
public:
    IdCollector(std::size_t count, const SourceLocation& place) : count_(count), place_(place) {}

    void add(std::string_view bytes) {
        if (size_ + bytes.size() > count_ * kBytesPerId) {
            place_.fail("bad-tile-data",
                        fmt::format("the data holds more than the {} expected", counted(count_, "tile")));
        }
        ids_.resize((size_ + bytes.size() + kBytesPerId - 1) / kBytesPerId);
        for (const char byte : bytes) {
            ids_[size_ / kBytesPerId] |= std::uint32_t{static_cast<unsigned char>(byte)} << (size_ % kBytesPerId * 8);
            ++size_;
        }
    }

    std::vector<std::uint32_t> finish() {
        ids_.resize(size_ / kBytesPerId);
        return std::move(ids_);
    }

    [[noreturn]] void reject(const char* reason) const {
        place_.fail("bad-tile-data", fmt::format("cannot decompress the tiles: {}", lower_case(reason)));
    }

private:
    std::size_t count_;
    const SourceLocation& place_;
    std::size_t size_ = 0;
    std::vector<std::uint32_t> ids_;
};

void inflate_zlib(std::string_view packed, IdCollector& ids) {
    constexpr int kZlibOrGzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::array<char, kInflateStep> buffer;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
        stream.avail_out = buffer.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            ids.reject(stream.msg != nullptr ? stream.msg : "the data is cut short");
        ids.add({buffer.data(), buffer.size() - stream.avail_out});
    }
}

void inflate_zstd(std::string_view packed, IdCollector& ids) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    std::array<char, kInflateStep> buffer;
    for (std::size_t wanted = 1; wanted != 0 || in.pos < in.size;) {
        ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
        wanted = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(wanted) != 0) ids.reject(ZSTD_getErrorName(wanted));
        if (wanted != 0 && in.pos == in.size && out.pos < out.size) ids.reject("the data is cut short");
        ids.add({buffer.data(), out.pos});
    }
}

}  // namespace

std::vector<std::uint32_t> ids_from_csv(std::string_view text, const SourceLocation& place) {
    std::vector<std::uint32_t> ids;
    for (std::string_view rest = text; !trimmed(rest).empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        const std::string_view digits = trimmed(rest.substr(0, comma));
        const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), ids.emplace_back());
        if (failure != std::errc() || end != digits.data() + digits.size()) {
            SourceLocation here = place;
            here.line += static_cast<std::uint32_t>(std::count(text.data(), digits.data(), '\n'));
            here.fail("bad-tile-data", fmt::format("expected a tile id, not \"{}\"", excerpt(digits)));
        }
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return ids;
}

std::vector<std::uint32_t> ids_from_base64(std::string_view text, Compression compression, std::size_t count,
                                           const SourceLocation& place) {
    const std::string bytes = decode_base64(text, place);
    IdCollector ids(count, place);
    if (compression == Compression::none) {
        ids.add(bytes);
    } else if (compression == Compression::zstd) {
        inflate_zstd(bytes, ids);
    } else {
        inflate_zlib(bytes, ids);
    }
    return ids.finish();
}

}  // namespace collide::tiled
