// Draws one panel on the canvas. Points are moved to the screen here, in doubles, since the canvas works in floats.
// The cost follows what can be seen: things off the screen are skipped, and things of a pixel or two become specks.

const SPECK_PIXELS = 3;
const CROWD = 10000;  // with this many figures in view, specks may be twice the size
const MOST_FULL_MARKERS = 2000;
const MOST_LABELS = 1500;
const DIMMED = 0.22;
const FONT = "system-ui, Helvetica, Arial, sans-serif";

class Painter {
  constructor(context, panel, view) {
    this.context = context;
    this.panel = panel;
    this.scaleX = panel.scale[0] * view.zoom;
    this.scaleY = panel.scale[1] * view.zoom;
    [this.left, this.top] = toScene(panel, view.x, view.y);
    const frame = panel.box.map((value, i) => (value - (i % 2 ? view.y : view.x)) * view.zoom);
    this.frame = frame.map((value, i) => Math.min(Math.max(value, -50), (i % 2 ? view.height : view.width) + 50));
    this.inSight = frame.map((value, i) => Math.min(Math.max(value, 0), i % 2 ? view.height : view.width));
    const corner = i => toScene(panel, view.x + this.inSight[i] / view.zoom, view.y + this.inSight[i + 1] / view.zoom);
    this.inView = unionOf([0, 2].map(i => boxAround(...corner(i), 10 / this.scaleX)));
    const {selected, picked} = picture;
    this.marker = selected?.panel.space === panel.space ? panel.markers[selected.index] : null;
    this.chosen = this.marker ? [this.marker.a, this.marker.b]
      : picked?.panel.space === panel.space ? [panel.figures[picked.index]] : [];
  }

  x(sceneX) { return (sceneX - this.left) * this.scaleX; }
  y(sceneY) { return (sceneY - this.top) * this.scaleY; }
  strength(figure) { return picture.selected && !this.chosen.includes(figure) ? DIMMED : figure.faded ? 0.3 : 1; }
  pixels(box) { return boxSize(box) * this.scaleX; }

  paint() {
    const {panel, context} = this;
    const figures = panel.figures.filter(figure => figure.layer.shown && boxesMeet(figure.box, this.inView));
    context.save();
    context.lineJoin = context.lineCap = "round";
    this.paintFrame();
    if (picture.show.sprites) panel.backdrops.forEach(backdrop => this.paintBackdrop(backdrop));
    if (picture.show.cells) this.paintBoxes(panel.cells.filter(cell => boxesMeet(cell, this.inView)), "#7cc4e8");
    if (panel.light) this.paintLight(panel.light);
    for (const facet of panel.facets) this.paintFacet(facet);
    for (const figure of figures) this.paintFigure(figure, figures.length > CROWD);
    context.globalAlpha = picture.selected ? DIMMED : 1;
    if (picture.show.bounds) this.paintBoxes(figures.map(figure => figure.box), "#47556999");
    this.paintLevels(panel.levels.filter(level => boxesMeet(level.box, this.inView)));
    if (picture.show.contacts) this.paintMarkers();
    context.globalAlpha = 1;
    for (const highlight of panel.highlights) {
      if (!picture.hiddenHighlights.has(highlight.name)) this.paintHighlight(highlight);
    }
    this.paintSelection();
    context.restore();
    context.save();
    context.globalAlpha = picture.selected ? DIMMED : 1;
    if (picture.show.ids) this.paintLabels(figures.filter(figure => !this.chosen.includes(figure)));
    context.globalAlpha = 1;
    this.paintChosenNames();
    context.restore();
  }

  paintBackdrop([image, [left, top, right, bottom], xx, xy, yx, yy, originX, originY]) {
    const {context, scaleX, scaleY} = this;
    if (!picture.bitmaps[image]) return;
    context.save();
    context.transform(xx * scaleX, xy * scaleY, yx * scaleX, yy * scaleY, this.x(originX), this.y(originY));
    context.imageSmoothingEnabled = Math.hypot(xx, xy) * scaleX < 1;
    context.globalAlpha = picture.selected ? 2 * DIMMED : 1;
    context.drawImage(picture.bitmaps[image], left, top, right - left, bottom - top, 0, 0, right - left, bottom - top);
    context.restore();
  }

  paintFacet({figure, colour, hasEdges, outline}) {
    if (!figure.layer.shown) return;
    this.trace(outline);
    Object.assign(this.context, {fillStyle: colour, globalAlpha: this.strength(figure)}).fill();
    this.stroke(hasEdges ? "#334155" : colour, 0.5);
  }

  // Also clips what follows to the frame.
  paintFrame() {
    const {context} = this;
    const [left, top, right, bottom] = this.frame;
    if (right - left > 50) {
      context.font = `600 12px ${FONT}`;
      context.fillStyle = "#334155";
      context.fillText(this.panel.caption, left, top - 6, right - left);
    }
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.fillStyle = "#f8fafc";
    context.fill();
    this.stroke("#dbe2ea", 1);
    context.clip();
  }

  stroke(colour, width) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  dot(x, y, radius) {
    this.context.moveTo(this.x(x) + radius, this.y(y));
    this.context.arc(this.x(x), this.y(y), radius, 0, 2 * Math.PI);
  }

  traceRounded({points, radius}) {
    const {context} = this;
    const flip = Math.sign(this.scaleY);
    const normalAngle = (i, j) => flip * Math.atan2(points[i] - points[j], points[j + 1] - points[i + 1]);
    const reach = radius * this.scaleX;
    for (let i = 0, before = points.length - 2; i < points.length; before = i, i += 2) {
      const [x, y, from] = [this.x(points[i]), this.y(points[i + 1]), normalAngle(before, i)];
      if (i === 0) context.moveTo(x + reach * Math.cos(from), y + reach * Math.sin(from));
      context.arc(x, y, reach, from, normalAngle(i, (i + 2) % points.length), flip < 0);
    }
    context.closePath();
  }

  traceEdges({points, solid}) {
    let [lastX, lastY] = [this.x(points[0]), this.y(points[1])];
    this.context.moveTo(lastX, lastY);
    for (let i = 2; i < points.length; i += 2) {
      const x = this.x(points[i]);
      const y = this.y(points[i + 1]);
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 0.7) continue;
      this.context.lineTo(x, y);
      [lastX, lastY] = [x, y];
    }
    // closePath() takes time in proportion to the whole path.
    if (solid) this.context.lineTo(this.x(points[0]), this.y(points[1]));
  }

  trace(contours, wanted = () => true) {
    this.context.beginPath();
    for (const contour of contours) {
      if (!wanted(contour) || !boxesMeet(contour.box, this.inView)) continue;
      const {points, radius} = contour;
      if (points.length === 2) this.dot(points[0], points[1], radius > 0 ? radius * this.scaleX : 1.5);
      else if (radius > 0) this.traceRounded(contour);
      else this.traceEdges(contour);
    }
  }

  paintFigure(figure, crowded) {
    const {layer, box, outline} = figure;
    const {context} = this;
    const size = this.pixels(box);
    const strength = this.strength(figure);
    if (this.fillColour !== layer.colour) context.fillStyle = this.fillColour = layer.colour;
    if (crowded ? size < 2 * SPECK_PIXELS : size > 0 && size < SPECK_PIXELS) {
      const side = Math.max(size * 0.8, 1.2);
      context.globalAlpha = 0.7 * strength;
      context.fillRect(this.x((box[0] + box[2]) / 2) - side / 2, this.y((box[1] + box[3]) / 2) - side / 2, side, side);
      return;
    }
    this.trace(outline, contour => contour.solid && this.panel.facets.length === 0);
    context.globalAlpha = (layer.dashed ? 0.06 : picture.show.sprites && this.panel.backdrops.length > 0 ? 0.15 : 0.3) * strength;
    context.fill();
    context.globalAlpha = strength;
    // Lines of one pixel are much the quickest to draw.
    this.stroke(layer.colour, size > 24 && outline.length < 100 ? 1.5 : 1);
    if (outline.some(contour => !contour.solid)) {
      this.trace(outline, contour => !contour.solid);
      this.stroke(layer.colour, size > 0 && size < 24 ? 1 : 2.2);
    }
    if (picture.show.pieces && figure.unreadPieces.length > 0) {
      figure.pieces ??= figure.unreadPieces.map(readContour);
      this.trace(figure.pieces, piece => this.pixels(piece.box) >= SPECK_PIXELS);
      this.stroke(layer.colour, 0.6);
    }
  }

  paintBoxes(boxes, colour) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = 1;
    for (const box of boxes) {
      if (this.pixels(box) < SPECK_PIXELS) continue;
      const [x, y] = [this.x(box[0]), this.y(box[1])];
      this.context.strokeRect(x, y, this.x(box[2]) - x, this.y(box[3]) - y);
    }
  }

  paintLevels(levels) {
    const {context} = this;
    this.paintBoxes(levels.map(level => level.box), "#94a3b8");
    Object.assign(context, {font: `600 11px ${FONT}`, fillStyle: "#1e293b", strokeStyle: "#fffc", lineWidth: 3});
    for (const {name, box} of levels) {
      // The name stays in sight while any of its level is.
      const x = Math.max(this.x(box[0]), 0) + 3;
      const y = Math.max(Math.min(this.y(box[1]), this.y(box[3])), 0) + 12;
      const room = Math.max(this.x(box[2]) - x - 3, 1);
      context.strokeText(name, x, y, room);
      context.fillText(name, x, y, room);
    }
  }

  paintLight({source, area}) {
    const {context} = this;
    this.trace(area);
    context.fillStyle = "#fde04766";
    context.fill();
    this.stroke("#eab308", 1);
    context.beginPath();
    this.dot(source[0], source[1], 4);
    context.fillStyle = "#fff";
    context.fill();
    this.stroke("#a16207", 2);
  }

  paintMarkers() {
    const [left, top, right, bottom] = this.inView;
    const inView = ({points: [x, y], end: [endX, endY]}) =>
      Math.max(x, endX) >= left && Math.min(x, endX) <= right && Math.max(y, endY) >= top && Math.min(y, endY) <= bottom;
    const markers = this.panel.markers.filter(marker => markerIsShown(marker) && inView(marker));
    if (markers.length <= MOST_FULL_MARKERS) {
      for (const marker of markers) this.paintMarker(marker, markers.length > MOST_FULL_MARKERS / 10 ? 0.7 : 1);
      return;
    }
    const side = markers.length > 10 * MOST_FULL_MARKERS ? 1 : 2;
    picture.markerColours.forEach((colour, kind) => {
      this.context.fillStyle = colour;
      for (const {points, kind: own} of markers) {
        if (own === kind) this.context.fillRect(this.x(points[0]) - side / 2, this.y(points[1]) - side / 2, side, side);
      }
    });
  }

  paintMarker({kind, points, end}, weight) {
    const {context} = this;
    const colour = picture.markerColours[kind];
    const name = KINDS[kind];
    context.beginPath();
    for (let i = 0; i < points.length; i += 2) this.dot(points[i], points[i + 1], (name === "overlap" ? 2 : 3) * weight);
    context.fillStyle = name === "touch" ? "#fff" : colour;
    context.fill();
    if (name === "touch") this.stroke(colour, 1.6 * weight);
    else this.paintLine(points, end, colour, weight, name === "overlap");
  }

  paintLine(points, end, colour, weight, withHead) {
    const {context} = this;
    const [x, y, endX, endY] = [this.x(points[0]), this.y(points[1]), this.x(end[0]), this.y(end[1])];
    const length = Math.hypot(endX - x, endY - y) || 1;
    const head = withHead ? Math.min(Math.max(length * 0.6, 5), 9) * weight : 0;
    const [backX, backY] = [(x - endX) / length * head, (y - endY) / length * head];
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(endX + backX, endY + backY);
    this.stroke(colour, 1.6 * weight);
    context.beginPath();
    context.moveTo(endX, endY);
    context.lineTo(endX + backX - backY / 2, endY + backY + backX / 2);
    context.lineTo(endX + backX + backY / 2, endY + backY - backX / 2);
    context.fill();
  }

  paintHighlight({kind, colour, rings, caption}) {
    const {context} = this;
    context.fillStyle = colour;
    if (kind === "point") {
      for (const radius of [2, 6]) {
        context.beginPath();
        for (const {points} of rings) {
          for (let i = 0; i < points.length; i += 2) this.dot(points[i], points[i + 1], radius);
        }
        if (radius === 2) context.fill();
      }
    } else {
      this.trace(rings);
    }
    context.globalAlpha = 0.4;
    if (kind === "area") context.fill();
    context.globalAlpha = 1;
    this.stroke(colour, kind === "area" ? 1.2 : 2);
    for (const {points} of kind === "arrow" ? rings : []) {
      this.paintLine(points.slice(-4), points.slice(-2), colour, 1.3, true);
    }
    const [x, y] = rings[0].points.slice(-2);
    const half = Object.assign(context, {font: `600 12px ${FONT}`}).measureText(caption).width / 2;
    const left = Math.max(Math.min(this.x(x) - half, this.frame[2] - 2 * half - 2), this.frame[0] + 2);
    if (!boxesMeet(boxAround(x, y, 0), this.inView)) return;
    Object.assign(context, {strokeStyle: "#fffc", lineWidth: 3});
    context.strokeText(caption, left, this.y(y) - 10);
    context.fillText(caption, left, this.y(y) - 10);
  }

  // The chosen shapes stand out, and an overlap also shows where the smaller would be once parted.
  paintSelection() {
    const {marker} = this;
    for (const figure of this.chosen) {
      this.trace(figure.outline);
      if (!marker) this.stroke("#fde047", 8);
      this.stroke(figure.layer.colour, 3);
    }
    if (!marker) return;
    if (KINDS[marker.kind] === "overlap") {
      const {left, top, inView} = this;
      const {by} = marker;
      Object.assign(this, {left: left - by[0], top: top - by[1], inView: inView.map((value, i) => value - by[i % 2])});
      this.trace((marker.movesFirst ? marker.a : marker.b).outline);
      Object.assign(this, {left, top, inView});
      this.context.setLineDash([5, 4]);
      this.stroke(picture.markerColours[marker.kind], 1.5);
      this.context.setLineDash([]);
    }
    this.paintMarker(marker, 1.4);
  }

  // Each is kept in sight, however much of its shape is not. The higher shape's goes above it, and the other's below.
  paintChosenNames() {
    const {context} = this;
    const [left, top, right, bottom] = this.inSight;
    const within = (value, low, high) => Math.max(Math.min(value, high), low);
    const placed = this.chosen.filter(figure => boxesMeet(figure.box, this.inView)).map(figure => {
      const xs = [0, 2].map(i => within(this.x(figure.box[i]), left, right));
      const ys = [1, 3].map(i => within(this.y(figure.box[i]), top, bottom)).sort((p, q) => p - q);
      return {figure, x: (xs[0] + xs[1]) / 2, ys};
    }).sort((p, q) => p.ys[0] + p.ys[1] - q.ys[0] - q.ys[1]);
    Object.assign(context, {font: `600 12px ${FONT}`, textAlign: "center", textBaseline: "middle"});
    let lowest = top - 8;
    placed.forEach(({figure, x, ys}, i) => {
      const half = Math.min(context.measureText(figure.shortId).width + 12, right - left) / 2;
      const middle = within(x, left + half, right - half);
      // The buttons and the pointer's line lie along the window's edges.
      const y = within(i === 0 ? ys[0] - 16 : ys[1] + 16, Math.max(lowest + 22, 60), bottom - (placed.length - i) * 22 - 36);
      context.fillStyle = figure.layer.colour;
      context.fillRect(middle - half, y - 10, 2 * half, 20);
      context.fillStyle = "#fff";
      context.fillText(figure.shortId, middle, y, Math.max(2 * half - 8, 1));
      lowest = y;
    });
  }

  // A name is left out where it would cover another, until there is room.
  paintLabels(figures) {
    const {context} = this;
    if (figures.length > MOST_LABELS) figures = figures.filter(figure => this.pixels(figure.box) > 30);
    context.save();
    Object.assign(context, {
      font: `12px ${FONT}`, textAlign: "center", textBaseline: "middle",
      fillStyle: "#1e293b", strokeStyle: "#fffc", lineWidth: 3, lineJoin: "round",
    });
    const taken = [];
    for (const {shortId: id, label, box} of figures.slice(0, MOST_LABELS)) {
      const half = context.measureText(id).width / 2;
      const fits = (box[2] - box[0]) * this.scaleX >= 2 * half && (box[3] - box[1]) * this.scaleX >= 12;
      const x = this.x(label[0]);
      const y = fits ? this.y(label[1]) : Math.min(this.y(box[1]), this.y(box[3])) - 10;
      const place = [x - half, y - 6, x + half, y + 6];
      if (taken.some(other => boxesMeet(other, place))) continue;
      taken.push(place);
      context.strokeText(id, x, y);
      context.fillText(id, x, y);
    }
    context.restore();
  }
}
