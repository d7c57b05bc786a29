// One scene, prepared once for all the rules that run on it. Its dimension is hidden: points have three coordinates,
// and z is 0 in 2D.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "world/contacts.hpp"

namespace collide {

// Places in a scene, rising.
using Places = std::vector<std::uint32_t>;

class Asset {
public:
    // Throws Error past a limit.
    static std::unique_ptr<const Asset> prepare(Scene scene);

    virtual ~Asset() = default;

    const Scene& scene() const { return scene_; }
    const Shape& shape(std::size_t place) const { return scene_.shapes[place]; }
    int dimensions() const { return scene_.settings.dimensions; }

    virtual const Labels& labels() const = 0;

    // Those that preparing it raised, without the reader's.
    virtual std::span<const Diagnostic> geometry_warnings() const = 0;

    // Grown by the shape's rounding error, and empty if the shape is.
    virtual Bounds3 bounds(std::size_t place) const = 0;

    // As find_contacts gives them.
    virtual std::vector<Contact<3>> contacts(const ContactOptions& options) const = 0;

    // The contacts of those `pairs` that are at most `margin` apart, whatever their layers, in the same order.
    virtual std::vector<Contact<3>> contacts_of(std::span<const IndexPair> pairs, double margin) const = 0;

protected:
    explicit Asset(Scene scene) : scene_(std::move(scene)) {}

private:
    Scene scene_;
};

// Some of an asset's shapes, indexed by their bounds within each space.
class ShapeSet {
public:
    // Keeps a reference to `asset`.
    ShapeSet(const Asset& asset, const Places& members);

    // Whether a member other than `place` shares its space.
    bool has_company(std::uint32_t place) const;

    // The other members in the space of `place` whose bounds come within `reach` of its own, rising.
    Places around(std::uint32_t place, double reach) const;

    // The contact with the closest such member, however far.
    std::optional<Contact<3>> nearest(std::uint32_t place) const;

private:
    struct Space {
        Places members;
        BoundsTree<3> tree;
    };

    const Space& space_of(std::uint32_t place) const { return spaces_[asset_.labels().space_number(place)]; }

    const Asset& asset_;
    std::vector<Space> spaces_;
};

// Throws Error past limits::kCandidatePairs.
void require_pairs_within_limit(const Asset& asset, std::size_t pairs);

}  // namespace collide
