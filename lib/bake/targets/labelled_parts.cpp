#include "bake/targets/labelled_parts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

namespace collide {
namespace {

bool mentions_part_labels(const ShapeAttributes& attributes) {
    return attributes.properties.find("\"part_labels\"") != std::string::npos;
}

bool may_have_part_labels(const Shape& shape) {
    return std::holds_alternative<Compound>(shape.part.geometry) && mentions_part_labels(shape.attributes());
}

void append_labelled_shapes(const Shape& shape, std::set<std::string>& ids, std::vector<Shape>& out) {
    const std::vector<Part>& parts = std::get<Compound>(shape.part.geometry).parts;
    auto properties = nlohmann::ordered_json::parse(shape.attributes().properties, nullptr, false);
    const auto labels = properties.contains("part_labels") ? properties["part_labels"] : nlohmann::ordered_json();
    const bool all_text = std::all_of(labels.begin(), labels.end(), [](const auto& item) { return item.is_string(); });
    if (!labels.is_array() || labels.size() != parts.size() || parts.empty() || !all_text) return out.push_back(shape);
    properties.erase("part_labels");
    std::map<std::string, std::size_t> indices;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto label = labels[i].get<std::string>();
        const auto [entry, is_new] = indices.try_emplace(label, out.size());
        if (is_new) {
            std::string id = i == 0 ? shape.id : shape.id + "/" + label;
            while (i > 0 && !ids.insert(id).second) id += '~';
            ShapeAttributes attributes = shape.attributes();
            properties["label"] = label;
            attributes.properties = properties.dump();
            out.push_back({std::move(id), {Compound{}, shape.part.placement}, nullptr, shape.line});
            out.back().set_attributes(std::move(attributes));
        }
        std::get<Compound>(out[entry->second].part.geometry).parts.push_back(parts[i]);
    }
}

}  // namespace

std::optional<Scene> split_by_part_labels(const Scene& scene) {
    if (std::none_of(scene.shapes.begin(), scene.shapes.end(), may_have_part_labels)) return std::nullopt;
    std::set<std::string> ids;
    for (const Shape& shape : scene.shapes) ids.insert(shape.id);
    Scene split = scene;
    split.shapes.clear();
    for (const Shape& shape : scene.shapes) {
        may_have_part_labels(shape) ? append_labelled_shapes(shape, ids, split.shapes) : split.shapes.push_back(shape);
    }
    return split;
}

std::shared_ptr<const ShapeAttributes> without_part_labels(std::shared_ptr<const ShapeAttributes> attributes) {
    if (!attributes || !mentions_part_labels(*attributes)) return attributes;
    auto properties = nlohmann::ordered_json::parse(attributes->properties, nullptr, false);
    if (!properties.is_object() || properties.erase("part_labels") == 0) return attributes;
    ShapeAttributes rest = *attributes;
    rest.properties = properties.dump();
    return std::make_shared<const ShapeAttributes>(std::move(rest));
}

}  // namespace collide
