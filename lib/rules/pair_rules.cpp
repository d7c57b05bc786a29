// The rules between two sets of shapes.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "rules/overhang.hpp"
#include "rules/rule_input.hpp"
#include "support/function_ref.hpp"

namespace collide {
namespace {

bool holds_place(const Places& places, std::uint32_t place) {
    return std::binary_search(places.begin(), places.end(), place);
}

// A rule that names both sides asks for those pairs whatever the scene ignores.
LayerFilter layers_tested(const Subject& subject) {
    return {subject.asset.labels(), subject.rule.b ? LayerPairs{} : subject.asset.scene().settings.ignore, {}};
}

bool has_any_pair(const Subject& subject) {
    const Labels& labels = subject.asset.labels();
    const LayerFilter filter = layers_tested(subject);
    std::map<std::uint32_t, std::map<std::uint32_t, Places>> samples;  // two shapes of each layer of each space
    for (const std::uint32_t b : subject.b) {
        Places& some = samples[labels.space_number(b)][labels.layer_number(b)];
        if (some.size() < 2 && !subject.asset.bounds(b).empty()) some.push_back(b);
    }
    return std::any_of(subject.a.begin(), subject.a.end(), [&](std::uint32_t a) {
        if (subject.asset.bounds(a).empty()) return false;
        for (const auto& [layer, some] : samples[labels.space_number(a)]) {
            for (const std::uint32_t b : some) {
                if (a != b && filter.allows(a, b)) return true;
            }
        }
        return false;
    });
}

Findings no_pair_tested(const Subject& subject) {
    const Rule& rule = subject.rule;
    if (rule.a.allow_empty || (rule.b && rule.b->allow_empty)) return {};
    return subject.nothing_tested(
        rule.b ? fmt::format("no shape with {} shares a space with another that has {}", describe(rule.a),
                             describe(*rule.b))
               : fmt::format("no two shapes with {} are tested against each other", describe(rule.a)));
}

// The contacts within `margin`, from the side of `a`. With `once`, a pair that matches both ways round is given once.
std::vector<Contact<3>> contacts_between(const Subject& subject, const ShapeSet& others, double margin, bool once) {
    const LayerFilter filter = layers_tested(subject);
    std::vector<IndexPair> pairs;
    for (const std::uint32_t a : subject.a) {
        const bool on_both_sides = once && holds_place(subject.b, a);
        for (const std::uint32_t b : others.around(a, margin + subject.slack(a))) {
            const bool seen = on_both_sides && b < a && holds_place(subject.a, b);
            if (!seen && filter.allows(a, b)) pairs.push_back({a, b});
        }
        require_pairs_within_limit(subject.asset, pairs.size());
    }
    return subject.asset.contacts_of(pairs, margin);
}

// `overlaps "wall" by 2`, `touches "wall"` or `is 3 from "wall"`, followed by `rest`.
Finding contact_fault(const Subject& subject, const Contact<3>& contact, const std::string& rest) {
    const std::string& other = subject.asset.shape(contact.b).id;
    const std::string amount = spoken(contact.amount);
    const std::string phrase = contact.kind == ContactKind::overlap
                                   ? fmt::format("overlaps \"{}\" by {}", other, amount)
                               : contact.kind == ContactKind::touch ? fmt::format("touches \"{}\"", other)
                                                                    : fmt::format("is {} from \"{}\"", amount, other);
    Finding finding = subject.fault(contact.a, phrase + rest, contact.amount);
    finding.other = other;
    locate(finding, contact.points[0], subject.asset.dimensions());
    return finding;
}

using ContactTest = FunctionRef<bool(const Contact<3>&)>;

Findings forbid_contacts(const Subject& subject, double margin, const std::string& rest, ContactTest forbidden) {
    if (!has_any_pair(subject)) return no_pair_tested(subject);
    Findings findings;
    for (const Contact<3>& contact : contacts_between(subject, {subject.asset, subject.b}, margin, true)) {
        if (forbidden(contact)) findings.push_back(contact_fault(subject, contact, rest));
    }
    return findings;
}

Finding alone_fault(const Subject& subject, std::uint32_t place, const std::string& rest) {
    if (subject.asset.bounds(place).empty()) return subject.fault(place, "is empty" + rest);
    return subject.fault(place,
                         fmt::format("no other shape{} has {}{}", in_space_named(subject.asset.labels().space(place)),
                                     describe(subject.rule.b.value_or(subject.rule.a)), rest));
}

// How far a contact is from being an overlap; negative once it is one.
double signed_gap(const Contact<3>& contact) {
    return contact.kind == ContactKind::overlap ? -contact.amount : contact.amount;
}

Findings require_contacts(const Subject& subject, double margin, bool any, const std::string& rest,
                          ContactTest enough) {
    const ShapeSet others(subject.asset, subject.b);
    std::map<std::uint32_t, Contact<3>> closest;
    for (const Contact<3>& contact : contacts_between(subject, others, margin, false)) {
        Contact<3>& known = closest.try_emplace(contact.a, contact).first->second;
        if (signed_gap(contact) < signed_gap(known)) known = contact;
    }
    Findings findings;
    std::size_t best = 0;
    double best_gap = kInfinity;
    for (const std::uint32_t a : subject.a) {
        const auto found = closest.find(a);
        if (found != closest.end() && enough(found->second)) {
            if (any) return {};
            continue;
        }
        const std::optional<Contact<3>> near = found != closest.end() ? found->second : others.nearest(a);
        if (near && signed_gap(*near) < best_gap) {
            best_gap = signed_gap(*near);
            best = findings.size();
        }
        findings.push_back(near ? contact_fault(subject, *near, rest) : alone_fault(subject, a, rest));
    }
    return any ? Findings{findings[best]} : findings;
}

// The selected shapes alone, with the rule's motion, and where each came from.
Scene moving_scene(const NoTunnelling& demand, const Subject& subject, Places& origins) {
    std::set_union(subject.a.begin(), subject.a.end(), subject.b.begin(), subject.b.end(), std::back_inserter(origins));
    Scene scene{subject.asset.scene().name, subject.asset.scene().settings};
    if (subject.rule.b) scene.settings.ignore.clear();
    for (const std::uint32_t place : origins) {
        Shape& shape = scene.shapes.emplace_back(subject.asset.shape(place));
        if (!demand.motion || !holds_place(subject.a, place)) continue;
        Traits traits = shape.traits();
        traits.motion = *demand.motion;
        shape.set_traits(std::move(traits));
    }
    return scene;
}

}  // namespace

Findings check(const NoOverlap& demand, const Subject& subject) {
    const std::string rest = demand.depth > 0 ? fmt::format("; at most {} is allowed", spoken(demand.depth)) : "";
    return forbid_contacts(subject, 0, rest, [&](const Contact<3>& contact) {
        return contact.kind == ContactKind::overlap &&
               (demand.depth == 0 || contact.amount > demand.depth + subject.slack(contact.a));
    });
}

Findings check(const NoContact& /*demand*/, const Subject& subject) {
    return forbid_contacts(subject, 0, "", [](const Contact<3>&) { return true; });
}

Findings check(const Clearance& demand, const Subject& subject) {
    const std::string rest = fmt::format("; it must stay {} away", spoken(demand.distance));
    return forbid_contacts(subject, demand.distance, rest, [&](const Contact<3>& contact) {
        return contact.kind != ContactKind::near || contact.amount < demand.distance - subject.slack(contact.a);
    });
}

Findings check(const MustTouch& demand, const Subject& subject) {
    const std::string rest = demand.within > 0 ? "; it must come within " + spoken(demand.within) : "; it must touch";
    const double margin = demand.within > 0 ? demand.within + subject.asset.scene().settings.tolerance : 0;
    return require_contacts(subject, margin, demand.any, rest, [](const Contact<3>&) { return true; });
}

Findings check(const MustOverlap& demand, const Subject& subject) {
    const std::string rest = "; it must overlap" + (demand.depth > 0 ? " by at least " + spoken(demand.depth) : "");
    return require_contacts(subject, 0, demand.any, rest, [&](const Contact<3>& contact) {
        return contact.kind == ContactKind::overlap && contact.amount >= demand.depth - subject.slack(contact.a);
    });
}

Findings check(const Inside& demand, const Subject& subject) {
    const Asset& asset = subject.asset;
    const ShapeSet containers(asset, subject.b);
    const std::string rest = demand.overhang > 0 ? fmt::format("; at most {} is allowed", spoken(demand.overhang)) : "";
    Findings findings;
    // Shapes with the same containers near them share the work of uniting those.
    std::map<Places, Places> by_containers;
    for (const std::uint32_t a : subject.a) {
        if (asset.bounds(a).empty() || !containers.has_company(a)) {
            findings.push_back(alone_fault(subject, a, ""));
            continue;
        }
        Places near = containers.around(a, demand.overhang + subject.slack(a));
        if (near.empty()) near = {containers.nearest(a).value().b};
        by_containers[near].push_back(a);
    }
    std::map<std::uint32_t, Footprint> footprints;
    std::map<std::uint32_t, Finding> faults;
    for (const auto& [near, shapes] : by_containers) {
        std::vector<const Footprint*> outer;
        for (const std::uint32_t b : near) {
            const auto [known, is_new] = footprints.try_emplace(b);
            if (is_new) known->second = footprint_of(asset.shape(b).part);
            outer.push_back(&known->second);
        }
        const Cover cover(outer);
        const std::string& other = asset.shape(near[0]).id;
        for (const std::uint32_t a : shapes) {
            const std::optional<Reach> reach =
                cover.reach_of(footprint_of(asset.shape(a).part), demand.overhang + subject.slack(a));
            if (!reach) continue;
            Finding& finding = faults[a] =
                subject.fault(a,
                              fmt::format("sticks out of \"{}\"{} by {}{}", other,
                                          near.size() > 1 ? " and its neighbours" : "", spoken(reach->distance), rest),
                              reach->distance);
            finding.other = other;
            locate(finding, reach->position, asset.dimensions());
        }
    }
    for (auto& fault : faults) findings.push_back(std::move(fault.second));
    return findings;
}

Findings check(const NoTunnelling& demand, const Subject& subject) {
    if (!has_any_pair(subject)) return no_pair_tested(subject);
    Places origins;
    Scene scene = moving_scene(demand, subject, origins);
    const auto moves_alike = [&](const Shape& shape) {
        return shape.traits().motion == scene.shapes[0].traits().motion;
    };
    if (std::all_of(scene.shapes.begin(), scene.shapes.end(), moves_alike)) {
        return subject.nothing_tested("none of these shapes moves against another; give them or the rule a motion");
    }
    ContactOptions options;
    options.swept = true;
    Findings findings;
    for (const Contact<3>& contact : Asset::prepare(std::move(scene))->contacts(options)) {
        std::uint32_t a = origins[contact.a];
        std::uint32_t b = origins[contact.b];
        const auto selected = [&] { return holds_place(subject.a, a) && holds_place(subject.b, b); };
        if (!selected()) std::swap(a, b);
        if (!contact.tunnels || !selected()) continue;
        const std::string& other = subject.asset.shape(b).id;
        findings.push_back(subject.fault(
            a, fmt::format("passes through \"{}\" within one step, meeting it at t = {}", other, spoken(contact.time)),
            contact.time));
        findings.back().other = other;
        locate(findings.back(), contact.points[0], subject.asset.dimensions());
    }
    return findings;
}

}  // namespace collide
