// The picture, as html.cpp writes it, in scene units:
//   contour  [radius, x, y, x, y, ...]; a radius of -1 marks a line or a dot
//   figure   [id, layer, label x, label y, outline contours, piece contours, short name and label if they add to the id]
//   marker   [figure a, figure b, kind, exact, amount, normal x, normal y, x, y, ...]
//   facet    [figure, colour, has edges, contours]
//   backdrop [image, box in the image, the six numbers of a canvas transform]
//   facts    of a figure: [place in `attributes`, position]; of a marker: [point, whether a moves, move]
//   attributes [layer, role, properties as JSON text]
//   box      [left, top, right, bottom]
// A panel's `box` is its place on the sheet, with the scene point `centre` in the middle and `scale` pixels to a unit.
// A space has one panel, or in 3D one for each view. Its shapes and contacts are the first one's figures and markers.

const KINDS = ["overlap", "touch", "near"];
const LONGEST_ID = 28;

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

// A long id is best known by its last two parts, and by its layer if they do not name it: `Collisions/3 stone`.
function briefName(id, shortName, description, layer) {
  const parts = id.split("/").slice(-2);
  if (id.length <= LONGEST_ID || parts.length < 2) return shortName;
  const clip = (text, most) => [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;
  const end = parts.map(part => /^[\da-f-]{36}$/.test(part) ? part.slice(0, 8) : clip(part, LONGEST_ID)).join("/");
  const more = description || (/^\d+$/.test(parts[1]) ? layer : "");
  return more === "" || parts.includes(more) ? end : `${end} ${clip(more, LONGEST_ID)}`;
}

function readPanel(source, layers, space) {
  const panel = {...source, space};
  const first = space.views[0] ?? source;
  panel.figures = source.figures.map(([id, layer, x, y, outline, pieces, shortId = id, description = ""], i) => {
    const contours = outline.map(readContour);
    const [attributes, position] = first.figureFacts[i];
    if (source.view === 0) layers[layer].count += 1;
    return {
      id, shortId: briefName(id, shortId, description, layers[layer].name),
      layer: layers[layer], label: [x, y], outline: contours, unreadPieces: pieces,
      box: contours.length === 1 ? contours[0].box : unionOf(contours.map(contour => contour.box)),
      faded: source.light?.seen[i] === "0",
      panel, index: i, description, attributes: first.attributes[attributes], position,
    };
  });
  panel.markers = source.markers.map(([a, b, kind, exact, amount, normalX, normalY, ...points], i) => {
    const [at, movesFirst, move] = first.markerFacts[i];
    const by = [normalX, normalY].map(value => value * (movesFirst ? -amount : amount));
    return {
      panel, index: i, a: panel.figures[a], b: panel.figures[b], kind, exact, amount, points, at, movesFirst, move, by,
      end: KINDS[kind] === "near" ? points.slice(-2) : [points[0] + by[0], points[1] + by[1]],
    };
  });
  panel.facets = source.facets.map(([figure, colour, hasEdges, outline]) =>
    ({figure: panel.figures[figure], colour, hasEdges, outline: outline.map(readContour)}));
  panel.highlights = source.highlights.map(highlight => ({...highlight, rings: highlight.rings.map(readContour)}));
  if (source.light) panel.light = {source: source.light.source, area: source.light.area.map(readContour)};
  return panel;
}

function readPicture(text) {
  const picture = JSON.parse(text);
  picture.layers = picture.layers.map(layer => ({...layer, count: 0, shown: true}));
  picture.spaces = [];
  picture.panels = picture.panels.map(source => {
    if (source.view === 0) picture.spaces.push({views: [], dimensions: source.axes.length > 0 ? 3 : 2});
    const space = picture.spaces.at(-1);
    space.views.push(readPanel(source, picture.layers, space));
    return space.views.at(-1);
  });
  picture.shapes = picture.spaces.flatMap(space => space.views[0].figures);
  picture.markers = picture.spaces.flatMap(space => space.views[0].markers);
  if (picture.images.length > 0) picture.show.sprites = true;
  picture.bitmaps = [];
  picture.hiddenHighlights = new Set();
  picture.selected = null;  // a contact
  picture.picked = null;  // a shape
  picture.frame = null;  // the one space that is shown
  return picture;
}

// Whole numbers that a double cannot hold keep their digits.
function propertiesOf({attributes}) {
  const keepDigits = (key, value, context) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source ?? value : value;
  const isObject = value => value?.constructor === Object;
  attributes.read ??= JSON.parse(attributes[2] || "{}", keepDigits);
  return isObject(attributes.read) ? attributes.read : {value: attributes.read};
}

// What a search for it looks through, in lower case.
function searchText(figure) {
  const {name = "", class: className = ""} = propertiesOf(figure);
  figure.searchText ??= [figure.id, figure.layer.name, figure.panel.space.views[0].spaceName,
    figure.panel.isFrame ? figure.panel.caption : "", ...[name, className].filter(value => typeof value !== "object"),
  ].join(" ").toLowerCase();
  return figure.searchText;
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
