// The picture, as html.cpp writes it, in scene units:
//   contour  [radius, x, y, x, y, ...]; a radius of -1 marks a line or a dot
//   figure   [id, layer, label x, label y, outline contours, piece contours, short id if it differs]
//   marker   [figure a, figure b, kind, exact, amount, normal x, normal y, x, y, ...]
//   box      [left, top, right, bottom]
// A panel's `box` is its place on the sheet, with the scene point `centre` in the middle and `scale` pixels to a unit.

const KINDS = ["overlap", "touch", "near"];

function unionOf(boxes) {
  const all = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    for (const axis of [0, 1]) {
      all[axis] = Math.min(all[axis], box[axis]);
      all[axis + 2] = Math.max(all[axis + 2], box[axis + 2]);
    }
  }
  return all;
}

function boxesMeet(a, b) {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

function boxAround(x, y, reach) {
  return [x - reach, y - reach, x + reach, y + reach];
}

function boxSize(box) {
  return Math.max(box[2] - box[0], box[3] - box[1]);
}

function readContour(numbers) {
  const radius = Math.max(numbers[0], 0);
  const points = numbers.slice(1);
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  points.forEach((value, i) => {
    box[i % 2] = Math.min(box[i % 2], value - radius);
    box[2 + i % 2] = Math.max(box[2 + i % 2], value + radius);
  });
  return {solid: numbers[0] >= 0, radius, points, box};
}

function readPanel(source, layers) {
  const panel = {...source};
  panel.figures = source.figures.map(([id, layer, x, y, outline, pieces, shortId = id], i) => {
    const contours = outline.map(readContour);
    if (!source.anotherView) layers[layer].count += 1;
    return {
      id, shortId, layer: layers[layer], label: [x, y], outline: contours, unreadPieces: pieces,
      box: contours.length === 1 ? contours[0].box : unionOf(contours.map(contour => contour.box)),
      faded: source.light?.seen[i] === "0",
    };
  });
  panel.markers = source.markers.map(([a, b, kind, exact, amount, normalX, normalY, ...points], i) => ({
    depths: source.depths?.[i] ?? [],
    panel, a: panel.figures[a], b: panel.figures[b], kind, exact, amount, normal: [normalX, normalY], points,
    end: KINDS[kind] === "near" ? points.slice(-2) : [points[0] + normalX * amount, points[1] + normalY * amount],
  }));
  panel.highlights = source.highlights.map(highlight => ({...highlight, rings: highlight.rings.map(readContour)}));
  if (source.light) panel.light = {source: source.light.source, area: source.light.area.map(readContour)};
  return panel;
}

function readPicture(text) {
  const picture = JSON.parse(text);
  picture.layers = picture.layers.map(layer => ({...layer, count: 0, shown: true}));
  picture.panels = picture.panels.map(panel => readPanel(panel, picture.layers));
  picture.markers = picture.panels.flatMap(panel => panel.anotherView ? [] : panel.markers);
  picture.hiddenHighlights = new Set();
  picture.selected = null;
  return picture;
}

function toSheet(panel, x, y) {
  const {box, centre, scale} = panel;
  return [(box[0] + box[2]) / 2 + (x - centre[0]) * scale[0], (box[1] + box[3]) / 2 + (y - centre[1]) * scale[1]];
}

function toScene(panel, x, y) {
  const {box, centre, scale} = panel;
  return [centre[0] + (x - (box[0] + box[2]) / 2) / scale[0], centre[1] + (y - (box[1] + box[3]) / 2) / scale[1]];
}

function markerIsShown(marker) {
  return marker.a.layer.shown && marker.b.layer.shown;
}

// Whether the point is inside the figure, or within `reach` of its outline.
function figureCovers(figure, x, y, reach) {
  let inside = false;
  for (const {solid, radius, points} of figure.outline) {
    for (let i = 0; i < points.length; i += 2) {
      const next = i + 2 < points.length ? i + 2 : solid ? 0 : i;
      const [fromX, fromY] = [points[i] - x, points[i + 1] - y];
      const [alongX, alongY] = [points[next] - points[i], points[next + 1] - points[i + 1]];
      const t = Math.min(Math.max(-(fromX * alongX + fromY * alongY) / (alongX ** 2 + alongY ** 2) || 0, 0), 1);
      if (Math.hypot(fromX + alongX * t, fromY + alongY * t) <= radius + reach) return true;
      const crosses = solid && (points[i + 1] <= y) !== (points[next + 1] <= y);
      if (crosses && fromX - fromY * alongX / alongY > 0) inside = !inside;
    }
  }
  return inside;
}

const picture = readPicture(document.getElementById("data").textContent);
