#include "readers/godot/godot.hpp"

#include <fmt/core.h>

#include "readers/godot/animation/animations.hpp"
#include "readers/godot/assembly.hpp"
#include "readers/godot/text/parser.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace godot {
namespace {

void add_animations(Tree& tree, ColliderFinder& finder, Assembly& assembly, const Source& source, Loader& loader) {
    std::size_t nodes = 0;
    for (const Node& node : tree.nodes) nodes += 1 + node.fields.all.size() / limits::kPropertiesPerGodotNode;
    std::size_t posed = 0;
    for (const auto& [name, animation] : find_animations(tree, source, loader)) {
        posed += animation.times.size() * (nodes + animation.tracks.size());
        if (posed > limits::kPosedGodotNodes) {
            source.at(0).fail("limit-exceeded", fmt::format("at all their key times, the animations pose more than {}",
                                                            counted(limits::kPosedGodotNodes, "node")));
        }
        for (const auto& [rounded, time] : animation.times) {
            const Posing posing(tree, animation, time, loader);
            assembly.add_moment(finder.find(posing.changes()), {name, rounded});
        }
    }
}

Scene read_shapes(const Source& source, Loader& loader) {
    if (!loader.main().document->is_scene())
        return Assembly({}, resource_colliders(resource_of(loader.main()), loader), source, loader).finish();
    Tree tree = build_tree(loader);
    ColliderFinder finder(tree, loader);
    Assembly assembly(tree, finder.find(), source, loader);
    if (!source.options.animations.empty()) add_animations(tree, finder, assembly, source, loader);
    return assembly.finish();
}

}  // namespace
}  // namespace godot

bool looks_like_godot(std::string_view text) {
    return godot::after_comments(text).starts_with("[gd_");
}

Scene read_godot(std::string_view text, const Source& source) {
    godot::Loader loader(text, source);
    Scene scene = godot::read_shapes(source, loader);
    if (scene.shapes.empty()) source.context.note(source.at(0), "no-geometry", "nothing in this file collides");
    return scene;
}

}  // namespace collide
