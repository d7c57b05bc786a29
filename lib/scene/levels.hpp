// Which level each shape belongs to.
#pragma once

#include <map>
#include <string>

#include "scene/scene.hpp"

namespace collide {

// It refers to the scene.
class LevelFinder {
public:
    explicit LevelFinder(const Scene& scene);

    // Null if it is in none. An id starts with its level's name, which decides if an entity has a field named `level`.
    const Level* level_of(const Shape& shape) const;

    // That level's. In a scene that has no levels, as a converted one has not, the property `level` if it is text.
    std::string name_of(const Shape& shape) const;

private:
    const Level* named(const std::string& name) const;

    std::map<std::string, const Level*> by_name_;
};

}  // namespace collide
