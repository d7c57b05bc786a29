// Clusters of unit cubes, whose faces, edges and seams coincide all the time, and whose depth can be enumerated.
#include <algorithm>
#include <array>
#include <set>

#include "helpers/catch.hpp"
#include "helpers/shapes.hpp"
#include "helpers/shapes_3d.hpp"
#include "world/contacts.hpp"

using namespace collide;
using namespace collide::testing;

namespace {

using Cubes = std::vector<Vec3>;  // their centres

Cubes random_cubes(Random& random, Vec3 offset) {
    Cubes cubes;
    for (const double x : {0, 1, 2}) {
        for (const double y : {0, 1, 2}) {
            for (const double z : {0, 1}) {
                if (cubes.empty() || random.chance(0.5)) cubes.push_back(Vec3{x, y, z} + offset);
            }
        }
    }
    return cubes;
}

Geometry3 compound_of_cubes(const Cubes& cubes) {
    Compound compound;
    for (const Vec3 centre : cubes) compound.parts.push_back(part_3d(Box3{{1, 1, 1}}, {centre}));
    return compound;
}

Geometry3 mesh_of_cubes(const Cubes& cubes) {
    MeshData mesh;
    const std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (const Vec3 centre : cubes) {
        for (std::size_t side = 0; side < 6; ++side) {
            const Vec3 out = axes[side % 3] * (side < 3 ? 1.0 : -1.0);
            if (std::find(cubes.begin(), cubes.end(), centre + out) != cubes.end()) continue;
            const Vec3 u = axes[(side + 1) % 3];
            const Vec3 v = cross(out, u);
            for (const Vec3 corner : {u + v, v - u, -u - v, u - v}) {
                mesh.corners.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back(centre + (out + corner) * 0.5);
            }
            mesh.end_face();
        }
    }
    return Mesh{std::make_shared<const MeshData>(std::move(mesh))};
}

bool cubes_overlap(const Cubes& a, const Cubes& b, Vec3 shift, double slack = 0) {
    return std::any_of(a.begin(), a.end(), [&](Vec3 p) {
        return std::any_of(b.begin(), b.end(), [&](Vec3 q) { return magnitude(q + shift - p) < 1 - slack; });
    });
}

double distance_between_cubes(const Cubes& a, const Cubes& b) {
    double least = kInfinity;
    for (const Vec3 p : a) {
        for (const Vec3 q : b) least = std::min(least, length(highest(highest(p - q, q - p) - Vec3{1, 1, 1}, Vec3{})));
    }
    return least;
}

// Each coordinate of the shortest translation is zero, or brings two faces together.
double depth_of_cubes(const Cubes& a, const Cubes& b) {
    std::array<std::set<double>, 3> stops{{{0}, {0}, {0}}};
    for (const Vec3 p : a) {
        for (const Vec3 q : b) {
            for (int axis = 0; axis < 3; ++axis) stops[axis].insert({p[axis] - q[axis] - 1, p[axis] - q[axis] + 1});
        }
    }
    double least = kInfinity;
    for (const double x : stops[0]) {
        for (const double y : stops[1]) {
            for (const double z : stops[2]) {
                const Vec3 shift{x, y, z};
                if (length(shift) < least && !cubes_overlap(a, b, shift)) least = length(shift);
            }
        }
    }
    return least;
}

}  // namespace

TEST_CASE("3D compounds and meshes have the whole-shape depth that enumeration gives", "[narrowphase]") {
    Random random(303);
    std::array<int, 3> kinds{};
    int exact = 0;
    for (int round = 0; round < rounds_of(120); ++round) {
        CAPTURE(round);
        const auto coordinate = [&] {
            return random.chance(0.5) ? random.integer(-2, 2) : random.integer(-24, 24) / 8.0;
        };
        const Cubes a = random_cubes(random, {});
        const Cubes b = random_cubes(random, {coordinate(), coordinate(), coordinate()});
        const Placement3 frame{{}, {random.chance(0.5) ? Vec3{} : random_point_3d(random, 0, 360)}};
        const Part first = part_3d(round % 2 == 0 ? compound_of_cubes(a) : mesh_of_cubes(a), frame);
        const Part second = part_3d(round % 4 < 2 ? compound_of_cubes(b) : mesh_of_cubes(b), frame);
        const auto contact = contact_between(World<3>(scene_of_3d({first, second})), 0, 1, 10);
        REQUIRE(contact);
        ++kinds[static_cast<std::size_t>(contact->kind)];
        if (!cubes_overlap(a, b, {})) {
            const double gap = distance_between_cubes(a, b);
            REQUIRE(contact->kind == (gap > 0 ? ContactKind::near : ContactKind::touch));
            REQUIRE(contact->amount == within(gap));
            continue;
        }
        REQUIRE(contact->kind == ContactKind::overlap);
        const Transform3 turn = to_transform_3d(frame);
        const Vec3 move = contact->normal * contact->amount;
        const Vec3 unturned{dot(move, turn.x_axis), dot(move, turn.y_axis), dot(move, turn.z_axis)};
        REQUIRE_FALSE(cubes_overlap(a, b, unturned, 2e-6));
        if (!contact->exact) continue;
        ++exact;
        REQUIRE(contact->amount == within(depth_of_cubes(a, b), 1e-5));
    }
    REQUIRE(*std::min_element(kinds.begin(), kinds.end()) >= 10);
    REQUIRE(exact >= 0.9 * kinds[0]);
}
