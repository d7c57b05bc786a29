#include "suite/rule_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "readers/native/lone_shapes.hpp"
#include "readers/options.hpp"
#include "scene/collider_names.hpp"
#include "suite/stored_format.hpp"
#include "support/input.hpp"
#include "support/text.hpp"
#include "world/query_shape.hpp"
#include "world/reach/convex_body.hpp"
#include "writers/engines/targets.hpp"

namespace collide {
namespace {

struct RuleSource {
    const JsonValue& value;
    const std::string& folder;
    const ReadOptions& read;

    JsonValue operator[](std::string_view key) const { return value[key]; }
};

// The place of the value's text among `names`.
std::size_t read_choice(const JsonValue& value, const std::vector<std::string_view>& names) {
    std::string word = value.is_text() ? lower_case(value.text()) : "";
    std::replace(word.begin(), word.end(), '_', '-');
    const auto found = std::find(names.begin(), names.end(), word);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    if (const std::string hint = did_you_mean(word, names); !word.empty() && !hint.empty()) {
        value.fail("bad-value", fmt::format("\"{}\" is unknown{}", word, hint));
    }
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "one of " : ", ").append(name);
    value.expected(list);
}

Per read_per(const JsonValue& value, Per finest, Per fallback) {
    constexpr std::string_view kNames[] = {"piece", "shape", "space", "file", "level"};
    if (!value.exists()) return fallback;
    const auto first = static_cast<std::size_t>(finest);
    // A rule that holds for each level takes that for its file.
    return std::min(static_cast<Per>(first + read_choice(value, {kNames + first, std::end(kNames)})), Per::file);
}

std::size_t read_count(const JsonValue& value) {
    return static_cast<std::size_t>(value.integer(0, INT32_MAX));
}

// `0.1` or `"10%"`.
std::optional<double> read_share(const JsonValue& value) {
    if (!value.exists()) return std::nullopt;
    const std::string text = value.is_text() ? value.text() : "";
    double share = -1;
    if (!text.ends_with('%')) {
        share = value.number();
    } else if (parse_decimal(text.substr(0, text.size() - 1), share)) {
        share /= 100;
    }
    if (share < 0 || share >= 1) value.expected(R"(a share of at least 0 and below 1, such as 0.1 or "10%")");
    return share;
}

// Gives a usage error the place where the value was written.
void validate_at(const JsonValue& value, FunctionRef<void()> validate_it) {
    try {
        validate_it();
    } catch (const Error& error) {
        if (error.diagnostic().code != "usage") throw;
        value.fail("bad-value", error.diagnostic().message);
    }
}

BakeOptions read_target(const RuleSource& rule) {
    BakeOptions options;
    options.pixels_per_meter = rule["pixels_per_meter"].length_or(options.pixels_per_meter);
    validate_at(rule["target"], [&] {
        options.target = target_named(lower_case(rule["target"].text_or("scene")));
        validate(options);
    });
    return options;
}

BakeOptions read_cutting(const RuleSource& rule) {
    BakeOptions options = read_target(rule);
    if (const JsonValue convex = rule["convex"]; convex.exists()) {
        const double amount = convex.is_text() ? read_share(convex).value_or(0) : convex.length_or(0);
        if (amount == 0) convex.expected(R"(a distance above 0, such as 0.05 or "2%")");
        options.convex = {amount, convex.is_text()};
    }
    if (const JsonValue most = rule["max_vertices"]; most.exists()) {
        options.max_vertices = static_cast<unsigned>(std::min<std::size_t>(read_count(most), UINT32_MAX));
        if (options.max_vertices < (options.convex ? 4 : 3)) most.expected(options.convex ? "4 or more" : "3 or more");
        validate_at(most, [&] { validate(options); });
    }
    return options;
}

RuleSpec read_clearance(const RuleSource& rule) {
    if (rule["distance"].length_or(0) == 0) rule["distance"].expected("a distance above 0");
    return Clearance{rule["distance"].number()};
}

RuleSpec read_size(const RuleSource& rule) {
    SizeRange size;
    const auto read = [](const JsonValue& value, Vec3& axes) {
        if (value.exists()) axes = read_axes(value, axes);
    };
    read(rule["min"], size.least);
    read(rule["max"], size.most);
    size.area = {rule["min_area"].length_or(0), rule["max_area"].length_or(kInfinity)};
    if (largest(size.least) <= 0 && size.most == Vec3::all(kInfinity) && size.area.low == 0 &&
        size.area.high == kInfinity) {
        rule.value.fail("bad-value", "size would check nothing; give it min, max, min_area or max_area");
    }
    if (largest(size.least - size.most) > 0 || size.area.empty())
        rule.value.fail("bad-value", "a minimum is above its maximum");
    return size;
}

RuleSpec read_exists(const RuleSource& rule) {
    Exists exists{.per = read_per(rule["per"], Per::space, Per::file)};
    if (rule["count"].exists()) {
        if (rule["min"].exists() || rule["max"].exists()) rule["count"].fail("bad-value", "give count, or min and max");
        exists.least = exists.most = read_count(rule["count"]);
    }
    if (rule["max"].exists()) exists.most = read_count(rule["max"]);
    exists.least = rule["min"].exists() ? read_count(rule["min"]) : std::min(exists.least, exists.most);
    if (exists.least > exists.most) rule["min"].fail("bad-value", "the minimum is above the maximum");
    if (exists.least == 0 && exists.most == SIZE_MAX)
        rule.value.fail("bad-value", "exists would check nothing; give it a max");
    return exists;
}

RuleSpec read_lint(const RuleSource& rule) {
    const BakeOptions bake = read_target(rule);
    LintOptions options{rule["codes"].texts(), rule["ignore"].texts(), std::nullopt, rule["solids"].texts(),
                        bake.target,           bake.pixels_per_meter};
    if (rule["gap"].exists()) options.gap = rule["gap"].length_or(0);
    validate_at(rule.value, [&] { validate(options); });
    return options;
}

RuleSpec read_fits_sprite(const RuleSource& rule) {
    constexpr std::string_view kImageKeys[] = {"alpha", "frame_size"};
    FitsSprite fit{.max_outside = read_share(rule["max_outside"]),
                   .max_empty = read_share(rule["max_empty"]),
                   .image = {rule["image"].text_or(""), rule.folder},
                   .read = overridden(rule.read, read_options(rule.value, kImageKeys))};
    if (!fit.max_outside && !fit.max_empty) {
        rule.value.fail("bad-value", "fits-sprite would check nothing; give it max_outside or max_empty");
    }
    if (rule["position"].exists()) fit.position = in_plane(read_axes(rule["position"]));
    if (!rule["sprite"].exists()) return fit;
    for (const std::string_view key : {"image", "frame_size", "position", "alpha"}) {
        if (rule[key].exists()) rule[key].fail("bad-value", "this describes an image, but the sprite is a shape");
    }
    fit.sprite = read_selector(rule["sprite"]);
    return fit;
}

// `0.05` or `"2%"`.
LengthOrShare read_length_or_share(const JsonValue& value) {
    if (!value.exists()) value.expected(R"(a distance, or a share such as "2%")");
    const bool is_share = value.is_text() && value.text_view().ends_with('%');
    return {is_share ? read_share(value).value_or(0) : value.length_or(0), is_share};
}

RuleSpec read_fits_mesh(const RuleSource& rule) {
    FitsMesh fit{.distance = read_length_or_share(rule["distance"]),
                 .overhang = read_length_or_share(rule[rule["overhang"].exists() ? "overhang" : "distance"]),
                 .model = {rule["model"].text_or(""), rule.folder},
                 .finds_colliders = !rule["of"].exists()};
    if (rule["mesh"].exists()) fit.mesh = read_selector(rule["mesh"]);
    return fit;
}

Walk read_walk(const RuleSource& rule) {
    Walk walk{.within_levels = rule["within_levels"].flag_or(false)};
    if (rule["blockers"].exists()) walk.blockers = read_selector(rule["blockers"]);
    if (!rule["body"].exists()) return walk;
    walk.body = LoneShapeReader(2, rule.folder).read(rule["body"]);
    try {
        convex_body(QueryShape<2>().of_part(*walk.body), "the body");
    } catch (const Error& error) {
        rule["body"].fail(error.diagnostic().code, error.diagnostic().message);
    }
    return walk;
}

// The selectors that a rule takes: `of`; `a` and perhaps `b`; both; `from`; `from` and `to`.
enum class Sides : std::uint8_t { one, one_or_two, two, start, start_and_target };

struct RuleRow {
    std::string_view code;
    Sides sides;
    std::vector<std::string_view> keys;
    RuleSpec (*read)(const RuleSource&);
};

std::vector<RuleRow> rule_rows() {
    using R = const RuleSource&;
    return {
        {"no-overlap",
         Sides::one_or_two,
         {"depth"},
         [](R rule) -> RuleSpec { return NoOverlap{rule["depth"].length_or(0)}; }},
        {"no-contact", Sides::one_or_two, {}, [](R) -> RuleSpec { return NoContact{}; }},
        {"clearance", Sides::one_or_two, {"distance"}, read_clearance},
        {"must-touch",
         Sides::one_or_two,
         {"within", "any"},
         [](R rule) -> RuleSpec {
             return MustTouch{rule["within"].length_or(0), rule["any"].flag_or(false)};
         }},
        {"must-overlap",
         Sides::one_or_two,
         {"depth", "any"},
         [](R rule) -> RuleSpec {
             return MustOverlap{rule["depth"].length_or(0), rule["any"].flag_or(false)};
         }},
        {"inside", Sides::two, {"overhang"}, [](R rule) -> RuleSpec { return Inside{rule["overhang"].length_or(0)}; }},
        {"no-tunnelling",
         Sides::one_or_two,
         {"motion"},
         [](R rule) -> RuleSpec {
             return rule["motion"].exists() ? NoTunnelling{read_axes(rule["motion"])} : NoTunnelling{};
         }},
        {"max-pieces",
         Sides::one,
         {"limit", "target", "pixels_per_meter", "convex", "max_vertices"},
         [](R rule) -> RuleSpec {
             return MaxPieces{read_count(rule["limit"]), read_per(rule["per"], Per::shape, Per::shape),
                              read_cutting(rule)};
         }},
        {"max-vertices",
         Sides::one,
         {"limit"},
         [](R rule) -> RuleSpec {
             return MaxVertices{read_count(rule["limit"]), read_per(rule["per"], Per::piece, Per::shape)};
         }},
        {"size", Sides::one, {"min", "max", "min_area", "max_area"}, read_size},
        {"exists", Sides::one, {"count", "min", "max"}, read_exists},
        {"lint", Sides::one, {"codes", "ignore", "gap", "solids", "target", "pixels_per_meter"}, read_lint},
        {"fits-sprite",
         Sides::one,
         {"max_outside", "max_empty", "image", "sprite", "frame_size", "position", "alpha"},
         read_fits_sprite},
        {"fits-mesh", Sides::one, {"distance", "overhang", "mesh", "model"}, read_fits_mesh},
        {"reachable",
         Sides::start_and_target,
         {"body", "blockers", "masks", "any", "within_levels"},
         [](R rule) -> RuleSpec {
             return Reachable{read_walk(rule), rule["any"].flag_or(false)};
         }},
        {"enclosed",
         Sides::start,
         {"body", "blockers", "masks"},
         [](R rule) -> RuleSpec { return Enclosed{read_walk(rule)}; }},
    };
}

KnownException read_exception(const JsonValue& value) {
    constexpr std::string_view kKeys[] = {"id", "file", "code", "reason"};
    if (value.is_object()) value.allow_only(kKeys);
    const JsonValue named = value.is_object() ? value["id"] : value;
    const std::vector<std::string> ids = named.texts();
    if (ids.empty() || ids.size() > 2) named.expected("an id, or a pair of ids");
    return {ids[0], ids.size() == 2 ? ids[1] : "", value["file"].text_or(""), value["code"].text_or(""), value.line()};
}

}  // namespace

SuiteRule read_rule(const JsonValue& value, const std::string& folder, const ReadOptions& read) {
    if (!value.is_object()) value.expected(R"(a rule such as {"rule": "lint"})");
    const std::vector<RuleRow> forms = rule_rows();
    std::vector<std::string_view> codes;
    codes.reserve(forms.size());
    for (const RuleRow& form : forms) codes.push_back(form.code);
    const RuleRow& form = forms[read_choice(value["rule"], codes)];

    const bool walks = form.sides == Sides::start || form.sides == Sides::start_and_target;
    const bool needs_second = form.sides == Sides::two || form.sides == Sides::start_and_target;
    const std::string_view first = walks ? "from" : form.sides == Sides::one ? "of" : "a";
    const std::string_view second = walks ? "to" : "b";
    std::vector<std::string_view> keys{"rule", "name", "description", "allow_empty", "except", "per", first};
    if (needs_second || form.sides == Sides::one_or_two) keys.push_back(second);
    if (form.sides == Sides::one_or_two) keys.emplace_back("masks");
    keys.insert(keys.end(), form.keys.begin(), form.keys.end());
    value.allow_only(keys);

    SuiteRule result{value["name"].text_or(form.code), {std::string(form.code), form.read({value, folder, read})}};
    Rule& rule = result.rule;
    const bool needs_first = walks || needs_second || value[second].exists();
    if (needs_first || value[first].exists()) rule.a = read_selector(value[first]);
    if (needs_second || value[second].exists()) rule.b = read_selector(value[second]);
    // A model that is held against itself marks its colliders.
    if (const auto* fit = std::get_if<FitsMesh>(&rule.spec);
        fit != nullptr && fit->finds_colliders && fit->model.text.empty())
        rule.a.layers = {kColliderLayer};
    rule.per_level = equal_ignoring_case(value["per"].text_or(""), "level");
    const bool counts = std::holds_alternative<MaxPieces>(rule.spec) ||
                        std::holds_alternative<MaxVertices>(rule.spec) || std::holds_alternative<Exists>(rule.spec);
    if (!counts) read_per(value["per"], Per::file, Per::file);
    rule.masks = value["masks"].flag_or(false);
    rule.allow_empty = value["allow_empty"].flag_or(false);
    for (const JsonValue& item : value["except"].items()) result.exceptions.push_back(read_exception(item));
    return result;
}

}  // namespace collide
