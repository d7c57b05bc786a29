#include "rules/prepared_scene.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/finding.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

template <int D>
Contact<3> contact_in_space(const Contact<D>& contact) {
    return {.a = contact.a,
            .b = contact.b,
            .kind = contact.kind,
            .exact = contact.exact,
            .tunnels = contact.tunnels,
            .point_count = contact.point_count,
            .amount = contact.amount,
            .time = contact.time,
            .normal = in_space(contact.normal),
            .points = {in_space(contact.points[0]), in_space(contact.points[1])}};
}

template <int D>
class PreparedSceneOf final : public PreparedScene {
public:
    explicit PreparedSceneOf(Scene source) : PreparedScene(std::move(source)), world_(scene()) {}

    const Labels& labels() const override { return world_.labels; }

    const World<2>* world_2d() const override {
        if constexpr (D == 2) return &world_;
        return nullptr;
    }

    std::span<const Diagnostic> geometry_warnings() const override {
        return std::span<const Diagnostic>(world_.warnings).subspan(scene().warnings.size());
    }

    Bounds3 bounds(std::size_t index) const override {
        const Bounds<D>& own = world_.bodies.bounds()[index];
        return own.empty() ? Bounds3{} : Bounds3{in_space(own.min), in_space(own.max)};
    }

    OrientedBox oriented_box(std::size_t index) const override {
        if constexpr (D == 2) return world_oriented_box(world_.bodies[index]);
        return {};
    }

    bool overlaps(IndexPair pair) const override {
        std::vector<Contact<D>> found;
        world_.bodies.test_pairs({&pair, 1}, {world_.settings.tolerance, 0, false}, found);
        return !found.empty() && found[0].kind == ContactKind::overlap;
    }

    std::vector<Contact<3>> contacts(const ContactOptions& options) const override {
        const Contacts<D> found = find_contacts(world_, options);
        std::vector<Contact<3>> all;
        all.reserve(found.list.size());
        for (const Contact<D>& contact : found.list) all.push_back(contact_in_space(contact));
        return all;
    }

    std::vector<Contact<3>> contacts_of(std::span<const IndexPair> pairs, double margin) const override {
        constexpr std::size_t kPairsPerBlock = 256;
        std::vector<std::vector<Contact<D>>> found(block_count(pairs.size(), kPairsPerBlock));
        parallel_blocks(pairs.size(), kPairsPerBlock, [&](Block block) {
            world_.bodies.test_pairs(pairs.subspan(block.begin, block.end - block.begin),
                                     {world_.settings.tolerance, margin}, found[block.index]);
        });
        std::vector<Contact<3>> all;
        for (const std::vector<Contact<D>>& block : found) {
            for (const Contact<D>& contact : block) all.push_back(contact_in_space(contact));
        }
        return all;
    }

    Parting parting(const Contact<3>& overlap) const override {
        return parting_of(world_, overlap.a, overlap.b, overlap.normal * overlap.amount);
    }

private:
    World<D> world_;
};

}  // namespace

std::unique_ptr<const PreparedScene> PreparedScene::prepare(Scene scene) {
    return with_dimension(scene, [&](auto dimension) -> std::unique_ptr<const PreparedScene> {
        return std::make_unique<PreparedSceneOf<dimension()>>(std::move(scene));
    });
}

ShapeTree::ShapeTree(const PreparedScene& prepared, const ShapeIndices& members)
    : prepared_(prepared), by_bounds_(members.size(), [&](std::size_t i) { return prepared.bounds(members[i]); }) {
    if (prepared.dimensions() != 2 || by_bounds_.root().is_leaf()) return;
    std::vector<OrientedBox> boxes(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) boxes[i] = prepared.oriented_box(members[i]);
    if (!many_are_slanted(boxes)) return;
    oriented_.emplace(std::move(boxes), [&](std::size_t i) { return in_plane(prepared.bounds(members[i])); });
}

void ShapeTree::for_each_near(std::uint32_t index, double reach, FunctionRef<void(std::uint32_t)> visit) const {
    const Bounds3 region = grown(prepared_.bounds(index), reach);
    if (!oriented_) return by_bounds_.for_each(region, visit);
    oriented_->for_each(in_plane(region), grown(prepared_.oriented_box(index), reach), visit);
}

ShapeSet::ShapeSet(const PreparedScene& prepared, const ShapeIndices& members) : prepared_(prepared) {
    std::vector<ShapeIndices> by_space(prepared.labels().spaces().size());
    for (const std::uint32_t index : members) {
        if (!prepared.bounds(index).empty()) by_space[prepared.labels().space_number(index)].push_back(index);
    }
    spaces_.reserve(by_space.size());
    for (const ShapeIndices& some : by_space) spaces_.push_back({some, {prepared, some}});
}

bool ShapeSet::has_company(std::uint32_t index) const {
    const ShapeIndices& members = space_of(index).members;
    return members.size() > 1 || (members.size() == 1 && members[0] != index);
}

ShapeIndices ShapeSet::near(std::uint32_t index, double reach, Sieve sieve) const {
    const Space& space = space_of(index);
    ShapeIndices found;
    const auto add = [&](std::uint32_t i) {
        if (space.members[i] != index) found.push_back(space.members[i]);
    };
    if (sieve == Sieve::bounds) {
        space.tree.by_bounds().for_each(grown(prepared_.bounds(index), reach), add);
    } else {
        space.tree.for_each_near(index, reach, add);
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<Contact<3>> ShapeSet::nearest(std::uint32_t index) const {
    const Space& space = space_of(index);
    const Bounds3 own = prepared_.bounds(index);
    std::optional<Contact<3>> best;
    if (own.empty()) return best;
    double limit = kInfinity;
    const auto gap_to = [&](const Bounds3& bounds) { return std::sqrt(distance_squared(own, bounds)); };
    space.tree.by_bounds().best(gap_to, limit, [&](std::uint32_t i) {
        const IndexPair pair{index, space.members[i]};
        if (pair.b == index) return;
        Bounds3 both = prepared_.bounds(pair.b);
        both.add(own);
        for (const Contact<3>& contact : prepared_.contacts_of({&pair, 1}, std::min(limit, length(both.size())))) {
            const double gap = contact.kind == ContactKind::near ? contact.amount : 0;
            if (gap >= limit) continue;
            limit = gap;
            best = contact;
        }
    });
    return best;
}

void require_pairs_within_limit(const PreparedScene& prepared, std::size_t pairs) {
    const std::size_t most =
        std::max(limits::kCandidatePairs, limits::kCandidatePairsPerShape * prepared.labels().size());
    if (pairs <= most) return;
    throw Error("limit-exceeded", fmt::format("more than {} of shapes lie close together", counted(most, "pair")),
                prepared.scene().name);
}

}  // namespace collide
