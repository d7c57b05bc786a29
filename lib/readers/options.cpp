#include "readers/options.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {

Selector read_selector(const JsonValue& value) {
    constexpr std::array<std::string_view, 5> kKeys = {"id", "layer", "space", "properties", "allow_empty"};
    if (!value.is_object()) value.expected(R"(a selector such as {"layer": "wall"})");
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
    return selector;
}

ReadOptions read_options(const JsonValue& object, ReadOptions defaults) {
    ReadOptions options = std::move(defaults);
    const auto read = [&](std::string_view key, FunctionRef<void(const JsonValue&)> store) {
        const JsonValue value = object[key];
        if (!value.exists()) return;
        store(value);
        try {
            check_options(options);
        } catch (const Error& error) {
            value.fail("bad-value", error.diagnostic().message);
        }
    };
    read("from", [&](const JsonValue& value) { options.from = lower_case(value.text()); });
    read("layers", [&](const JsonValue& value) { options.layers = value.texts(); });
    read("solid", [&](const JsonValue& value) { options.solid = value.texts(); });
    read("alpha", [&](const JsonValue& value) { options.alpha = static_cast<unsigned>(value.integer(1, 255)); });
    read("frame_size",
         [&](const JsonValue& value) { options.frame_size = fmt::format("{}", fmt::join(value.texts(), "x")); });
    read("slice_keys", [&](const JsonValue& value) { options.slice_keys = lower_case(value.text()); });
    return options;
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
    if (options.alpha < 1 || options.alpha > 255) {
        throw Error("usage", fmt::format("expected an alpha from 1 to 255, not {}", options.alpha));
    }
    if (!options.frame_size.empty()) parse_frame_size(options.frame_size);
    if (options.slice_keys != "hold" && options.slice_keys != "exact") {
        throw Error("usage", fmt::format("expected slice keys to be hold or exact, not \"{}\"", options.slice_keys));
    }
}

SolidRule parse_solid_rule(std::string_view text) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string by = lower_case(trimmed(text.substr(0, equals)));
    const std::string pattern(text.substr(std::min(equals + 1, text.size())));
    if (pattern.empty() || (by != "layer" && by != "class" && by != "property")) {
        throw Error("usage", fmt::format("expected solid tiles to be chosen by layer=GLOB, class=GLOB or "
                                         "property=NAME, not \"{}\"",
                                         text));
    }
    if (by != "property") return {by == "layer" ? SolidRule::By::layer : SolidRule::By::tile_class, pattern};
    const std::size_t second = pattern.find('=');
    return {SolidRule::By::property, pattern.substr(0, second),
            second == std::string::npos ? "" : pattern.substr(second + 1)};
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
