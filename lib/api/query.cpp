#include <fmt/core.h>

#include "api/access.hpp"
#include "world/query/visibility.hpp"
#include "world/reach/question.hpp"

namespace collide::api {
namespace {

template <int D>
Vec<D> inner_vector(Vector vector) {
    for (const double value : {vector.x, vector.y, vector.z}) checked_length(std::abs(value), "a coordinate's size");
    if constexpr (D == 3) {
        return {vector.x, vector.y, vector.z};
    } else {
        if (vector.z != 0) throw collide::Error("usage", "expected z to be 0 in a 2D scene");
        return {vector.x, vector.y};
    }
}

}  // namespace

Probe::Probe(std::string_view json, int dimensions)
    : scene_(Scene::parse(fmt::format(R"({{"dimensions":{},"shapes":[{}]}})", dimensions, json))) {
    guarded([&] {
        // A misspelt key is only a warning in a scene, but here nobody would see it.
        const Diagnostics& warnings = Access::inner(scene_).warnings;
        if (!warnings.empty()) throw collide::Error(warnings.front());
        if (scene_.size() != 1) throw collide::Error("usage", fmt::format("expected one shape, not {}", scene_.size()));
    });
}

Probe::Probe(Scene scene, std::size_t shape) : scene_(std::move(scene)), shape_(shape) {
    if (shape >= scene_.size()) throw std::out_of_range("the scene has no shape at this place");
}

const Part& Access::part(const Probe& probe, int dimensions) {
    if (probe.scene_.dimensions() != dimensions)
        throw collide::Error("usage", fmt::format("expected a {}D probe, as the scene is", dimensions));
    return inner(probe.scene_).shapes[probe.shape_].part;
}

template <int D>
class World::DataOf {
public:
    explicit DataOf(const collide::Scene& scene) : world(scene), index(world, {}) {}

    // What a question starts from is a point or a probe.
    template <class Start>
    std::vector<std::size_t> meeting(const Start& start, collide::ContactKind at_least, const Filter& filter) const {
        Querier<D> querier(index);
        aim(querier, start);
        const std::vector<std::uint32_t>& shapes = querier.meeting(scope(filter), at_least);
        return {shapes.begin(), shapes.end()};
    }

    template <class Start>
    std::optional<Hit> cast(const Start& start, Vector by, const Filter& filter) const {
        Querier<D> querier(index);
        aim(querier, start);
        const std::optional<CastHit<D>> hit = querier.cast(scope(filter), inner_vector<D>(by));
        if (!hit) return std::nullopt;
        return Hit{hit->shape, hit->time, outer_vector(hit->point), outer_vector(hit->normal), hit->inside};
    }

    std::optional<Nearest> nearest(const Probe& probe, const Filter& filter) const {
        Querier<D> querier(index);
        aim(querier, probe);
        const std::optional<collide::Nearest<D>> found = querier.nearest(scope(filter));
        if (!found) return std::nullopt;
        return Nearest{found->shape, found->distance, outer_vector(found->points[0]), outer_vector(found->points[1])};
    }

    Seen visible(const Sight& sight, const Filter& filter) const {
        if constexpr (D == 2) {
            collide::Sight inner{inner_vector<2>(sight.from), layers(sight.blockers)};
            if (sight.radius) inner.radius = checked_length(*sight.radius, "a radius");
            if (sight.view) inner.view = Access::part(*sight.view, D);
            const collide::Seen seen = find_visible(index, scope(filter), inner);
            Seen outer{{seen.shapes.begin(), seen.shapes.end()}};
            for (const Ring& ring : seen.area) outer.area.push_back(outer_vectors<2>(ring));
            return outer;
        } else {
            throw collide::Error("usage", "visible() expects a 2D scene", world.name);
        }
    }

    Reached reach(const Probe& probe, const Travel& travel, const Filter& filter) const {
        if constexpr (D == 2) {
            ReachQuestion question{Access::part(probe, D), layers(travel.blockers)};
            if (travel.to) question.to = inner_vector<2>(*travel.to);
            const collide::Reached found = find_reach(world, scope(filter), question, reaches);
            Reached outer{{found.shapes.begin(), found.shapes.end()}, found.inside, !found.leak};
            if (found.leak) {
                outer.leak = outer_vector(found.leak->opening.centre);
                outer.leak_width = found.leak->opening.width;
            }
            for (const Ring& ring : found.rings) outer.rings.push_back(outer_vectors<2>(ring));
            if (found.path) outer.path = outer_vectors<2>(*found.path);
            return outer;
        } else {
            throw collide::Error("not-in-3d", kReachIn3d, world.name);
        }
    }

    collide::World<D> world;
    QueryIndex<D> index;
    mutable ReachCache reaches;

private:
    static void aim(Querier<D>& querier, Vector point) { querier.set_point(inner_vector<D>(point)); }
    static void aim(Querier<D>& querier, const Probe& probe) { querier.set_shape(Access::part(probe, D)); }

    ShapeChoice layers(const std::vector<std::string>& whats) const {
        return whats.empty() ? nullptr : index.choose(whats).shapes;
    }

    Scope scope(const Filter& filter) const { return {find_space(world.labels, filter.space), layers(filter.layers)}; }
};

class World::Data {
public:
    explicit Data(const collide::Scene& scene) {
        if (scene.settings.dimensions == 2) in_2d_.emplace(scene);
        if (scene.settings.dimensions == 3) in_3d_.emplace(scene);
    }

    template <class Question>
    auto ask(const Question& question) const {
        return guarded([&] { return in_3d_ ? question(*in_3d_) : question(*in_2d_); });
    }

private:
    std::optional<DataOf<2>> in_2d_;
    std::optional<DataOf<3>> in_3d_;
};

World::World(const Scene& scene) : data_(guarded([&] { return std::make_shared<const Data>(Access::inner(scene)); })) {}

std::vector<Diagnostic> World::warnings() const {
    return data_->ask([](const auto& in) { return outer_diagnostics(in.world.warnings); });
}

std::vector<std::size_t> World::at(Vector point, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.meeting(point, collide::ContactKind::touch, filter); });
}

std::vector<std::size_t> World::meeting(const Probe& probe, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.meeting(probe, collide::ContactKind::touch, filter); });
}

std::vector<std::size_t> World::blockers(const Probe& probe, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.meeting(probe, collide::ContactKind::overlap, filter); });
}

std::optional<Hit> World::ray(Vector from, Vector to, const Filter& filter) const {
    const Vector by{to.x - from.x, to.y - from.y, to.z - from.z};
    return data_->ask([&](const auto& in) { return in.cast(from, by, filter); });
}

std::optional<Hit> World::sweep(const Probe& probe, Vector by, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.cast(probe, by, filter); });
}

std::optional<Nearest> World::nearest(const Probe& probe, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.nearest(probe, filter); });
}

Seen World::visible(const Sight& sight, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.visible(sight, filter); });
}

Reached World::reach(const Probe& probe, const Travel& travel, const Filter& filter) const {
    return data_->ask([&](const auto& in) { return in.reach(probe, travel, filter); });
}

}  // namespace collide::api
