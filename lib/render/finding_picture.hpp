// A close-up of one finding: its shapes before and after, over their surroundings.
//
// What a shape gained and lost is shaded, and an overlap shows where the smaller shape must go. A 3D finding is seen
// from whichever of the front, the side and the top shows most of it. A change that alters no outline there, such as a
// dent, is seen from an angle on its own side, before and after.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/picture.hpp"
#include "render/seen_shape.hpp"
#include "rules/results.hpp"

namespace collide {

struct CloseUpOf {
    const Finding& finding;
    const Finding* change = nullptr;      // of its shape's geometry, to shade; it may be the finding itself
    const ChangedPlace* place = nullptr;  // the one of those to look at
};

struct FindingPicture {
    Picture picture;
    bool shows_change = false;  // all of it
};

// Nothing if the finding names no shape that has geometry.
std::optional<FindingPicture> finding_picture(const CheckResult& check, const CloseUpOf& what, Shadows& shadows);

// Those that are too small to make out in a picture of the whole shape.
std::vector<const ChangedPlace*> small_places(const CheckResult& check, const Finding& change);

// An id and label that a person can take in: a UUID keeps its first group.
std::string brief_name(std::string_view id, std::string_view label = {});

// `(0, -2.5)`, with every decimal that it takes to part the shapes.
std::string move_text(Vec3 by, int dimensions);

}  // namespace collide
