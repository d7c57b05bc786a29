#include "broadphase/index.hpp"

#include "broadphase/grid.hpp"
#include "broadphase/pairwise.hpp"
#include "broadphase/trees.hpp"

namespace collide {

IndexKind chosen_index(const IndexOptions& options, std::size_t boxes) {
    constexpr std::size_t kPairwiseUpTo = 64;
    if (options.kind != IndexKind::automatic) return options.kind;
    return boxes <= kPairwiseUpTo && !options.cell_size ? IndexKind::pairwise : IndexKind::grid;
}

template <int D>
std::unique_ptr<Index<D>> make_index(const IndexInput<D>& input, const IndexOptions& options) {
    switch (chosen_index(options, input.boxes.size())) {
        case IndexKind::pairwise: return make_pairwise(input);
        case IndexKind::quadtree: return make_quadtree(input);
        case IndexKind::bsp: return make_bsp(input);
        default: return make_grid(input, options.cell_size);
    }
}

template std::unique_ptr<Index<2>> make_index(const IndexInput<2>&, const IndexOptions&);
template std::unique_ptr<Index<3>> make_index(const IndexInput<3>&, const IndexOptions&);

}  // namespace collide
