// The shapes of a 3D scene.
#include <algorithm>
#include <functional>

#include <fmt/core.h>

#include "readers/native/shape_reader.hpp"
#include "scene/closing.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

Rotation3 read_rotation_3d(const JsonValue& field) {
    constexpr std::string_view kWhat = "three angles [x, y, z] or a quaternion [x, y, z, w]";
    std::vector<JsonValue> values = field.is_object() ? field.members() : field.items(kWhat);
    if (values.size() == 3 || (field.is_object() && values.size() != 4)) return {field.vector<3>()};
    if (field.is_object()) values = {field["x"], field["y"], field["z"], field["w"]};
    if (values.size() != 4 || !std::all_of(values.begin(), values.end(), std::mem_fn(&JsonValue::exists)))
        field.expected(kWhat);
    const Rotation3 rotation{{values[0].number(), values[1].number(), values[2].number()}, values[3].number()};
    if (rotation.xyz == Vec3{} && values[3].number() == 0) field.expected("a quaternion other than 0");
    return rotation;
}

Box3 read_box_3d(const JsonValue& field) {
    const Vec3 size = field.vector_or_number<3>();
    if (largest(-size) > 0) field.expected("lengths of 0 or more (a negative \"scale\" mirrors)");
    return {size};
}

Mesh read_inline_mesh(const ShapeObject& object) {
    auto mesh = std::make_shared<MeshData>();
    mesh->vertices = object[ShapeKey::vertices].vectors<3>(1);
    const auto last = static_cast<std::int64_t>(mesh->vertices.size()) - 1;
    const JsonValue faces = object[ShapeKey::faces];
    faces.each_item("a list of faces", [&](const JsonValue& face) {
        constexpr std::string_view kFace = "a list of places in \"vertices\", such as [0, 1, 2]";
        const std::size_t before = mesh->corners.size();
        face.each_item(kFace, [&](const JsonValue& corner) {
            mesh->corners.push_back(static_cast<std::uint32_t>(corner.integer(0, last)));
        });
        if (mesh->corners.size() == before) face.expected(kFace);
        mesh->end_face();
    });
    return {std::move(mesh)};
}

void append_meshes(const Part3& part3, const Transform3& outer, const JsonValue& file, MeshData& whole) {
    const Transform3 transform = outer * to_transform_3d(part3.placement);
    if (const auto* instance = std::get_if<Instance>(&part3.geometry))
        return append_meshes(as_3d(instance->of->part), transform, file, whole);
    if (const auto* compound = std::get_if<Compound>(&part3.geometry)) {
        for (const Part& part : compound->parts) append_meshes(as_3d(part), transform, file, whole);
        return;
    }
    const auto* mesh = std::get_if<Mesh>(&part3.geometry);
    if (mesh == nullptr)
        file.fail("bad-value", "expected an OBJ or glTF file with only meshes; type import brings in other shapes");
    if (whole.corners.size() + mesh->data->corners.size() > limits::kImportedVertices) {
        file.fail("limit-exceeded", fmt::format("laid out, the file has more than {} vertices",
                                                with_separators(limits::kImportedVertices)));
    }
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vec3 vertex : mesh->data->vertices) whole.vertices.push_back(apply(transform, vertex));
    for (std::size_t i = 0; i < mesh->data->face_count(); ++i) {
        const std::span<const std::uint32_t> face = mesh->data->face(i);
        for (const std::uint32_t corner : face) whole.corners.push_back(first + corner);
        if (determinant(transform) < 0) std::reverse(whole.corners.end() - std::ssize(face), whole.corners.end());
        whole.end_face();
    }
}

// All the groups of a file as one mesh, so that a surface that they close together is solid.
Mesh joined_meshes(const std::vector<Shape>& shapes, const JsonValue& file) {
    if (shapes.size() == 1 && as_3d(shapes[0].part).placement == Placement3{}) {
        if (const auto* mesh = std::get_if<Mesh>(&as_3d(shapes[0].part).geometry)) return *mesh;
    }
    auto whole = std::make_shared<MeshData>();
    for (const Shape& shape : shapes) append_meshes(as_3d(shape.part), {}, file, *whole);
    return {std::move(whole)};
}

}  // namespace

Placement3 read_placement_3d(const ShapeObject& object) {
    Placement3 placement;
    if (object.has(ShapeKey::position)) placement.position = object[ShapeKey::position].vector<3>();
    if (object.has(ShapeKey::rotation)) placement.rotation = read_rotation_3d(object[ShapeKey::rotation]);
    if (object.has(ShapeKey::scale)) {
        const Vec3 scale = placement.scale = object[ShapeKey::scale].vector_or_number<3>();
        if (scale.x == 0 || scale.y == 0 || scale.z == 0) object[ShapeKey::scale].expected("a scale other than 0");
    }
    return placement;
}

Part placed_within(const Placement3& outer, Part part) {
    const Part3& inner = as_3d(part);
    if (outer == Placement3{}) return part;
    if (inner.placement == Placement3{}) return part_3d(inner.geometry, outer);
    if (outer != Placement3{outer.position}) return part_3d(Compound{{std::move(part)}}, outer);
    return part_3d(inner.geometry,
                   {inner.placement.position + outer.position, inner.placement.rotation, inner.placement.scale});
}

Geometry3 ShapeReader::read_geometry_3d(const ShapeObject& object) {
    using Key = ShapeKey;
    ++cost_.vertices;
    switch (object.type()) {
        case ShapeType::point: return Point{};
        case ShapeType::sphere: return Sphere{object[Key::radius].length()};
        case ShapeType::box: return read_box_3d(object[Key::size]);
        case ShapeType::segment: return Segment3{object[Key::a].vector<3>(), object[Key::b].vector<3>()};
        case ShapeType::capsule:
            return Capsule3{object[Key::a].vector<3>(), object[Key::b].vector<3>(), object[Key::radius].length()};
        case ShapeType::hull: {
            Hull hull{object[Key::points].vectors<3>(1)};
            cost_.vertices += hull.points.size();
            return hull;
        }
        case ShapeType::mesh: return read_mesh(object);
        case ShapeType::compound: return std::get<Compound>(read_compound(object));
        case ShapeType::instance: return std::get<Instance>(read_instance(object));
        case ShapeType::import: return read_import_as_part(object);
        default:
            object[Key::type].fail("mixed-dimensions",
                                   fmt::format("type {} is 2D and this scene is 3D; expected point, sphere, segment, "
                                               "capsule, box, hull, mesh, compound, instance or import",
                                               object.type_name()));
    }
}

Mesh ShapeReader::read_mesh(const ShapeObject& object) {
    const bool by_default = source_.options.close.value_or(false);
    const bool close = object.has(ShapeKey::close) ? object[ShapeKey::close].flag_or(false) : by_default;
    if (!object.has(ShapeKey::file)) {
        Mesh mesh = read_inline_mesh(object);
        if (close) mesh = MeshCloser().closed(mesh);
        cost_.vertices += mesh.data->corners.size();
        return mesh;
    }
    const JsonValue file = object[ShapeKey::file];
    if (object.has(ShapeKey::vertices) || object.has(ShapeKey::faces)) {
        file.fail("bad-value", R"(expected "file", or "vertices" and "faces", not both)");
    }
    std::shared_ptr<const MeshData>& known =
        context().meshes[source_.folder + (close ? "\nclosed\n" : "\n\n") + file.text()];
    if (known) {
        add_cost({known->corners.size(), 0}, file);
    } else {
        const Mesh whole = joined_meshes(read_import(object), file);
        known = close ? MeshCloser().closed(whole).data : whole.data;
    }
    return {known};
}

}  // namespace collide
