// The switches and the list of contacts. Only the rows in sight exist, so the list may be of any length.

const ROW_PIXELS = 24;
const TALLEST_LIST = 8e6;  // browsers cap an element's height

const list = document.getElementById("contacts");
const filter = document.getElementById("filter");
const order = document.getElementById("order");
let listed = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function brief(number) {
  return String(Number(number.toPrecision(4)));
}

function addLayerSwitch(layer) {
  const box = element("input", {type: "checkbox", checked: true});
  box.style.accentColor = layer.colour;
  box.addEventListener("change", () => {
    layer.shown = box.checked;
    listContacts();
    repaint();
  });
  document.getElementById("layers").append(element("label", {}, box,
    element("span", {className: "name", title: layer.name}, layer.name),
    element("span", {className: "count"}, layer.count.toLocaleString("en"))));
}

function addOverlaySwitch(name) {
  const disabled = name === "cells" && picture.panels.every(panel => panel.cells.length === 0);
  const box = element("input", {type: "checkbox", name, checked: picture.show[name], disabled});
  box.addEventListener("change", () => {
    picture.show[name] = box.checked;
    repaint();
  });
  const title = disabled ? "These shapes are compared pairwise, with no cells" : "";
  document.getElementById("overlays").append(element("label", {title}, box, name));
}

function addHighlightSwitch(colour, name) {
  const box = element("input", {type: "checkbox", checked: true});
  box.style.accentColor = colour;
  box.addEventListener("change", () => {
    picture.hiddenHighlights[box.checked ? "delete" : "add"](name);
    repaint();
  });
  document.getElementById("overlays").append(element("label", {}, box, name));
}

function contactRow(marker) {
  const kind = element("span", {className: "kind"}, KINDS[marker.kind]);
  kind.style.color = picture.markerColours[marker.kind];
  const names = `${marker.a.id} · ${marker.b.id}`;
  const row = element("div", {onclick: () => select(marker)}, kind,
    element("span", {className: "name", title: names}, names),
    element("span", {className: "count"}, KINDS[marker.kind] === "touch" ? "" : brief(marker.amount)));
  row.setAttribute("role", "option");
  row.setAttribute("aria-selected", marker === picture.selected);
  return row;
}

function rowsInSight() {
  return Math.max(Math.floor(list.clientHeight / ROW_PIXELS), 1);
}

function rowsPerScrolledPixel() {
  return Math.max(listed.length - rowsInSight(), 0) / Math.max(list.scrollHeight - list.clientHeight, 1);
}

function firstRowInSight() {
  return Math.round(list.scrollTop * rowsPerScrolledPixel());
}

function showRows() {
  const first = firstRowInSight();
  document.getElementById("rows").replaceChildren(...listed.slice(first, first + rowsInSight()).map(contactRow));
}

function listContacts() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({a, b, kind, panel}) => {
    const text = [a.id, b.id, a.layer.name, b.layer.name, KINDS[kind], panel.caption].join(" ").toLowerCase();
    return words.every(word => text.includes(word));
  };
  listed = picture.markers.filter(marker => markerIsShown(marker) && (words.length === 0 || matches(marker)));
  const depth = ({kind, amount}) => KINDS[kind] === "near" ? -amount : amount;
  if (order.value === "depth") listed.sort((p, q) => depth(q) - depth(p));
  if (!listed.includes(picture.selected)) select(null);
  document.getElementById("listed").textContent = listed.length.toLocaleString("en");
  document.getElementById("extent").style.height = `${Math.min(listed.length * ROW_PIXELS, TALLEST_LIST)}px`;
  list.scrollTop = 0;
  showRows();
}

function describeMarker({a, b, kind, exact, amount, normal, points, depths}) {
  const at = `at ${[points[0], points[1], ...depths.slice(0, 1)].join(", ")}`;
  if (KINDS[kind] === "touch") return `${a.id} touches ${b.id}\n${at}`;
  if (KINDS[kind] === "near") return `${a.id} is ${amount} from ${b.id}\n${at}`;
  const move = [...normal, ...depths.slice(1)].map(value => brief(value * amount)).join(", ");
  return `${a.id} overlaps ${b.id} by ${exact ? "" : "at most "}${amount}\n${at}\nMoving ${b.id} by ${move} parts them`;
}

function select(marker) {
  picture.selected = marker;
  document.getElementById("detail").textContent = marker ? describeMarker(marker) : "";
  showRows();
  if (marker) showMarker(marker);
  else repaint();
}

function selectNeighbour(step) {
  const row = Math.min(Math.max(listed.indexOf(picture.selected) + step, 0), listed.length - 1);
  if (row < 0) return;
  const first = Math.min(Math.max(firstRowInSight(), row - rowsInSight() + 1), row);
  list.scrollTop = first / rowsPerScrolledPixel() || 0;
  select(listed[row]);
}

const KEYS = new Map([
  ["ArrowDown", () => selectNeighbour(1)],
  ["ArrowUp", () => selectNeighbour(-1)],
  ["Escape", () => select(null)],
  ["+", () => zoomBy(2)],
  ["=", () => zoomBy(2)],
  ["-", () => zoomBy(0.5)],
  ["0", showEverything],
]);

document.addEventListener("keydown", event => {
  const typing = event.target === order || (event.target === filter && !event.key.startsWith("Arrow"));
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !KEYS.has(event.key)) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
filter.addEventListener("input", listContacts);
order.addEventListener("change", listContacts);
list.addEventListener("scroll", showRows);
new ResizeObserver(showRows).observe(list);

picture.layers.forEach(addLayerSwitch);
Object.keys(picture.show).forEach(addOverlaySwitch);
new Map(picture.panels.flatMap(panel => panel.highlights.map(({name, colour}) => [name, colour]))).forEach(addHighlightSwitch);
document.getElementById("summary").textContent = [
  counted(picture.layers.reduce((sum, layer) => sum + layer.count, 0), "shape"),
  counted(picture.markers.length, "contact"),
].join(", ");
listContacts();
