#include "scene/scene.hpp"

#include "scene/label.hpp"

namespace collide {

const ShapeAttributes& Shape::attributes() const {
    static const ShapeAttributes defaults;
    return shared_attributes ? *shared_attributes : defaults;
}

void Shape::set_attributes(ShapeAttributes attributes) {
    shared_attributes = std::make_shared<const ShapeAttributes>(std::move(attributes));
}

Diagnostic about_shape(const Scene& scene, const Shape& shape, Diagnostic diagnostic) {
    diagnostic.file = shape.attributes().file.empty() ? scene.name : shape.attributes().file;
    diagnostic.line = shape.line;
    diagnostic.shape = shape.id;
    diagnostic.label = label_of(shape.id, shape.attributes());
    return diagnostic;
}

}  // namespace collide
