#include "readers/godot/sprites/scene_sprites.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "readers/godot/animation/animations.hpp"
#include "readers/godot/sprites/drawing.hpp"
#include "readers/godot/sprites/pairing.hpp"
#include "readers/godot/tree/transforms.hpp"

namespace collide {
namespace godot {
namespace {

class SceneSprites {
public:
    SceneSprites(std::string_view text, const Source& source) : loader_(text, source) {
        if (!is_scene()) return;
        tree_ = build_tree(loader_);
        pairing_.emplace(tree_);
        if (!source.options.animations.empty()) animations_ = find_animations(tree_, source, loader_);
        for (const auto& [name, animation] : animations_) {
            for (const auto& [rounded, time] : animation.times)
                moments_[name + '@' + measured(rounded)] = {&animation, time};
        }
    }

    bool is_scene() const { return loader_.main().document->is_scene(); }

    Sprite sprite_of(const Shape& shape) {
        const std::string& space = shape.attributes().space;
        const auto moment = moments_.find(space);
        pose(moment == moments_.end() ? nullptr : &moment->second);
        const std::size_t suffix = now_ == nullptr ? 0 : std::min(space.size() + 1, shape.id.size());
        const NodeIndex node = tree_.find(0, std::string_view(shape.id).substr(0, shape.id.size() - suffix));
        const NodeKind kind = node == kNoNode ? NodeKind::other : tree_.nodes[node].is.kind;
        if (kind != NodeKind::shape && kind != NodeKind::polygon) return {shape.id};

        const SpriteGroup group = pairing_->group_of(node);
        Sprite sprite;
        for (const NodeIndex index : group.sprites) {
            sprite.name += (sprite.name.empty() ? "" : ", ") + tree_.path(index);
            require_tracks_evaluated(index, shape);
            if (is_hidden(index, group.holder)) continue;
            require_known_frame(index, shape);
            if (auto cutout = drawn_by(tree_.nodes[index], is_keyed(index, "frame"), loader_))
                sprite.cutouts.push_back(std::move(*cutout));
        }
        return group.sprites.empty() ? Sprite{shape.id} : sprite;
    }

private:
    struct KeyTime {
        const Animation* animation = nullptr;
        double time = 0;
    };

    // Shapes come moment by moment, so each is posed once.
    void pose(const KeyTime* moment) {
        if (moment == now_) return;
        posing_.reset();
        now_ = moment;
        if (moment == nullptr) return place_nodes(tree_);
        posing_.emplace(tree_, *moment->animation, moment->time, loader_);
    }

    bool is_hidden(NodeIndex index, NodeIndex holder) const {
        for (; holder != kNoNode && index != holder; index = tree_.nodes[index].parent) {
            if (!tree_.nodes[index].fields["visible"].flag(true)) return true;
        }
        return false;
    }

    bool is_keyed(NodeIndex index, std::string_view property) const {
        const auto sets_it = [&](const BoundTrack& bound) {
            return bound.node == index && bound.property == property && value_at(bound.track, now_->time);
        };
        return now_ != nullptr && std::any_of(now_->animation->tracks.begin(), now_->animation->tracks.end(), sets_it);
    }

    [[noreturn]] void refuse(SourceLocation place, NodeIndex index, const Shape& shape, std::string_view why) const {
        place = {place.file, place.line, shape.id};
        place.fail("unevaluated-track",
                   fmt::format("what its sprite \"{}\" shows then is not known: {}", tree_.path(index), why));
    }

    void require_tracks_evaluated(NodeIndex sprite, const Shape& shape) const {
        if (now_ == nullptr) return;
        for (const SkippedTrack& track : now_->animation->skipped) {
            bool matters = track.node == sprite && (is_sprite_property(track.property) || track.property == "visible");
            for (NodeIndex above = sprite; above != kNoNode; above = transform_parent(tree_, above))
                matters = matters || (track.node == above && is_transform_property(track.property));
            if (matters) refuse(track.place, sprite, shape, "this track is not evaluated");
        }
    }

    void require_known_frame(NodeIndex index, const Shape& shape) const {
        const Node& node = tree_.nodes[index];
        if (now_ == nullptr || now_->time == 0 || !is_animated_sprite(node) || is_keyed(index, "frame")) return;
        if (node.fields["playing"].flag(false) || !node.fields["autoplay"].text().empty())
            refuse(node.location(), index, shape, "it plays by itself, and the animation has no key for its frame");
    }

    Loader loader_;
    Tree tree_;
    std::optional<SpritePairing> pairing_;
    std::map<std::string, Animation> animations_;
    std::map<std::string, KeyTime> moments_;  // by space
    const KeyTime* now_ = nullptr;            // null as the scene was saved
    std::optional<Posing> posing_;
};

}  // namespace
}  // namespace godot

SpriteFinder godot_sprites(std::string_view text, const Source& source) {
    const auto sprites = std::make_shared<godot::SceneSprites>(text, source);
    if (!sprites->is_scene()) return {};
    return [sprites](const Shape& shape) { return sprites->sprite_of(shape); };
}

}  // namespace collide
