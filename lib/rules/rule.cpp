#include "rules/rule.hpp"

#include <fmt/core.h>

#include "rules/rule_input.hpp"

namespace collide {

Finding Subject::fault(std::size_t place, std::string message, std::optional<double> amount) const {
    Finding finding = shape_finding(asset.scene(), place, rule.code, std::move(message));
    finding.amount = amount;
    return finding;
}

Finding Subject::file_fault(std::string message, std::optional<double> amount) const {
    Finding finding = file_finding(asset.scene().name, rule.code, std::move(message));
    finding.amount = amount;
    return finding;
}

Findings Subject::nothing_tested(const std::string& why) const {
    return rule.allow_empty ? Findings{} : Findings{file_finding(asset.scene().name, kNothingTested, why)};
}

double Subject::slack(std::size_t place) const {
    const Bounds3 bounds = asset.bounds(place);
    const double noise = bounds.empty() ? 0 : tolerance::kSeamWidth * tolerance::rounding(magnitude(bounds));
    return asset.scene().settings.tolerance + noise;
}

std::string in_space_named(const std::string& space) {
    return space.empty() ? "" : fmt::format(" in space \"{}\"", space);
}

Findings check_rule(const Rule& rule, const Asset& asset) {
    const Scene& scene = asset.scene();
    Subject subject{rule, asset, select_shapes(rule.a, scene)};
    subject.b = rule.b ? select_shapes(*rule.b, scene) : subject.a;
    if (!std::holds_alternative<Exists>(rule.demand) && (subject.a.empty() || subject.b.empty())) {
        Findings findings;
        if (subject.a.empty() && !rule.a.allow_empty)
            findings = subject.nothing_tested(explain_no_match(rule.a, scene));
        if (findings.empty() && rule.b && subject.b.empty() && !rule.b->allow_empty) {
            findings = subject.nothing_tested(explain_no_match(*rule.b, scene));
        }
        return findings;
    }
    try {
        return std::visit([&](const auto& demand) { return check(demand, subject); }, rule.demand);
    } catch (const Error& error) {
        if (!error.diagnostic().file.empty()) throw;
        throw Error(error.diagnostic().code, error.diagnostic().message, scene.name);
    }
}

}  // namespace collide
