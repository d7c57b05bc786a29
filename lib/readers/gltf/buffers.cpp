#include "readers/gltf/buffers.hpp"

#include <charconv>

#include <fmt/core.h>
#include <meshoptimizer.h>

#include "readers/common/base64.hpp"
#include "scene/limits.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::gltf {
namespace {

// A `%` that starts no escape stands for itself, as in the exporters that escape nothing.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* at = text.data() + i;
        const bool escaped =
            *at == '%' && i + 2 < text.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        decoded += escaped ? static_cast<char>(byte) : *at;
        i += escaped ? 2 : 0;
    }
    return decoded;
}

std::string data_uri_bytes(const JsonValue& uri) {
    const std::string_view text = uri.text_view();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || !lower_case(text.substr(0, comma)).ends_with(";base64"))
        uri.expected("a data URI in base64");
    return decode_base64(text.substr(comma + 1), uri.location(), "bad-model");
}

using Filter = void (*)(void*, std::size_t, std::size_t);

// meshoptimizer asserts on a stride that does not suit the filter. Null for none.
Filter meshopt_filter(const JsonValue& field, std::uint64_t stride) {
    const std::string name = field.text_or("NONE");
    if (name == "NONE") return nullptr;
    if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
    if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    field.expected(fmt::format("a filter for elements of {}", counted(stride, "byte")));
}

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

// The same goes for the mode.
Decoder meshopt_decoder(const JsonValue& field, std::uint64_t count, std::uint64_t stride) {
    constexpr std::uint64_t kWidestVertex = 256;
    const std::string_view mode = field.text_view();
    const bool holds_indices = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= kWidestVertex)
        return meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && holds_indices && count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && holds_indices) return meshopt_decodeIndexSequence;
    field.expected(fmt::format("a mode for {} of {}", counted(count, "element"), counted(stride, "byte")));
}

}  // namespace

Buffers::Buffers(const JsonValue& root, std::optional<std::string_view> chunk, const Source& source)
    : source_(source), chunk_(chunk), buffers_(root["buffers"]), views_(root["bufferViews"]) {}

std::string_view Buffers::bytes_at(const JsonValue& uri) {
    const std::string_view text = uri.text_view();
    if (equal_ignoring_case(text.substr(0, 5), "data:"))
        return contents_.try_emplace('\n' + uri.location().field, data_uri_bytes(uri)).first->second.view();
    const std::string relative = percent_decoded(text);
    const bool has_scheme = text.substr(0, text.find('/')).find(':') != std::string_view::npos;
    if (has_scheme || relative.starts_with('/') || relative.starts_with('\\'))
        uri.fail("unsupported", fmt::format("expected a relative path or a data URI, not \"{}\"", excerpt(text)));
    const std::string path = source_.context.find_file(source_.folder, relative, uri.location());
    const auto [entry, is_new] = contents_.try_emplace(canonical_path(path));
    if (is_new) entry->second = load_bytes(path);
    if (entry->second.view().starts_with("version https://git-lfs"))
        uri.fail("bad-model", fmt::format("{} is a Git LFS pointer; run git lfs pull", path));
    return entry->second.view();
}

std::string_view Buffers::buffer(const JsonValue& reference) {
    const std::size_t index = buffers_.index_of(reference);
    if (const auto found = opened_.find(index); found != opened_.end()) return found->second;
    const JsonValue uri = buffers_[index]["uri"];
    const std::string_view bytes = !uri.exists() && index == 0 && chunk_ ? *chunk_ : bytes_at(uri);
    const JsonValue stated = buffers_[index]["byteLength"];
    const std::uint64_t length = read_size(stated);
    if (length > bytes.size()) {
        stated.fail("bad-model", fmt::format("expected {} in the buffer, but it has {}", counted(length, "byte"),
                                             with_separators(bytes.size())));
    }
    return opened_[index] = bytes.substr(0, length);
}

std::string_view Buffers::range(const JsonValue& holder) {
    const std::string_view whole = buffer(holder["buffer"]);
    const std::uint64_t offset = read_size_or(holder["byteOffset"], 0);
    const std::uint64_t length = read_size(holder["byteLength"]);
    if (offset + length > whole.size()) {
        holder.fail("bad-model", fmt::format("the view ends at byte {}, but its buffer has {}",
                                             with_separators(offset + length), counted(whole.size(), "byte")));
    }
    return whole.substr(offset, length);
}

std::string Buffers::unpack(const JsonValue& packing) {
    const std::uint64_t count = read_size(packing["count"]);
    const std::uint64_t stride = read_size(packing["byteStride"]);
    const Decoder decode = meshopt_decoder(packing["mode"], count, stride);
    const Filter filter = meshopt_filter(packing["filter"], stride);
    const std::string_view packed = range(packing);
    if ((unpacked_bytes_ += count * stride) > limits::kUnpackedModelBytes) {
        packing.fail("limit-exceeded",
                     "unpacked, the model has more than " + counted(limits::kUnpackedModelBytes, "byte"));
    }
    // No version of the codec packs tighter, so a wrong count is refused before its memory is taken.
    constexpr std::uint64_t kTightestPacking = 1024;
    const bool possible = count > 0 && count * stride <= packed.size() * kTightestPacking;
    std::string bytes(possible ? count * stride : 0, '\0');
    if (!possible || decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
                            packed.size()) != 0) {
        packing.fail("bad-model",
                     "the meshopt data is damaged, or in a later version than this build's meshoptimizer reads");
    }
    if (filter != nullptr) filter(bytes.data(), count, stride);
    return bytes;
}

BufferView Buffers::view(const JsonValue& reference) {
    const std::size_t index = views_.index_of(reference);
    const JsonValue& view = views_[index];
    const std::uint64_t stride = read_size_or(view["byteStride"], 0);
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const JsonValue packing = view["extensions"][name];
        if (!packing.exists()) continue;
        if (!unpacked_.contains(index)) unpacked_.emplace(index, unpack(packing));
        return {unpacked_.at(index), stride};
    }
    return {range(view), stride};
}

}  // namespace collide::gltf
