#include "readers/gltf/gltf.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "readers/common/little_endian.hpp"
#include "readers/gltf/fields.hpp"
#include "readers/gltf/model.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// The starts of the names of extensions that are read, or that leave triangles where they are. Draco is refused later,
// by the mesh that needs it.
constexpr std::string_view kHarmlessExtensions[] = {"KHR_mesh_quantization",
                                                    "EXT_meshopt_compression",
                                                    "KHR_meshopt_compression",
                                                    "EXT_mesh_gpu_instancing",
                                                    "KHR_draco_mesh_compression",
                                                    "OMI_physics_",
                                                    "OMI_collider",
                                                    "GODOT_single_root",
                                                    "KHR_materials_",
                                                    "EXT_materials_",
                                                    "KHR_texture_",
                                                    "EXT_texture_",
                                                    "MSFT_texture_",
                                                    "MSFT_packing_",
                                                    "KHR_lights_",
                                                    "EXT_lights_",
                                                    "KHR_techniques_",
                                                    "KHR_animation_",
                                                    "KHR_audio",
                                                    "KHR_xmp",
                                                    "KHR_node_",
                                                    "KHR_interactivity"};

constexpr std::string_view kUnreadColliders[] = {"KHR_physics_rigid_bodies", "KHR_rigid_bodies", "MSFT_rigid_bodies",
                                                 "MSFT_physics"};

void check_gltf_features(const JsonValue& root, const Source& source) {
    const JsonValue version = root["asset"]["version"];
    if (!version.exists()) source.at(0).fail("unknown-format", "expected a glTF model, which has asset.version");
    const std::string least = root["asset"]["minVersion"].text_or("2.0");
    if ((version.text() != "2" && !version.text_view().starts_with("2.")) || (least != "2.0" && least != "2"))
        version.fail("unsupported", fmt::format("expected glTF 2.0, not {}", excerpt(version.text_view())));
    root["extensionsRequired"].each_item([](const JsonValue& name) {
        const auto starts = [&](std::string_view start) { return name.text_view().starts_with(start); };
        if (std::ranges::none_of(kHarmlessExtensions, starts))
            name.fail("unsupported", fmt::format("the model needs {}, which is not read", excerpt(name.text_view())));
    });
    root["extensionsUsed"].each_item([&](const JsonValue& name) {
        if (std::ranges::count(kUnreadColliders, name.text_view()) == 0) return;
        source.context.warn(name.location(), "unsupported",
                            fmt::format("{} is not read, so its colliders are left out", name.text_view()));
    });
}

Scene read_gltf_document(const JsonDocument& document, std::optional<std::string_view> chunk, const Source& source) {
    document.name_fields_from(document.root());
    check_gltf_features(document.root(), source);
    return gltf::read_model(document.root(), chunk, source);
}

}  // namespace

Evidence recognise_gltf(const JsonInput& input) {
    const JsonValue root = input.root();
    if (root.mentions("shapes") || !root.mentions("asset") || !root["asset"].mentions("version")) return Evidence::none;
    const bool has_content = root.mentions("nodes") || root.mentions("meshes") || root.mentions("scenes");
    return has_content ? Evidence::signature : Evidence::common_key;
}

Scene read_gltf(const JsonInput& input, const Source& source) {
    return read_gltf_document(input.rest, std::nullopt, source);
}

bool is_glb(std::string_view bytes) {
    return bytes.starts_with("glTF");
}

// A header of three words: the signature, the version and the length. Then chunks, each after its length and type.
Scene read_glb(std::string_view bytes, const Source& source) {
    constexpr std::size_t kHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    const SourceLocation file = source.at(0);
    const auto word_at = [&](std::size_t offset) { return little_endian(bytes.substr(offset, 4)); };
    if (bytes.size() < kHeader) file.fail("bad-model", "the file ends within its header");
    if (word_at(4) != 2) file.fail("unsupported", fmt::format("expected GLB version 2, not {}", word_at(4)));
    const std::size_t length = word_at(8);
    if (length > bytes.size()) {
        file.fail("bad-model", fmt::format("the file is cut short: expected {}, but it has {}", counted(length, "byte"),
                                           with_separators(bytes.size())));
    }
    std::optional<std::string_view> json;
    std::optional<std::string_view> binary;
    for (std::size_t at = kHeader; at < length; at += kChunkHeader + word_at(at)) {
        if (length - at < kChunkHeader || word_at(at) > length - at - kChunkHeader)
            file.fail("bad-model", fmt::format("the chunk at byte {} runs past the end of the file", at));
        const std::string_view type = bytes.substr(at + 4, 4);
        const std::string_view content = bytes.substr(at + kChunkHeader, word_at(at));
        // Some exporters pad the text with zeros.
        if (type == "JSON" && !json) json = content.substr(0, content.find_last_not_of('\0') + 1);
        if (type == std::string_view("BIN\0", 4) && !binary) binary = content;
    }
    if (!json) file.fail("bad-model", "expected a JSON chunk");
    return read_gltf_document(JsonDocument({*json}, source.name), binary, source);
}

}  // namespace collide
