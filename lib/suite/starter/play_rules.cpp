#include "suite/starter/play_rules.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/core.h>

#include "json/value.hpp"
#include "json/writing.hpp"
#include "scene/selector.hpp"
#include "suite/rule_reader.hpp"
#include "suite/starter/suite_text.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// One way to write a rule. Of several, the first is taken that holds in the most levels.
struct Wording {
    std::string name;
    std::string keys;
};

struct Candidate {
    std::string code;
    std::vector<Wording> wordings;
    bool is_optional = false;  // a level may have nothing for it to test
};

enum class Standing : std::uint8_t { holds, untested, broken };

struct Trial {
    Standing standing = Standing::untested;
    std::string fault;
};

std::string selector_text(const std::vector<std::string>& whats) {
    return whats.size() == 1 ? json_string(whats[0]) : quoted_list(whats);
}

std::string text_of(const Candidate& candidate, const Wording& wording, bool allow_empty) {
    return fmt::format(R"({{"rule": "{}", "name": "{}", {}{}}})", candidate.code, wording.name, wording.keys,
                       allow_empty ? R"(, "allow_empty": true)" : "");
}

// What is put down by hand often sinks in a pixel or two.
Candidate free_of_solids(const std::string& name, const std::vector<std::string>& whats, const std::string& solids) {
    const std::string keys = fmt::format(R"("a": {}, "b": {})", selector_text(whats), solids);
    return {"no-overlap", {{name, keys}, {name, keys + R"(, "depth": 2)"}}, true};
}

std::vector<Candidate> candidates_for(const std::vector<Asset*>& levels, bool is_godot) {
    Samples samples;
    for (const Asset* level : levels) add_samples(samples, level->samples);
    const auto named_as = [&](Meaning meaning, bool by_own_name) {
        return whats_for(samples, [&](const Sample& sample) {
            const RoleGuess& guess = sample.guess;
            return guess.meaning == meaning && (is_godot || guess.role != Role::solid) &&
                   (!by_own_name || !guess.key.empty());
        });
    };
    // A layer named for the player may hold a camera too.
    const auto is_in_doubt = [&](const Sample& sample) {
        return sample.guess.meaning == Meaning::spawn && sample.guess.key.empty() &&
               std::any_of(samples.begin(), samples.end(), [&](const Sample& other) {
                   return other.attributes.layer == sample.attributes.layer && other.guess.meaning == Meaning::spawn &&
                          !other.guess.key.empty();
               });
    };
    const std::vector<std::string> spawns =
        named_as(Meaning::spawn, std::any_of(samples.begin(), samples.end(), is_in_doubt));
    const std::vector<std::string> pickups = named_as(Meaning::pickup, false);
    const std::string solids =
        is_godot ? R"({"role": "solid", "what": ["class=StaticBody*", "class=TileMap*"]})" : R"("role=solid")";
    const bool has_worlds =
        std::any_of(levels.begin(), levels.end(), [](const Asset* level) { return level->has_levels; });
    const auto in_each_level = [&](const std::string& thing, const std::string& of) -> Candidate {
        if (!has_worlds) return {"exists", {{"each level has " + thing, "\"of\": " + of}}};
        return {"exists",
                {{"each level has " + thing, fmt::format(R"("of": {}, "per": "level")", of)},
                 {"each file has " + thing, "\"of\": " + of}}};
    };
    std::vector<Candidate> all;
    if (!is_godot) all.push_back(in_each_level("solids", solids));
    if (!spawns.empty()) {
        if (!is_godot) all.push_back(in_each_level("a spawn", selector_text(spawns)));
        all.push_back(free_of_solids("spawns are not inside solids", spawns, solids));
    }
    if (!pickups.empty()) all.push_back(free_of_solids("pickups are not inside solids", pickups, solids));
    if (spawns.empty()) return all;
    const std::string walk =
        "\"from\": " + selector_text(spawns) + (is_godot ? R"(, "masks": true, "blockers": )" + solids : "");
    // Of a layer of coins, reaching one would do.
    const std::vector<std::string> targets = whats_for(samples, [&](const Sample& sample) {
        const RoleGuess& guess = sample.guess;
        return !sample.is_tiles && guess.role == Role::sensor &&
               (guess.meaning == Meaning::pickup || guess.meaning == Meaning::passage);
    });
    const auto add_walk = [&](const std::string& code, const std::string& name, std::vector<std::string> forms) {
        // Levels that are entered through doors do not touch.
        if (has_worlds) forms.push_back(forms[0] + R"(, "per": "level")");
        Candidate& candidate = all.emplace_back(Candidate{code, {}});
        for (std::string& keys : forms) candidate.wordings.push_back({name, std::move(keys)});
    };
    if (!targets.empty()) {
        const std::string keys = fmt::format(R"({}, "to": {}{})", walk, selector_text(targets),
                                             is_godot ? "" : R"(, "within_levels": true)");
        add_walk("reachable", "no pickup or exit is walled off", {keys, keys + R"(, "any": true)"});
    }
    add_walk("enclosed", "the player cannot leave", {walk});
    return all;
}

Trial try_rule(const Rule& rule, const PreparedScene& level) try {
    const Findings findings = check_rule(rule, level);
    if (findings.empty()) return {Standing::holds};
    const auto is_fault = [](const Finding& finding) { return finding.diagnostic.code != kNothingTested; };
    const auto fault = std::ranges::find_if(findings, is_fault);
    const Diagnostic& first = (fault != findings.end() ? *fault : findings[0]).diagnostic;
    return {first.code == kNothingTested ? Standing::untested : Standing::broken,
            fmt::format("{}: {}", describe_place(first), describe_problem(first))};
} catch (const Error& error) {
    return {Standing::broken, error.what()};
}

}  // namespace

std::vector<PlayRule> propose_play_rules(const std::vector<Asset*>& levels) {
    if (levels.empty()) return {};
    const bool is_godot = levels[0]->kind == AssetKind::godot;
    const std::vector<Candidate> candidates = candidates_for(levels, is_godot);
    std::vector<Rule> rules;
    for (const Candidate& candidate : candidates) {
        for (const Wording& wording : candidate.wordings) {
            const std::string text = text_of(candidate, wording, false);
            rules.push_back(read_rule(JsonDocument({text}, {}).root(), {}, {}).rule);
        }
    }
    std::vector<std::vector<Trial>> trials(rules.size(), std::vector<Trial>(levels.size()));
    parallel_for(rules.empty() ? 0 : levels.size(), [&](std::size_t i) {
        if (levels[i]->samples.empty()) return;
        const std::unique_ptr<const PreparedScene> level =
            PreparedScene::prepare(read_scene(levels[i]->path, levels[i]->read));
        for (std::size_t k = 0; k < rules.size(); ++k) trials[k][i] = try_rule(rules[k], *level);
    });
    const auto count = [](const std::vector<Trial>& some, Standing standing) {
        return std::count_if(some.begin(), some.end(), [&](const Trial& trial) { return trial.standing == standing; });
    };
    // Most Godot scenes are no levels, and what only they have does not belong in a rule.
    std::vector<Asset*> tested;
    for (std::size_t i = 0; is_godot && i < levels.size(); ++i) {
        const auto tests_it = [&](const std::vector<Trial>& some) { return some[i].standing != Standing::untested; };
        if (std::any_of(trials.begin(), trials.end(), tests_it)) tested.push_back(levels[i]);
    }
    if (is_godot && tested.size() != levels.size()) return propose_play_rules(tested);
    std::vector<PlayRule> proposals;
    auto first = trials.begin();
    for (const Candidate& candidate : candidates) {
        const auto end = first + static_cast<std::ptrdiff_t>(candidate.wordings.size());
        auto best = std::max_element(first, end, [&](const std::vector<Trial>& a, const std::vector<Trial>& b) {
            return count(a, Standing::holds) < count(b, Standing::holds);
        });
        // Where none holds, the most lenient has the fault that counts.
        if (count(*best, Standing::holds) == 0) best = count(end[-1], Standing::broken) > 0 ? end - 1 : first;
        const Wording& wording = candidate.wordings[static_cast<std::size_t>(best - first)];
        first = end;
        PlayRule rule{.name = wording.name, .holds_in = static_cast<std::size_t>(count(*best, Standing::holds))};
        const bool may_be_empty = candidate.is_optional && rule.holds_in != 0;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const Trial& trial = (*best)[i];
            if (trial.standing == Standing::holds || (trial.standing == Standing::untested && may_be_empty))
                rule.levels.push_back(levels[i]);
            if (trial.standing == Standing::broken && rule.objection.empty()) rule.objection = trial.fault;
        }
        rule.text = text_of(candidate, wording, rule.levels.size() != rule.holds_in);
        if (!rule.levels.empty() || !rule.objection.empty()) proposals.push_back(std::move(rule));
    }
    return proposals;
}

}  // namespace collide
