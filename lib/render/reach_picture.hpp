// A body's reach, drawn over the shapes of a panel.
#pragma once

#include <optional>

#include "render/picture.hpp"
#include "rules/finding.hpp"

namespace collide {

// With a `view`, only what is in it is drawn.
void add_reach_highlights(Panel& panel, const ReachSketch& sketch, const std::optional<Bounds2>& view = {});

// A path that was asked for, and the mark of a body that starts in a blocker.
void add_path_highlight(Panel& panel, const Ring& path);
void add_stuck_highlight(Panel& panel, Vec2 centre);

// What a picture of the sketch should show: all of it, unless the gap would then be too small to see.
Bounds2 reach_focus(const ReachSketch& sketch, const Bounds2& subject);

}  // namespace collide
