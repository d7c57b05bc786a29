// The `import` shape.
#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "readers/choosing.hpp"
#include "readers/formats.hpp"
#include "readers/native/shape_reader.hpp"
#include "readers/options.hpp"
#include "readers/stand_in.hpp"
#include "scene/limits.hpp"
#include "scene/properties.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Measures parts that are already read, visiting each prototype and grid once.
class PartMeter {
public:
    PartCost cost(const Part& part) {
        const auto* ref = std::get_if<Part3Ref>(&part.geometry);
        return ref != nullptr ? cost(ref->part3->geometry) : cost(part.geometry);
    }

    // The vertices that copying the measured parts would copy.
    std::size_t copied() const { return copied_; }

private:
    template <class... Forms>
    PartCost cost(const std::variant<Forms...>& form) {
        return std::visit(Overloaded{
                              [&](const Hull& hull) { return own(hull.points.size()); },
                              [&](const Mesh& mesh) {
                                  return PartCost{own(1).vertices + mesh.data->corners.size(), 0};
                              },
                              [&](const Polygon& polygon) {
                                  std::size_t vertices = polygon.points.size();
                                  for (const Ring& hole : polygon.holes) vertices += hole.size();
                                  return own(vertices);
                              },
                              [&](const Polyline& line) { return own(line.points.size()); },
                              [&](const Compound& compound) { return cost(compound.parts); },
                              [&](const Instance& instance) {
                                  return shared(instance.of.get(), {&instance.of->part, 1});
                              },
                              [&](const Tilemap& map) { return shared(map.grid.get(), map.grid->tiles); },
                              [&](const auto&) { return own(1); },
                          },
                          form);
    }

    PartCost own(std::size_t vertices) {
        copied_ += vertices;
        return {vertices, 0};
    }

    PartCost cost(std::span<const Part> parts) {
        PartCost total = own(1);
        for (const Part& part : parts) {
            const PartCost inner = cost(part);
            total = {total.vertices + inner.vertices, std::max(total.depth, inner.depth + 1)};
        }
        return total;
    }

    PartCost shared(const void* owner, std::span<const Part> parts) {
        const std::size_t copied = copied_ + 1;
        if (!known_.contains(owner)) known_.emplace(owner, cost(parts));
        copied_ = copied;
        return known_.at(owner);
    }

    std::unordered_map<const void*, PartCost> known_;
    std::size_t copied_ = 0;
};

std::shared_ptr<const Scene> load_import(const std::string& path, const ReadOptions& asked, const Selector& selector,
                                         ReadContext& context, const SourceLocation& location) {
    const std::string canonical = canonical_path(path);
    if (std::find(context.importing.begin(), context.importing.end(), canonical) != context.importing.end()) {
        location.fail("reference-cycle", fmt::format("{} imports itself, directly or through other files", path));
    }
    if (context.importing.size() >= limits::kImportNesting) {
        location.fail("limit-exceeded", fmt::format("imports are nested more than {} deep", limits::kImportNesting));
    }
    const std::string key = canonical + '\n' + describe_options(asked);
    const std::string narrow_key =
        key + "\nselect\n" + describe_options({.layers = selector.layers, .only = selector.whats});
    for (const std::string& known : {key, narrow_key}) {
        if (const auto found = context.imports.find(known); found != context.imports.end()) return found->second;
    }
    context.importing.push_back(canonical);
    const std::size_t depth = context.importing.size();
    const ReadOptions options = context.options_for(path, asked);
    const std::size_t warnings = context.warnings.size();
    const auto read_as = [&](const ReadOptions& wanted) {
        Bytes bytes = load_bytes(path);
        decode_input(bytes, path);
        Scene read = read_only_scene(std::move(bytes), {path, folder_of(path), wanted, context, asked});
        choose_shapes({path, folder_of(path), options, context, asked}, read, true);
        context.importing.pop_back();
        return std::make_shared<const Scene>(std::move(read));
    };
    // A sound file is read once for all its imports. A faulty one is read again, knowing what this one selects.
    try {
        return context.imports[key] = read_as(options);
    } catch (const Error& error) {
        const bool narrows = !selector.layers.empty() || !selector.whats.empty();
        if (!narrows || context.importing.size() != depth || error.diagnostic().code == "limit-exceeded") throw;
    }
    context.warnings.resize(warnings);
    ReadOptions narrow = options;
    if (!selector.layers.empty()) narrow.layers = selector.layers;
    if (!selector.whats.empty()) narrow.only = selector.whats;
    return context.imports[narrow_key] = read_as(narrow);
}

std::size_t text_size(const Shape& shape) {
    const ShapeAttributes& attributes = shape.attributes();
    return shape.id.size() + attributes.layer.size() + attributes.space.size() + attributes.properties.size();
}

Part placed_within(const Placement& outer, Part part) {
    if (outer.rotation == 0 && outer.scale == Vec2{1, 1}) {
        part.placement.position += outer.position;
        return part;
    }
    if (part.placement == Placement{}) return {std::move(part.geometry), outer};
    Compound wrapper;
    wrapper.parts.push_back(std::move(part));
    return {std::move(wrapper), outer};
}

}  // namespace

// The selected shapes as their own file has them.
std::vector<Shape> ShapeReader::read_import(const ShapeObject& object) {
    ReadContext& shared = context();
    const JsonValue file = object[ShapeKey::file];
    const SourceLocation location = file.location();

    // What chooses among the shapes of the whole scene waits until it is whole.
    ReadOptions options = source_.given;
    options.from.clear();
    options.layers = options.only = options.except = options.roles = {};
    ReadOptions own = read_options(object.field());
    own.layers.clear();
    own.projects = options.projects;
    if (!own.close) own.close = source_.options.close;
    // The groups of a mesh's file are closed once they are joined.
    if (object.type() == ShapeType::mesh) own.close = false;
    options = overridden(std::move(options), own);

    const Selector selector = object.has(ShapeKey::select) ? read_selector(object[ShapeKey::select]) : Selector{};

    const std::string path = shared.find_file(source_.folder, file.text(), location);
    const std::shared_ptr<const Scene> scene = load_import(path, options, selector, shared, location);

    if (scene->settings.dimensions != dimensions_) {
        location.fail("mixed-dimensions",
                      fmt::format("{} is {}D and this scene is {}D", path, scene->settings.dimensions, dimensions_));
    }
    const std::vector<std::uint32_t> selected = select_shapes(selector, *scene);
    if (selected.empty() && !selector.allow_empty) {
        (object.has(ShapeKey::select) ? object[ShapeKey::select] : file)
            .fail("no-match", fmt::format("in {}, {}", path, explain_no_match(selector, *scene)));
    }

    PartMeter meter;
    bool one_space = true;
    for (const std::uint32_t index : selected) {
        const StandIn* stand_in = stand_in_of(scene->shapes[index].part);
        if (stand_in != nullptr && scene->shapes[index].attributes().role != Role::decor) throw Error(stand_in->fault);
        const PartCost cost = meter.cost(scene->shapes[index].part);
        add_cost({cost.vertices, cost.depth + 1}, file);
        one_space &= scene->shapes[index].attributes().space == scene->shapes[selected.front()].attributes().space;
    }
    shared.imported_shapes += selected.size();
    shared.imported_vertices += meter.copied();
    if (shared.imported_shapes > limits::kImportedShapes || shared.imported_vertices > limits::kImportedVertices) {
        location.fail("limit-exceeded", fmt::format("imports bring in more than {} or {} vertices",
                                                    counted(limits::kImportedShapes, "shape"),
                                                    with_separators(limits::kImportedVertices)));
    }
    if (!one_space) {
        shared.note(location, "spaces-joined",
                    fmt::format("shapes from several spaces of {} now share one; \"select\" can pick a space", path));
    }

    std::vector<Shape> shapes;
    shapes.reserve(selected.size());
    for (const std::uint32_t index : selected) {
        Shape& shape = shapes.emplace_back(scene->shapes[index]);
        shared.spend_text(text_size(shape), location);
        if (!shape.attributes().file.empty()) continue;
        ShapeAttributes attributes = shape.attributes();
        attributes.file = path;
        shape.shared_attributes = share(std::move(attributes));
    }
    return shapes;
}

std::vector<Shape> ShapeReader::place_import(const ShapeObject& object, const Shape& import) {
    std::vector<Shape> shapes = read_import(object);
    const bool is_3d = dimensions_ == 3;
    const Placement placement = is_3d ? Placement{} : read_placement(object);
    const Placement3 placement_3d = is_3d ? read_placement_3d(object) : Placement3{};
    const Transform3 transform_3d = to_transform_3d(placement_3d);
    const Transform transform = to_transform(placement);
    const ShapeAttributes& outer = import.attributes();
    context().spend_text(shapes.size() * text_size(import), object.field().location());
    for (Shape& shape : shapes) {
        shape.id = import.id + '/' + shape.id;
        if (stand_in_of(shape.part) == nullptr)
            shape.part = is_3d ? placed_within(placement_3d, std::move(shape.part))
                               : placed_within(placement, std::move(shape.part));
        ShapeAttributes attributes = shape.attributes();
        const Vec2 motion = apply_to_direction(transform, {attributes.motion.x, attributes.motion.y});
        attributes.motion =
            outer.motion + (is_3d ? apply_to_direction(transform_3d, attributes.motion) : Vec3{motion.x, motion.y, 0});
        attributes.space = outer.space;
        attributes.properties = merged_properties(attributes.properties, outer.properties);
        if (object.has(ShapeKey::layer)) attributes.layer = outer.layer;
        if (outer.role && attributes.role != Role::decor) attributes.role = outer.role;
        shape.shared_attributes = share(std::move(attributes));
    }
    return shapes;
}

}  // namespace collide
