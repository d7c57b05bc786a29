// Spatial indexes over boxes. They differ only in speed: each reports exactly the boxes that meet, once, in any order.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "geometry/bounds.hpp"
#include "support/function_ref.hpp"

namespace collide {

struct IndexPair {
    std::uint32_t a;
    std::uint32_t b;

    friend auto operator<=>(const IndexPair&, const IndexPair&) = default;
};

// Takes batches of pairs, from several threads at once, and may overwrite them. Either of a pair may come first.
using PairSink = FunctionRef<void(std::span<IndexPair>)>;

using BoxVisitor = FunctionRef<void(std::uint32_t)>;

template <int D>
using BoxTest = FunctionRef<bool(const Bounds<D>&)>;

template <int D>
class Index {
public:
    virtual ~Index() = default;

    virtual void find_pairs(PairSink sink) const = 0;

    virtual void find(const Bounds<D>& region, BoxVisitor visit) const = 0;

    // The boxes that `box` meets while it moves by `by * t`, for t from 0 to `limit`, roughly from front to back.
    // `visit` may lower `limit`, and boxes met only after it may then be skipped.
    virtual void cast(const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) const = 0;

    // The boxes that `wanted` accepts, roughly from `centre` outward. `wanted` must accept a box whenever it accepts
    // one inside it, and may grow stricter as boxes are visited.
    virtual void search(Vec<D> centre, BoxTest<D> wanted, BoxVisitor visit) const = 0;

    // The occupied cells, for pictures.
    virtual std::vector<Bounds<D>> cells() const = 0;
};

enum class IndexKind : std::uint8_t { automatic, pairwise, grid, quadtree, bsp };

// In the order of IndexKind.
inline constexpr std::string_view kIndexNames[] = {"auto", "pairwise", "grid", "quadtree", "bsp"};

constexpr std::string_view index_name(IndexKind kind) {
    return kIndexNames[static_cast<std::size_t>(kind)];
}

struct IndexOptions {
    IndexKind kind = IndexKind::automatic;
    std::optional<double> cell_size;  // for the grid
};

// What an index is built from: `boxes`, each grown by `padding`. Empty boxes meet nothing. The index keeps a copy.
template <int D>
struct IndexInput {
    std::span<const Bounds<D>> boxes;
    double padding = 0;
};

// Resolves `automatic` for this many boxes.
IndexKind chosen_index(const IndexOptions& options, std::size_t boxes);

template <int D>
std::unique_ptr<Index<D>> make_index(const IndexInput<D>& input, const IndexOptions& options);

// Whether `box`, moving by `by * t`, meets `target` by t = `limit`; and if so from when to when.
template <int D>
constexpr Interval meeting_times(const Bounds<D>& box, Vec<D> by, double limit, const Bounds<D>& target) {
    return times_inside(difference(target, box), by, {0, limit});
}

}  // namespace collide
