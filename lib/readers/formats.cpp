#include "readers/formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/aseprite/aseprite.hpp"
#include "readers/aseprite/sheet.hpp"
#include "readers/foreign.hpp"
#include "readers/gltf/gltf.hpp"
#include "readers/godot/godot.hpp"
#include "readers/godot/sprites/scene_sprites.hpp"
#include "readers/images/sprite.hpp"
#include "readers/ldtk/ldtk.hpp"
#include "readers/meshes/obj.hpp"
#include "readers/native/scene_reader.hpp"
#include "readers/physics_editor/body_editor.hpp"
#include "readers/physics_editor/physics_editor.hpp"
#include "readers/rings/rings.hpp"
#include "readers/tiled/document.hpp"
#include "readers/tiled/tile_sprites.hpp"
#include "readers/tiled/tiled.hpp"
#include "scene/closing.hpp"
#include "support/encoding.hpp"

namespace collide {
namespace {

// For each FileUse, with commas between them. They play no part in telling formats apart.
struct Extensions {
    std::string_view asset;
    std::string_view art;
    std::string_view editor;
};

// A format may be written as JSON, in some other way, or both.
struct Format {
    std::string_view name;
    Evidence (*recognise_json)(const JsonInput&) = nullptr;
    Scene (*read_json)(const JsonInput&, const Source&) = nullptr;
    bool (*recognise)(std::string_view) = nullptr;
    Scene (*read)(std::string_view, const Source&) = nullptr;
    SpriteFinder (*sprites)(std::string_view, const Source&) = nullptr;
    bool binary = false;  // when it is not JSON
    Extensions extensions;
};

// For a reader that takes the document parsed in one piece.
template <Scene (*Read)(const JsonValue&, const Source&)>
Scene whole(const JsonInput& input, const Source& source) {
    if (!input.has_long_list()) return Read(input.root(), source);
    return Read(JsonDocument(input.outline.whole, source.name).root(), source);
}

// The earlier wins a tie, so JSON that none recognises is taken for a scene.
constexpr std::array kFormats = {
    Format{.name = "scene",
           .recognise_json = recognise_native_scene,
           .read_json = read_native_scene,
           .extensions = {.asset = "json"}},
    Format{.name = "tiled",
           .recognise_json = recognise_tiled,
           .read_json = whole<read_tiled_json>,
           .recognise = looks_like_xml,
           .read = read_tiled_xml,
           .sprites = tileset_sprites,
           .extensions = {.asset = "tmx,tmj,tsx,tsj", .editor = "tmx,tmj,tsx,tsj,tx"}},
    Format{.name = "ldtk",
           .recognise_json = recognise_ldtk,
           .read_json = whole<read_ldtk>,
           .extensions = {.asset = "ldtk", .editor = "ldtk,ldtkl"}},
    Format{.name = "aseprite",
           .recognise_json = recognise_aseprite_sheet,
           .read_json = whole<read_aseprite_sheet>,
           .recognise = is_aseprite,
           .read = read_aseprite,
           .sprites = aseprite_sprites,
           .binary = true,
           .extensions = {.asset = "aseprite,ase", .art = "aseprite,ase", .editor = "aseprite,ase"}},
    Format{"bodyeditor", recognise_body_editor, whole<read_body_editor>},
    Format{.name = "physicseditor",
           .recognise_json = recognise_physics_editor,
           .read_json = whole<read_physics_editor>,
           .extensions = {.editor = "pes"}},
    Format{.name = "png", .recognise = is_png, .read = read_image, .binary = true, .extensions = {.art = "png"}},
    Format{.name = "webp", .recognise = is_webp, .read = read_image, .binary = true, .extensions = {.art = "webp"}},
    Format{"rings", recognise_rings, whole<read_rings>},
    Format{.name = "obj", .recognise = looks_like_obj, .read = read_obj, .extensions = {.asset = "obj"}},
    Format{.name = "godot", .recognise = looks_like_godot, .read = read_godot, .sprites = godot_sprites},
    Format{.name = "gltf",
           .recognise_json = recognise_gltf,
           .read_json = read_gltf,
           .recognise = is_glb,
           .read = read_glb,
           .binary = true,
           .extensions = {.asset = "gltf,glb"}},
};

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

// A binary file may start with anything, such as its own size.
bool is_binary(std::string_view bytes) {
    return std::any_of(kFormats.begin(), kFormats.end(),
                       [&](const Format& format) { return format.binary && format.recognise(bytes); });
}

// Nothing for one of our scenes, or for a file that says it is in a format that is read.
std::string describe_foreign(const JsonInput& input, const Format& likeliest) {
    if (input.has_long_list() || likeliest.recognise_json(input) == Evidence::signature) return {};
    return describe_foreign_json(input.root());
}

const Format* other_format(std::string_view bytes, std::string_view from) {
    const bool binary = is_binary(bytes);
    const auto* found = std::find_if(kFormats.begin(), kFormats.end(), [&](const Format& format) {
        return format.recognise != nullptr && format.binary == binary && (from.empty() || from == format.name) &&
               format.recognise(bytes);
    });
    return found == kFormats.end() ? nullptr : found;
}

Scene read_other_document(std::string_view bytes, const Source& source) {
    const std::string& from = source.options.from;
    const auto refuse = [&](std::string message) { return Error("unknown-format", std::move(message), source.name); };
    if (JsonCursor({bytes}).at_end() && !is_binary(bytes)) throw refuse("the input is empty");
    if (std::string foreign = is_binary(bytes) ? "" : describe_foreign_file(bytes); !foreign.empty())
        throw refuse(std::move(foreign));
    if (const Format* format = other_format(bytes, from)) return format->read(bytes, source);
    if (!from.empty()) throw refuse(fmt::format("the file is not in the {} format", from));
    if (std::string foreign = describe_foreign_extension(source.name); !foreign.empty())
        throw refuse(std::move(foreign));
    const std::string_view start = trimmed(bytes);
    throw refuse(
        fmt::format("expected a scene, a file from Godot, Tiled, LDtk, Aseprite or PhysicsEditor, a PNG or WebP image "
                    "or a glTF or OBJ model; this starts with `{}`",
                    excerpt(start.substr(0, start.find_first_of("\r\n")))));
}

}  // namespace

std::vector<std::string> format_names() {
    std::vector<std::string> names;
    names.reserve(kFormats.size());
    for (const Format& format : kFormats) names.emplace_back(format.name);
    return names;
}

std::string files_glob(FileUse use) {
    std::string list;
    for (const Format& format : kFormats) {
        const auto& [asset, art, editor] = format.extensions;
        const std::string_view own = use == FileUse::asset ? asset : use == FileUse::art ? art : editor;
        list.append(list.empty() || own.empty() ? "" : ",").append(own);
    }
    return "**/*.{" + list + '}';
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
    if (looks_like_xml(bytes.view()) && !is_binary(bytes.view())) return std::nullopt;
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
    if (other || format.recognise_json(input) == Evidence::none || !describe_foreign(input, format).empty())
        return std::nullopt;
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

std::optional<JsonOutline> outline_document(JsonCursor& cursor) {
    return outline_json(cursor, "shapes");
}

Scene read_json_document(JsonOutline outline, const Source& source) {
    JsonInput input = parse_input(std::move(outline), source.name);
    const Format& format = json_format(input, source.options.from);
    if (source.options.from.empty()) {
        if (std::string foreign = describe_foreign(input, format); !foreign.empty())
            source.at(0).fail("unknown-format", std::move(foreign));
    }
    if (format.read_json != nullptr) {
        Scene scene = format.read_json(input, source);
        // In a scene file each mesh and import has its own say.
        if (format.name != "scene" && source.options.close.value_or(false)) close_meshes(scene);
        return scene;
    }
    source.at(0).fail("unknown-format", fmt::format("expected the {} format, but this is JSON", format.name));
}

bool is_json_input(std::string_view start) {
    return starts_like_json(start) && !is_binary(start) && !looks_like_godot(start);
}

bool can_read_as_it_arrives(std::string_view start) {
    return is_json_input(start) && !is_wide_text(start) && !starts_like_aseprite_sheet(start);
}

void decode_input(Bytes& bytes, const std::string& name) {
    if (is_binary(bytes.view())) return;
    decode_text(bytes, name);
    if (starts_like_aseprite_sheet(bytes.view())) bytes = Bytes(with_user_data_escaped(bytes.view()));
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
        if (source.options.close.value_or(false)) close_meshes(scene);
    }
    bytes = {};
    scene.name = source.name;
    check_unique_ids(scene);
    return scene;
}

}  // namespace collide
