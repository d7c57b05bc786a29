#include "scene/label.hpp"

#include <algorithm>

#include "json/value.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

std::string label_line(std::string_view text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    std::size_t end = 0;
    for (std::size_t count = 0; end < line.size() && count < limits::kLabelCharacters; ++count)
        end += std::max<std::size_t>(utf8_length(line.substr(end)), 1);
    return std::string(line.substr(0, end)) + (end < text.size() ? "..." : "");
}

}  // namespace

std::string label_of(std::string_view id, const ShapeAttributes& attributes) {
    const std::string& properties = attributes.properties;
    std::string class_name = attributes.layer_is_class ? attributes.layer : "";
    std::string name;
    if (properties.find("\"name\"") != std::string::npos || properties.find("\"class\"") != std::string::npos) {
        const JsonDocument document({properties}, {});
        const JsonValue root = document.root();
        if (!root.is_object()) return {};
        // A Godot shape's id is a path of names already.
        if (root["body"].is_text() && root["collision_layer"].exists()) return {};
        if (root["class"].is_text()) class_name = root["class"].text();
        if (root["name"].is_text()) name = root["name"].text();
    }
    const auto ends_id = [&](const std::string& word) {
        return id == word || id.ends_with('/' + word) || id.ends_with('=' + word);
    };
    std::string label = ends_id(class_name) ? "" : label_line(class_name);
    if (name.empty() || ends_id(name)) return label;
    return label.append(label.empty() ? "\"" : " \"").append(label_line(name)).append("\"");
}

std::string describe_shape(const Shape& shape) {
    return describe_shape(shape.id, label_of(shape.id, shape.attributes()));
}

}  // namespace collide
