#include "readers/godot/tree/classes.hpp"

#include <array>
#include <string>

namespace collide::godot {
namespace {

// Names here stand between spaces.
constexpr std::string_view kWithoutTransform =
    " Node CanvasLayer ParallaxBackground Viewport SubViewport Window Timer Tween AnimationTree AnimationTreePlayer "
    "AudioStreamPlayer HTTPRequest WorldEnvironment ResourcePreloader MultiplayerSpawner MultiplayerSynchronizer "
    "NavigationAgent NavigationAgent2D NavigationAgent3D ShaderGlobalsOverride StatusIndicator SkeletonIK ";

struct KindNames {
    NodeKind kind;
    std::string_view stems;  // without `2D` or `3D`, as Godot 3 names the 3D ones
};

constexpr std::array<KindNames, 5> kKindNames = {{
    {NodeKind::body, " StaticBody AnimatableBody RigidBody CharacterBody KinematicBody VehicleBody PhysicalBone "},
    {NodeKind::area, " Area "},
    {NodeKind::shape, " CollisionShape "},
    {NodeKind::polygon, " CollisionPolygon "},
    {NodeKind::marker, " Marker Position "},
}};

// The 3D classes that do not say so, as far as they may stand under a node without a transform.
constexpr std::string_view kSpatial =
    " Spatial MeshInstance MultiMeshInstance Skeleton BoneAttachment Camera Path PathFollow Navigation "
    "NavigationMeshInstance SpringArm GridMap RemoteTransform VehicleWheel RayCast Particles CPUParticles OmniLight "
    "SpotLight DirectionalLight ARVROrigin ARVRController Room ";

// The same for the 2D classes that are not Controls.
constexpr std::string_view kFlat =
    " Sprite AnimatedSprite YSort ParallaxLayer CanvasModulate CanvasGroup BackBufferCopy TouchScreenButton "
    "NavigationPolygonInstance ";

bool is_among(std::string_view names, std::string_view name) {
    return !name.empty() && names.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

}  // namespace

NodeClass node_class(std::string_view type, int version, int otherwise) {
    if (type == "AnimationPlayer") return {NodeKind::animation_player, 0};
    if (type == "TileMap" || type == "TileMapLayer") return {NodeKind::tiles, 2};
    if (is_among(kWithoutTransform, type)) return {};
    const int stated = type.ends_with("2D") ? 2 : type.ends_with("3D") ? 3 : 0;
    const std::string_view stem = type.substr(0, type.size() - (stated == 0 ? 0 : 2));
    for (const KindNames& names : kKindNames) {
        if (is_among(names.stems, stem)) return {names.kind, stated == 0 ? 3 : stated};
    }
    if (stated != 0) return {NodeKind::other, stated};
    if (is_among(kFlat, type)) return {NodeKind::other, 2};
    const bool is_spatial =
        type == "GridMap" || (version == 3 && (is_among(kSpatial, type) || type.starts_with("CSG")));
    return {NodeKind::other, is_spatial ? 3 : otherwise, !is_spatial};
}

}  // namespace collide::godot
