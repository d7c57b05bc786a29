// One scene, prepared once for all the rules that run on it. Its dimension is hidden: points have three coordinates,
// and z is 0 in 2D.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/oriented_tree.hpp"
#include "world/contacts.hpp"
#include "world/parting.hpp"

namespace collide {

// Indices into a scene's shapes, in ascending order.
using ShapeIndices = std::vector<std::uint32_t>;

class PreparedScene {
public:
    // Throws Error past a limit.
    static std::unique_ptr<const PreparedScene> prepare(Scene scene);

    virtual ~PreparedScene() = default;

    const Scene& scene() const { return scene_; }
    const Shape& shape(std::size_t index) const { return scene_.shapes[index]; }
    int dimensions() const { return scene_.settings.dimensions; }

    virtual const Labels& labels() const = 0;

    // Null in 3D.
    virtual const World<2>* world_2d() const = 0;

    // Those that preparing it raised, without the reader's.
    virtual std::span<const Diagnostic> geometry_warnings() const = 0;

    // Grown by the shape's rounding error, and empty if the shape is.
    virtual Bounds3 bounds(std::size_t index) const = 0;

    // In 2D only.
    virtual OrientedBox oriented_box(std::size_t index) const = 0;

    // Whatever their layers. It measures no depth.
    virtual bool overlaps(IndexPair pair) const = 0;

    // As find_contacts gives them.
    virtual std::vector<Contact<3>> contacts(const ContactOptions& options) const = 0;

    // The contacts of those `pairs` that are at most `margin` apart, whatever their layers, in the same order.
    virtual std::vector<Contact<3>> contacts_of(std::span<const IndexPair> pairs, double margin) const = 0;

    virtual Parting parting(const Contact<3>& overlap) const = 0;

protected:
    explicit PreparedScene(Scene scene) : scene_(std::move(scene)) {}

private:
    Scene scene_;
};

// Shapes that are not empty, indexed by their bounds, and by oriented boxes too if many are long and slanted.
class ShapeTree {
public:
    // Keeps a reference to `prepared`.
    ShapeTree(const PreparedScene& prepared, const ShapeIndices& members);

    const BoundsTree<3>& by_bounds() const { return by_bounds_; }

    // Visits the place among the members of each that may come within `reach` of the scene's shape `index`.
    void for_each_near(std::uint32_t index, double reach, FunctionRef<void(std::uint32_t)> visit) const;

private:
    const PreparedScene& prepared_;
    BoundsTree<3> by_bounds_;
    std::optional<OrientedTree> oriented_;
};

// Some of a scene's shapes, indexed by their bounds within each space.
class ShapeSet {
public:
    // Keeps a reference to `prepared`.
    ShapeSet(const PreparedScene& prepared, const ShapeIndices& members);

    // Whether a member other than `index` shares its space.
    bool has_company(std::uint32_t index) const;

    // The other members in the space of `index` whose bounds come within `reach` of its own, in ascending order.
    // Oriented boxes leave out some that are themselves farther away.
    enum class Sieve : std::uint8_t { bounds, oriented_boxes };
    ShapeIndices near(std::uint32_t index, double reach, Sieve sieve) const;

    // The contact with the closest such member, however far.
    std::optional<Contact<3>> nearest(std::uint32_t index) const;

private:
    struct Space {
        ShapeIndices members;
        ShapeTree tree;
    };

    const Space& space_of(std::uint32_t index) const { return spaces_[prepared_.labels().space_number(index)]; }

    const PreparedScene& prepared_;
    std::vector<Space> spaces_;
};

// Throws Error past limits::kCandidatePairs.
void require_pairs_within_limit(const PreparedScene& prepared, std::size_t pairs);

}  // namespace collide
