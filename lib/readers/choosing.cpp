#include "readers/choosing.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

#include "readers/options.hpp"
#include "readers/project.hpp"
#include "readers/stand_in.hpp"
#include "scene/selector.hpp"
#include "scene/what.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

std::vector<bool> matches_or_warn(const std::string& what, const Source& source, const Scene& scene) {
    const ShapeList shapes = shape_list(scene);
    std::vector<bool> marks = matching_shapes(what, shapes);
    const bool matched = std::find(marks.begin(), marks.end(), true) != marks.end();
    const ReadOptions& options = source.options;
    if (std::find(options.from_project.begin(), options.from_project.end(), what) == options.from_project.end()) {
        if (!matched) source.context.warn(source.at(0), "no-match", explain_no_match(what, shapes));
        return marks;
    }
    // A project's files share its WHATs, and one level may well have no coins.
    const std::string hint = matched ? "" : suggest_match(what, shapes);
    if (!hint.empty()) source.context.warn(source.at(0), "unused-selector", "no shape matches \"" + what + '"' + hint);
    if (matched || !hint.empty()) options.projects->settle(options.project, what);
    return marks;
}

void give_role(Role role, const std::vector<bool>& marks, Scene& scene) {
    std::shared_ptr<const ShapeAttributes> before;
    std::shared_ptr<const ShapeAttributes> after;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (!marks[i]) continue;
        Shape& shape = scene.shapes[i];
        if (!after || shape.shared_attributes != before) {
            before = shape.shared_attributes;
            ShapeAttributes attributes = shape.attributes();
            attributes.role = role;
            after = std::make_shared<const ShapeAttributes>(std::move(attributes));
        }
        shape.shared_attributes = after;
    }
}

// False only if the options leave out every shape whose `key` has this value.
bool may_keep(const ReadOptions& options, std::string_view key, std::string_view value) {
    const auto may_match = [&](const std::string& what) { return may_match_with(what, key, value); };
    const auto matches_all = [&](const std::string& what) { return matches_all_with(what, key, value); };
    bool decor = false;
    for (const std::string& text : options.roles) {
        const RoleRule rule = parse_role_rule(text);
        decor = rule.role == Role::decor ? decor || matches_all(rule.what) : decor && !may_match(rule.what);
    }
    return !decor && (options.only.empty() || std::any_of(options.only.begin(), options.only.end(), may_match)) &&
           std::none_of(options.except.begin(), options.except.end(), matches_all);
}

// A spoiled layer that an import made decor: nobody knows which of its shapes a rule would have given another role.
void refuse_revived_layers(const ReadOptions& options, const Scene& scene) {
    for (const Shape& shape : scene.shapes) {
        const StandIn* stand_in = stand_in_of(shape.part);
        const std::string& layer = shape.attributes().layer;
        if (stand_in == nullptr || !stand_in->is_whole_layer || !may_keep_layer(options, layer)) continue;
        for (const std::string& text : options.roles) {
            const RoleRule rule = parse_role_rule(text);
            if (rule.role != Role::decor && may_match_with(rule.what, "layer", layer)) throw Error(stand_in->fault);
        }
    }
}

}  // namespace

void choose_shapes(const Source& source, Scene& scene, bool keep_decor) {
    const ReadOptions& options = source.options;
    const Diagnostics& warnings = source.context.warnings;
    const std::size_t warnings_before = warnings.size();
    for (const std::string& text : options.roles) {
        const RoleRule rule = parse_role_rule(text);
        give_role(rule.role, matches_or_warn(rule.what, source, scene), scene);
    }
    std::vector<bool> kept(scene.shapes.size(), true);
    const auto narrow = [&](const std::vector<std::string>& whats, bool wanted) {
        std::vector<bool> any(kept.size());
        for (const std::string& what : whats) {
            const std::vector<bool> marks = matches_or_warn(what, source, scene);
            std::transform(any.begin(), any.end(), marks.begin(), any.begin(), std::logical_or());
        }
        for (std::size_t i = 0; !whats.empty() && i < kept.size(); ++i) kept[i] = kept[i] && any[i] == wanted;
    };
    narrow(options.only, true);
    narrow(options.except, false);
    for (const std::string& glob : options.layers) {
        const auto on_layer = [&](const Shape& shape) { return glob_match(glob, shape.attributes().layer); };
        if (std::any_of(scene.shapes.begin(), scene.shapes.end(), on_layer)) continue;
        source.context.warn(source.at(0), "no-match", explain_no_match({.layers = {glob}}, scene));
    }
    if (!keep_decor && !options.roles.empty()) refuse_revived_layers(options, scene);
    const auto is_left_out = [&](const Shape& shape) {
        const ShapeAttributes& attributes = shape.attributes();
        return !kept[&shape - scene.shapes.data()] || (attributes.role == Role::decor && !keep_decor) ||
               (!options.layers.empty() && !glob_match_any(options.layers, attributes.layer));
    };
    const auto must_go = [&](const Shape& shape) { return is_left_out(shape) || stand_in_of(shape.part) != nullptr; };
    // Mostly none must, and finding that out on one thread would add a twentieth to reading a large scene.
    constexpr std::size_t kBlock = 16384;
    std::atomic<bool> any_to_remove = false;
    parallel_blocks(scene.shapes.size(), kBlock, [&](Block block) {
        if (std::any_of(scene.shapes.data() + block.begin, scene.shapes.data() + block.end, must_go))
            any_to_remove = true;
    });
    if (any_to_remove) {
        std::erase_if(scene.shapes, is_left_out);
        for (const Shape& shape : scene.shapes) {
            const StandIn* stand_in = stand_in_of(shape.part);
            if (stand_in != nullptr && !keep_decor) throw Error(stand_in->fault);
        }
    }
    const auto is_no_match = [](const Diagnostic& warning) { return warning.code == "no-match"; };
    if (scene.shapes.empty() && !kept.empty() &&
        std::none_of(warnings.begin() + warnings_before, warnings.end(), is_no_match)) {
        const std::string by = options.in_project ? ", with those of " + options.project : "";
        source.context.warn(source.at(0), "no-match", "every shape is left out by the reading options" + by);
    }
    std::erase_if(scene.levels,
                  [&](const Level& level) { return !level.name.empty() && !may_keep(options, "level", level.name); });
}

bool may_keep_layer(const ReadOptions& options, std::string_view layer) {
    return (options.layers.empty() || glob_match_any(options.layers, layer)) && may_keep(options, "layer", layer);
}

}  // namespace collide
