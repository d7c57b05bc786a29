// Which pictures a shape gets in a report.
//
// Each fault is drawn in one of the frames that have it, and of the overlaps that a change brings, the deepest. A
// change has a picture of its own unless one of those shows it, and each of its places that is small there has a
// close-up.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "render/picture.hpp"
#include "render/report/digest.hpp"
#include "render/seen_shape.hpp"

namespace collide {

struct SubjectPictures {
    std::vector<Picture> pictures;
    std::size_t left_out = 0;
};

// A file, and two ids in order.
using DrawnOverlaps = std::set<std::array<std::string, 3>>;

// An overlap that is in `drawn` already, as one of the other shape, is left out.
SubjectPictures subject_pictures(const Subject& subject, std::size_t most, DrawnOverlaps& drawn, Shadows& shadows);

}  // namespace collide
