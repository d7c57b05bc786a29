#include "rules/rule.hpp"

#include <fmt/core.h>

#include "rules/rule_input.hpp"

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

Findings check_rule(const Rule& rule, const PreparedScene& prepared) {
    const Scene& scene = prepared.scene();
    RuleInput input{rule, prepared, select_shapes(rule.a, scene)};
    input.b = rule.b ? select_shapes(*rule.b, scene) : input.a;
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

}  // namespace collide
