// Lays out a scene's nodes, and those of the scenes that it instances, inherits or uses as tiles.
#include <algorithm>

#include <fmt/core.h>

#include "readers/godot/tiles/scene_tiles.hpp"
#include "readers/godot/tree/transforms.hpp"
#include "readers/godot/tree/tree.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

// A heading, and the file that it is in.
struct Entry {
    const File& file;
    const Section& section;

    Field attribute(std::string_view name) const { return {file, section.attribute(name)}; }
    SourceLocation location() const { return {file.path, section.line}; }
};

// For a node whose class does not say: a matrix is 3D, and the properties of a Node2D or a Control are 2D.
int dimensions_by_look(const Section& section, int otherwise) {
    for (const Property& property : section.properties) {
        const std::string_view name = property.name;
        if (name == "transform") return property.value.text == "Transform2D" ? 2 : 3;
        if (name == "layout_mode" || name.starts_with("anchor") || name.starts_with("offset_") ||
            name.starts_with("margin_") || (is_transform_property(name) && property.value.text == "Vector2")) {
            return 2;
        }
    }
    return otherwise;
}

class TreeBuilder {
public:
    explicit TreeBuilder(Loader& loader) : loader_(loader) {}

    Tree build() {
        const File& file = loader_.main();
        add_scene(file, kNoNode, name_of({file, file.document->nodes[0]}), {file.path});
        add_scene_tiles(0);
        place_nodes(tree_);
        return std::move(tree_);
    }

private:
    static std::string name_of(const Entry& entry) {
        const std::string_view name = entry.attribute("name").text();
        if (name.empty()) entry.location().fail("missing-field", "expected the node's name");
        return std::string(name);
    }

    void spend(std::size_t properties, const SourceLocation& place) {
        if ((spent_ += properties) <= limits::kGodotNodes * limits::kPropertiesPerGodotNode) return;
        place.fail("limit-exceeded", fmt::format("with its instances laid out, {} has more than {}",
                                                 loader_.main().path, counted(limits::kGodotNodes, "node")));
    }

    NodeIndex add_node(NodeIndex parent, const std::string& name, const Entry& entry) {
        const std::uint32_t level = parent == kNoNode ? 0 : tree_.nodes[parent].level + 1;
        if (level > limits::kDocumentNesting) {
            entry.location().fail("limit-exceeded",
                                  fmt::format("nodes are nested more than {} deep", limits::kDocumentNesting));
        }
        spend(limits::kPropertiesPerGodotNode, entry.location());
        loader_.context().spend_text(name.size(), entry.location());
        const auto index = static_cast<NodeIndex>(tree_.nodes.size());
        const int dimensions = parent == kNoNode ? 0 : tree_.nodes[parent].is.dimensions;
        // A model is 3D, and that is what nearly every unseen scene is.
        tree_.nodes.push_back({.name = name,
                               .is = {NodeKind::unseen, dimensions_by_look(entry.section, dimensions == 2 ? 2 : 3)},
                               .parent = parent,
                               .level = level,
                               .file = &entry.file,
                               .line = entry.section.line});
        tree_.by_name.try_emplace({parent, name}, index);
        return index;
    }

    NodeIndex add_typed_node(NodeIndex parent, const std::string& name, const Entry& entry) {
        const NodeIndex index = add_node(parent, name, entry);
        Node& node = tree_.nodes[index];
        node.type = entry.attribute("type").text();
        const bool in_3d = parent != kNoNode && tree_.nodes[parent].is.dimensions == 3;
        node.is = node_class(node.type, entry.file.version(), dimensions_by_look(entry.section, in_3d ? 3 : 2));
        return index;
    }

    NodeIndex add_instance(const Field& reference, NodeIndex parent, const std::string& name, const Entry& entry) {
        const Resource scene = loader_.resource(reference, "PackedScene");
        if (scene.is_readable() && scene.section->tag == "gd_scene")
            return add_scene(*scene.file, parent, name, reference.location());
        const NodeIndex index = add_node(parent, name, entry);
        loader_.warn_unseen(
            entry.location(), tree_.path(index),
            fmt::format("is an instance of {}, which is not a text scene; any collision in it is left out",
                        scene.path));
        return index;
    }

    // kNoNode if the entry only changes a node that is there already.
    NodeIndex add_entry(NodeIndex parent, const std::string& name, const Entry& entry) {
        if (const Field scene = entry.attribute("instance"); scene.exists())
            return add_instance(scene, parent, name, entry);
        if (entry.attribute("type").exists()) return add_typed_node(parent, name, entry);
        const Field placeholder = entry.attribute("instance_placeholder");
        if (!placeholder.exists()) return kNoNode;
        const NodeIndex index = add_node(parent, name, entry);
        tree_.nodes[index].is = {};
        loader_.note(entry.location(), "placeholder",
                     fmt::format("node \"{}\" stands in for {} until a script loads it, so that is left out",
                                 tree_.path(index), excerpt(placeholder.text())));
        return index;
    }

    void apply(const Entry& entry, NodeIndex index) {
        Node& node = tree_.nodes[index];
        const std::vector<Field> groups = entry.attribute("groups").items();
        spend(1 + entry.section.properties.size() + groups.size(), entry.location());
        node.fields.add(entry.file, entry.section, static_cast<std::uint32_t>(open_.size() - 1));
        for (const Field& group : groups) node.groups.push_back(group.text());
        node.file = &entry.file;
        node.line = entry.section.line;
        if (Field(entry.file, entry.section.property("unique_name_in_owner")).flag(false))
            tree_.by_name.try_emplace({node.owner, '%' + node.name}, index);
    }

    // Below an unseen node, whatever a path names is taken to be there.
    NodeIndex find_or_guess(NodeIndex from, std::string_view path, const Entry& entry) {
        loader_.context().spend_text(path.size(), entry.location());
        while (!path.empty() && from != kNoNode) {
            const std::string step(path.substr(0, path.find('/')));
            path.remove_prefix(std::min(step.size() + 1, path.size()));
            NodeIndex next = tree_.find(from, step);
            if (next == kNoNode && tree_.nodes[from].is.kind == NodeKind::unseen) {
                next = add_node(from, step, entry);
                tree_.nodes[next].is_guess = true;
            }
            from = next;
        }
        return from;
    }

    void add_descendant(NodeIndex root, const Entry& entry) {
        const std::string name = name_of(entry);
        const std::string_view path = entry.attribute("parent").text();
        if (path.empty())
            entry.location().fail("missing-field", "expected a parent, as only the first node is the root");
        const NodeIndex parent = find_or_guess(root, path, entry);
        NodeIndex index = add_entry(parent == kNoNode ? root : parent, name, entry);
        if (index != kNoNode) {
            tree_.nodes[index].owner = root;
            if (parent == kNoNode) {
                loader_.warn(entry.location(), "missing-node",
                             fmt::format("there is no node \"{}\", so \"{}\" goes under the root, as it does in Godot",
                                         excerpt(path), excerpt(name)));
            }
        } else if (index = find_or_guess(parent, name, entry); index == kNoNode) {
            spend(1, entry.location());
            loader_.warn(entry.location(), "missing-node",
                         fmt::format("there is no node \"{}\" in \"{}\" to change, so these lines do nothing",
                                     excerpt(name), excerpt(path)));
            return;
        }
        apply(entry, index);
    }

    void open(const File& file, const SourceLocation& place) {
        if (std::find(open_.begin(), open_.end(), &file) != open_.end()) {
            place.fail("reference-cycle",
                       fmt::format("{} contains itself, directly or through other scenes", file.resource_path));
        }
        if (open_.size() >= limits::kShapeNesting)
            place.fail("limit-exceeded", fmt::format("scenes are nested more than {} deep", limits::kShapeNesting));
        open_.push_back(&file);
    }

    NodeIndex add_scene(const File& file, NodeIndex parent, const std::string& name, const SourceLocation& place) {
        open(file, place);
        const std::span<const Section> sections = file.document->nodes;
        const Entry first{file, sections[0]};
        const NodeIndex root = add_entry(parent, name, first);
        if (root == kNoNode) first.location().fail("missing-field", "expected the root node's type or instance");
        apply(first, root);
        tree_.nodes[root].instance_of = &file;
        for (const Section& section : sections.subspan(1)) add_descendant(root, {file, section});
        open_.pop_back();
        return root;
    }

    // For the nodes from `first` on. It comes last, since any outer scene may replace a layer's cells.
    void add_scene_tiles(NodeIndex first) {
        const auto end = static_cast<NodeIndex>(tree_.nodes.size());
        for (NodeIndex layer = first; layer < end; ++layer) {
            if (tree_.nodes[layer].is.kind != NodeKind::tiles) continue;
            for (const SceneTile& tile : scene_tiles(tree_.nodes[layer], loader_)) {
                const Section heading{.line = tile.cells.value->line};
                const NodeIndex root = add_instance(tile.scene, layer, tile.name, {*tile.cells.file, heading});
                Node& node = tree_.nodes[root];
                node.cell = tile.transform;
                node.fields.all.push_back(tile.cells);
                node.fields.all.back().name = kCellField;
                if (node.instance_of == nullptr) continue;
                open(*node.instance_of, tile.scene.location());
                add_scene_tiles(root);
                open_.pop_back();
            }
        }
    }

    Loader& loader_;
    Tree tree_;
    std::vector<const File*> open_;  // the scenes being laid out, outermost first
    std::size_t spent_ = 0;          // in properties
};

}  // namespace

Tree build_tree(Loader& loader) {
    return TreeBuilder(loader).build();
}

}  // namespace collide::godot
