#include "world/reach/question.hpp"

#include <algorithm>

#include "scene/roles.hpp"

namespace collide {
namespace {

struct ShapeSides {
    std::vector<std::uint32_t> blockers;
    std::vector<std::uint32_t> others;
};

ShapeSides sort_shapes(const World<2>& world, const Scope& scope, const ShapeChoice& named, const PlacedBody& body) {
    ShapeSides sides;
    const ShapeAttributes* judged = nullptr;
    bool solid = false;
    for (std::uint32_t shape = 0; shape < world.size(); ++shape) {
        if (world.labels.space_number(shape) != scope.space || world.bodies.bounds()[shape].empty()) continue;
        const bool in_scope = !scope.shapes || (*scope.shapes)[shape];
        const ShapeAttributes& attributes = world.labels.attributes(shape);
        if (!named && &attributes != judged) {
            judged = &attributes;
            solid = role_of(attributes) == Role::solid;
        }
        const bool blocks = named ? (*named)[shape] : in_scope && solid;
        // A level usually has an object for its player, and without a role that would be a solid.
        if (blocks && !named && !attributes.role && coincide(body, world.bodies[shape], world.settings.tolerance))
            continue;
        if (blocks || in_scope) (blocks ? sides.blockers : sides.others).push_back(shape);
    }
    return sides;
}

void shift(Ring& ring, Vec2 by) {
    for (Vec2& point : ring) point += by;
}

}  // namespace

std::shared_ptr<const Reach> ReachCache::get(const World<2>& world, std::vector<std::uint32_t> blockers,
                                             const ConvexBody& body) {
    constexpr std::size_t kRemembered = 8;
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<const Reach>& reach : latest_) {
        if (reach->body() == body && reach->blockers() == blockers) return reach;
    }
    if (latest_.size() == kRemembered) latest_.pop_front();
    return latest_.emplace_back(std::make_shared<const Reach>(world, std::move(blockers), body));
}

Reached find_reach(const World<2>& world, const Scope& scope, const ReachQuestion& question, ReachCache& cache) {
    QueryShape<2> prepared;
    Reached answer{convex_body(prepared.of_part(question.shape), "the shape")};
    ShapeSides sides = sort_shapes(world, scope, question.blockers, answer.body);
    const std::shared_ptr<const Reach> reach = cache.get(world, std::move(sides.blockers), answer.body.body);
    const Reach::Stand start = reach->stand_at(answer.body.centre);
    answer.inside = start.inside.has_value();
    for (const std::uint32_t shape : sides.others)
        (reach->reaches(start, shape) ? answer.shapes : answer.cut_off).push_back(shape);
    answer.rings = reach->rings(start);
    answer.leak = reach->leak(start);
    const Vec2 to_origin = question.shape.placement.position - answer.body.centre;
    if (question.to) answer.path = reach->path(start, *question.to - to_origin);
    for (Ring& ring : answer.rings) shift(ring, to_origin);
    if (answer.leak) shift(answer.leak->path, to_origin);
    if (answer.path) shift(*answer.path, to_origin);
    return answer;
}

}  // namespace collide
