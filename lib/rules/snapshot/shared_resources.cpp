#include "rules/snapshot/shared_resources.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Null if its form is as it was.
Diagnostic* change_of_form(const ShapeChange* change) {
    for (Finding& finding : *change->findings) {
        if (is_change_of_form(finding.diagnostic.code)) return &finding.diagnostic;
    }
    return nullptr;
}

// Scaling a node above both stretches the way between them as much as it does the shapes.
bool were_scaled_together(const ShapeChange& a, const ShapeChange& b, double tolerance) {
    const Bounds3 was = world_shape_bounds(a.old->world_shape);
    const Bounds3 is = world_shape_bounds(a.now->world_shape);
    const Vec3 was_apart = world_shape_bounds(b.old->world_shape).centre() - was.centre();
    const Vec3 is_apart = world_shape_bounds(b.now->world_shape).centre() - is.centre();
    for (int axis = 0; axis < 3; ++axis) {
        const double factor = was.size()[axis] > 0 ? is.size()[axis] / was.size()[axis] : 1;
        if (std::abs(was_apart[axis] * factor - is_apart[axis]) > tolerance * (1 + std::abs(was_apart[axis])))
            return false;
    }
    return distance(was_apart, is_apart) > tolerance;
}

}  // namespace

void name_sharers(std::span<const ShapeChange> changes, double tolerance) {
    std::map<std::string_view, std::vector<const ShapeChange*>> users;
    for (const ShapeChange& change : changes) {
        const bool is_posed = change.now->id.ends_with('@' + change.now->space);
        if (!change.now->resource.empty() && !is_posed) users[change.now->resource].push_back(&change);
    }
    for (const auto& [resource, nodes] : users) {
        if (nodes.size() < 2 || !std::all_of(nodes.begin(), nodes.end(), change_of_form) ||
            were_scaled_together(*nodes.front(), *nodes.back(), tolerance)) {
            continue;
        }
        std::vector<std::string> others;
        for (const ShapeChange* other : std::span(nodes).subspan(1)) {
            others.push_back(other->now->id);
            change_of_form(other)->message += fmt::format("; it shares {} with \"{}\"", resource, nodes[0]->now->id);
        }
        change_of_form(nodes[0])->message += fmt::format("; {} share {}, so this also changed {}",
                                                         counted(nodes.size(), "node"), resource, some_quoted(others));
    }
}

void name_sharers_across_files(std::span<CheckResult> checks) {
    struct Edit {
        const CheckResult* check = nullptr;
        Diagnostic* first = nullptr;
        std::vector<std::string> others;
    };
    std::map<std::pair<std::string, std::uint32_t>, Edit> edits;
    for (CheckResult& check : checks) {
        for (Finding& finding : check.findings) {
            Diagnostic& change = finding.diagnostic;
            const bool is_of_resource = change.file.ends_with(".tres") && !check.file.ends_with(".tres");
            // No node's name has an `@`; a key time's shapes do.
            if (!is_change_of_form(change.code) || !is_of_resource || change.shape.find('@') != std::string::npos)
                continue;
            Edit& edit =
                edits.try_emplace({canonical_path(change.file), change.line}, Edit{&check, &change}).first->second;
            if (edit.check != &check) edit.others.push_back(check.file + ':' + change.shape);
        }
    }
    for (const auto& [place, edit] : edits) {
        if (!edit.others.empty()) edit.first->message += "; in other scenes it changed " + some_quoted(edit.others);
    }
}

}  // namespace collide
