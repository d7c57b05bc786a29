// Pan and zoom. While a slow picture is being moved, its last drawing is slid and stretched, and it is drawn afresh
// once the hand rests.

const SLOW_PAINT_MS = 50;
const REST_MS = 120;
const CONTROL_PIXELS = 30;  // kept clear for the buttons above and the pointer's line below
const CLICK_PIXELS = 5;  // a press that strays no farther is a click

const canvas = document.getElementById("canvas");
const stage = canvas.parentElement;

// `x` and `y` are the point of the sheet at the top left corner.
const view = {x: 0, y: 0, zoom: 1, width: 0, height: 0};
let painted = {...view, ms: 0};
let paintRequested = false;
let restTimer = 0;
let closeUp = null;
let imagesToDecode = picture.images.length;

// The panels to paint, and the view that they are seen in.
function onStage() {
  if (closeUp) return [closeUp.panels(), {...view, x: 0, y: 0, zoom: 1}];
  return [picture.frame?.views ?? picture.panels, view];
}

function paint() {
  paintRequested = false;
  const started = performance.now();
  const context = canvas.getContext("2d");
  canvas.style.transform = "";
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  const [panels, seen] = onStage();
  const inView = [seen.x, seen.y, seen.x + seen.width / seen.zoom, seen.y + (seen.height + 20) / seen.zoom];
  for (const panel of panels) {
    if (boxesMeet(panel.box, inView)) new Painter(context, panel, seen).paint();
  }
  painted = {...view, ms: performance.now() - started};
  canvas.setAttribute("aria-busy", imagesToDecode > 0);
  // Most of the filling happens after this returns, and only the next frame's delay shows it.
  const latest = painted;
  requestAnimationFrame(() => { latest.ms = performance.now() - started; });
}

function repaint() {
  clearTimeout(restTimer);
  canvas.setAttribute("aria-busy", "true");
  if (!paintRequested) requestAnimationFrame(paint);
  paintRequested = true;
}

function viewMoved() {
  if (painted.ms < SLOW_PAINT_MS) return repaint();
  const [x, y] = [(painted.x - view.x) * view.zoom, (painted.y - view.y) * view.zoom];
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${view.zoom / painted.zoom})`;
  canvas.setAttribute("aria-busy", "true");
  clearTimeout(restTimer);
  restTimer = setTimeout(repaint, REST_MS);
}

function allowedZoom(zoom) {
  return Math.min(Math.max(zoom, 1e-3), 1e9);
}

function panBy(x, y, place) {
  if (closeUp) {
    closeUp.pan([x, y], place);
    return repaint();
  }
  view.x -= x / view.zoom;
  view.y -= y / view.zoom;
  viewMoved();
}

function zoomBy(factor, [x, y] = [view.width / 2, view.height / 2]) {
  if (closeUp) {
    closeUp.scale = Math.min(Math.max(closeUp.scale * factor, 1e-12), 1e12);
    return repaint();
  }
  const zoom = allowedZoom(view.zoom * factor);
  view.x += x / view.zoom - x / zoom;
  view.y += y / view.zoom - y / zoom;
  view.zoom = zoom;
  viewMoved();
}

function zoomFor([left, top, right, bottom]) {
  const height = Math.max(view.height - 2 * CONTROL_PIXELS, view.height / 2);
  return allowedZoom(Math.min(view.width / (right - left), height / (bottom - top)));
}

function showBox(box, leastZoom = 0) {
  const [left, top, right, bottom] = box;
  closeUp = null;
  view.zoom = Math.max(zoomFor(box), leastZoom);
  view.x = (left + right - view.width / view.zoom) / 2;
  view.y = (top + bottom - view.height / view.zoom) / 2;
  repaint();
}

function boxOfPanels(panels) {
  return unionOf(panels.map(panel => panel.box)).map((value, i) => value + (i < 2 ? -30 : 30));
}

function showPanels(panels) {
  showBox(boxOfPanels(panels));
}

function showEverything() {
  picture.frame = null;
  showFrameControls();
  if (picture.panels.length === 0) return repaint();
  showPanels(picture.panels);
}

// Shows all within `reach` of a point of a space, but is never further out than Fit.
function showPlace(space, centre, reach) {
  const [panel] = space.views;
  const fit = zoomFor(boxOfPanels(picture.panels));
  if (!(reach > 0 && reach < Infinity)) reach = 50 / panel.scale[0];
  if (picture.frame) picture.frame = panel.isFrame ? space : null;
  showFrameControls();
  if (space.dimensions === 2) return showBox(boxAround(...toSheet(panel, ...centre), reach * panel.scale[0]), fit);
  closeUp = new CloseUp(space, centre, reach, fit * panel.scale[0], view);
  repaint();
}

function sizeOfShape({panel, index}) {
  return Math.max(...panel.space.views.slice(0, 3).map(({figures}) => boxSize(figures[index].box)));
}

// Centres on the contact, with room for its arrow and for the smaller shape.
function showMarker({panel, a, b, at, amount}) {
  const sizes = [a, b].map(sizeOfShape).filter(size => size > 0);
  showPlace(panel.space, at, Math.max(sizes.length > 0 ? Math.min(...sizes) * 1.3 : 0, amount * 2));
}

function showShape(shape) {
  if (shape.outline.length === 0) return;
  const [low, high] = cornersOf(shape);
  showPlace(shape.panel.space, low.map((value, axis) => (value + high[axis]) / 2), sizeOfShape(shape) * 2);
}

// The scene's point at a place in the window, and the figures within so many pixels of it. Nothing outside the panels.
function lookAt([screenX, screenY], pixels) {
  const [panels, seen] = onStage();
  const onSheet = [seen.x + screenX / seen.zoom, seen.y + screenY / seen.zoom];
  const panel = panels.find(({box}) => boxesMeet(box, boxAround(...onSheet, 0)));
  if (!panel) return null;
  const [x, y] = toScene(panel, ...onSheet);
  const pixel = 1 / (panel.scale[0] * seen.zoom);
  const around = boxAround(x, y, pixels * pixel);
  const figures = panel.figures
    .filter(figure => figure.layer.shown && boxesMeet(figure.box, around) && figureCovers(figure, x, y, pixels * pixel));
  return {panel, x, y, pixel, figures};
}

function describePlace(place) {
  const found = lookAt(place, 3);
  if (!found) return "Drag to pan, scroll to zoom, click a shape";
  const {panel, x, y, pixel, figures} = found;
  const names = figures.slice(-4).map(figure => `${figure.id}${figure.description && ` ${figure.description}`} (${figure.layer.name})`);
  const decimals = Math.min(Math.max(Math.ceil(-Math.log10(pixel)), 0), 12);
  return [...panel.hasRulers ? [`${x.toFixed(decimals)}, ${y.toFixed(decimals)}`] : [], ...names].join(" · ");
}

// Picks the smallest shape there, and on each further click the next larger.
function pickAt(place, pixels) {
  const shapes = (lookAt(place, pixels)?.figures ?? []).sort((p, q) => boxSize(p.box) - boxSize(q.box))
    .map(({panel, index}) => panel.space.views[0].figures[index]);
  pick(shapes[(shapes.indexOf(picture.picked) + 1) % shapes.length] ?? null);
}

function placeOf(event) {
  const {left, top} = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// One pointer pans. With two, each move also zooms about the other.
const pointers = new Map();
let pressedAt = null;  // while the press may still be a click
stage.addEventListener("pointerdown", event => {
  if (event.target.closest("nav")) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
  pressedAt = pointers.size === 1 && event.button === 0 ? placeOf(event) : null;
});
stage.addEventListener("pointerup", event => {
  if (pressedAt && pointers.has(event.pointerId)) pickAt(pressedAt, event.pointerType === "touch" ? 10 : 3);
  pressedAt = null;
});
stage.addEventListener("lostpointercapture", event => pointers.delete(event.pointerId));
stage.addEventListener("pointermove", event => {
  const [before, now] = [pointers.get(event.pointerId), placeOf(event)];
  if (!before) {
    document.getElementById("pointer").textContent = describePlace(now);
    return;
  }
  if (pressedAt && Math.hypot(now[0] - pressedAt[0], now[1] - pressedAt[1]) < CLICK_PIXELS) return;
  pressedAt = null;
  pointers.set(event.pointerId, now);
  const other = [...pointers.values()].find(place => place !== now);
  const span = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
  if (other) zoomBy(span(now) / span(before), other);
  else panBy(now[0] - before[0], now[1] - before[1], now);
});
stage.addEventListener("wheel", event => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), placeOf(event));
}, {passive: false});

document.getElementById("zoom-in").addEventListener("click", () => zoomBy(2));
document.getElementById("zoom-out").addEventListener("click", () => zoomBy(0.5));
document.getElementById("fit").addEventListener("click", showEverything);

picture.images.forEach((text, i) => {
  const file = new Blob([Uint8Array.from(atob(text), letter => letter.charCodeAt(0))]);
  createImageBitmap(file).then(bitmap => { picture.bitmaps[i] = bitmap; }).finally(() => {
    imagesToDecode -= 1;
    repaint();
  });
});

new ResizeObserver(() => {
  const first = view.width === 0;
  Object.assign(view, {width: stage.clientWidth, height: stage.clientHeight});
  if (first) showEverything();
  else repaint();
}).observe(stage);
