// The largest set of vertices of a bipartite graph with no edge between them: a maximum matching by Hopcroft and
// Karp's method, then König's construction.
#pragma once

#include <cstdint>
#include <vector>

namespace collide {

struct BipartiteGraph {
    std::size_t right_count = 0;
    std::vector<std::uint32_t> first_edge{0};  // for each left vertex, and one past the last
    std::vector<std::uint32_t> edge_ends;      // right vertices
};

// Whether each left vertex is in the set. The right vertices in it are those with no neighbour in it.
std::vector<bool> independent_left_vertices(const BipartiteGraph& graph);

}  // namespace collide
