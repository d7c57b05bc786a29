// Shapes outside a scene: in `query`'s questions, and for a project's tiles.
#pragma once

#include <functional>
#include <string>

#include "json/value.hpp"
#include "readers/context.hpp"

namespace collide {

// Keeps the files that earlier shapes named. For one thread at a time.
class LoneShapeReader {
public:
    // `base_dir` resolves the files that shapes name.
    LoneShapeReader(int dimensions, std::string base_dir, std::function<void(const std::string&)> on_reference = {})
        : dimensions_(dimensions), base_dir_(std::move(base_dir)) {
        options_.on_reference = std::move(on_reference);
    }

    // Throws Error, also for a key that the shape's type does not have: an answer has no place for warnings.
    Part read(const JsonValue& shape);

    const std::vector<std::string>& files() const { return context_.files; }

private:
    int dimensions_;
    std::string base_dir_;
    ReadOptions options_;
    ReadContext context_;
};

}  // namespace collide
