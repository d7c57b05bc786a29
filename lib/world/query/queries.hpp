// Questions about a world that does not change: what is here, what is in the way, what is nearest.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "geometry/oriented_tree.hpp"
#include "world/shape_query.hpp"
#include "world/world.hpp"

namespace collide {

// By shape; null stands for all of them.
using ShapeChoice = std::shared_ptr<const std::vector<bool>>;

// The shapes that a question is about.
struct Scope {
    std::uint32_t space = 0;
    ShapeChoice shapes;
};

struct ChosenShapes {
    ShapeChoice shapes;
    Diagnostics warnings;  // about the WHATs that match nothing
};

// The number of the named space; with no name, of the only one. Throws Error if there is none such, or several.
std::uint32_t find_space(const Labels& labels, const std::optional<std::string>& name);

// A world with an index for each space. Safe to share between threads.
template <int D>
class QueryIndex {
public:
    // `world` must outlive it.
    QueryIndex(const World<D>& world, const IndexOptions& options);

    const World<D>& world() const { return world_; }
    const Bounds<D>& bounds(const Scope& scope) const { return spaces_[scope.space].bounds; }

    // The shapes that match any of the WHATs.
    ChosenShapes choose(const std::vector<std::string>& whats) const;

    // As in Index, but within the scope, and with shape indices.
    void find(const Scope& scope, const Bounds<D>& region, BoxVisitor visit) const;
    void cast(const Scope& scope, const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) const;
    void search(const Scope& scope, Vec<D> centre, BoxTest<D> wanted, BoxVisitor visit) const;

private:
    struct Space {
        std::vector<std::uint32_t> shapes;  // empty if it is the only space
        std::unique_ptr<Index<D>> index;
        Bounds<D> bounds;
        std::optional<OrientedTree> oriented;  // if its shapes are slanted and their bounds lie many deep
    };

    auto in_scope(const Scope& scope, BoxVisitor visit) const;

    const World<D>& world_;
    std::vector<Space> spaces_;

    // Matching looks at every shape, and most questions ask for the same ones.
    mutable std::map<std::vector<std::string>, ChosenShapes> chosen_;
    mutable std::mutex chosen_mutex_;
};

template <int D>
struct Nearest {
    std::uint32_t shape = 0;
    double distance = 0;           // 0 if they touch or overlap
    std::array<Vec<D>, 2> points;  // on the query shape, then on the shape
};

// Asks about one query shape at a time; use one for each thread. Answers do not depend on the kind of index.
template <int D>
class Querier {
public:
    explicit Querier(const QueryIndex<D>& index)
        : index_(index), query_(index.world().bodies, index.world().settings.tolerance) {}

    void set_shape(const Part& part) { query_.set_shape(part); }
    void set_point(Vec<D> point) { query_.set_point(point); }

    // The shapes that the query shape overlaps, or with `touch` also touches, in scene order. Valid until the next
    // call.
    const std::vector<std::uint32_t>& meeting(const Scope& scope, ContactKind at_least);

    std::optional<CastHit<D>> cast(const Scope& scope, Vec<D> by);

    // Of shapes equally near, the first in the scene.
    std::optional<Nearest<D>> nearest(const Scope& scope);

private:
    const QueryIndex<D>& index_;
    ShapeQuery<D> query_;
    std::vector<std::uint32_t> shapes_;
};

}  // namespace collide
