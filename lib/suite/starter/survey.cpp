#include "suite/starter/survey.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "json/value.hpp"
#include "readers/foreign.hpp"
#include "readers/formats.hpp"
#include "readers/godot/file_cache.hpp"
#include "readers/project.hpp"
#include "scene/what.hpp"
#include "suite/starter/godot_survey.hpp"
#include "support/input.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Conventions for the layers of an Aseprite file on which hitboxes are painted.
constexpr std::array<std::string_view, 5> kUsualPixels = {
    "*[Hh][Ii][Tt]*[Bb][Oo][Xx]*", "*[Hh][Uu][Rr][Tt]*[Bb][Oo][Xx]*", "[Hh]it", "[Hh]urt", "*[Cc]olli[ds]*"};

// Levels, scenes and bodies in formats that are not read.
constexpr std::string_view kUnreadScenes =
    "*.{unity,prefab,umap,scn,escn,collection,tilemap,collisionobject,convexshape,oel,gmx,pes,rube,lvl,bsp,vmf}";
constexpr std::string_view kUnreadRooms = "**/rooms/**/*.yy";
constexpr std::string_view kModels = "*.{obj,gltf,glb,fbx,blend,dae,stl,ply,usd,usda,usdc,usdz,vox,3ds}";

// Most files with these extensions are other programs'. So is React's .tsx, and a compiler's .obj.
constexpr std::string_view kMaybeOurs = "*.{json,xml,tsx,obj,lua,plist}";

// Texts that together show a file to hold a level or collision shapes, even if it is cut short.
constexpr std::pair<std::string_view, std::string_view> kOurMarks[] = {
    {"\"collide-scene/", ""},
    {"\"tiledversion\"", ""},
    {"\"tilewidth\"", "\"layers\""},
    {"<map", "tilewidth="},
    {"<tileset", "tilewidth="},
    {"LDtk Project JSON", ""},
    {"\"layerInstances\"", ""},
    {"\"slices\"", "\"frames\""},
    {"\"fixtures\"", "\"vertices\""},
    {"PhysicsEditor", "codeandweb.com"},
    {"\"rigidBodies\"", ""},
    {"git-lfs.github.com", "oid sha256:"},
    {"\nv ", "\nf "},
};

// What other editors' JSON is; nothing for the rest.
std::string foreign_json(std::string_view text, const std::string& path) try {
    return describe_foreign_json(JsonDocument({text}, path).root());
} catch (const Error&) {
    return {};
}

bool is_meant_for_us(const std::string& path, const Diagnostic& failure) try {
    if (failure.file != path || failure.code == "read-failed") return true;
    const Bytes bytes = load_bytes(path);
    const auto has = [&](std::string_view mark) { return bytes.view().find(mark) != std::string_view::npos; };
    if (path.ends_with(".lua")) return !describe_foreign_file(bytes.view()).empty();
    // Our own reports and exports.
    if (has("\"collide-") && !has("\"collide-scene/") && failure.shape.empty() && has("\"format\"")) return false;
    if (const std::string what = path.ends_with(".json") ? foreign_json(bytes.view(), path) : ""; !what.empty())
        return what.find("skeleton") == std::string::npos || has("\"boundingbox\"") || has("\"boundingBox\"");
    return std::any_of(std::begin(kOurMarks), std::end(kOurMarks),
                       [&](const auto& marks) { return has(marks.first) && has(marks.second); }) ||
           (has("\"shapes\"") && !failure.shape.empty());
} catch (const Error&) {
    return true;
}

AssetKind kind_of(const std::string& format, const Scene& scene) {
    if (format == "tiled") return scene.levels.empty() ? AssetKind::tileset : AssetKind::level;
    if (format == "ldtk") return AssetKind::level;
    if (format == "aseprite") return AssetKind::sprite;
    if (format == "physicseditor" || format == "bodyeditor") return AssetKind::body;
    if (format == "png" || format == "webp") return AssetKind::image;
    return scene.settings.dimensions == 3 && format != "scene" ? AssetKind::model : AssetKind::scene;
}

bool has_layer(const Scene& scene, std::string_view layer) {
    return std::any_of(scene.shapes.begin(), scene.shapes.end(),
                       [&](const Shape& shape) { return shape.attributes().layer == layer; });
}

void guess_pixels(Asset& asset) {
    std::set<std::string> layers;
    const Scene scene = read_scene(asset.path, {.pixels = {kUsualPixels.begin(), kUsualPixels.end()}});
    for (const Shape& shape : scene.shapes) {
        if (std::holds_alternative<Tilemap>(shape.part.geometry)) layers.insert(shape.attributes().layer);
    }
    for (const std::string& layer : layers) {
        asset.read.pixels.push_back(literal_glob(layer));
        asset.guesses.push_back({"pixels", layer, "a layer that is named as a hitbox, or lies in such a group"});
    }
}

void guess_for_model(Asset& asset, const Scene& scene) {
    asset.read.close = true;
    asset.guesses.push_back({"close", "open meshes", "a hollow one would let anything lie inside it"});
    if (!has_layer(scene, "collision") || !has_layer(scene, "default")) return;
    asset.read.roles = {"decor:default"};
    asset.guesses.push_back({"decor", "default", "other nodes are marked as colliders"});
}

void identify(Asset& asset, bool is_asked_for) {
    const std::optional<std::string> format = input_format_of(asset.path);
    const Scene scene = read_scene(asset.path, asset.read);
    if (!format) return;
    asset.kind = kind_of(*format, scene);
    if (asset.project.empty()) {
        if (asset.kind == AssetKind::level) asset.tiles = guess_solid_tiles(asset.path, scene);
        if (asset.kind == AssetKind::model) guess_for_model(asset, scene);
        if (asset.kind == AssetKind::sprite && extension_of(lower_case(asset.file)) != ".json") guess_pixels(asset);
    }
    if (!asset.read.pixels.empty() || asset.kind == AssetKind::level) return;
    if (asset.kind == AssetKind::sprite && has_layer(scene, "visible"))
        asset.kind = is_asked_for ? AssetKind::image : AssetKind::picture;
    if (scene.shapes.empty()) asset.kind = AssetKind::none;
}

class Surveyor {
public:
    Surveyor(const Listing& listing, const std::vector<std::string>& images) : listing_(listing), images_(images) {}

    void look_at(Asset& asset) const {
        const std::string name = lower_case(asset.file.substr(asset.file.rfind('/') + 1));
        const auto is = [&](std::string_view glob) { return path_matches(glob, name); };
        const bool is_asked_for = is_excluded(images_, std::string_view(asset.file).substr(listing_.root.size()));
        try {
            if (is("*.{tscn,tres}")) return survey_godot_file(asset, godot_files_);
            // In a Godot project, what collides is in its scenes.
            if (is(kModels) && is_in_godot_project(asset.file)) return;
            if (is(assets_) || is(kMaybeOurs) || (is(art_) && is_asked_for)) {
                if (name != kProjectFileName) identify(asset, is_asked_for);
            } else if (is(art_)) {
                if (!is_in_godot_project(asset.file)) asset.kind = AssetKind::picture;
            } else if (is(kUnreadScenes) || is(kModels) || (is("*.yy") && path_matches(kUnreadRooms, asset.file))) {
                asset.failure = unread(asset.path);
            }
        } catch (const Error& error) {
            asset.kind = AssetKind::none;
            if (!is(kMaybeOurs) || is_meant_for_us(asset.path, error.diagnostic())) asset.failure = error.diagnostic();
        }
    }

private:
    bool is_in_godot_project(const std::string& file) const {
        return std::any_of(listing_.godot_projects.begin(), listing_.godot_projects.end(),
                           [&](const std::string& folder) { return file.starts_with(folder); });
    }

    static Diagnostic unread(const std::string& path) {
        Bytes start;
        InputFile(path).read_some(start);
        std::string what = describe_foreign_file(start.view());
        if (what.empty()) what = describe_foreign_extension(path);
        if (what.empty()) what = fmt::format("{} files are not read", extension_of(path));
        return {Severity::error, "unknown-format", std::move(what), path};
    }

    const Listing& listing_;
    const std::vector<std::string>& images_;
    std::string assets_ = files_glob(FileUse::asset);
    std::string art_ = files_glob(FileUse::art);
    std::shared_ptr<godot::FileCache> godot_files_ = std::make_shared<godot::FileCache>();
};

void sample_level(Asset& level) try {
    for (const std::string& choice : level.tiles.chosen) level.read.solid.push_back(solid_rule_for(choice));
    level.samples = samples_of(read_scene(level.path, level.read));
    level.guesses = level.tiles.guesses;
    const std::vector<std::string> choices(level.tiles.choices.begin(), level.tiles.choices.end());
    const std::string why =
        choices.empty()
            ? "this level has no shapes"
            : "nothing says which tiles are solid; \"solid\" in \"assets\" could be one of " + some_quoted(choices);
    if (level.samples.empty()) throw Error("no-geometry", why, level.path);
    const auto blocks = [](const Sample& sample) { return sample.guess.role <= Role::one_way; };
    if (!choices.empty() && std::ranges::none_of(level.samples, blocks))
        level.doubt = {Severity::warning, "no-geometry", why + "; no wall or floor of it is guarded", level.path};
} catch (const Error& error) {
    level.kind = AssetKind::none;
    level.failure = error.diagnostic();
}

}  // namespace

std::vector<Asset> survey(const Listing& listing, const std::string& suite_folder,
                          const std::vector<std::string>& images, const std::shared_ptr<Projects>& projects) {
    std::vector<Asset> assets;
    assets.reserve(listing.files.size());
    for (const std::string& file : listing.files) {
        Asset& asset = assets.emplace_back(Asset{file, path_from(suite_folder, file)});
        if (projects) asset.project = projects->options_for(asset.path, {}).project;
        if (!asset.project.empty()) asset.read.projects = projects;
    }
    const Surveyor surveyor(listing, images);
    parallel_for(assets.size(), [&](std::size_t i) { surveyor.look_at(assets[i]); });
    std::erase_if(assets, [](const Asset& asset) { return asset.kind == AssetKind::none && !asset.failure; });
    std::vector<SolidTiles*> tiles;
    tiles.reserve(assets.size());
    for (Asset& asset : assets) tiles.push_back(&asset.tiles);
    agree_on_floors(tiles);
    parallel_for(assets.size(), [&](std::size_t i) {
        if (assets[i].kind == AssetKind::level) sample_level(assets[i]);
    });
    return assets;
}

std::vector<std::string> files_of(const std::vector<Asset*>& assets) {
    std::vector<std::string> files;
    files.reserve(assets.size());
    for (const Asset* asset : assets) files.push_back(asset->file);
    return files;
}

}  // namespace collide
