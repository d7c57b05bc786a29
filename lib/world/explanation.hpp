// Why two shapes meet, or do not.
#pragma once

#include <optional>
#include <string>

#include "narrowphase/3d/explain.hpp"
#include "world/contacts.hpp"

namespace collide {

template <int D>
struct Explanation {
    std::string scene;
    std::string a;
    std::string b;
    std::string not_tested;  // why `check` skips the pair; empty if it does not
    double tolerance = 0;
    PieceTrials<D> trials;
    std::optional<Contact<D>> contact;  // within the margin
    std::optional<double> distance;     // if they are apart and neither is empty
};

// Throws Error if an id is unknown, or both are the same.
template <int D>
Explanation<D> explain_pair(const World<D>& world, const std::string& a_id, const std::string& b_id,
                            const ContactOptions& options) {
    const Labels& labels = world.labels;
    const std::uint32_t a = labels.find(a_id);
    const std::uint32_t b = labels.find(b_id);
    if (a == b) throw Error("usage", "--explain expects two different shapes");
    Explanation<D> result{
        world.name, a_id, b_id, {}, world.settings.tolerance, try_axes(world.bodies[a], world.bodies[b])};
    if (labels.space_number(a) != labels.space_number(b)) {
        result.not_tested = "they are in different spaces";
    } else if (!PairFilter(labels, world.settings.ignore, {}).allows(a, b)) {
        result.not_tested = "the scene ignores their pair of layers";
    } else if (!PairFilter(labels, {}, options.between).allows(a, b)) {
        result.not_tested = "--between leaves out their pair of layers";
    } else if (options.masks && !Masks(labels).allows(a, b)) {
        result.not_tested = "--masks leaves them out: an engine would not test them";
    }
    result.contact = contact_between(world, a, b, options.margin);
    if (const std::optional<Contact<D>> any = contact_between(world, a, b, kInfinity);
        any && any->kind == ContactKind::near) {
        result.distance = any->amount;
    }
    return result;
}

}  // namespace collide
