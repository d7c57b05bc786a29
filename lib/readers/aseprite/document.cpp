#include "readers/aseprite/document.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "readers/aseprite/user_data.hpp"
#include "scene/limits.hpp"

namespace collide::aseprite {
namespace {

enum class ChunkType : std::uint16_t {
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    user_data = 0x2020,
    early_slices = 0x2021,
    slice = 0x2022,
    tileset = 0x2023,
};

class DocumentReader {
public:
    DocumentReader(const std::string& name, ReadContext& context) : context_(context), file_{name}, place_{name} {
        document_.file = name;
        palette_.fill(kOpaque);
    }

    Document read(std::string_view bytes) {
        constexpr std::size_t kHeaderBytes = 128;
        FieldReader fields(bytes, place_);
        const std::size_t frames = read_header({fields.take(kHeaderBytes), place_});
        while (document_.frames.size() < frames) {
            place_.field = fmt::format("frame {}", document_.frames.size());
            read_frame(fields.block());
        }
        return std::move(document_);
    }

private:
    // Returns the number of frames.
    std::size_t read_header(FieldReader header) {
        header.take(6);
        const std::size_t frames = header.u16();
        document_.width = header.u16();
        document_.height = header.u16();
        const unsigned depth = header.u16();
        flags_ = header.u32();
        usual_duration_ = header.u16();
        header.take(8);
        document_.clear_index = header.u8();
        if (depth != 8 && depth != 16 && depth != 32)
            header.reject(fmt::format("expected 8, 16 or 32 bits for a pixel, not {}", depth));
        if (frames == 0 || document_.width == 0 || document_.height == 0) header.reject("it has no size or no frames");
        document_.pixel_bytes = depth / 8;
        return frames;
    }

    void read_frame(FieldReader frame) {
        constexpr std::uint16_t kFrameMagic = 0xF1FA;
        if (frame.u16() != kFrameMagic) frame.reject("a frame does not start where it should");
        const std::uint32_t short_count = frame.u16();
        const std::uint16_t duration = frame.u16();
        frame.take(2);
        const std::uint32_t long_count = frame.u32();
        document_.animation.durations.emplace_back(duration != 0 ? duration : usual_duration_);
        document_.frames.emplace_back();
        for (std::uint32_t left = short_count == 0xFFFF || short_count == 0 ? std::max(short_count, long_count)
                                                                            : short_count;
             left > 0; --left)
            read_chunk(frame.block());
        document_.frames.back().palette_alpha = palette_;
    }

    // The older kinds of palette have no alpha, so they are skipped with all else that cannot change a shape.
    void read_chunk(FieldReader chunk) {
        switch (ChunkType{chunk.u16()}) {
            case ChunkType::layer: return read_layer(chunk);
            case ChunkType::cel: return read_cel(chunk);
            case ChunkType::tags: return read_tags(chunk);
            case ChunkType::palette: return read_palette(chunk);
            case ChunkType::user_data: return describe_last(chunk);
            case ChunkType::early_slices: return read_early_slices(chunk);
            case ChunkType::slice: return read_slice(chunk);
            case ChunkType::tileset: return read_tileset(chunk);
            default: return;
        }
    }

    void read_layer(FieldReader& chunk) {
        constexpr unsigned kVisible = 1;
        constexpr unsigned kBackground = 8;
        constexpr unsigned kReference = 64;
        constexpr std::uint32_t kLayersHaveOpacity = 1;
        constexpr std::uint32_t kGroupsHaveOpacity = 2;
        const unsigned flags = chunk.u16();
        Layer layer{.kind = Layer::Kind{chunk.u16()},
                    .shown = (flags & kVisible) != 0,
                    .is_background = (flags & kBackground) != 0,
                    .is_reference = (flags & kReference) != 0};
        const std::size_t level = chunk.u16();
        chunk.take(6);
        const std::uint8_t opacity = chunk.u8();
        chunk.take(3);
        layer.path = layer.name = chunk.text();
        if (layer.kind == Layer::Kind::tilemap) layer.tileset = chunk.u32();
        const bool is_group = layer.kind == Layer::Kind::group;
        if ((flags_ & (is_group ? kGroupsHaveOpacity : kLayersHaveOpacity)) != 0 && !layer.is_background)
            layer.opacity = opacity;
        if (level > limits::kShapeNesting)
            file_.fail("limit-exceeded", fmt::format("groups are nested more than {} deep", limits::kShapeNesting));
        open_groups_.resize(std::min(level, open_groups_.size()));
        layer.groups = open_groups_;
        if (!layer.groups.empty()) {
            const Layer& parent = document_.layers[layer.groups.back()];
            layer.path = parent.path + '/' + layer.name;
            layer.shown = layer.shown && parent.shown;
        }
        context_.spend_shapes(1, file_);
        context_.spend_text(layer.path.size(), file_);
        if (is_group) open_groups_.push_back(document_.layers.size());
        described_ = &document_.layers.emplace_back(std::move(layer)).properties;
    }

    void read_cel(FieldReader& chunk) {
        described_ = nullptr;
        const std::size_t layer = chunk.u16();
        Cel cel;
        cel.x = chunk.i16();
        cel.y = chunk.i16();
        cel.opacity = chunk.u8();
        cel.kind = Cel::Kind{chunk.u16()};
        chunk.take(7);
        if (layer >= document_.layers.size() || document_.layers[layer].kind == Layer::Kind::group)
            return skip("a cel that is on no layer");
        if (cel.kind == Cel::Kind::linked) {
            const std::size_t frame = chunk.u16();
            if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer))
                return skip("a cel that is linked to no other");
            const Cel& original = document_.frames[frame].cels.at(layer);
            cel.kind = original.kind;
            cel.content = original.content;
            cel.properties = original.properties;
        } else {
            cel.content = chunk.rest();
            cel.properties = std::make_shared<Properties>();
        }
        context_.spend_shapes(1, file_);
        described_ = cel.properties.get();
        document_.frames.back().cels[layer] = std::move(cel);
    }

    void read_tags(FieldReader& chunk) {
        described_ = nullptr;
        const std::size_t count = chunk.u16();
        chunk.take(8);
        context_.spend_shapes(count, file_);
        for (std::size_t i = 0; i < count; ++i) {
            Tag& tag = document_.animation.tags.emplace_back();
            tag.first = chunk.u16();
            tag.last = chunk.u16();
            chunk.take(13);
            tag.name = chunk.text();
            tag.place = file_;
        }
    }

    void read_palette(FieldReader& chunk) {
        if (document_.pixel_bytes != 1) return;
        const std::size_t size = chunk.u32();
        const std::size_t first = chunk.u32();
        const std::size_t last = chunk.u32();
        chunk.take(8);
        for (std::size_t index = first; index <= last && index < palette_.size(); ++index) {
            const bool has_name = (chunk.u16() & 1) != 0;
            chunk.take(3);
            palette_[index] = chunk.u8();
            if (has_name) chunk.text();
        }
        for (std::size_t index = size; size > 0 && index < palette_.size(); ++index) palette_[index] = 0;
    }

    void describe_last(const FieldReader& chunk) {
        if (described_ == nullptr) return;
        try {
            read_user_data(chunk, *std::exchange(described_, nullptr));
        } catch (const Error& error) {
            context_.warn(place_, "bad-image", error.diagnostic().message + "; some user data is left out");
        }
    }

    // Betas of version 1.2 kept all slices in one chunk.
    void read_early_slices(FieldReader& chunk) {
        const std::uint32_t count = chunk.u32();
        chunk.take(8);
        for (std::uint32_t i = 0; i < count; ++i) read_slice(chunk);
        described_ = nullptr;
    }

    void read_slice(FieldReader& chunk) {
        constexpr std::uint32_t kHasCenter = 1;
        constexpr std::uint32_t kHasPivot = 2;
        // When only some keys have a pivot, the others have this.
        constexpr Vec2 kNoPivot = Vec2::all(std::numeric_limits<std::int32_t>::min());
        const auto pair = [&] {
            const double x = chunk.i32();
            return Vec2{x, static_cast<double>(chunk.i32())};
        };
        const std::uint32_t count = chunk.u32();
        const std::uint32_t flags = chunk.u32();
        chunk.take(4);
        Slice& slice = document_.animation.slices.emplace_back();
        slice.name = chunk.text();
        context_.spend_shapes(1, file_);
        std::map<std::size_t, SliceKey> keys;
        for (std::uint32_t i = 0; i < count; ++i) {
            SliceKey key{.frame = static_cast<std::size_t>(std::max(chunk.i32(), 0)), .place = file_};
            key.corner = pair();
            key.size = pair();
            if ((flags & kHasCenter) != 0) {
                const Vec2 corner = pair();
                if (const Vec2 size = pair(); size.x > 0 && size.y > 0) key.center = {corner, size};
            }
            if (const Vec2 pivot = (flags & kHasPivot) != 0 ? pair() : kNoPivot; pivot != kNoPivot) key.pivot = pivot;
            context_.spend_shapes(1, file_);
            keys[key.frame] = key;
        }
        for (auto& entry : keys) slice.keys.push_back(std::move(entry.second));
        described_ = &slice.properties;
    }

    void read_tileset(FieldReader& chunk) {
        described_ = nullptr;
        const std::uint32_t id = chunk.u32();
        document_.tilesets[id] = chunk.rest();
    }

    // Aseprite shows nothing for these.
    void skip(const char* what) {
        if (!std::exchange(has_skipped_, true)) context_.warn(place_, "bad-image", fmt::format("{} is left out", what));
    }

    ReadContext& context_;
    SourceLocation file_;
    SourceLocation place_;  // with the frame being read
    Document document_;
    std::uint32_t flags_ = 0;
    std::uint16_t usual_duration_ = 0;
    std::array<std::uint8_t, 256> palette_{};
    std::vector<std::size_t> open_groups_;
    Properties* described_ = nullptr;  // by the next user data; null if that is of a tag, a tileset or the sprite
    bool has_skipped_ = false;
};

}  // namespace

Document read_document(std::string_view bytes, const std::string& name, ReadContext& context) {
    return DocumentReader(name, context).read(bytes);
}

}  // namespace collide::aseprite
