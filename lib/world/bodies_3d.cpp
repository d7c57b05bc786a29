#include "world/bodies_3d.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <map>

#include "decompose/2d/cut.hpp"
#include "narrowphase/3d/pair_tester.hpp"
#include "platform/hints.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// Uses of one prototype or mesh that are turned and scaled alike.
using SharingKey3 = std::pair<const void*, std::array<double, 7>>;

std::optional<SharingKey3> sharing_key_3d(const Part3& part3) {
    const void* shared = nullptr;
    if (const auto* instance = std::get_if<Instance>(&part3.geometry)) shared = instance->of.get();
    if (const auto* mesh = std::get_if<Mesh>(&part3.geometry)) shared = mesh->data.get();
    if (shared == nullptr) return std::nullopt;
    const auto& [position, turn, scale] = part3.placement;
    return {{shared, {turn.xyz.x, turn.xyz.y, turn.xyz.z, turn.w.value_or(kInfinity), scale.x, scale.y, scale.z}}};
}

// Names the shape in any Error that `step` throws.
template <class Step>
void for_part_3d(const Scene& scene, std::size_t shape, const Step& step) {
    try {
        step(as_3d(scene.shapes[shape].part));
    } catch (const Error& error) {
        throw Error(about_shape(scene, scene.shapes[shape], error.diagnostic()));
    }
}

// For each shape, the first one with the same geometry. Checks the size of them all before any is laid out.
std::vector<std::size_t> find_originals(const Scene& scene, CutCache3& cache) {
    std::vector<std::size_t> originals(scene.shapes.size());
    std::map<SharingKey3, std::size_t> first_alike;
    double vertices = 0;
    for (std::size_t i = 0; i < originals.size(); ++i) {
        for_part_3d(scene, i, [&](const Part3& part3) {
            const std::optional<SharingKey3> key = sharing_key_3d(part3);
            originals[i] = key ? first_alike.try_emplace(*key, i).first->second : i;
            if (originals[i] == i) require_within_limit_3d(vertices += cache.expanded_size(part3));
        });
    }
    return originals;
}

}  // namespace

// What one run of shapes was cut into.
struct Block3 {
    PolytopeStore store;
    std::list<in_3d::Composite> composites;
    Diagnostics warnings;

    in_3d::Body add(const Scene& scene, const Shape& shape, Cut3& cut) {
        const Vec3 origin = as_3d(shape.part).placement.position;
        if (cut.pieces.empty())
            cut.warnings.push_back({.code = "empty-shape", .message = "it is empty, so it meets nothing"});
        for (Diagnostic& warning : cut.warnings) {
            for (std::size_t i = 0; i < warning.position.size(); ++i)
                warning.position[i] += origin[static_cast<int>(i)];
            warnings.push_back(about_shape(scene, shape, warning));
        }
        if (cut.pieces.size() == 1) return {.piece = cut.pieces[0]};
        return {.composite = &composites.emplace_back(std::move(cut))};
    }
};

struct Bodies<3>::Storage {
    std::vector<Block3> blocks;
};

void cut_in_place(const Part3& part3, CutCache3& cache, PolytopeStore& store, Cut3& cut) {
    cut.pieces.clear();
    cut.shells.clear();
    cut.anchors.clear();
    cut.warnings.clear();
    cut_3d(part3.geometry, to_transform_3d({{}, part3.placement.rotation, part3.placement.scale}), cache, store, cut);
}

void require_within_coordinates(const in_3d::Body& body) {
    if (body.piece_count() > 0) require_coordinate_within_limit(magnitude(world_bounds(body)) - 4 * body.noise);
}

Bodies<3>::Bodies(const Scene& scene, Diagnostics& warnings)
    : bodies_(scene.shapes.size()), bounds_(scene.shapes.size()), storage_(std::make_shared<Storage>()) {
    const std::size_t count = scene.shapes.size();
    const std::size_t block_size = std::clamp<std::size_t>(count / 64, 1, 2048);
    CutCache3 cache;
    const std::vector<std::size_t> originals = find_originals(scene, cache);
    const auto place = [&](std::size_t shape, const Part3& part3, const in_3d::Body& model) {
        bodies_[shape] = placed_at(model, part3.placement.position);
        require_within_coordinates(bodies_[shape]);
        bounds_[shape] = world_bounds(bodies_[shape]);
    };
    storage_->blocks.resize(block_count(count, block_size));
    parallel_blocks(count, block_size, [&](Block block) {
        Block3& made = storage_->blocks[block.index];
        Cut3 cut;
        for (std::size_t i = block.begin; i < block.end; ++i) {
            if (originals[i] != i) continue;
            for_part_3d(scene, i, [&](const Part3& part3) {
                cut_in_place(part3, cache, made.store, cut);
                place(i, part3, made.add(scene, scene.shapes[i], cut));
            });
        }
    });
    for (std::size_t i = 0; i < count; ++i) {
        if (originals[i] != i)
            for_part_3d(scene, i, [&](const Part3& part3) { place(i, part3, bodies_[originals[i]]); });
        piece_count_ += bodies_[i].piece_count();
    }
    for (const Block3& block : storage_->blocks) {
        warnings.insert(warnings.end(), block.warnings.begin(), block.warnings.end());
    }
}

void Bodies<3>::test_pairs(std::span<const IndexPair> pairs, const PairSettings& settings,
                           std::vector<Contact<3>>& out) const {
    // The second of each pair is anywhere in memory. Its body is fetched well ahead, and its arrays once that has come.
    constexpr std::size_t kAhead = 3;
    constexpr std::size_t kCacheLine = 64;
    constexpr std::size_t kMostFetched = 1024;
    const auto fetch = [](const void* start, std::size_t bytes) {
        for (std::size_t at = 0; at < bytes; at += kCacheLine) prefetch(static_cast<const char*>(start) + at);
    };
    in_3d::PairTester tester;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 2 * kAhead < pairs.size()) {
            fetch(&bodies_[pairs[i + 2 * kAhead].b], sizeof(in_3d::Body) + kCacheLine);
            const Polytope& piece = bodies_[pairs[i + kAhead].b].piece;
            fetch(piece.vertices.data(),
                  std::min(piece.vertices.size_bytes() + piece.faces.size_bytes(), kMostFetched));
        }
        Contact<3> contact{pairs[i].a, pairs[i].b};
        if (tester.test(bodies_[contact.a], bodies_[contact.b], settings, contact)) out.push_back(contact);
    }
}

}  // namespace collide
