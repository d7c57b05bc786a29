// Changes in words: where a shape changed, and the contacts that follow. Nothing is yet made safe for any medium.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rules/finding.hpp"

namespace collide {

// `added cell (3, 0): an area of 256, from (48, 0) to (64, 16)` for each place up to `most`, then how many are left.
std::vector<std::string> place_lines(const Finding& finding, std::size_t most);

bool is_contact_change(const Finding& finding);

// One for the contacts of each shape that changed, and one for all the others. A lone contact stands as it is; a
// summary's code is a list of its contacts' codes.
Diagnostics contact_summaries(const Findings& findings);

}  // namespace collide
