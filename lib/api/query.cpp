#include <fmt/core.h>

#include "api/access.hpp"
#include "scene/limits.hpp"
#include "world/query/visibility.hpp"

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

// What a question starts from: the shape if there is one, else the point.
struct RuleInput {
    const Probe* shape = nullptr;
    Vector point = {};
};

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

// Hides the dimension.
class World::Data {
public:
    virtual ~Data() = default;

    virtual const Diagnostics& warnings() const = 0;
    virtual std::vector<std::size_t> meeting(RuleInput subject, collide::ContactKind at_least,
                                             const Filter& filter) const = 0;
    virtual std::optional<Hit> cast(RuleInput subject, Vector by, const Filter& filter) const = 0;
    virtual std::optional<Nearest> nearest(const Probe& probe, const Filter& filter) const = 0;
    virtual Seen visible(const Sight& sight, const Filter& filter) const = 0;
};

template <int D>
class World::DataOf final : public World::Data {
public:
    explicit DataOf(const collide::Scene& scene) : world_(scene), index_(world_, {}) {}

    const Diagnostics& warnings() const override { return world_.warnings; }

    std::vector<std::size_t> meeting(RuleInput subject, collide::ContactKind at_least,
                                     const Filter& filter) const override {
        Querier<D> querier(index_);
        aim(querier, subject);
        const std::vector<std::uint32_t>& shapes = querier.meeting(scope(filter), at_least);
        return {shapes.begin(), shapes.end()};
    }

    std::optional<Hit> cast(RuleInput subject, Vector by, const Filter& filter) const override {
        Querier<D> querier(index_);
        aim(querier, subject);
        const std::optional<CastHit<D>> hit = querier.cast(scope(filter), inner_vector<D>(by));
        if (!hit) return std::nullopt;
        return Hit{hit->shape, hit->time, outer_vector(hit->point), outer_vector(hit->normal), hit->inside};
    }

    std::optional<Nearest> nearest(const Probe& probe, const Filter& filter) const override {
        Querier<D> querier(index_);
        aim(querier, {&probe});
        const std::optional<collide::Nearest<D>> found = querier.nearest(scope(filter));
        if (!found) return std::nullopt;
        return Nearest{found->shape, found->distance, outer_vector(found->points[0]), outer_vector(found->points[1])};
    }

    Seen visible(const Sight& sight, const Filter& filter) const override {
        if constexpr (D == 2) {
            collide::Sight inner{inner_vector<2>(sight.from), layers(sight.blockers)};
            if (sight.radius) inner.radius = checked_length(*sight.radius, "a radius");
            if (sight.view) inner.view = Access::part(*sight.view, D);
            const collide::Seen seen = find_visible(index_, scope(filter), inner);
            Seen outer{{seen.shapes.begin(), seen.shapes.end()}};
            for (const Ring& ring : seen.area) outer.area.push_back(outer_vectors<2>(ring));
            return outer;
        } else {
            throw collide::Error("usage", "visible() expects a 2D scene", world_.name);
        }
    }

private:
    static void aim(Querier<D>& querier, RuleInput subject) {
        if (subject.shape == nullptr) return querier.set_point(inner_vector<D>(subject.point));
        querier.set_shape(Access::part(*subject.shape, D));
    }

    std::vector<bool> layers(const std::vector<std::string>& globs) const {
        return globs.empty() ? std::vector<bool>() : matching_layers(world_.labels, globs);
    }

    Scope scope(const Filter& filter) const { return {find_space(world_.labels, filter.space), layers(filter.layers)}; }

    collide::World<D> world_;
    QueryIndex<D> index_;
};

World::World(const Scene& scene) {
    const collide::Scene& inner = Access::inner(scene);
    guarded([&] {
        with_dimension(inner, [&](auto dimension) { data_ = std::make_shared<const DataOf<dimension()>>(inner); });
    });
}

std::vector<Diagnostic> World::warnings() const {
    return outer_diagnostics(data_->warnings());
}

std::vector<std::size_t> World::at(Vector point, const Filter& filter) const {
    return guarded([&] { return data_->meeting({nullptr, point}, collide::ContactKind::touch, filter); });
}

std::vector<std::size_t> World::meeting(const Probe& probe, const Filter& filter) const {
    return guarded([&] { return data_->meeting({&probe}, collide::ContactKind::touch, filter); });
}

std::vector<std::size_t> World::blockers(const Probe& probe, const Filter& filter) const {
    return guarded([&] { return data_->meeting({&probe}, collide::ContactKind::overlap, filter); });
}

std::optional<Hit> World::ray(Vector from, Vector to, const Filter& filter) const {
    return guarded([&] { return data_->cast({nullptr, from}, {to.x - from.x, to.y - from.y, to.z - from.z}, filter); });
}

std::optional<Hit> World::sweep(const Probe& probe, Vector by, const Filter& filter) const {
    return guarded([&] { return data_->cast({&probe}, by, filter); });
}

std::optional<Nearest> World::nearest(const Probe& probe, const Filter& filter) const {
    return guarded([&] { return data_->nearest(probe, filter); });
}

Seen World::visible(const Sight& sight, const Filter& filter) const {
    return guarded([&] { return data_->visible(sight, filter); });
}

}  // namespace collide::api
