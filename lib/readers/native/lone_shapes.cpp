#include "readers/native/lone_shapes.hpp"

#include "readers/native/shape_reader.hpp"

namespace collide {

Part LoneShapeReader::read(const JsonValue& shape) {
    context_.start_again();
    context_.on_reference = options_.on_reference;
    const Source source{shape.file(), base_dir_, options_, context_};
    PrototypeTable prototypes;
    ShapeReader reader(source, dimensions_, prototypes, true);
    Part part = reader.read_part(shape, ShapeUse::whole);
    Diagnostics strays;
    reader.strays().report(strays);
    if (strays.empty()) return part;
    constexpr std::string_view kIgnored = ", ignored";
    std::string& message = strays.front().message;
    if (const std::size_t at = message.find(kIgnored); at != std::string::npos) message.erase(at, kIgnored.size());
    throw Error(strays.front());
}

}  // namespace collide
