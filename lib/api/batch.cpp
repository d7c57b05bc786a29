// The calls that work on a whole scene: check(), bake() and bake_split().
#include "api/access.hpp"
#include "jobs/bake_scene.hpp"
#include "jobs/check.hpp"
#include "support/parallel.hpp"
#include "writers/engines/targets.hpp"

namespace collide::api {
namespace {

// The installed enums list their values in the order of the inner ones.
static_assert(static_cast<int>(ContactKind::near) == static_cast<int>(collide::ContactKind::near));
static_assert(static_cast<int>(Partition::triangles) == static_cast<int>(PartitionMethod::triangles));
static_assert(static_cast<int>(Fit::sphere) == static_cast<int>(collide::Fit::sphere));
static_assert(static_cast<int>(Origin::bottom_left) == static_cast<int>(collide::Origin::bottom_left));

template <int D>
Report check_in(const collide::Scene& scene, const ContactOptions& options) {
    const Check<D> check(scene, options);
    const Contacts<D> contacts = check.contacts();
    Report report{{}, outer_diagnostics(check.world.warnings)};
    report.contacts.reserve(contacts.list.size());
    for (const collide::Contact<D>& contact : contacts.list) {
        const bool near = contact.kind == collide::ContactKind::near;
        report.contacts.push_back({.a = contact.a,
                                   .b = contact.b,
                                   .kind = static_cast<ContactKind>(contact.kind),
                                   .depth = near ? 0 : contact.amount,
                                   .distance = near ? contact.amount : 0,
                                   .normal = outer_vector(contact.normal),
                                   .points = outer_vectors<D>({contact.points.data(), contact.point_count}),
                                   .exact = contact.exact,
                                   .t = contact.time,
                                   .tunnels = contact.tunnels});
    }
    return report;
}

collide::BakeOptions inner_bake_options(const BakeOptions& options) {
    collide::BakeOptions inner{.method = static_cast<PartitionMethod>(options.partition),
                               .max_vertices = options.max_vertices,
                               .fit = static_cast<collide::Fit>(options.fit),
                               .merge = options.merge,
                               .keep_apart = options.keep_apart,
                               .weld = options.weld,
                               .simplify = options.simplify,
                               .chains = options.chains,
                               .target = inner_target(options.target),
                               .pixels_per_meter = options.pixels_per_meter};
    if (options.y_up) inner.y_axis = *options.y_up ? YAxis::up : YAxis::down;
    inner.origin = static_cast<collide::Origin>(options.origin);
    if (options.naming) inner.naming = static_cast<collide::Naming>(*options.naming);
    if (!options.convex.empty()) inner.convex = convex_tolerance_named(options.convex);
    inner.max_pieces = options.max_pieces;
    inner.keep_open = options.keep_open;
    validate(inner);
    return inner;
}

Baked outer_baked(BakedScene result) {
    const DefaultWalls& walls = result.default_walls;
    if (!walls.empty()) result.baked.scene.warnings.push_back(default_walls_note(walls));
    std::vector<double> deviations;
    deviations.reserve(result.baked.reports.size());
    for (const ShapeReport& report : result.baked.reports) deviations.push_back(report.deviation);
    return {Access::outer(std::move(result.baked.scene), std::move(deviations)), std::move(result.file).value_or(""),
            outer_diagnostics(result.baked.rejections)};
}

}  // namespace

collide::Target inner_target(Target target) {
    return target_named(target_names().at(static_cast<std::size_t>(target)));
}

Report check(const Scene& scene, const CheckOptions& options) {
    return guarded([&] {
        if (options.swept && options.margin != 0) throw collide::Error("usage", "a swept check takes no margin");
        const ContactOptions search{.margin = checked_length(options.margin, "a margin"),
                                    .between = options.between,
                                    .swept = options.swept,
                                    .masks = options.masks};
        const collide::Scene& inner = Access::inner(scene);
        Report report;
        with_threads(options.threads, [&] {
            report = with_dimension(inner, [&](auto dimension) { return check_in<dimension()>(inner, search); });
        });
        return report;
    });
}

Baked bake(const Scene& scene, const BakeOptions& options) {
    return guarded([&] {
        const collide::BakeOptions inner = inner_bake_options(options);
        BakedScene result;
        const auto accept_all = [](const Diagnostics&) { return true; };
        with_threads(options.threads, [&] { result = bake_scene(Access::inner(scene), inner, accept_all); });
        return outer_baked(std::move(result));
    });
}

std::vector<BakedSplit> bake_split(const Scene& scene, const std::string& key, const BakeOptions& options) {
    return guarded([&] {
        const collide::BakeOptions inner = inner_bake_options(options);
        std::vector<collide::BakedSplit> splits;
        with_threads(options.threads, [&] { splits = bake_splits(Access::inner(scene), key, inner); });
        if (const auto unused = find_unused_key(Access::inner(scene), key, splits)) throw collide::Error(*unused);
        std::vector<BakedSplit> outer;
        outer.reserve(splits.size());
        for (collide::BakedSplit& split : splits)
            outer.push_back({split.value, split.file_name, outer_baked(std::move(split.result))});
        return outer;
    });
}

}  // namespace collide::api
