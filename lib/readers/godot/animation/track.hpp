// A value track, and its value at any time, by each version's own sums.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "readers/godot/loader.hpp"

namespace collide::godot {

struct Key {
    double time = 0;
    double easing = 1;  // on the way to the next
    Field value;
};

struct Track {
    enum class Loop : std::uint8_t { none, round, back_and_forth };

    std::vector<Key> keys;  // by time; none after the animation's end
    double length = 1;
    Loop loop = Loop::none;
    int version = 4;
    bool steps = false;     // it sets the property at its keys and never between
    bool captures = false;  // it starts from whatever value the property has
    bool wraps = true;      // when looping, it goes from the last key to the first
    bool nearest = false;
    bool cubic = false;
    bool angle = false;  // it turns the shorter way
};

// `stem` is `tracks/N/`. Throws Error.
Track read_track(const Resource& animation, const std::string& stem);

// Why the track's values between keys cannot be known, if so.
std::optional<std::string> why_not_evaluated(const Track& track);

// Nothing while the track has not set its property.
std::optional<Value> value_at(const Track& track, double time);

}  // namespace collide::godot
