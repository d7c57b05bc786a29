#include "rules/lint/lint.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include <fmt/core.h>

#include "bake/bake.hpp"
#include "json/value.hpp"
#include "readers/godot/file_cache.hpp"
#include "rules/guess/roles.hpp"
#include "rules/lint/faults_3d.hpp"
#include "rules/lint/godot_faults.hpp"
#include "rules/lint/outlines.hpp"
#include "rules/lint/prototypes.hpp"
#include "rules/lint/stacking.hpp"
#include "scene/properties.hpp"
#include "scene/roles.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Splits `sliver, duplicate`.
void add_listed_codes(std::string_view list, std::vector<std::string>& codes) {
    while (!list.empty()) {
        const std::size_t end = std::min(list.find_first_of(", "), list.size());
        if (end > 0) codes.push_back(lower_case(list.substr(0, end)));
        list.remove_prefix(std::min(end + 1, list.size()));
    }
}

// What a shape's properties mean to lint.
struct LintAttributes {
    std::string kind;      // its physics and its class
    std::string identity;  // the properties that would set it apart from a copy
    std::vector<std::string> ignored;
    Role role = Role::solid;  // as it is judged against other shapes
    bool has_joints = true;
};

// A guess spares a shape no fault of its own, and two coins in one place are a slip.
Role judged_role(const ShapeAttributes& shape, const RoleGuess& guess, const LintOptions& options) {
    if (!options.by_role) return Role::solid;
    if (guess.reason.empty()) return guess.role;
    if (glob_match_any(options.solids, shape.layer)) return Role::solid;
    return guess.role == Role::sensor ? Role::marker : guess.role;
}

LintAttributes lint_attributes(const ShapeAttributes& shape, Role role, bool by_role) {
    const std::string& properties = shape.properties;
    LintAttributes attributes{by_role ? physics_of(shape) : physics_properties(properties)};
    attributes.role = role;
    attributes.has_joints =
        by_role ? role == Role::solid || role == Role::one_way : role_of({.properties = properties}) != Role::sensor;
    attributes.identity = role_name(attributes.role);
    if (!properties.starts_with('{')) return attributes;
    const JsonDocument file({properties}, {});
    std::map<std::string, std::string> sorted;
    file.root().each_member([&](const JsonValue& member) {
        if (!equal_ignoring_case(member.key(), kLintIgnoreProperty)) {
            sorted[std::string(member.key())] = member.json();
        } else if (member.is_list() || member.is_text()) {
            for (const JsonValue& item : member.is_list() ? member.items() : std::vector{member}) {
                if (item.is_text()) add_listed_codes(item.text(), attributes.ignored);
            }
        } else if (member.is_flag() && member.flag()) {
            attributes.ignored.emplace_back("*");
        }
    });
    attributes.kind += sorted["class"];
    // A marker is its name.
    if (attributes.role != Role::marker) sorted.erase("name");
    // Where a Godot shape came from makes no difference, and nor does which of the bodies that never move it is in.
    if (sorted.contains("collision_mask") && sorted.contains("body")) {
        for (const char* name : {"resource", "scene"}) sorted.erase(name);
        if (sorted["class"].starts_with("\"StaticBody")) sorted.erase("body");
    }
    for (const auto& [name, value] : sorted) attributes.identity.append(name).append("=").append(value).append("\n");
    return attributes;
}

bool is_selected(const LintOptions& options, std::string_view code) {
    const bool possible = code != "target-rejects" || !options.target.takes_everything();
    return possible && (options.select.empty() || glob_match_any(options.select, code)) &&
           !glob_match_any(options.ignore, code);
}

class Linter {
public:
    Linter(const PreparedScene& prepared, const LintOptions& options)
        : prepared_(prepared), scene_(prepared.scene()), options_(options) {
        const RoleGuesses guesses = guess_roles(scene_);
        for (std::uint32_t i = 0; i < scene_.shapes.size(); ++i) {
            const ShapeAttributes& attributes = scene_.shapes[i].attributes();
            const Role role = judged_role(attributes, guesses[i], options);
            const auto [known, is_new] = by_properties_.try_emplace({attributes.properties, attributes.role, role});
            if (is_new) known->second = lint_attributes(attributes, role, options.by_role);
            attributes_.push_back(&known->second);
            index_of_[scene_.shapes[i].id] = i;
        }
    }

    Findings run() {
        for (const Diagnostic& warning : prepared_.geometry_warnings()) findings_.push_back({warning});
        spread_crossings(scene_, findings_);
        collect(scene_.shapes.size(), [&](std::size_t i) { return find_collapsed(scene_, i); });
        collect(scene_.shapes.size(), [&](std::size_t i) { return lint_shape(i); });
        if (wants("duplicate") || wants("buried")) {
            const std::vector<ShapeIndices> groups = group_shapes(false);
            collect(groups.size(), [&](std::size_t i) { return find_needless_shapes(prepared_, groups[i]); });
        }
        if (prepared_.dimensions() == 2 && (wants("hairline-gap") || wants("tiny-step"))) {
            const std::vector<ShapeIndices> groups = group_shapes(true);
            collect(groups.size(), [&](std::size_t i) { return find_bad_joints(scene_, groups[i], options_.gap); });
        }
        if (wants("uneven-scale")) append(find_uneven_scales(scene_));
        if (wants("blind-area")) {
            godot::FileCache own;
            append(find_blind_areas(scene_, options_.godot_files ? *options_.godot_files : own));
        }
        Findings findings = wants("inert-shape") ? find_inert_shapes(scene_) : Findings();
        std::erase_if(findings,
                      [&](const Finding& inert) { return is_ignored_on(inert.diagnostic.shape, "inert-shape"); });
        for (Finding& finding : finish()) findings.push_back(std::move(finding));
        RepeatFilter().drop_repeats(scene_, findings);
        return findings;
    }

private:
    bool wants(std::string_view code) const { return is_selected(options_, code); }

    void append(Findings some) { std::move(some.begin(), some.end(), std::back_inserter(findings_)); }

    void collect(std::size_t count, FunctionRef<Findings(std::size_t)> find) {
        std::vector<Findings> found(count);
        parallel_for(count, [&](std::size_t i) { found[i] = find(i); });
        for (Findings& some : found) append(std::move(some));
    }

    Findings lint_shape(std::size_t index) const {
        Findings findings;
        if (wants("sliver") && prepared_.dimensions() == 2) findings = find_slivers(scene_, index, options_.gap);
        if (prepared_.dimensions() == 3) findings = find_faults_3d(scene_, index);
        if (!wants("target-rejects")) return findings;
        if (prepared_.dimensions() != 2)
            throw Error("mixed-dimensions", "expected a 2D scene for a target", scene_.name);
        const BakeOptions bake_options{.target = options_.target, .pixels_per_meter = options_.pixels_per_meter};
        const Shape& shape = scene_.shapes[index];
        for (const Diagnostic& rejection :
             judge_part(shape.part, bake_options, role_of(shape.attributes())).rejections) {
            findings.push_back(shape_finding(scene_, index, "target-rejects", rejection.message));
            findings.back().diagnostic.position = rejection.position;
        }
        return findings;
    }

    // Like shapes that are linked by bounds within a gap of each other. Sensors and decor are left out. As solids, so
    // are markers, only physics and class must agree, and the layers of `solids` are all alike.
    std::vector<ShapeIndices> group_shapes(bool as_solids) const {
        using Likeness = std::tuple<std::string_view, std::string_view, std::string_view, bool, Vec3>;
        std::map<Likeness, ShapeIndices> alike;
        for (std::uint32_t i = 0; i < scene_.shapes.size(); ++i) {
            const ShapeAttributes& attributes = scene_.shapes[i].attributes();
            const Role role = attributes_[i]->role;
            if (prepared_.bounds(i).empty() || role == Role::sensor || role == Role::decor) continue;
            if (as_solids && !attributes_[i]->has_joints) continue;
            const bool pooled = as_solids && glob_match_any(options_.solids, attributes.layer);
            const std::string_view layer = pooled ? std::string_view() : attributes.layer;
            const std::string_view kind = pooled      ? std::string_view()
                                          : as_solids ? attributes_[i]->kind
                                                      : attributes_[i]->identity;
            alike[{attributes.space, layer, kind, pooled, attributes.motion}].push_back(i);
        }
        std::vector<ShapeIndices> groups;
        for (const auto& [likeness, members] : alike) {
            add_linked(members, as_solids ? options_.gap.value_or(tolerance::kWidestSlip) : 0, groups);
        }
        return groups;
    }

    void add_linked(const ShapeIndices& members, double gap, std::vector<ShapeIndices>& groups) const {
        const ShapeTree tree(prepared_, members);
        std::vector<bool> taken(members.size());
        std::size_t pairs = 0;
        for (std::size_t seed = 0; seed < members.size(); ++seed) {
            if (taken[seed]) continue;
            taken[seed] = true;
            ShapeIndices& group = groups.emplace_back(1, members[seed]);
            for (std::size_t next = 0; next < group.size(); ++next) {
                tree.for_each_near(group[next], gap + scene_.settings.tolerance, [&](std::uint32_t i) {
                    require_pairs_within_limit(prepared_, ++pairs / 2);
                    if (!taken[i]) group.push_back(members[i]);
                    taken[i] = true;
                });
            }
            std::sort(group.begin(), group.end());
        }
    }

    bool is_ignored_on(const std::string& id, const std::string& code) const {
        const auto found = index_of_.find(id);
        const auto names_it = [&](std::string_view entry) {
            const std::size_t colon = entry.find(':');
            return colon != std::string_view::npos && glob_match(entry.substr(0, colon), code) &&
                   glob_match(entry.substr(colon + 1), id);
        };
        return (found != index_of_.end() && glob_match_any(attributes_[found->second]->ignored, code)) ||
               std::any_of(options_.ignore.begin(), options_.ignore.end(), names_it);
    }

    // Whether the fault would show in play, going by what the shape is for.
    bool matters(std::string_view code, const std::string& id, const std::string& other_id) const {
        const Shape* other = other_id.empty() ? nullptr : &scene_.shapes[index_of_.at(other_id)];
        if (!matters_in_godot(code, scene_.shapes[index_of_.at(id)], other)) return false;
        const Role role = attributes_[index_of_.at(id)]->role;
        if (role == Role::marker && scene_.shapes[index_of_.at(id)].attributes().role) return code == "duplicate";
        if (role == Role::marker) return code != "buried";
        return role != Role::one_way || (code != "buried" && code != "hairline-gap");
    }

    Findings finish() {
        std::erase_if(findings_, [&](const Finding& finding) {
            const std::string& code = finding.diagnostic.code;
            return !wants(code) || !matters(code, finding.diagnostic.shape, finding.other) ||
                   (code == "hairline-gap" && !finding.other.empty() &&
                    !matters(code, finding.other, finding.diagnostic.shape)) ||
                   is_ignored_on(finding.diagnostic.shape, code) ||
                   (!finding.other.empty() && is_ignored_on(finding.other, code));
        });
        for (Finding& finding : findings_) {
            Diagnostic& diagnostic = finding.diagnostic;
            for (const LintCode& code : kLintCodes) {
                if (code.name == diagnostic.code) diagnostic.severity = code.severity;
            }
            point_at_form(diagnostic, scene_.shapes[index_of_.at(diagnostic.shape)]);
            Vec3 position = prepared_.bounds(index_of_.at(diagnostic.shape)).centre();
            if (std::isnan(position.x))
                position = in_space(scene_.shapes[index_of_.at(diagnostic.shape)].part.placement.position);
            for (std::size_t axis = 0; axis < diagnostic.position.size(); ++axis) {
                position[static_cast<int>(axis)] = diagnostic.position[axis];
            }
            locate(finding, position, prepared_.dimensions());
        }
        std::stable_sort(findings_.begin(), findings_.end(), [&](const Finding& a, const Finding& b) {
            return index_of_.at(a.diagnostic.shape) < index_of_.at(b.diagnostic.shape);
        });
        return std::move(findings_);
    }

    const PreparedScene& prepared_;
    const Scene& scene_;
    const LintOptions& options_;
    std::map<std::tuple<std::string_view, std::optional<Role>, Role>, LintAttributes> by_properties_;
    std::vector<const LintAttributes*> attributes_;
    std::unordered_map<std::string_view, std::uint32_t> index_of_;
    Findings findings_;
};

}  // namespace

void validate(const LintOptions& options) {
    std::vector<std::string_view> names;
    for (const LintCode& code : kLintCodes) names.push_back(code.name);
    const auto require_known = [&](std::string_view glob) {
        if (std::any_of(names.begin(), names.end(), [&](std::string_view name) { return glob_match(glob, name); }))
            return;
        std::string hint = did_you_mean(glob, names);
        if (hint.empty()) {
            for (const std::string_view name : names)
                hint.append(hint.empty() ? "; the codes are " : ", ").append(name);
        }
        throw Error("usage", fmt::format("unknown lint code \"{}\"{}", glob, hint));
    };
    for (const std::string& code : options.select) require_known(code);
    for (const std::string& entry : options.ignore) require_known(std::string_view(entry).substr(0, entry.find(':')));
    if (std::none_of(names.begin(), names.end(), [&](std::string_view name) { return is_selected(options, name); })) {
        throw Error("usage", "no lint code is left to look for; target-rejects needs a target");
    }
    validate(BakeOptions{.target = options.target, .pixels_per_meter = options.pixels_per_meter});
}

Findings lint(const PreparedScene& prepared, const LintOptions& options) {
    return Linter(prepared, options).run();
}

}  // namespace collide
