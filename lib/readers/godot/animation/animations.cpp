#include "readers/godot/animation/animations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"
#include "readers/godot/tree/transforms.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

constexpr std::array<std::string_view, 14> kCollisionProperties = {"shape",
                                                                   "polygon",
                                                                   "build_mode",
                                                                   "depth",
                                                                   "disabled",
                                                                   "one_way_collision",
                                                                   "one_way_collision_direction",
                                                                   "collision_layer",
                                                                   "collision_mask",
                                                                   "monitoring",
                                                                   "monitorable",
                                                                   "enabled",
                                                                   "collision_enabled",
                                                                   "physics_material_override"};

// These move or change collision in ways that are not worked out.
constexpr std::array<std::string_view, 12> kOtherMovers = {
    "quaternion", "basis",    "progress",  "progress_ratio", "unit_offset", "h_offset",
    "v_offset",   "tile_set", "tile_data", "tile_map_data",  "cell_size",   "cell_custom_transform"};

// `Hit/Shape:shape:size:x` is a node's path and three names.
std::vector<std::string_view> split_path(std::string_view path) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= path.size(); start += parts.back().size() + 1)
        parts.push_back(path.substr(start, path.find(':', start) - start));
    return parts;
}

// For each node, whether something that collides is at or below it.
std::vector<bool> carriers_of(const Tree& tree) {
    std::vector<bool> carries(tree.nodes.size());
    for (auto index = static_cast<NodeIndex>(tree.nodes.size()); index-- > 0;) {
        const Node& node = tree.nodes[index];
        const NodeKind kind = node.is.kind;
        if (kind == NodeKind::shape || kind == NodeKind::polygon || kind == NodeKind::tiles || kind == NodeKind::marker)
            carries[index] = true;
        if (carries[index] && index != 0) carries[node.parent] = true;
    }
    return carries;
}

// For each node, whether moving it moves collision elsewhere, through a RemoteTransform at or below it.
std::vector<bool> drivers_of(const Tree& tree, const std::vector<bool>& carries) {
    std::vector<bool> drives(tree.nodes.size());
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        const Node& node = tree.nodes[index];
        if (!node.type.starts_with("RemoteTransform") || !node.fields["remote_path"].exists()) continue;
        NodeIndex target = tree.find(index, node.fields["remote_path"].text());
        if (target == kNoNode || !carries[target]) continue;
        // Up to the node that has both below it, and moves them together. A parent comes before its children.
        for (NodeIndex at = index; at != target;) {
            if (at > target) drives[at] = true;
            NodeIndex& later = at > target ? at : target;
            later = tree.nodes[later].parent;
        }
    }
    return drives;
}

class AnimationFinder {
public:
    AnimationFinder(const Tree& tree, const Source& source, Loader& loader)
        : tree_(tree), source_(source), loader_(loader), carries_(carriers_of(tree)) {}

    std::map<std::string, Animation> find() {
        for (player_ = 0; player_ < tree_.nodes.size(); ++player_) {
            if (tree_.nodes[player_].is.kind == NodeKind::animation_player) add_player();
        }
        // A project's globs serve many scenes, and `*` asks for whatever there is.
        const std::vector<std::string> names(names_.begin(), names_.end());
        for (const std::string& glob : source_.given.animations) {
            const auto matches = [&](const std::string& name) { return is_match(glob, name); };
            if (glob == "*" || std::any_of(names.begin(), names.end(), matches)) continue;
            source_.context.warn(source_.at(0), "no-match",
                                 fmt::format("no animation matches \"{}\"; the scene has {}", glob,
                                             names.empty() ? "none" : some_quoted(names)));
        }
        return std::move(found_);
    }

private:
    // With or without its library's name.
    static bool is_match(const std::string& glob, const std::string& name) {
        return glob_match(glob, name) || glob_match(glob, name.substr(name.find('/') + 1));
    }

    Resource readable(const Field& reference, std::string_view type) {
        Resource resource = loader_.resource(reference, type);
        if (resource.is_unseen()) {
            loader_.warn_unseen(reference.location(), tree_.path(player_),
                                fmt::format("plays {}, which is not a text file, so that is left out", resource.path));
        }
        return resource;
    }

    void add_player() {
        const Fields& fields = tree_.nodes[player_].fields;
        std::map<std::string, Field> animations;
        std::map<std::string, Field> libraries;
        for (const Field& member : fields["libraries"].members()) libraries[std::string(member.name)] = member;
        for (const Field& field : fields.all) {
            const std::string name(field.name.substr(field.name.find('/') + 1));
            if (field.name.starts_with("anims/")) animations[name] = field;
            if (field.name.starts_with("libraries/")) libraries[name] = field;
        }
        for (const auto& [name, reference] : libraries) {
            const Resource library = readable(reference, "AnimationLibrary");
            if (!library.is_readable()) continue;
            for (const Field& member : library["_data"].members())
                animations[fmt::format("{}{}{}", name, name.empty() ? "" : "/", member.name)] = member;
        }
        const Field root = fields["root_node"];
        root_ = tree_.find(player_, root.exists() ? root.text() : "..");
        for (const auto& [name, reference] : animations) add_animation(name, reference);
    }

    void add_animation(const std::string& name, const Field& reference) {
        loader_.context().spend_shapes(1, reference.location());
        names_.insert(name);
        const std::vector<std::string>& globs = source_.options.animations;
        if (std::none_of(globs.begin(), globs.end(), [&](const std::string& glob) { return is_match(glob, name); }))
            return;
        const Resource resource = readable(reference, "Animation");
        if (!resource.is_readable()) return;
        found_[name].times.try_emplace(0, 0);
        for (const Property& property : resource.section->properties) {
            if (!property.name.starts_with("tracks/") || !property.name.ends_with("/type")) continue;
            const std::string stem = property.name.substr(0, property.name.rfind('/') + 1);
            if (resource[stem + "enabled"].flag(true)) add_track(name, resource, stem);
        }
    }

    // Whether the track's property moves the node or changes its collision. If so, `why` says what stops its
    // evaluation.
    bool matters(const BoundTrack& bound, std::string_view property, std::optional<std::string>& why) const {
        const Node& node = tree_.nodes[bound.node];
        const bool is_unknown =
            is_one_of(property, kOtherMovers) || property.starts_with("global_") ||
            (property == "offset" && node.type.starts_with("PathFollow")) ||
            (node.is.kind == NodeKind::tiles && (property == "collision_layer" || property == "collision_mask"));
        if (is_unknown) why = "what that property does is not worked out";
        const bool is_own = node.is.kind != NodeKind::other && is_one_of(property, kCollisionProperties);
        return carries_[bound.node] && (is_unknown || is_own || is_transform_property(property));
    }

    void add_track(const std::string& name, const Resource& resource, const std::string& stem) {
        const std::string_view type = resource[stem + "type"].text();
        const Field path = resource[stem + "path"];
        const std::vector<std::string_view> parts = split_path(path.text());
        const auto say = [&](std::string_view why) {
            return fmt::format("the {} track \"{}\" of \"{}\" is not evaluated: {}", excerpt(type),
                               excerpt(path.text()), name, why);
        };
        const SourceLocation place = resource[stem + "type"].location();
        if (type == "audio") return;
        if (type == "method") return loader_.note(place, "unevaluated-track", say("it runs a script"));
        if (type == "animation") return loader_.warn(place, "unevaluated-track", say("it plays another animation"));
        BoundTrack bound{.node = tree_.find(root_, parts[0])};
        const std::string_view property = parts.size() > 1 ? parts[1] : "";
        if (bound.node == kNoNode) {
            if (is_one_of(property, kCollisionProperties))
                loader_.warn(place, "missing-node", say("there is no such node"));
            return;
        }
        if (drives_[bound.node] && (is_transform_property(property) || type.ends_with("_3d")))
            loader_.warn(place, "unevaluated-track", say("a RemoteTransform passes it on, and that is not followed"));
        std::optional<std::string> why;
        if (type != "value") {
            found_[name].skipped.push_back({bound.node, property, place});
            const bool moves =
                type == "bezier" ? matters(bound, property, why) : type != "blend_shape" && carries_[bound.node];
            if (moves) loader_.warn(place, "unevaluated-track", say("only value tracks are"));
            return;
        }
        bound.track = read_track(resource, stem);
        loader_.context().spend_shapes(1 + bound.track.keys.size(), place);
        for (const Key& key : bound.track.keys) {
            double& time = found_[name].times[std::round(std::max(key.time, 0.0) * tolerance::kKeyTimesPerSecond) /
                                              tolerance::kKeyTimesPerSecond];
            time = std::max(time, key.time);
        }
        why = bind(bound, parts) ? why_not_evaluated(bound.track) : "that part of a property is not worked out";
        if (matters(bound, property, why) && why) loader_.warn(place, "unevaluated-track", say(*why));
        if (why) found_[name].skipped.push_back({bound.node, property, place});
        if (!why) found_[name].tracks.push_back(std::move(bound));
    }

    static bool bind(BoundTrack& bound, std::span<const std::string_view> parts) {
        bound.of_shape = parts.size() > 2 && parts[1] == "shape";
        const std::span<const std::string_view> names = parts.subspan(bound.of_shape ? 2 : 1);
        if (names.empty()) return false;
        bound.property = names[0];
        if (names.size() == 1) return true;
        const bool is_axis = names.size() == 2 && (names[1] == "x" || names[1] == "y" || names[1] == "z");
        if (is_axis) bound.axis = names[1][0] - 'x';
        return is_axis && names[0] != "transform";
    }

    const Tree& tree_;
    const Source& source_;
    Loader& loader_;
    std::vector<bool> carries_;
    std::vector<bool> drives_ = drivers_of(tree_, carries_);
    NodeIndex player_ = 0;
    NodeIndex root_ = 0;  // where its paths start
    std::set<std::string> names_;
    std::map<std::string, Animation> found_;
};

}  // namespace

std::map<std::string, Animation> find_animations(const Tree& tree, const Source& source, Loader& loader) {
    return AnimationFinder(tree, source, loader).find();
}

Posing::Posing(Tree& tree, const Animation& animation, double time, Loader& loader) : tree_(tree) {
    for (const BoundTrack& bound : animation.tracks) {
        std::optional<Value> value = value_at(bound.track, time);
        if (!value) continue;
        if (bound.property == "collision_layer" || bound.property == "collision_mask")
            value->number = std::trunc(value->number);
        Field field = bound.track.keys[0].value;
        field.name = bound.property;
        field.axis = bound.axis;
        field.value = &values_.emplace_back(std::move(*value));
        loader.context().spend_text(sizeof(double) * field.value->numbers.size() + field.value->text.size() +
                                        sizeof(Value) * field.value->items.size(),
                                    field.location());
        Node& node = tree.nodes[bound.node];
        if (!bound.of_shape) {
            node.fields.all.push_back(field);
            changed_.push_back(bound.node);
        } else if (const Resource shape = loader.resource(node.fields["shape"]); shape.is_readable()) {
            changes_.push_back(
                {shape.section, shape["resource_local_to_scene"].flag(false) ? node.owner : kNoNode, field});
        }
    }
    place_nodes(tree);
}

// The nodes keep the last pose's transforms until they are placed again.
Posing::~Posing() {
    for (const NodeIndex index : changed_) tree_.nodes[index].fields.all.pop_back();
}

}  // namespace collide::godot
