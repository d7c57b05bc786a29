#include "readers/formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/aseprite/aseprite.hpp"
#include "readers/aseprite/sprite_sheet.hpp"
#include "readers/godot/godot.hpp"
#include "readers/images/sprite.hpp"
#include "readers/ldtk/ldtk.hpp"
#include "readers/meshes/obj.hpp"
#include "readers/native/scene_reader.hpp"
#include "readers/physics_editor/physics_editor.hpp"
#include "readers/rings/rings.hpp"
#include "readers/tiled/document.hpp"
#include "readers/tiled/tile_sprites.hpp"
#include "readers/tiled/tiled.hpp"
#include "support/encoding.hpp"

namespace collide {
namespace {

// A format may be written as JSON, in some other way, or both.
struct Format {
    std::string_view name;
    Evidence (*recognise_json)(const JsonInput&) = nullptr;
    Scene (*read_json)(const JsonInput&, const Source&) = nullptr;
    bool (*recognise)(std::string_view) = nullptr;
    Scene (*read)(std::string_view, const Source&) = nullptr;
    SpriteFinder (*sprites)(std::string_view, const Source&) = nullptr;
    bool binary = false;
};

// For a reader that takes the document parsed in one piece.
template <Scene (*Read)(const JsonValue&, const Source&)>
Scene whole(const JsonInput& input, const Source& source) {
    if (!input.has_long_list()) return Read(input.root(), source);
    return Read(JsonDocument(input.outline.whole, source.name).root(), source);
}

// The earlier wins a tie, so JSON that none recognises is taken for a scene.
constexpr std::array kFormats = {
    Format{"scene", recognise_native_scene, read_native_scene},
    Format{"tiled", recognise_tiled, whole<read_tiled_json>, looks_like_xml, read_tiled_xml, tileset_sprites},
    Format{"ldtk", recognise_ldtk, whole<read_ldtk>},
    Format{"aseprite", recognise_aseprite, whole<read_aseprite>, nullptr, nullptr, sheet_sprites},
    Format{"physicseditor", recognise_physics_editor, whole<read_physics_editor>},
    Format{.name = "png", .recognise = is_png, .read = read_image, .binary = true},
    Format{.name = "webp", .recognise = is_webp, .read = read_image, .binary = true},
    Format{"rings", recognise_rings, whole<read_rings>},
    Format{.name = "obj", .recognise = looks_like_obj, .read = read_obj},
    Format{.name = "godot", .recognise = looks_like_godot, .read = read_godot},
};

// Files that people will try, and what to give instead.
struct NearFormat {
    std::size_t offset;
    std::string_view signature;
    std::string_view advice;
};

constexpr std::array<NearFormat, 11> kNearFormats = {{
    {0, "glTF", "this is a glTF model; export it as OBJ"},
    {0, "Kaydara FBX", "this is an FBX model; export it as OBJ"},
    {0, "BLENDER", "this is Blender's own file; export it as OBJ"},
    {0, "solid ", "this is an STL model; export it as OBJ"},
    {4, "\xE0\xA5",
     "this is Aseprite's own file; export its JSON with aseprite -b FILE --list-slices --list-tags --data OUT.json"},
    {0, "version https://git-lfs", "this is a Git LFS pointer; run git lfs pull"},
    {0, "\x1F\x8B", "this file is compressed; pipe it through gunzip"},
    {0, "PK\x03\x04", "this is a ZIP archive; unpack it"},
    {0, "\xFF\xD8\xFF", "this is a JPEG image; only PNG and WebP images are read"},
    {0, "GIF8", "this is a GIF image; only PNG and WebP images are read"},
    {0, "<<<<<<<", "this is a merge conflict marker"},
}};

JsonInput parse_input(JsonOutline outline, const std::string& name) {
    JsonDocument rest(name);
    rest.parse(outline.items.empty() ? outline.whole : TextSpan{outline.without_items(), outline.whole.line});
    return {std::move(outline), std::move(rest)};
}

// `from` names the format, unless it is empty.
const Format& json_format(const JsonInput& input, std::string_view from) {
    const auto evidence = [&](const Format& format) {
        if (!from.empty()) return format.name == from ? Evidence::signature : Evidence::none;
        return format.recognise_json != nullptr ? format.recognise_json(input) : Evidence::none;
    };
    return *std::max_element(kFormats.begin(), kFormats.end(),
                             [&](const Format& a, const Format& b) { return evidence(a) < evidence(b); });
}

const Format* other_format(std::string_view bytes, std::string_view from) {
    const auto* found = std::find_if(kFormats.begin(), kFormats.end(), [&](const Format& format) {
        return format.recognise != nullptr && (from.empty() || from == format.name) && format.recognise(bytes);
    });
    return found == kFormats.end() ? nullptr : found;
}

Scene read_other_document(std::string_view bytes, const Source& source) {
    const std::string& from = source.options.from;
    const auto refuse = [&](std::string message) { return Error("unknown-format", std::move(message), source.name); };
    if (JsonCursor({bytes}).at_end()) throw refuse("the input is empty");
    for (const NearFormat& near : kNearFormats) {
        if (bytes.substr(std::min(near.offset, bytes.size())).starts_with(near.signature))
            throw refuse(std::string(near.advice));
    }
    if (const Format* format = other_format(bytes, from)) return format->read(bytes, source);
    if (!from.empty()) throw refuse(fmt::format("the file is not in the {} format", from));
    const std::string_view start = trimmed(bytes);
    throw refuse(fmt::format(
        "expected a scene, a file from Godot, Tiled, LDtk, Aseprite or PhysicsEditor, a PNG or WebP image or an OBJ "
        "model; this starts with `{}`",
        excerpt(start.substr(0, start.find_first_of("\r\n")))));
}

}  // namespace

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    names.reserve(kFormats.size());
    for (const Format& format : kFormats) names.emplace_back(format.name);
    return names;
}

std::optional<std::string> input_format_of(const std::string& path) try {
    Bytes bytes;
    InputFile(path).read_some(bytes);
    // The start is enough for XML, and for a report of contacts, which may be huge.
    if (bytes.view().starts_with(R"({"format":"collide-report/)")) return std::nullopt;
    if (tiled::has_tiled_root(bytes.view())) return "tiled";
    if (looks_like_godot(bytes.view())) return "godot";
    bytes = load_bytes(path);
    decode_input(bytes, path);
    if (looks_like_xml(bytes.view())) return std::nullopt;
    if (!is_json_input(bytes.view())) {
        const Format* format = other_format(bytes.view(), {});
        return format == nullptr ? std::nullopt : std::optional(std::string(format->name));
    }
    JsonCursor cursor({bytes.view()});
    std::optional<JsonOutline> outline = outline_document(cursor);
    if (!outline) return std::nullopt;
    const JsonInput input = parse_input(std::move(*outline), path);
    const Format& format = json_format(input, {});
    // Our other files have `shapes` too, but say what they are.
    const std::string stated = input.root()["format"].text_or("collide-scene/");
    const bool other = stated.starts_with("collide-") && !stated.starts_with("collide-scene/");
    if (other || format.recognise_json(input) == Evidence::none) return std::nullopt;
    return std::string(format.name);
} catch (const Error&) {
    return std::nullopt;
}

SpriteFinder own_sprites(const Source& source) {
    const std::string name =
        source.options.from.empty() ? input_format_of(source.name).value_or("") : source.options.from;
    const auto* format =
        std::find_if(kFormats.begin(), kFormats.end(), [&](const Format& known) { return known.name == name; });
    if (format == kFormats.end() || format->sprites == nullptr) return {};
    Bytes bytes = load_bytes(source.name);
    decode_input(bytes, source.name);
    return format->sprites(bytes.view(), source);
}

bool is_json_input(std::string_view text) {
    return starts_like_json(text) && !looks_like_godot(text);
}

std::optional<JsonOutline> outline_document(JsonCursor& cursor) {
    return outline_json(cursor, "shapes");
}

Scene read_json_document(JsonOutline outline, const Source& source) {
    JsonInput input = parse_input(std::move(outline), source.name);
    const Format& format = json_format(input, source.options.from);
    if (format.read_json != nullptr) return format.read_json(input, source);
    source.at(0).fail("unknown-format", fmt::format("expected the {} format, but this is JSON", format.name));
}

void decode_input(Bytes& bytes, const std::string& name) {
    const auto holds = [&](const Format& format) { return format.binary && format.recognise(bytes.view()); };
    if (std::none_of(kFormats.begin(), kFormats.end(), holds)) decode_text(bytes, name);
}

Scene read_only_scene(Bytes bytes, const Source& source) {
    Scene scene;
    if (is_json_input(bytes.view())) {
        JsonCursor cursor({bytes.view()});
        std::optional<JsonOutline> outline = outline_document(cursor);
        if (!outline) reject_json({bytes.view()}, source.name);
        scene = read_json_document(std::move(*outline), source);
        if (!cursor.at_end())
            source.at(cursor.line()).fail("bad-syntax", "expected one scene here, but more follows it");
    } else {
        scene = read_other_document(bytes.view(), source);
    }
    bytes = {};
    scene.name = source.name;
    check_unique_ids(scene);
    return scene;
}

}  // namespace collide
