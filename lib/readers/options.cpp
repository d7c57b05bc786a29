#include "readers/options.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {

namespace {

template <class Value>
struct OptionField {
    std::string_view key;
    Value ReadOptions::*member;
};

constexpr OptionField<std::vector<std::string>> kListOptions[] = {
    {"layers", &ReadOptions::layers}, {"only", &ReadOptions::only},     {"except", &ReadOptions::except},
    {"solid", &ReadOptions::solid},   {"pixels", &ReadOptions::pixels}, {"animations", &ReadOptions::animations},
};

constexpr OptionField<std::string> kWordOptions[] = {
    {"from", &ReadOptions::from},
    {"frame_size", &ReadOptions::frame_size},
    {"slice_keys", &ReadOptions::slice_keys},
};

// `{"sensor": ["class=coin"]}`, or a list as the flag takes them.
std::vector<std::string> read_role_rules(const JsonValue& value) {
    if (!value.is_object()) return value.texts();
    std::vector<std::string> rules;
    for (const JsonValue& role : value.members()) {
        if (!role_named(role.key())) role.fail("bad-value", describe_unknown_role(role.key()));
        for (const std::string& what : role.texts()) rules.push_back(fmt::format("{}:{}", role.key(), what));
    }
    return rules;
}

}  // namespace

Selector read_selector(const JsonValue& value) {
    constexpr std::string_view kKeys[] = {"id", "layer", "space", "properties", "allow_empty", "role", "what"};
    if (value.is_text() || (value.is_list() && !value.items().empty())) return {.whats = value.texts()};
    if (!value.is_object()) value.expected(R"(a selector such as "class=coin" or {"layer": "wall"})");
    value.allow_only(kKeys);
    const auto globs = [&](std::string_view key) {
        std::vector<std::string> list = value[key].texts();
        if (list.empty() && value[key].exists()) value[key].expected("a glob or a list of globs");
        return list;
    };
    Selector selector{globs("id"), globs("layer"), globs("space")};
    for (const JsonValue& member : value["properties"].members()) {
        selector.properties.emplace_back(member.key(), member.json());
    }
    selector.allow_empty = value["allow_empty"].flag_or(false);
    selector.whats = globs("what");
    for (const std::string& name : globs("role")) {
        const std::optional<Role> role = role_named(name);
        if (!role) value["role"].fail("bad-value", describe_unknown_role(name));
        selector.roles.push_back(*role);
    }
    return selector;
}

std::vector<FileGlob> read_file_globs(const JsonValue& value) {
    std::vector<FileGlob> globs;
    for (const JsonValue& item : value.is_list() ? value.items() : std::vector{value}) {
        if (!item.is_text() || item.text().empty()) item.expected(R"(a glob such as "levels/*.tmx")");
        try {
            path_matches(item.text(), {});
        } catch (const Error& error) {
            item.fail(error.diagnostic().code, error.diagnostic().message);
        }
        globs.push_back({item.text(), item.line()});
    }
    if (globs.empty()) value.expected("at least one glob");
    return globs;
}

void require_format(const JsonValue& value, std::string_view format) {
    const std::string found = value.is_text() ? value.text() : "";
    if (found == format) return;
    if (!found.starts_with(format.substr(0, format.find('/') + 1))) value.expected(fmt::format("\"{}\"", format));
    value.fail(kOtherVersion, fmt::format("this is {}, and this version of collide reads {}", found, format));
}

ReadOptions read_options(const JsonValue& object, std::span<const std::string_view> keys) {
    ReadOptions options;
    for (const std::string_view key : keys) {
        const JsonValue value = object[key];
        if (!value.exists()) continue;
        for (const auto& list : kListOptions) {
            if (key == list.key) options.*list.member = value.texts();
        }
        // A frame's size may be a list.
        for (const auto& word : kWordOptions) {
            if (key == word.key) options.*word.member = lower_case(fmt::format("{}", fmt::join(value.texts(), "x")));
        }
        if (key == "roles") options.roles = read_role_rules(value);
        if (key == "close") options.close = value.flag_or(false);
        if (key == "alpha") options.alpha = static_cast<unsigned>(value.integer(1, 255));
        try {
            check_options(options);
        } catch (const Error& error) {
            value.fail("bad-value", error.diagnostic().message);
        }
    }
    return options;
}

ReadOptions overridden(ReadOptions base, const ReadOptions& over) {
    ReadOptions options = over;
    const auto fill = [&](auto member) {
        if ((options.*member).empty()) options.*member = std::move(base.*member);
    };
    for (const auto& list : kListOptions) fill(list.member);
    for (const auto& word : kWordOptions) fill(word.member);
    if (!options.alpha) options.alpha = base.alpha;
    if (!options.close) options.close = base.close;
    if (!options.godot_files) options.godot_files = std::move(base.godot_files);
    options.roles.insert(options.roles.begin(), base.roles.begin(), base.roles.end());
    options.tiles.insert(options.tiles.begin(), base.tiles.begin(), base.tiles.end());
    return options;
}

std::string describe_options(const ReadOptions& options) {
    std::string text = fmt::format("alpha={}\nroles={}", options.least_alpha(), fmt::join(options.roles, "\n"));
    if (options.close) text += fmt::format("\nclose={}", *options.close);
    for (const auto& list : kListOptions)
        text += fmt::format("\n{}={}", list.key, fmt::join(options.*list.member, "\n"));
    for (const auto& word : kWordOptions) {
        if (options.*word.member != "hold" && !(options.*word.member).empty())
            text += fmt::format("\n{}={}", word.key, options.*word.member);
    }
    return text;
}

void check_options(const ReadOptions& options) {
    if (!options.from.empty()) {
        const std::vector<std::string> formats = format_names();
        if (std::find(formats.begin(), formats.end(), options.from) == formats.end()) {
            throw Error("usage",
                        fmt::format("expected a format among {}, not \"{}\"", fmt::join(formats, ", "), options.from));
        }
    }
    for (const std::string& rule : options.solid) parse_solid_rule(rule);
    for (const std::string& rule : options.roles) parse_role_rule(rule);
    if (options.least_alpha() < 1 || options.least_alpha() > 255) {
        throw Error("usage", fmt::format("expected an alpha from 1 to 255, not {}", options.least_alpha()));
    }
    if (!options.frame_size.empty()) parse_frame_size(options.frame_size);
    if (!options.slice_keys.empty() && options.slice_keys != "hold" && options.slice_keys != "exact") {
        throw Error("usage", fmt::format("expected slice keys to be hold or exact, not \"{}\"", options.slice_keys));
    }
}

RoleRule parse_role_rule(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    if (colon + 1 >= text.size())
        throw Error("usage", fmt::format("expected ROLE:WHAT, such as sensor:class=coin, not \"{}\"", text));
    const std::optional<Role> role = role_named(trimmed(text.substr(0, colon)));
    if (!role) throw Error("usage", describe_unknown_role(text.substr(0, colon)));
    return {*role, std::string(text.substr(colon + 1))};
}

std::optional<TileRange> parse_tile_range(std::string_view text) {
    const std::size_t slash = text.rfind('/');
    if (slash == std::string_view::npos || slash == 0) return std::nullopt;
    TileRange range{std::string(text.substr(0, slash))};
    const char* const end = text.data() + text.size();
    std::from_chars_result read = std::from_chars(text.data() + slash + 1, end, range.first);
    range.last = range.first;
    if (read.ec == std::errc() && read.ptr != end && *read.ptr == '-')
        read = std::from_chars(read.ptr + 1, end, range.last);
    return read.ec == std::errc() && read.ptr == end && range.first <= range.last ? std::optional(range) : std::nullopt;
}

SolidRule parse_solid_rule(std::string_view text) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string by = lower_case(trimmed(text.substr(0, equals)));
    const std::string pattern(text.substr(std::min(equals + 1, text.size())));
    constexpr std::array<std::string_view, 6> kKinds = {"layer", "class", "property", "tile", "tileset", "tag"};
    const auto* found = std::find(kKinds.begin(), kKinds.end(), by);
    if (pattern.empty() || found == kKinds.end()) {
        throw Error("usage", fmt::format("expected solid tiles to be chosen by layer=GLOB, class=GLOB, property=NAME, "
                                         "tile=TILESET/ID, tileset=GLOB or tag=GLOB, not \"{}\"",
                                         text));
    }
    const auto kind = static_cast<SolidRule::By>(found - kKinds.begin());
    if (kind == SolidRule::By::tileset) return {kind, pattern, {}, {pattern, 0, UINT32_MAX}};
    if (kind == SolidRule::By::tile) {
        if (const std::optional<TileRange> tiles = parse_tile_range(pattern)) return {kind, pattern, {}, *tiles};
        throw Error("usage",
                    fmt::format("expected tile=TILESET/ID or a range such as tile=terrain/30-33, not \"{}\"", text));
    }
    if (kind != SolidRule::By::property) return {kind, pattern};
    const std::size_t second = pattern.find('=');
    return {SolidRule::By::property, pattern.substr(0, second),
            second == std::string::npos ? "" : pattern.substr(second + 1)};
}

std::string solid_rule_label(std::string_view text) {
    return fmt::format("solid: {}", text);
}

std::string tile_rule_label(const TileRule& rule) {
    const TileRange& tiles = rule.tiles;
    return fmt::format("tiles: {}/{}{}", tiles.tileset, tiles.first,
                       tiles.first == tiles.last ? "" : fmt::format("-{}", tiles.last));
}

FrameSize parse_frame_size(std::string_view text) {
    const auto side = [&](std::string_view digits) {
        double value = 0;
        if (!parse_decimal(digits, value) || value != std::floor(value) || value < 1 || value > limits::kImagePixels) {
            throw Error("usage", fmt::format("expected a frame size in pixels such as 32x48, not \"{}\"", text));
        }
        return static_cast<std::uint32_t>(value);
    };
    const std::size_t cross = text.find_first_of("xX,");
    if (cross == std::string_view::npos) return {side(text), side(text)};
    return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

}  // namespace collide
