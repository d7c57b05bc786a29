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
class AssetOf final : public Asset {
public:
    explicit AssetOf(Scene source) : Asset(std::move(source)), world_(scene()) {}

    const Labels& labels() const override { return world_.labels; }

    std::span<const Diagnostic> geometry_warnings() const override {
        return std::span<const Diagnostic>(world_.warnings).subspan(scene().warnings.size());
    }

    Bounds3 bounds(std::size_t place) const override {
        const Bounds<D>& own = world_.bodies.bounds()[place];
        return own.empty() ? Bounds3{} : Bounds3{in_space(own.min), in_space(own.max)};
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

private:
    World<D> world_;
};

}  // namespace

std::unique_ptr<const Asset> Asset::prepare(Scene scene) {
    return with_dimension(scene, [&](auto dimension) -> std::unique_ptr<const Asset> {
        return std::make_unique<AssetOf<dimension()>>(std::move(scene));
    });
}

ShapeSet::ShapeSet(const Asset& asset, const Places& members) : asset_(asset), spaces_(asset.labels().spaces().size()) {
    for (const std::uint32_t place : members) {
        if (!asset.bounds(place).empty()) spaces_[asset.labels().space_number(place)].members.push_back(place);
    }
    for (Space& space : spaces_) {
        space.tree = {space.members.size(), [&](std::size_t i) { return asset.bounds(space.members[i]); }};
    }
}

bool ShapeSet::has_company(std::uint32_t place) const {
    const Places& members = space_of(place).members;
    return members.size() > 1 || (members.size() == 1 && members[0] != place);
}

Places ShapeSet::around(std::uint32_t place, double reach) const {
    const Space& space = space_of(place);
    Places found;
    space.tree.for_each(grown(asset_.bounds(place), reach), [&](std::uint32_t i) {
        if (space.members[i] != place) found.push_back(space.members[i]);
    });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<Contact<3>> ShapeSet::nearest(std::uint32_t place) const {
    const Space& space = space_of(place);
    const Bounds3 own = asset_.bounds(place);
    std::optional<Contact<3>> best;
    if (own.empty()) return best;
    double limit = kInfinity;
    const auto gap_to = [&](const Bounds3& bounds) { return std::sqrt(distance_squared(own, bounds)); };
    space.tree.best(gap_to, limit, [&](std::uint32_t i) {
        const IndexPair pair{place, space.members[i]};
        if (pair.b == place) return;
        Bounds3 both = asset_.bounds(pair.b);
        both.add(own);
        for (const Contact<3>& contact : asset_.contacts_of({&pair, 1}, std::min(limit, length(both.size())))) {
            const double gap = contact.kind == ContactKind::near ? contact.amount : 0;
            if (gap >= limit) continue;
            limit = gap;
            best = contact;
        }
    });
    return best;
}

void require_pairs_within_limit(const Asset& asset, std::size_t pairs) {
    const std::size_t most = std::max(limits::kCandidatePairs, limits::kCandidatePairsPerShape * asset.labels().size());
    if (pairs <= most) return;
    throw Error("limit-exceeded", fmt::format("more than {} of shapes lie close together", counted(most, "pair")),
                asset.scene().name);
}

}  // namespace collide
