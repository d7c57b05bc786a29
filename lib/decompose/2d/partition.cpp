#include "decompose/2d/partition.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "decompose/2d/cell_mesh.hpp"
#include "decompose/2d/ear_clipping.hpp"
#include "decompose/2d/rectangles.hpp"
#include "polygon/even_odd.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

// Wide windows find more, at a cost that grows with the square of their width.
struct Effort {
    std::size_t window_vertices;
    unsigned rounds;
    unsigned idle_rounds;  // stop after this many in a row that save nothing
};

Effort effort_for(std::size_t vertices, const PieceRules& rules) {
    const bool every_diagonal = rules.max_vertices != 0 || rules.sliver_height > 0;
    if (vertices > limits::kWideWindowVertices) return {24, 1, 1};
    if (every_diagonal) return {32, 2, 1};
    return vertices > limits::kTriedOptimalVertices ? Effort{48, 3, 1} : Effort{64, 6, 2};
}

bool repeats_a_vertex(Ring ring) {
    std::sort(ring.begin(), ring.end(), [](Vec2 a, Vec2 b) { return a < b; });
    return std::adjacent_find(ring.begin(), ring.end()) != ring.end();
}

class Partitioner {
public:
    Partitioner(const PartitionOptions& options, Pieces& out) : options_(options), out_(out) {}

    void add_area(const Rings& area) {
        if (suits_rectangles(area)) return add_rectangles(area);
        if (area.size() == 1 && !repeats_a_vertex(area[0])) return add_face(area[0], false);
        for (const Face& face : fill_even_odd(area).faces) {
            if (suits_rectangles(face.rings)) {
                add_rectangles(face.rings);
            } else {
                add_face(face.joined, repeats_a_vertex(face.joined));
            }
        }
    }

private:
    bool fits(std::size_t corners) const {
        if (options_.method == PartitionMethod::triangles) return corners <= 3;
        return options_.rules.max_vertices == 0 || corners <= options_.rules.max_vertices;
    }

    bool suits_rectangles(const Rings& rings) const { return options_.rectangles && fits(4) && is_rectilinear(rings); }

    void add_rectangles(const Rings& rings) {
        const bool fewest = options_.method == PartitionMethod::fewest;
        for (const Bounds2& box : fewest ? fewest_rectangles(rings) : row_rectangles(rings)) {
            const std::array<Vec2, 4> corners{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
            out_.add({corners});
        }
    }

    void add_face(RingView ring, bool has_holes) {
        const bool convex = convex_winding(ring) > 0;
        const unsigned cap = options_.rules.max_vertices;
        if (convex && fits(ring.size())) return out_.add({ring});
        if (options_.method == PartitionMethod::triangles) return clipper_.add_triangles(ring, out_);
        if (options_.method == PartitionMethod::fast && cap == 0) return clipper_.add_convex_pieces(ring, out_);

        triangles_.clear();
        clipper_.add_triangles(ring, triangles_);
        if (triangles_.empty()) return;
        mesh_.assign(triangles_);
        const PieceRules uncapped{.sliver_height = options_.rules.sliver_height};
        const bool careful = options_.method == PartitionMethod::fewest;
        if (convex || !careful) {
            mesh_.remove_needless_cuts();
        } else if (has_holes || !solve_whole(ring.size(), uncapped)) {
            mesh_.remove_needless_cuts();
            improve(ring.size(), uncapped);
        }
        if (cap != 0 && mesh_.split_large_cells(cap) && careful && !convex) improve(ring.size(), options_.rules);
        mesh_.add_cells(out_);
    }

    bool solve_whole(std::size_t vertices, const PieceRules& rules) {
        if (vertices <= limits::kOptimalVertices)
            return mesh_.recut_whole(rules, std::numeric_limits<std::size_t>::max());
        return vertices <= limits::kTriedOptimalVertices && mesh_.recut_whole(rules, limits::kOptimalSteps);
    }

    void improve(std::size_t vertices, const PieceRules& rules) {
        const Effort effort = effort_for(vertices, rules);
        for (unsigned round = 0, idle = 0; round < effort.rounds && idle < effort.idle_rounds; ++round) {
            idle = mesh_.recut_windows(rules, effort.window_vertices, round) == 0 ? idle + 1 : 0;
        }
    }

    const PartitionOptions& options_;
    Pieces& out_;
    EarClipper clipper_;
    Pieces triangles_;
    CellMesh mesh_;
};

}  // namespace

void add_partition(const Rings& area, const PartitionOptions& options, Pieces& out) {
    Partitioner(options, out).add_area(area);
}

}  // namespace collide
