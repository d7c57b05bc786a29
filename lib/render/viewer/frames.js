// Stepping through an animation. One frame is then shown at a time, each exactly where the last one was.
/* global picture, repaint, select, showPanels, view */
/* exported showFrameControls, stepFrame */

const frameSpaces = picture.spaces.filter(space => space.views[0].isFrame);

function showFrameControls() {
  const number = frameSpaces.indexOf(picture.frame) + 1;
  document.getElementById("frame").textContent =
    number > 0 ? `${number} of ${frameSpaces.length}` : `${frameSpaces.length} frames`;
}

function stepFrame(step) {
  if (frameSpaces.length < 2) return;
  const last = picture.frame;
  const chosen = (picture.selected ?? picture.picked)?.panel.space;
  const from = frameSpaces.indexOf(last ?? chosen);
  select(null);
  picture.frame = frameSpaces.at(from < 0 ? Math.min(step, 0) : (from + step) % frameSpaces.length);
  showFrameControls();
  // The views of a 3D frame may wrap differently from those of the last.
  if (!last || last.views.length > 1) return showPanels(picture.frame.views);
  view.x += picture.frame.views[0].box[0] - last.views[0].box[0];
  view.y += picture.frame.views[0].box[1] - last.views[0].box[1];
  repaint();
}

document.getElementById("frames").hidden = frameSpaces.length < 2;
document.getElementById("previous-frame").addEventListener("click", () => stepFrame(-1));
document.getElementById("next-frame").addEventListener("click", () => stepFrame(1));
showFrameControls();
