// Pan and zoom. While a slow picture is being moved, its last drawing is slid and stretched, and it is drawn afresh
// once the hand rests.

const SLOW_PAINT_MS = 50;
const REST_MS = 120;

const canvas = document.getElementById("canvas");
const stage = canvas.parentElement;

// `x` and `y` are the point of the sheet at the top left corner.
const view = {x: 0, y: 0, zoom: 1, width: 0, height: 0};
let painted = {...view, ms: 0};
let paintRequested = false;
let restTimer = 0;

function paint() {
  paintRequested = false;
  const started = performance.now();
  const context = canvas.getContext("2d");
  canvas.style.transform = "";
  canvas.width = Math.round(view.width * devicePixelRatio);
  canvas.height = Math.round(view.height * devicePixelRatio);
  context.scale(devicePixelRatio, devicePixelRatio);
  const inView = [view.x, view.y, view.x + view.width / view.zoom, view.y + (view.height + 20) / view.zoom];
  for (const panel of picture.panels) {
    if (boxesMeet(panel.box, inView)) new Painter(context, panel, view).paint();
  }
  painted = {...view, ms: performance.now() - started};
  canvas.setAttribute("aria-busy", "false");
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

function panBy(x, y) {
  view.x -= x / view.zoom;
  view.y -= y / view.zoom;
  viewMoved();
}

function zoomBy(factor, [x, y] = [view.width / 2, view.height / 2]) {
  const zoom = allowedZoom(view.zoom * factor);
  view.x += x / view.zoom - x / zoom;
  view.y += y / view.zoom - y / zoom;
  view.zoom = zoom;
  viewMoved();
}

function showBox([left, top, right, bottom]) {
  view.zoom = allowedZoom(Math.min(view.width / (right - left), view.height / (bottom - top)));
  view.x = (left + right - view.width / view.zoom) / 2;
  view.y = (top + bottom - view.height / view.zoom) / 2;
  repaint();
}

function showEverything() {
  if (picture.panels.length === 0) return repaint();
  const all = unionOf(picture.panels.map(panel => panel.box));
  showBox(all.map((value, i) => value + (i < 2 ? -30 : 30)));
}

// Centres on the contact, with room for its arrow and for the smaller shape.
function showMarker({panel, a, b, points, amount}) {
  const sizes = [boxSize(a.box), boxSize(b.box)].filter(size => size > 0);
  const reach = Math.max(Math.min(...sizes) * 1.3, amount * 2) * panel.scale[0];
  showBox(boxAround(...toSheet(panel, points[0], points[1]), Number.isFinite(reach) ? reach : 50));
}

function describePlace([screenX, screenY]) {
  const onSheet = [view.x + screenX / view.zoom, view.y + screenY / view.zoom];
  const panel = picture.panels.find(({box}) => boxesMeet(box, boxAround(...onSheet, 0)));
  if (!panel) return "Drag to pan, scroll to zoom";
  const [x, y] = toScene(panel, ...onSheet);
  const pixel = 1 / (panel.scale[0] * view.zoom);
  const around = boxAround(x, y, 3 * pixel);
  const names = panel.figures
    .filter(figure => figure.layer.shown && boxesMeet(figure.box, around) && figureCovers(figure, x, y, 3 * pixel))
    .slice(-4).map(figure => `${figure.id} (${figure.layer.name})`);
  const decimals = Math.min(Math.max(Math.ceil(-Math.log10(pixel)), 0), 12);
  return [`${x.toFixed(decimals)}, ${y.toFixed(decimals)}`, ...names].join(" · ");
}

function placeOf(event) {
  const {left, top} = stage.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

// One pointer pans. With two, each move also zooms about the other.
const pointers = new Map();
stage.addEventListener("pointerdown", event => {
  if (event.target.closest("nav")) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
});
stage.addEventListener("lostpointercapture", event => pointers.delete(event.pointerId));
stage.addEventListener("pointermove", event => {
  const [before, now] = [pointers.get(event.pointerId), placeOf(event)];
  if (!before) {
    document.getElementById("pointer").textContent = describePlace(now);
    return;
  }
  pointers.set(event.pointerId, now);
  const other = [...pointers.values()].find(place => place !== now);
  const span = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
  if (other) zoomBy(span(now) / span(before), other);
  else panBy(now[0] - before[0], now[1] - before[1]);
});
stage.addEventListener("wheel", event => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
  zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), placeOf(event));
}, {passive: false});

document.getElementById("zoom-in").addEventListener("click", () => zoomBy(2));
document.getElementById("zoom-out").addEventListener("click", () => zoomBy(0.5));
document.getElementById("fit").addEventListener("click", showEverything);

new ResizeObserver(() => {
  const first = view.width === 0;
  Object.assign(view, {width: stage.clientWidth, height: stage.clientHeight});
  if (first) showEverything();
  else repaint();
}).observe(stage);
