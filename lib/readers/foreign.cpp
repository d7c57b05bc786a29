#include "readers/foreign.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::string_view kUnread = ", which is not read";
constexpr std::string_view kAsModel = "; export it as glTF or OBJ";
constexpr std::string_view kAsPng = "; save it as PNG or WebP";
constexpr std::string_view kAsPhaser = "; publish it with a Phaser exporter and give the JSON";
constexpr std::string_view kAsText = "; save it as .tscn or .tres";
constexpr std::string_view kFromTiled = "; give the map that it was exported from";

// What shows a format: `mark`, and `second` too unless it is empty.
struct ForeignSign {
    std::string_view mark;
    std::string_view second;
    std::string_view what;
    std::string_view advice = kUnread;
};

// How the file starts, and text that soon follows.
constexpr ForeignSign kForeignStarts[] = {
    {"Kaydara FBX", "", "an FBX model", kAsModel},
    {"; FBX", "", "an FBX model", kAsModel},
    {"BLENDER", "", "Blender's own file", kAsModel},
    {"solid", "facet", "an STL model", kAsModel},
    {"ply", "end_header", "a PLY model", kAsModel},
    {"#usda", "", "a USD scene", kAsModel},
    {"PXR-USDC", "", "a USD scene", kAsModel},
    {"VOX ", "MAIN", "a MagicaVoxel model", kAsModel},
    {"RSRC", "", "a binary Godot scene or resource", kAsText},
    {"RSCC", "", "a binary Godot scene or resource", kAsText},
    {"GDPC", "", "a Godot pack", "; give the project's .tscn files"},
    {"%YAML", "unity3d.com", "a Unity scene, prefab or asset"},
    {"fileFormatVersion:", "guid:", "a Unity .meta file"},
    {"UnityFS", "", "a Unity asset bundle"},
    {"\xC1\x83\x2A\x9E", "", "an Unreal asset"},
    {"FORM", "GEN8", "a GameMaker game's data"},
    {"name: \"", "instances {", "a Defold collection"},
    {"name: \"", "scale_along_z:", "a Defold collection"},
    {"components {", "component:", "a Defold game object"},
    {"embedded_components {", "", "a Defold game object"},
    {"collision_shape: \"", "", "a Defold collision object"},
    {"type: COLLISION_OBJECT_TYPE", "", "a Defold collision object"},
    {"shape_type: TYPE_", "", "a Defold convex shape"},
    {"tile_set: \"", "", "a Defold tile map"},
    {"image: \"", "tile_width:", "a Defold tile source"},
    {"return {", "tiledversion", "Tiled's Lua export", kFromTiled},
    {"--", "PhysicsEditor", "PhysicsEditor's Lua export", kAsPhaser},
    {"version https://git-lfs", "", "a Git LFS pointer", "; run git lfs pull"},
    {"\x1F\x8B", "", "a compressed file", "; pipe it through gunzip"},
    {"\x28\xB5\x2F\xFD", "", "a compressed file", "; pipe it through unzstd"},
    {"PK\x03\x04", "", "a ZIP archive", "; unpack it"},
    {"\xFF\xD8\xFF", "", "a JPEG image", kAsPng},
    {"GIF8", "", "a GIF image", kAsPng},
    {"8BPS", "", "a Photoshop image", kAsPng},
    {"gimp xcf", "", "a GIMP image", kAsPng},
    {"qoif", "", "a QOI image", kAsPng},
    {"ASEF", "", "an Adobe swatch file", ", not an Aseprite sprite"},
    {"<<<<<<<", "", "a merge conflict marker", ""},
};

// The root element of XML, and text that soon follows.
constexpr ForeignSign kForeignRoots[] = {
    {"svg", "", "an SVG drawing", kAsPng},
    {"COLLADA", "", "a COLLADA model", kAsModel},
    {"bodydef", "", "PhysicsEditor's XML export", kAsPhaser},
    {"plist", "fixtures", "PhysicsEditor's plist export", kAsPhaser},
    {"plist", "", "a property list"},
    {"TextureAtlas", "", "a texture atlas", ", which has no collision shapes"},
    {"spriter_data", "", "a Spriter animation"},
    {"project", "OgmoVersion", "an Ogmo Editor project"},
    {"level", "exportMode", "an Ogmo Editor level"},
    {"room", "GameMaker", "a GameMaker room"},
    {"sprite", "GameMaker", "a GameMaker sprite"},
    {"object", "GameMaker", "a GameMaker object"},
};

// Two keys of a JSON document's root, in this very spelling. A `.` leads into a member.
constexpr ForeignSign kForeignKeys[] = {
    {"ogmoVersion", "", "an Ogmo Editor level or project"},
    {"levelPaths", "tilesets", "an Ogmo Editor project"},
    {"skeleton.spine", "", "a Spine skeleton"},
    {"skeleton.hash", "bones", "a Spine skeleton"},
    {"armature", "frameRate", "a DragonBones skeleton"},
    {"resourceType", "resourceVersion", "a GameMaker resource"},
    {"modelName", "mvc", "a GameMaker resource"},
    {"metadata.generator", "object.uuid", "a three.js scene", kAsModel},
    {"gdVersion", "", "a GDevelop project"},
    {"displayList", "sceneType", "a Phaser Editor scene"},
    {"tilesetId", "events", "an RPG Maker map"},
    {"tileswide", "tileshigh", "a Pyxel Edit map", "; export it for Tiled"},
    {"tileSize", "mapWidth", "a Sprite Fusion map", "; export it for Tiled"},
    {"positionIterations", "body", "a R.U.B.E scene"},
};

constexpr ForeignSign kForeignExtensions[] = {
    {".skel", "", "a Spine skeleton"},
    {".spine", "", "a Spine project"},
    {".unity", "", "a Unity scene"},
    {".prefab", "", "a Unity prefab"},
    {".collection", "", "a Defold collection"},
    {".stl", "", "an STL model", kAsModel},
    {".3ds", "", "a 3D Studio model", kAsModel},
    {".mtl", "", "a model's materials", "; give the OBJ file"},
    {".bmp", "", "a BMP image", kAsPng},
    {".tga", "", "a TGA image", kAsPng},
};

template <class Shows>
std::string describe_first(std::span<const ForeignSign> signs, const Shows& shows) {
    const auto found = std::find_if(signs.begin(), signs.end(), shows);
    return found == signs.end() ? std::string() : fmt::format("this is {}{}", found->what, found->advice);
}

bool has_key_path(const JsonValue& value, std::string_view path) {
    if (path.empty()) return true;
    if (!value.is_object()) return false;
    const std::string_view key = path.substr(0, path.find('.'));
    const std::string_view rest = path.substr(std::min(key.size() + 1, path.size()));
    bool found = false;
    value.each_member(
        [&](const JsonValue& member) { found = found || (member.key() == key && has_key_path(member, rest)); });
    return found;
}

}  // namespace

std::string describe_foreign_file(std::string_view bytes) {
    constexpr std::size_t kSearched = 4096;
    const std::string_view start = bytes.substr(0, kSearched);
    const auto follows = [&](const ForeignSign& sign) { return start.find(sign.second) != std::string_view::npos; };
    std::string described = describe_first(
        kForeignStarts, [&](const ForeignSign& sign) { return start.starts_with(sign.mark) && follows(sign); });
    if (!described.empty() || !trimmed(start).starts_with('<')) return described;
    // pugixml keeps what it has parsed when the text breaks off.
    pugi::xml_document document;
    document.load_buffer(start.data(), start.size());
    const std::string_view root = document.document_element().name();
    return describe_first(kForeignRoots, [&](const ForeignSign& sign) { return root == sign.mark && follows(sign); });
}

std::string describe_foreign_json(const JsonValue& root) {
    return describe_first(kForeignKeys, [&](const ForeignSign& sign) {
        return has_key_path(root, sign.mark) && has_key_path(root, sign.second);
    });
}

std::string describe_foreign_extension(std::string_view path) {
    const std::string name = lower_case(path);
    return describe_first(kForeignExtensions, [&](const ForeignSign& sign) { return name.ends_with(sign.mark); });
}

}  // namespace collide
