// A Lua file that returns a table, laid out as love.physics takes it: in pixels, with coordinates in flat lists.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "bake/box2d_rules.hpp"
#include "json/writing.hpp"
#include "scene/roles.hpp"
#include "writers/engines/engine_text.hpp"

namespace collide {
namespace {

// LuaJIT allows a function 65,536 constants, and each table is one. This much text has far fewer.
constexpr std::size_t kLuaFunctionBytes = 50'000;

constexpr std::string_view kLuaJoin = R"(local function join(runs)
  local all = {}
  for i = 1, #runs do
    local run = runs[i]()
    for k = 1, #run do all[#all + 1] = run[k] end
  end
  return all
end
)";

std::string lua_string(std::string_view text) {
    std::string out = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7F) {
            out += fmt::format("\\{:03}", byte);
            continue;
        }
        if (letter == '"' || letter == '\\') out += '\\';
        out += letter;
    }
    return out + '"';
}

std::string lua_key(const std::string& name) {
    constexpr std::string_view kKeywords =
        " and break do else elseif end false for function goto if in local nil not or repeat return then true until "
        "while ";
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
    const bool is_name = !name.empty() && std::all_of(name.begin(), name.end(), is_letter) &&
                         kKeywords.find(' ' + name + ' ') == std::string_view::npos;
    return is_name ? name : '[' + lua_string(name) + ']';
}

std::string lua_value(const nlohmann::ordered_json& value) {
    if (value.is_null()) return "nil";
    if (value.is_string()) return lua_string(value.get_ref<const std::string&>());
    if (!value.is_structured()) return value.dump();
    std::vector<std::string> items;
    for (const auto& item : value.items()) {
        items.push_back((value.is_object() ? lua_key(item.key()) + " = " : "") + lua_value(item.value()));
    }
    return fmt::format("{{{}}}", fmt::join(items, ", "));
}

std::string lua_of_json(const std::string& json) {
    const auto value = nlohmann::ordered_json::parse(json, nullptr, false);
    return json.empty() ? "{}" : value.is_discarded() ? lua_string(json) : lua_value(value);
}

std::string lua_numbers(RingView points, double radius = 0) {
    std::string out = "{";
    for (const Vec2 point : points) {
        append_float(out += out.size() == 1 ? "" : ", ", point.x);
        append_float(out += ", ", point.y);
    }
    if (radius > 0) append_float(out += ", ", radius);
    return out + '}';
}

// Its opening brace and the members that bodies and markers share.
std::string lua_opening(const Shape& shape, Vec2 position) {
    const ShapeAttributes& attributes = shape.attributes();
    std::string out = fmt::format("{{id = {}, layer = {}", lua_string(shape.id), lua_string(attributes.layer));
    if (!attributes.space.empty()) out += ", space = " + lua_string(attributes.space);
    append_float(out += ", x = ", position.x);
    append_float(out += ", y = ", position.y);
    return out + ", properties = " + lua_of_json(attributes.properties);
}

// LÖVE has no capsule, and refuses a box that is thinner than Box2D's slop. Such a capsule becomes its axis and its
// ends.
BakedGeometry without_thin_capsules(const BakedGeometry& geometry, double pixels_per_meter) {
    BakedGeometry result{{}, geometry.curves, geometry.loops};
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
        const Piece piece = geometry.pieces[i];
        const bool is_thin =
            piece.size() == 2 && piece.radius > 0 && 2 * piece.radius < kBox2dLinearSlop * pixels_per_meter;
        result.pieces.add({piece.vertices, is_thin ? 0 : piece.radius});
        for (std::size_t k = 0; is_thin && k < 2; ++k) result.pieces.add({piece.vertices.subspan(k, 1), piece.radius});
    }
    return result;
}

class LuaWriter {
public:
    std::string file(const Baked& baked, const BakeOptions& options) {
        std::vector<std::string> bodies;
        for (std::size_t i = 0; i < baked.bodies.size(); ++i) {
            const BakedGeometry geometry = without_thin_capsules(baked.bodies[i].geometry, options.pixels_per_meter);
            if (geometry.size() > 0) bodies.push_back(body(baked.scene.shapes[i], {baked.bodies[i].origin, geometry}));
        }
        std::vector<std::string> markers;
        for (const EngineMarker& marker : baked.markers) {
            std::string& out = markers.emplace_back(lua_opening(baked.scene.shapes[marker.shape], marker.centre));
            out += fmt::format(", width = {}, height = {}, rotation = {}}}", measured(marker.size.x),
                               measured(marker.size.y), measured(marker.rotation));
        }
        std::string out = R"(return {format = "collide-lua/1", pixels_per_meter = )";
        append_exact(out, options.pixels_per_meter);
        out += engine_y_axis(options) == YAxis::up ? R"(, y_axis = "up")" : R"(, y_axis = "down")";
        out += ",\nbodies = " + list(bodies, "\n");
        out += ",\nmarkers = " + list(markers, "\n");
        return std::string(needs_join_ ? kLuaJoin : "") + out + "}\n";
    }

private:
    // An item on each line, so that a change shows as a short diff. A long list is made by several functions.
    std::string list(const std::vector<std::string>& items, const char* line_start) {
        std::vector<std::string> runs(1);
        std::size_t bytes = 0;
        for (const std::string& item : items) {
            if (!runs.back().empty() && runs.back().size() + item.size() > kLuaFunctionBytes) runs.emplace_back();
            runs.back().append(runs.back().empty() ? "" : ",").append(line_start).append(item);
            bytes += item.size();
        }
        if (bytes <= kLuaFunctionBytes && runs.size() == 1) return '{' + runs[0] + '}';
        needs_join_ = true;
        return fmt::format("join{{function() return {{{}}} end}}", fmt::join(runs, "} end, function() return {"));
    }

    std::string body(const Shape& shape, const EngineBody& engine_body) {
        std::vector<std::string> polygons;
        std::vector<std::string> circles;
        std::vector<std::string> segments;
        std::vector<std::string> chains;
        const Pieces pieces = without_capsules(engine_body.geometry.pieces);
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const Piece piece = pieces[i];
            if (piece.has_area())
                (piece.radius > 0 ? circles : polygons).push_back(lua_numbers(piece.vertices, piece.radius));
        }
        const std::vector<Vec2> ends = segment_ends(engine_body.geometry);
        for (std::size_t i = 0; i < ends.size(); i += 2) segments.push_back(lua_numbers({&ends[i], 2}));
        for (const Ring& loop : engine_body.geometry.loops) chains.push_back(lua_numbers(loop));
        return fmt::format(
            "{}, role = \"{}\", physics = {},\n polygons = {},\n circles = {},\n segments = {},\n chains = {}}}",
            lua_opening(shape, engine_body.origin), role_name(role_of(shape.attributes())),
            lua_of_json(physics_json(shape.attributes())), list(polygons, "\n  "), list(circles, "\n  "),
            list(segments, "\n  "), list(chains, "\n  "));
    }

    bool needs_join_ = false;
};

}  // namespace

std::string lua_table(const Baked& baked, const BakeOptions& options) {
    return LuaWriter().file(baked, options);
}

}  // namespace collide
