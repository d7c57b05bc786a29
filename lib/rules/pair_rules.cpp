// The rules between two sets of shapes.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "rules/covers.hpp"
#include "rules/rule_input.hpp"
#include "scene/label.hpp"
#include "support/function_ref.hpp"

namespace collide {
namespace {

bool has_index(const ShapeIndices& indices, std::uint32_t index) {
    return std::binary_search(indices.begin(), indices.end(), index);
}

// A rule that names both sides asks for those pairs whatever the scene ignores.
PairFilter layers_tested(const RuleInput& input) {
    return {input.prepared.labels(),
            input.rule.b ? LayerPairs{} : input.prepared.scene().settings.ignore,
            {},
            input.rule.masks};
}

bool has_any_pair(const RuleInput& input) {
    const Labels& labels = input.prepared.labels();
    const PairFilter filter = layers_tested(input);
    std::map<std::uint32_t, std::map<std::uint32_t, ShapeIndices>>
        samples;  // by space and layer; without masks, two stand for all
    for (const std::uint32_t b : input.b) {
        ShapeIndices& some = samples[labels.space_number(b)][labels.layer_number(b)];
        if ((some.size() < 2 || input.rule.masks) && !input.prepared.bounds(b).empty()) some.push_back(b);
    }
    return std::any_of(input.a.begin(), input.a.end(), [&](std::uint32_t a) {
        if (input.prepared.bounds(a).empty()) return false;
        for (const auto& [layer, some] : samples[labels.space_number(a)]) {
            for (const std::uint32_t b : some) {
                if (a != b && filter.allows(a, b)) return true;
            }
        }
        return false;
    });
}

Findings no_pair_tested(const RuleInput& input) {
    const Rule& rule = input.rule;
    if (rule.a.allow_empty || (rule.b && rule.b->allow_empty)) return {};
    if (rule.masks)
        return input.nothing_tested(fmt::format("the masks let no shape with {} meet another with {}", describe(rule.a),
                                                describe(rule.b.value_or(rule.a))));
    return input.nothing_tested(
        rule.b ? fmt::format("no shape with {} shares a space with another that has {}", describe(rule.a),
                             describe(*rule.b))
               : fmt::format("no two shapes with {} are tested against each other", describe(rule.a)));
}

// The contacts within `margin`, from the side of `a`. With `once`, a pair that matches both ways round is given once.
std::vector<Contact<3>> contacts_between(const RuleInput& input, const ShapeSet& others, double margin, bool once) {
    const PairFilter filter = layers_tested(input);
    std::vector<IndexPair> pairs;
    for (const std::uint32_t a : input.a) {
        const bool on_both_sides = once && has_index(input.b, a);
        for (const std::uint32_t b : others.near(a, margin + input.slack(a), ShapeSet::Sieve::oriented_boxes)) {
            const bool seen = on_both_sides && b < a && has_index(input.a, b);
            if (!seen && filter.allows(a, b)) pairs.push_back({a, b});
        }
        require_pairs_within_limit(input.prepared, pairs.size());
    }
    return input.prepared.contacts_of(pairs, margin);
}

// `overlaps "wall" by 2`, `touches "wall"` or `is 3 from "wall"`, followed by `rest`.
Finding contact_fault(const RuleInput& input, const Contact<3>& contact, const std::string& rest) {
    const std::string& other = input.prepared.shape(contact.b).id;
    const std::string named = describe_shape(input.prepared.shape(contact.b));
    const std::string amount = spoken(contact.amount);
    const std::string phrase = contact.kind == ContactKind::overlap ? fmt::format("overlaps {} by {}", named, amount)
                               : contact.kind == ContactKind::touch ? fmt::format("touches {}", named)
                                                                    : fmt::format("is {} from {}", amount, named);
    Finding finding = input.fault(contact.a, phrase + rest, contact.amount);
    finding.other = other;
    locate(finding, contact.points[0], input.prepared.dimensions());
    return finding;
}

using ContactTest = FunctionRef<bool(const Contact<3>&)>;

Findings forbid_contacts(const RuleInput& input, double margin, const std::string& rest, ContactTest forbidden) {
    if (!has_any_pair(input)) return no_pair_tested(input);
    Findings findings;
    for (const Contact<3>& contact : contacts_between(input, {input.prepared, input.b}, margin, true)) {
        if (!forbidden(contact)) continue;
        findings.push_back(contact_fault(input, contact, rest));
        if (contact.kind == ContactKind::overlap) findings.back().parting = input.prepared.parting(contact);
    }
    return findings;
}

Finding alone_fault(const RuleInput& input, std::uint32_t index, const std::string& rest) {
    if (input.prepared.bounds(index).empty()) return input.fault(index, "is empty" + rest);
    return input.fault(index,
                       fmt::format("no other shape{} has {}{}", in_space_named(input.prepared.labels().space(index)),
                                   describe(input.rule.b.value_or(input.rule.a)), rest));
}

// How far a contact is from being an overlap; negative once it is one.
double signed_gap(const Contact<3>& contact) {
    return contact.kind == ContactKind::overlap ? -contact.amount : contact.amount;
}

Findings require_contacts(const RuleInput& input, double margin, bool any, const std::string& rest,
                          ContactTest enough) {
    const ShapeSet others(input.prepared, input.b);
    std::map<std::uint32_t, Contact<3>> closest;
    for (const Contact<3>& contact : contacts_between(input, others, margin, false)) {
        Contact<3>& known = closest.try_emplace(contact.a, contact).first->second;
        if (signed_gap(contact) < signed_gap(known)) known = contact;
    }
    Findings findings;
    const std::optional<Masks> masks = input.rule.masks ? std::optional(Masks(input.prepared.labels())) : std::nullopt;
    std::size_t best = 0;
    double best_gap = kInfinity;
    for (const std::uint32_t a : input.a) {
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
        const bool unnoticed = near && masks && !masks->allows(a, near->b);
        findings.push_back(near ? contact_fault(input, *near, unnoticed ? ", but their masks keep them apart" : rest)
                                : alone_fault(input, a, rest));
    }
    return any ? Findings{findings[best]} : findings;
}

// The selected shapes alone, with the rule's motion, and where each came from.
Scene moving_scene(const NoTunnelling& spec, const RuleInput& input, ShapeIndices& origins) {
    std::set_union(input.a.begin(), input.a.end(), input.b.begin(), input.b.end(), std::back_inserter(origins));
    Scene scene{input.prepared.scene().name, input.prepared.scene().settings};
    if (input.rule.b) scene.settings.ignore.clear();
    for (const std::uint32_t index : origins) {
        Shape& shape = scene.shapes.emplace_back(input.prepared.shape(index));
        if (!spec.motion || !has_index(input.a, index)) continue;
        ShapeAttributes attributes = shape.attributes();
        attributes.motion = *spec.motion;
        shape.set_attributes(std::move(attributes));
    }
    return scene;
}

}  // namespace

Findings check(const NoOverlap& spec, const RuleInput& input) {
    const std::string rest = spec.depth > 0 ? fmt::format("; at most {} is allowed", spoken(spec.depth)) : "";
    return forbid_contacts(input, 0, rest, [&](const Contact<3>& contact) {
        return contact.kind == ContactKind::overlap &&
               (spec.depth == 0 || contact.amount > spec.depth + input.slack(contact.a));
    });
}

Findings check(const NoContact& /*spec*/, const RuleInput& input) {
    return forbid_contacts(input, 0, "", [](const Contact<3>&) { return true; });
}

Findings check(const Clearance& spec, const RuleInput& input) {
    const std::string rest = fmt::format("; it must stay {} away", spoken(spec.distance));
    return forbid_contacts(input, spec.distance, rest, [&](const Contact<3>& contact) {
        return contact.kind != ContactKind::near || contact.amount < spec.distance - input.slack(contact.a);
    });
}

Findings check(const MustTouch& spec, const RuleInput& input) {
    const std::string rest = spec.within > 0 ? "; it must come within " + spoken(spec.within) : "; it must touch";
    const double margin = spec.within > 0 ? spec.within + input.prepared.scene().settings.tolerance : 0;
    return require_contacts(input, margin, spec.any, rest, [](const Contact<3>&) { return true; });
}

Findings check(const MustOverlap& spec, const RuleInput& input) {
    const std::string rest = "; it must overlap" + (spec.depth > 0 ? " by at least " + spoken(spec.depth) : "");
    return require_contacts(input, 0, spec.any, rest, [&](const Contact<3>& contact) {
        return contact.kind == ContactKind::overlap && contact.amount >= spec.depth - input.slack(contact.a);
    });
}

Findings check(const Inside& spec, const RuleInput& input) {
    const PreparedScene& prepared = input.prepared;
    const ShapeSet containers(prepared, input.b);
    const std::string rest = spec.overhang > 0 ? fmt::format("; at most {} is allowed", spoken(spec.overhang)) : "";
    Findings findings;
    // Shapes with the same containers near them share the work of uniting those.
    std::map<ShapeIndices, ShapeIndices> by_containers;
    for (const std::uint32_t a : input.a) {
        if (prepared.bounds(a).empty() || !containers.has_company(a)) {
            findings.push_back(alone_fault(input, a, ""));
            continue;
        }
        ShapeIndices near = containers.near(a, spec.overhang + input.slack(a), ShapeSet::Sieve::bounds);
        if (near.empty()) near = {containers.nearest(a).value().b};
        by_containers[near].push_back(a);
    }
    Covers covers(prepared.scene());
    std::map<std::uint32_t, Finding> faults;
    for (const auto& [near, shapes] : by_containers) {
        constexpr std::size_t kWorthSharing = 8;
        const std::shared_ptr<const Cover> shared = shapes.size() >= kWorthSharing ? covers.cover_of(near) : nullptr;
        const std::string& other = prepared.shape(near[0]).id;
        for (const std::uint32_t a : shapes) {
            const WorldShape inner = world_shape_of(prepared.shape(a).part);
            const double allowed = spec.overhang + input.slack(a);
            const std::optional<Overhang> overhang =
                shared ? shared->overhang_of(inner, allowed) : covers.overhang(inner, near, allowed);
            if (!overhang) continue;
            Finding& finding = faults[a] =
                input.fault(a,
                            fmt::format("sticks out of {}{} by {}{}", describe_shape(prepared.shape(near[0])),
                                        near.size() > 1 ? " and its neighbours" : "", spoken(overhang->distance), rest),
                            overhang->distance);
            finding.other = other;
            locate(finding, overhang->position, prepared.dimensions());
        }
    }
    for (auto& fault : faults) findings.push_back(std::move(fault.second));
    return findings;
}

Findings check(const NoTunnelling& spec, const RuleInput& input) {
    if (!has_any_pair(input)) return no_pair_tested(input);
    ShapeIndices origins;
    Scene scene = moving_scene(spec, input, origins);
    const auto moves_alike = [&](const Shape& shape) {
        return shape.attributes().motion == scene.shapes[0].attributes().motion;
    };
    if (std::all_of(scene.shapes.begin(), scene.shapes.end(), moves_alike)) {
        return input.nothing_tested("none of these shapes moves against another; give them or the rule a motion");
    }
    const ContactOptions options{.swept = true, .masks = input.rule.masks};
    Findings findings;
    for (const Contact<3>& contact : PreparedScene::prepare(std::move(scene))->contacts(options)) {
        std::uint32_t a = origins[contact.a];
        std::uint32_t b = origins[contact.b];
        const auto selected = [&] { return has_index(input.a, a) && has_index(input.b, b); };
        if (!selected()) std::swap(a, b);
        if (!contact.tunnels || !selected()) continue;
        const std::string& other = input.prepared.shape(b).id;
        findings.push_back(input.fault(a,
                                       fmt::format("passes through {} within one step, meeting it at t = {}",
                                                   describe_shape(input.prepared.shape(b)), spoken(contact.time)),
                                       contact.time));
        findings.back().other = other;
        locate(findings.back(), contact.points[0], input.prepared.dimensions());
    }
    return findings;
}

}  // namespace collide
