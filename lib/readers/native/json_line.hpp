// One JSON object a line, with vectors and shapes in it: the questions of `query`.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

// Reusable, and for one thread at a time. Everything throws Error, with the line and field, for a missing or wrong
// value. A null member counts as missing.
class JsonLine {
public:
    // `name` stands for the stream in messages; `base_dir` resolves the files that shapes name.
    explicit JsonLine(int dimensions = 2, std::string name = "-", std::string base_dir = {});
    JsonLine(JsonLine&&) noexcept;
    JsonLine& operator=(JsonLine&&) noexcept;
    ~JsonLine();

    // `text` must last, and the views returned below do, until the next call.
    void parse(std::string_view text, std::uint32_t line = 0);

    // Throws `unknown-key`, with the near miss, or `duplicate-key`. There may be up to 64 `known` keys.
    void allow_only(std::span<const std::string_view> known) const;

    bool has(std::string_view key) const;
    std::string json(std::string_view key) const;  // compact, for echoing
    std::string_view text(std::string_view key) const;
    std::string name(std::string_view key) const;                // text or a whole number
    std::vector<std::string> names(std::string_view key) const;  // a list of them, or one alone
    double length(std::string_view key) const;                   // a number, not negative
    bool flag(std::string_view key) const;
    Vec2 vec2(std::string_view key) const;
    Vec3 vec3(std::string_view key) const;

    // A key that the shape's type does not have is an error here: an answer has no place for warnings.
    Part shape(std::string_view key);

    [[noreturn]] void fail(std::string_view key, std::string code, std::string message) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace collide
