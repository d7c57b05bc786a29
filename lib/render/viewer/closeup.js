// A 3D contact or shape from the front, the side and the top at once. The three panels leave the sheet to share the
// window, all centred on one point at one scale, and panning or zooming any of them moves all three.
/* exported CloseUp */

const PANE_GAP = 12;
const PANE_CAPTION = 24;
const PANE_TOP = 30;  // clear of the buttons

class CloseUp {
  // `reach` is how far round `centre` to show, unless that takes fewer than `leastScale` pixels to a unit.
  constructor(space, centre, reach, leastScale, window) {
    Object.assign(this, {space, centre, window});
    const [left, top, right, bottom] = this.boxes()[0];
    this.scale = Math.max(Math.min(right - left, bottom - top) / (2 * reach), leastScale);
  }

  // In a row, or with the third view below the first two, whichever makes them larger.
  boxes() {
    const [width, height] = [this.window.width - PANE_GAP, this.window.height - PANE_GAP - PANE_TOP];
    const side = columns => Math.min(width / columns, height / Math.ceil(3 / columns));
    const columns = [1, 2, 3].reduce((best, count) => side(count) > side(best) ? count : best);
    const [across, down] = [width / columns, height / Math.ceil(3 / columns)];
    return [0, 1, 2].map(i => {
      const [left, top] = [i % columns * across, PANE_TOP + Math.floor(i / columns) * down];
      return [left + PANE_GAP, top + PANE_CAPTION, i === 2 ? width : left + across, top + down];
    });
  }

  // Each `box` is in the window's pixels.
  panels() {
    return this.boxes().map((box, i) => {
      const panel = this.space.views[i];
      const centre = panel.axes.map(axis => axis.reduce((sum, share, k) => sum + share * this.centre[k], 0));
      return {...panel, box, centre, scale: panel.scale.map(value => Math.sign(value) * this.scale)};
    });
  }

  // Drags the view under `place` by so many pixels.
  pan(pixels, [x, y]) {
    const panels = this.panels();
    const {axes, scale} = panels.find(({box}) => x <= box[2] && y <= box[3]) ?? panels[2];
    this.centre = this.centre.map((value, k) =>
      value - axes[0][k] * pixels[0] / scale[0] - axes[1][k] * pixels[1] / scale[1]);
  }
}
