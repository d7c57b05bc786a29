#include "world/bodies.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <mutex>

#include "decompose/2d/cut.hpp"
#include "narrowphase/2d/pair_tester.hpp"
#include "platform/hints.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// The one vertex of every circle and point that is centred on its position.
constexpr Vec2 kCentre;

// Small enough to share out a few large outlines, large enough to amortise a Cutter.
std::size_t prepare_block_size(std::size_t shapes) {
    return std::clamp<std::size_t>(shapes / 64, 64, 2048);
}

// Instances of one prototype that are turned and scaled alike.
using SharingKey = std::pair<const Prototype*, std::array<double, 3>>;

SharingKey sharing_key(const Part& part, const Instance& instance) {
    return {instance.of.get(), {part.placement.rotation, part.placement.scale.x, part.placement.scale.y}};
}

bool may_expand(const Geometry& geometry) {
    return std::holds_alternative<Instance>(geometry) || std::holds_alternative<Compound>(geometry) ||
           std::holds_alternative<Tilemap>(geometry);
}

// GCC drops a call to a function that only prefetches, unless it is inlined first.
COLLIDE_ALWAYS_INLINE inline void prefetch_vertices(RingView ring) {
    prefetch(ring.data());
    prefetch(ring.data() + ring.size() / 2);
    prefetch(ring.data() + ring.size() - 1);
}

COLLIDE_ALWAYS_INLINE inline void prefetch_geometry(const Body& body) {
    if (body.kind != Body::Kind::composite) return prefetch_vertices(body.piece().vertices);
    prefetch(body.composite);
    prefetch(&body.composite->bounds().max);
}

COLLIDE_ALWAYS_INLINE inline void prefetch_outline(const Body& body) {
    if (body.kind != Body::Kind::composite) return;
    const RingView outline = body.composite->simple_outline();
    for (std::size_t i = 0; i < outline.size(); i += 4) prefetch(&outline[i]);
}

}  // namespace

struct Bodies<2>::Storage {
    std::mutex mutex;
    std::vector<BigArray<Vec2>> vertex_chunks;
    std::size_t used_of_last_chunk = 0;
    std::deque<std::deque<Composite>> composites;

    // Room for `count` vertices; later chunks are at least `chunk_size`.
    Vec2* claim(std::size_t count, std::size_t chunk_size) {
        const std::lock_guard lock(mutex);
        if (vertex_chunks.empty() || used_of_last_chunk + count > vertex_chunks.back().size()) {
            vertex_chunks.emplace_back(std::max(count, chunk_size));
            used_of_last_chunk = 0;
        }
        used_of_last_chunk += count;
        return vertex_chunks.back().data() + (used_of_last_chunk - count);
    }
};

// Prepares shapes in two rounds. Those that may expand, through instances or tiles, wait for the second, so that their
// total size is checked first and instances placed alike can share one body's geometry.
class Bodies<2>::Builder {
public:
    Builder(const Scene& scene, Bodies& result) : scene_(scene), result_(result) {}

    void build(Diagnostics& warnings) {
        const std::size_t count = scene_.shapes.size();
        std::vector<std::vector<std::size_t>> waiting(block_count(count, prepare_block_size(count)));
        parallel_blocks(count, prepare_block_size(count), [&](Block block) {
            std::vector<std::size_t> plain;
            plain.reserve(block.end - block.begin);
            for (std::size_t i = block.begin; i < block.end; ++i) {
                (may_expand(scene_.shapes[i].part.geometry) ? waiting[block.index] : plain).push_back(i);
            }
            prepare(plain);
        });
        prepare_expanding(waiting);

        std::stable_sort(warnings_.begin(), warnings_.end(),
                         [](const auto& p, const auto& q) { return p.first < q.first; });
        for (auto& [shape, warning] : warnings_)
            warnings.push_back(about_shape(scene_, scene_.shapes[shape], std::move(warning)));
    }

private:
    void prepare_expanding(const std::vector<std::vector<std::size_t>>& waiting) {
        std::vector<std::size_t> originals;
        std::vector<std::pair<std::size_t, std::size_t>> copies;
        std::map<SharingKey, std::size_t> first_placed_alike;
        double vertices = 0;
        for (const std::vector<std::size_t>& block : waiting) {
            for (const std::size_t i : block) {
                const Part& part = scene_.shapes[i].part;
                const auto* instance = std::get_if<Instance>(&part.geometry);
                const std::size_t original =
                    instance ? first_placed_alike.try_emplace(sharing_key(part, *instance), i).first->second : i;
                if (original != i) {
                    copies.emplace_back(i, original);
                    continue;
                }
                originals.push_back(i);
                vertices += cache_.expanded_size(part);
                for_shape(i, [&] { require_expansion_within_limit(vertices); });
            }
        }
        // Less than this is done before a thread would have started.
        constexpr double kVerticesWorthSharing = 4096;
        const std::size_t share = vertices < kVerticesWorthSharing ? originals.size() : originals.size() / 256;
        parallel_blocks(originals.size(), std::max<std::size_t>(1, share), [&](Block block) {
            prepare({originals.data() + block.begin, block.end - block.begin});
        });
        for (const std::pair<std::size_t, std::size_t>& copy : copies) {
            const std::size_t i = copy.first;
            const Body& model = result_.bodies_[copy.second];
            const Vec2 origin = scene_.shapes[i].part.placement.position;
            const bool composite = model.kind == Body::Kind::composite;
            const Body body = composite ? body_of(*model.composite, origin) : body_of(model.piece(), origin);
            for_shape(i, [&] { place(i, body); });
            result_.piece_count_ += composite ? model.composite->pieces().size() : 1;
        }
    }

    // What one task works with.
    struct Batch {
        Cutter cutter;
        std::span<Vec2> room;  // its claim on the storage
        std::deque<Composite> composites;
        std::size_t pieces = 0;
    };

    void prepare(std::span<const std::size_t> shapes) {
        Batch batch{Cutter(cache_)};

        // Sines are slow to come but independent, so a loop of their own works on several at once.
        constexpr std::size_t kTogether = 64;
        std::array<Transform, kTogether> transforms;
        for (std::size_t first = 0; first < shapes.size(); first += kTogether) {
            const std::span<const std::size_t> some = shapes.subspan(first, std::min(kTogether, shapes.size() - first));
            for (std::size_t k = 0; k < some.size(); ++k) {
                transforms[k] = to_transform(scene_.shapes[some[k]].part.placement);
                transforms[k].origin = {};
            }
            for (std::size_t k = 0; k < some.size(); ++k)
                for_shape(some[k], [&] { prepare_one(some[k], transforms[k], batch); });
        }
        Storage& storage = *result_.storage_;
        const std::lock_guard lock(storage.mutex);
        if (!batch.composites.empty()) storage.composites.push_back(std::move(batch.composites));
        result_.piece_count_ += batch.pieces;
    }

    void prepare_one(std::size_t shape, const Transform& transform, Batch& batch) {
        const Part& part = scene_.shapes[shape].part;
        const Vec2 origin = part.placement.position;
        if (const std::optional<Cutter::Uncut> uncut = batch.cutter.leave_uncut(part.geometry, transform)) {
            batch.pieces += uncut->pieces;
            return place(shape, body_of(batch.composites.emplace_back(lasting_copy(uncut->outline, batch)), origin));
        }
        const Cut& cut = batch.cutter.cut(part.geometry, transform);
        batch.pieces += cut.pieces.size();
        if (!cut.warnings.empty() || cut.pieces.empty()) note_warnings(shape, cut);
        if (cut.pieces.size() != 1 || !fits_in_body(cut.pieces[0])) {
            return place(shape, body_of(batch.composites.emplace_back(cut.pieces, cut.outline), origin));
        }
        Piece piece = cut.pieces[0];
        const Bounds2 local = piece_bounds(piece);
        const bool centred = piece.size() == 1 && piece.vertices[0] == kCentre;
        piece.vertices = centred ? RingView(&kCentre, 1) : lasting_copy(piece.vertices, batch);
        place(shape, body_of(piece, local, origin), local);
    }

    RingView lasting_copy(RingView vertices, Batch& batch) const {
        constexpr std::size_t kSpare = 256;
        constexpr std::size_t kLargestChunk = std::size_t{1} << 20;
        if (batch.room.size() < vertices.size()) {
            const std::size_t count = kSpare + vertices.size();
            batch.room = {
                result_.storage_->claim(count, std::min(std::bit_ceil(4 * scene_.shapes.size()), kLargestChunk)),
                count};
        }
        const RingView copy = batch.room.first(vertices.size());
        std::copy(vertices.begin(), vertices.end(), batch.room.begin());
        batch.room = batch.room.subspan(vertices.size());
        return copy;
    }

    void place(std::size_t shape, const Body& body) { place(shape, body, local_bounds(body)); }

    void place(std::size_t shape, const Body& body, const Bounds2& local) {
        const Bounds2 bounds = world_bounds(body, local);
        if (!bounds.empty()) require_coordinate_within_limit(magnitude(bounds) - 4.0 * body.noise);
        result_.bodies_[shape] = body;
        result_.bounds_[shape] = bounds;
    }

    void note_warnings(std::size_t shape, const Cut& cut) {
        const std::lock_guard lock(result_.storage_->mutex);
        const Vec2 origin = scene_.shapes[shape].part.placement.position;
        for (Diagnostic warning : cut.warnings) {
            warning.position = {warning.position[0] + origin.x, warning.position[1] + origin.y};
            warnings_.emplace_back(shape, std::move(warning));
        }
        if (cut.pieces.empty()) {
            warnings_.emplace_back(shape,
                                   Diagnostic{.code = "empty-shape", .message = "it is empty, so it meets nothing"});
        }
    }

    // Names the shape in any Error that `step` throws.
    template <class Step>
    void for_shape(std::size_t shape, const Step& step) const {
        try {
            step();
        } catch (const Error& error) {
            throw Error(about_shape(scene_, scene_.shapes[shape], error.diagnostic()));
        }
    }

    const Scene& scene_;
    Bodies& result_;
    CutCache cache_;
    std::vector<std::pair<std::size_t, Diagnostic>> warnings_;
};

Bodies<2>::Bodies(const Scene& scene, Diagnostics& warnings)
    : bodies_(scene.shapes.size()), bounds_(scene.shapes.size()), storage_(std::make_shared<Storage>()) {
    Builder(scene, *this).build(warnings);
}

void Bodies<2>::prefetch_shape(std::size_t shape) const {
    prefetch_geometry(bodies_[shape]);
}

void Bodies<2>::test_pairs(std::span<const IndexPair> pairs, const PairSettings& settings,
                           std::vector<Contact<2>>& out) const {
    // The second of each pair is anywhere in memory. Its body is fetched well ahead, and its vertices once that has
    // come.
    constexpr std::size_t kAhead = 8;
    PairTester tester;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 2 * kAhead < pairs.size()) {
            const Body& far = bodies_[pairs[i + 2 * kAhead].b];
            prefetch(&far.origin);
            prefetch(&far.kind);
            prefetch(&bodies_[pairs[i + 2 * kAhead].a].kind);
            prefetch_geometry(bodies_[pairs[i + kAhead].b]);
            prefetch_geometry(bodies_[pairs[i + kAhead].a]);
            prefetch_outline(bodies_[pairs[i + kAhead / 2].b]);
            prefetch_outline(bodies_[pairs[i + kAhead / 2].a]);
        }
        Contact<2>& contact = out.emplace_back();
        contact.a = pairs[i].a;
        contact.b = pairs[i].b;
        if (!tester.test(bodies_[contact.a], bodies_[contact.b], settings, contact)) out.pop_back();
    }
}

}  // namespace collide
