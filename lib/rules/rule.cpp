#include "rules/rule.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include <fmt/core.h>

#include "rules/rule_input.hpp"
#include "scene/levels.hpp"

namespace collide {

Finding RuleInput::fault(std::size_t index, std::string message, std::optional<double> amount) const {
    Finding finding = shape_finding(prepared.scene(), index, rule.code, std::move(message));
    finding.amount = amount;
    return finding;
}

Finding RuleInput::file_fault(std::string message, std::optional<double> amount) const {
    Finding finding = file_finding(prepared.scene().name, rule.code, std::move(message));
    finding.amount = amount;
    return finding;
}

Findings RuleInput::nothing_tested(const std::string& why) const {
    return rule.allow_empty ? Findings{} : Findings{file_finding(prepared.scene().name, kNothingTested, why)};
}

double RuleInput::slack(std::size_t index) const {
    const Bounds3 bounds = prepared.bounds(index);
    const double noise = bounds.empty() ? 0 : tolerance::kSeamWidth * tolerance::rounding(magnitude(bounds));
    return prepared.scene().settings.tolerance + noise;
}

std::string in_space_named(const std::string& space) {
    return space.empty() ? "" : fmt::format(" in space \"{}\"", space);
}

namespace {

Findings check_selected(const RuleInput& input) {
    const Rule& rule = input.rule;
    const Scene& scene = input.prepared.scene();
    if (!std::holds_alternative<Exists>(rule.spec) && (input.a.empty() || input.b.empty())) {
        Findings findings;
        if (input.a.empty() && !rule.a.allow_empty) findings = input.nothing_tested(explain_no_match(rule.a, scene));
        if (findings.empty() && rule.b && input.b.empty() && !rule.b->allow_empty) {
            findings = input.nothing_tested(explain_no_match(*rule.b, scene));
        }
        return findings;
    }
    try {
        return std::visit([&](const auto& spec) { return check(spec, input); }, rule.spec);
    } catch (const Error& error) {
        if (!error.diagnostic().file.empty()) throw;
        throw Error(error.diagnostic().code, error.diagnostic().message, scene.name);
    }
}

Findings check_each_level(const RuleInput& whole) {
    const Scene& scene = whole.prepared.scene();
    std::vector<std::string> level_of;
    std::vector<std::string> names;
    std::set<std::string> seen;
    const auto add_name = [&](const std::string& name) {
        if (seen.insert(name).second) names.push_back(name);
    };
    for (const Level& level : scene.levels) add_name(level.name);
    const LevelFinder levels(scene);
    for (const Shape& shape : scene.shapes) {
        level_of.push_back(levels.name_of(shape));
        add_name(level_of.back());
    }
    // A lone map is one level, with no name.
    if (std::all_of(names.begin(), names.end(), std::mem_fn(&std::string::empty))) return check_selected(whole);
    std::map<std::string, std::array<ShapeIndices, 2>> sides;
    for (const std::uint32_t index : whole.a) sides[level_of[index]][0].push_back(index);
    for (const std::uint32_t index : whole.b) sides[level_of[index]][1].push_back(index);
    const bool counts = std::holds_alternative<Exists>(whole.rule.spec);
    const bool has_targets = std::holds_alternative<Reachable>(whole.rule.spec) && !whole.rule.a.allow_empty;
    Findings findings;
    Findings untested;
    bool tested = false;
    for (const std::string& name : names) {
        if (has_targets && !whole.a.empty() && sides[name][0].empty() && !sides[name][1].empty()) {
            const Findings unreached = whole.nothing_tested(fmt::format("level \"{}\" has targets but no start", name));
            findings.insert(findings.end(), unreached.begin(), unreached.end());
        }
        // Shapes that belong to no level are judged together, but need not have what each level must.
        if (counts ? name.empty() : sides[name][0].empty()) continue;
        RuleInput input{whole.rule, whole.prepared, sides[name][0], sides[name][1], name};
        Findings found = input.b.empty() && !counts ? Findings() : check_selected(input);
        if (input.b.empty() && !counts && !whole.rule.b->allow_empty)
            found = input.nothing_tested("no shape has " + describe(*whole.rule.b));
        // One shape alone in its level has none of its kind to meet.
        const bool alone = !whole.rule.b && found.size() == 1 && found[0].diagnostic.code == kNothingTested;
        tested = tested || !alone;
        for (Finding& finding : found) {
            if (!name.empty()) finding.diagnostic.message.insert(0, fmt::format("in level \"{}\", ", name));
            (alone ? untested : findings).push_back(std::move(finding));
        }
    }
    return tested ? findings : untested.empty() ? check_selected(whole) : untested;
}

}  // namespace

Findings check_rule(const Rule& rule, const PreparedScene& prepared) {
    RuleInput input{rule, prepared, select_shapes(rule.a, prepared.scene())};
    input.b = rule.b ? select_shapes(*rule.b, prepared.scene()) : input.a;
    return rule.per_level ? check_each_level(input) : check_selected(input);
}

}  // namespace collide
