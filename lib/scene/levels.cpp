#include "scene/levels.hpp"

#include "scene/what.hpp"

namespace collide {
namespace {

std::string stated_level(const Shape& shape) {
    if (shape.attributes().properties.find("\"level\"") == std::string::npos) return {};
    const std::string json = value_of_key("level", shape.id, shape.attributes());
    return json.starts_with('"') ? shown_value(json) : std::string();
}

}  // namespace

LevelFinder::LevelFinder(const Scene& scene) {
    for (const Level& level : scene.levels) by_name_.emplace(level.name, &level);
}

const Level* LevelFinder::named(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Level* LevelFinder::level_of(const Shape& shape) const {
    if (by_name_.size() < 2) return by_name_.empty() ? nullptr : by_name_.begin()->second;
    const Level* said = named(stated_level(shape));
    if (said != nullptr && shape.id.starts_with(said->name + '/')) return said;
    for (std::size_t end = shape.id.size(); end-- > 0;) {
        if (const Level* level = shape.id[end] == '/' ? named(shape.id.substr(0, end)) : nullptr) return level;
    }
    return said;
}

std::string LevelFinder::name_of(const Shape& shape) const {
    if (by_name_.empty()) return stated_level(shape);
    const Level* level = level_of(shape);
    return level != nullptr ? level->name : std::string();
}

}  // namespace collide
