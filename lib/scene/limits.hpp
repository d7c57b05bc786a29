// Every limit on input and on work. docs/limits.md lists them; passing one is the error `limit-exceeded` unless its
// comment says otherwise. Work limits count steps, never time, so that results repeat.
#pragma once

#include <cstddef>

namespace collide::limits {

// ---- Reading

// The size of any coordinate, as written and once placed. Doubles still resolve a ten-thousandth of a unit here.
inline constexpr double kCoordinate = 1e12;

// ---- Preparing

// Vertices in a scene once instances and tiles are laid out.
inline constexpr std::size_t kExpandedVertices = 50'000'000;

// Places where the edges of one polygon cross.
inline constexpr std::size_t kSelfCrossings = 250'000;

// ---- Contacts

// Pairs of shapes whose bounds meet: this many, or this many for each shape if that is more.
inline constexpr std::size_t kCandidatePairs = 10'000'000;
inline constexpr std::size_t kCandidatePairsPerShape = 16;

// Steps in the search for one pair's shortest translation. Past it the contact is marked as not exact.
inline constexpr std::size_t kDepthSteps = 50'000'000;

}  // namespace collide::limits
