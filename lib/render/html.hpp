// A picture as one page that needs no other file and no network: the viewer in render/viewer/, with the picture as
// its data.
#pragma once

#include "render/picture.hpp"
#include "rules/results.hpp"
#include "support/parallel.hpp"

namespace collide {

void write_html(const Picture& picture, Sink sink);

// The results of lint, a suite or a comparison, as one page that needs no other file.
std::string results_html(const Results& results);

}  // namespace collide
