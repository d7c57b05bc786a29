#include "bake/shape_tasks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bake/deviation.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// The members' pieces of one kind: a line that stands on a floor is not to be taken for the floor.
struct Suspects {
    std::vector<std::size_t> owners;
    std::optional<DistanceField> field;
};

Suspects suspects_for(const Fault& fault, const Scene& scene, std::span<const std::size_t> members) {
    CutCache cache;
    Cutter cutter(cache);
    Suspects suspects;
    Pieces pieces;
    for (const std::size_t member : members) {
        const Part& part = scene.shapes[member].part;
        const Pieces& own = cutter.cut(part.geometry, to_transform(part.placement)).pieces;
        for (std::size_t i = 0; i < own.size(); ++i) {
            const bool is_alike =
                std::min<std::size_t>(own[i].size(), 3) == fault.vertices && (own[i].radius > 0) == fault.is_round;
            if (fault.vertices != 0 && !is_alike) continue;
            pieces.add(own[i]);
            suspects.owners.push_back(member);
        }
    }
    if (pieces.empty() && fault.vertices != 0) return suspects_for({}, scene, members);
    if (!pieces.empty()) suspects.field.emplace(std::move(pieces));
    return suspects;
}

}  // namespace

void about_shape(const Scene& scene, std::size_t shape, FunctionRef<void()> task) {
    try {
        task();
    } catch (const Error& error) {
        throw Error(about_shape(scene, scene.shapes[shape], error.diagnostic()));
    }
}

void about_members(const Scene& scene, std::span<const std::size_t> members, FunctionRef<void()> task,
                   FunctionRef<void(std::size_t)> alone) {
    try {
        about_shape(scene, members[0], task);
    } catch (const Error&) {
        if (members.size() == 1) throw;
        for (const std::size_t member : members) about_shape(scene, member, [&] { alone(member); });
        throw;
    }
}

void for_each_shape(const Scene& scene, FunctionRef<void(std::size_t)> task) {
    parallel_for(scene.shapes.size(), [&](std::size_t i) { about_shape(scene, i, [&] { task(i); }); });
}

void blame_members(const Scene& scene, std::span<const std::size_t> members, BakedShape& baked) {
    std::map<std::pair<std::size_t, bool>, Suspects> by_kind;
    std::map<std::pair<std::size_t, std::string_view>, const Diagnostic*> blamed;
    std::set<std::string_view> codes;
    for (std::size_t i = 0; members.size() > 1 && i < baked.faults.size(); ++i) {
        const Fault& fault = baked.faults[i];
        const auto [known, is_new] = by_kind.try_emplace({fault.vertices, fault.is_round});
        if (is_new) known->second = suspects_for(fault, scene, members);
        const Suspects& suspects = known->second;
        if (!suspects.field) continue;
        suspects.field->for_each_nearest(fault.witness, [&](std::uint32_t piece) {
            blamed.try_emplace({suspects.owners[piece], fault.diagnostic.code}, &fault.diagnostic);
            codes.insert(fault.diagnostic.code);
        });
    }
    for (Diagnostics* list : {&baked.warnings, &baked.rejections}) {
        std::erase_if(*list, [&](const Diagnostic& diagnostic) { return codes.contains(diagnostic.code); });
        for (Diagnostic& diagnostic : *list) diagnostic = about_shape(scene, scene.shapes[members[0]], diagnostic);
    }
    for (const auto& [whose, diagnostic] : blamed) {
        Diagnostics& list = diagnostic->severity == Severity::error ? baked.rejections : baked.warnings;
        list.push_back(about_shape(scene, scene.shapes[whose.first], *diagnostic));
    }
}

void require_expansion_within_limit(const Scene& scene, CutCache& cache) {
    double vertices = 0;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        vertices += cache.expanded_size(scene.shapes[i].part);
        about_shape(scene, i, [&] { require_expansion_within_limit(vertices); });
    }
}

}  // namespace collide
