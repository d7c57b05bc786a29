// FCL on a scene of spheres, boxes and hulls: its dynamic AABB tree, with contacts on.
//
//     solids_peer SCENE [--pairs PATH]
//
// Prints one JSON line. "ms" is the broad and narrow phase, tree building included; "setup_ms" is making the hulls and
// collision objects; reading is in neither. --pairs also lists each pair's ids and depth, tab-separated.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <memory>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/narrowphase/collision.h>
#include <libqhull_r/qhull_ra.h>
#include <nlohmann/json.hpp>

namespace {

using Vector = fcl::Vector3d;

struct Written {
    std::string id;
    std::string type;
    double radius = 0;
    Vector size;
    Vector position;
    Vector degrees;
    std::vector<double> coordinates;
};

struct Found {
    const Written* a;
    const Written* b;
    double depth;
};

struct Tally {
    std::size_t candidates = 0;
    std::vector<Found> contacts;
    fcl::CollisionResultd result;
};

Vector vector_at(const nlohmann::json& shape, const char* key) {
    return shape.contains(key) ? Vector(shape[key][0], shape[key][1], shape[key][2]) : Vector::Zero();
}

std::vector<Written> read_shapes(const char* path) {
    std::ifstream file(path);
    const nlohmann::json scene = nlohmann::json::parse(file);
    std::vector<Written> shapes;
    for (const nlohmann::json& shape : scene.at("shapes")) {
        shapes.push_back({shape.at("id"), shape.at("type"), shape.value("radius", 0.0), vector_at(shape, "size"),
                          vector_at(shape, "position"), vector_at(shape, "rotation")});
        for (const nlohmann::json& point : shape.value("points", nlohmann::json::array())) {
            for (const double coordinate : point) shapes.back().coordinates.push_back(coordinate);
        }
    }
    return shapes;
}

std::shared_ptr<fcl::CollisionGeometryd> convex_of(std::vector<double> coordinates) {
    qhT qh;
    char command[] = "qhull Qt";
    qh_zero(&qh, stderr);
    if (qh_new_qhull(&qh, 3, static_cast<int>(coordinates.size() / 3), coordinates.data(), False, command, nullptr,
                     stderr) != 0) {
        throw std::runtime_error("Qhull failed");
    }
    auto vertices = std::make_shared<std::vector<Vector>>();
    auto faces = std::make_shared<std::vector<int>>();
    for (vertexT* vertex = qh.vertex_list; vertex->next != nullptr; vertex = vertex->next) {
        vertex->visitid = static_cast<unsigned>(vertices->size());
        vertices->emplace_back(vertex->point);
    }
    for (const facetT* facet = qh.facet_list; facet->next != nullptr; facet = facet->next) {
        const auto corner = [&](int i) { return static_cast<int>(SETelemt_(facet->vertices, i, vertexT)->visitid); };
        const int first = facet->toporient ? 0 : 1;
        faces->insert(faces->end(), {3, corner(first), corner(1 - first), corner(2)});
    }
    int blocks_left = 0;
    int bytes_left = 0;
    qh_freeqhull(&qh, False);
    qh_memfreeshort(&qh, &blocks_left, &bytes_left);
    return std::make_shared<fcl::Convexd>(vertices, static_cast<int>(faces->size() / 4), faces);
}

std::unique_ptr<fcl::CollisionObjectd> object_of(Written& shape) {
    std::shared_ptr<fcl::CollisionGeometryd> geometry;
    if (shape.type == "sphere") geometry = std::make_shared<fcl::Sphered>(shape.radius);
    if (shape.type == "box") geometry = std::make_shared<fcl::Boxd>(shape.size);
    if (shape.type == "hull") geometry = convex_of(shape.coordinates);
    if (!geometry) throw std::runtime_error("expected a sphere, a box or a hull, not " + shape.type);
    const Vector turn = shape.degrees * (std::numbers::pi / 180);
    const fcl::Matrix3d rotation(Eigen::AngleAxisd(turn.z(), Vector::UnitZ()) *
                                 Eigen::AngleAxisd(turn.y(), Vector::UnitY()) *
                                 Eigen::AngleAxisd(turn.x(), Vector::UnitX()));
    auto object = std::make_unique<fcl::CollisionObjectd>(geometry, rotation, shape.position);
    object->setUserData(&shape);
    return object;
}

bool test_pair(fcl::CollisionObjectd* a, fcl::CollisionObjectd* b, void* data) {
    static const fcl::CollisionRequestd one_contact(1, true);
    Tally& tally = *static_cast<Tally*>(data);
    ++tally.candidates;
    tally.result.clear();
    if (fcl::collide(a, b, one_contact, tally.result) == 0) return false;
    const auto* first = static_cast<const Written*>(a->getUserData());
    const auto* second = static_cast<const Written*>(b->getUserData());
    tally.contacts.push_back(
        {std::min(first, second), std::max(first, second), tally.result.getContact(0).penetration_depth});
    return false;
}

double ms_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void run(const char* scene, const char* pairs_path) {
    std::vector<Written> shapes = read_shapes(scene);
    auto start = std::chrono::steady_clock::now();
    std::vector<std::unique_ptr<fcl::CollisionObjectd>> owned;
    std::vector<fcl::CollisionObjectd*> objects;
    objects.reserve(shapes.size());
    for (Written& shape : shapes) objects.push_back(owned.emplace_back(object_of(shape)).get());
    const double setup_ms = ms_since(start);

    start = std::chrono::steady_clock::now();
    fcl::DynamicAABBTreeCollisionManagerd manager;
    manager.registerObjects(objects);
    manager.setup();
    Tally tally;
    manager.collide(&tally, test_pair);
    std::printf("{\"contacts\":%zu,\"candidates\":%zu,\"ms\":%.3f,\"setup_ms\":%.3f}\n", tally.contacts.size(),
                tally.candidates, ms_since(start), setup_ms);
    if (pairs_path == nullptr) return;
    std::ofstream pairs(pairs_path);
    for (const Found& found : tally.contacts)
        pairs << found.a->id << '\t' << found.b->id << '\t' << found.depth << '\n';
    if (!pairs.flush()) throw std::runtime_error("cannot write the pairs");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2 && (argc != 4 || std::string(argv[2]) != "--pairs")) {
            throw std::runtime_error("usage: solids_peer SCENE [--pairs PATH]");
        }
        run(argv[1], argc == 4 ? argv[3] : nullptr);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
