#include "suite/exceptions.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace collide {
namespace {

using Exceptions = std::vector<const KnownException*>;

// Adds those that excuse the finding, were it about `shape`, and says whether there are any.
bool add_excuses(const Exceptions& exceptions, const Finding& finding, const std::string& shape,
                 std::set<const KnownException*>& excuses) {
    bool any = false;
    for (const KnownException* known : exceptions) {
        if (shape.empty() || (!known->code.empty() && !glob_match(known->code, finding.diagnostic.code))) continue;
        const auto names = [&](const std::string& first, const std::string& second) {
            return !first.empty() && glob_match(known->id, first) &&
                   (known->other.empty() || (!second.empty() && glob_match(known->other, second)));
        };
        if (!names(shape, finding.other) && !names(finding.other, shape)) continue;
        excuses.insert(known);
        any = true;
    }
    return any;
}

void drop_formerly_excepted(Rule rule, const Exceptions& exceptions, const PreparedScene& prepared, Findings& findings,
                            ExceptionUse& use) {
    std::get<LintOptions>(rule.spec).by_role = false;
    std::set<std::string> copies;
    for (const Finding& former : check_rule(rule, prepared)) {
        const Diagnostic& about = former.diagnostic;
        if (add_excuses(exceptions, former, about.shape, use.overtaken) && about.code == "duplicate")
            copies.insert(about.shape);
    }
    // A copy is still a copy, but perhaps of another shape.
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.diagnostic.code == "duplicate" && copies.contains(finding.diagnostic.shape);
    });
}

}  // namespace

std::size_t drop_excepted(const SuiteRule& rule, const std::string& file, const PreparedScene& prepared,
                          Findings& findings, ExceptionUse& use) {
    Exceptions exceptions;
    for (const KnownException& known : rule.exceptions) {
        if (known.file.empty() || path_matches(known.file, file)) exceptions.push_back(&known);
    }
    const std::size_t before = findings.size();
    std::erase_if(findings, [&](const Finding& finding) {
        const auto excuses = [&](const std::string& id) { return add_excuses(exceptions, finding, id, use.used); };
        return excuses(finding.diagnostic.shape) ||
               std::any_of(finding.repeats.begin(), finding.repeats.end(), excuses);
    });
    const auto may_be_overtaken = [&](const KnownException* known) {
        return !use.used.contains(known) && !select_shapes({.ids = {known->id}}, prepared.scene()).empty();
    };
    if (std::holds_alternative<LintOptions>(rule.rule.spec) &&
        std::any_of(exceptions.begin(), exceptions.end(), may_be_overtaken)) {
        drop_formerly_excepted(rule.rule, exceptions, prepared, findings, use);
    }
    return before - findings.size();
}

}  // namespace collide
