// Seeded numbers that are the same with every standard library.
#pragma once

#include <cstdint>

#include "geometry/vec.hpp"

namespace collide::testing {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    double real(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
    // Both ends included.
    int integer(int low, int high) { return low + static_cast<int>(next() % static_cast<unsigned>(high - low + 1)); }
    bool chance(double probability) { return real(0, 1) < probability; }
    Vec2 point(double low, double high) { return {real(low, high), real(low, high)}; }
    Vec2 grid_point(int low, int high) { return {1.0 * integer(low, high), 1.0 * integer(low, high)}; }

private:
    std::uint64_t next() {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        const std::uint64_t mixed = (state_ ^ (state_ >> 32)) * 0x9E3779B97F4A7C15ULL;
        return mixed ^ (mixed >> 29);
    }

    std::uint64_t state_;
};

}  // namespace collide::testing
