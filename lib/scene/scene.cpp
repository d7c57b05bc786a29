#include "scene/scene.hpp"

namespace collide {

const Traits& Shape::traits() const {
    static const Traits defaults;
    return shared_traits ? *shared_traits : defaults;
}

void Shape::set_traits(Traits traits) {
    shared_traits = std::make_shared<const Traits>(std::move(traits));
}

Diagnostic about_shape(const Scene& scene, const Shape& shape, Diagnostic diagnostic) {
    diagnostic.file = shape.traits().file.empty() ? scene.name : shape.traits().file;
    diagnostic.line = shape.line;
    diagnostic.shape = shape.id;
    return diagnostic;
}

}  // namespace collide
